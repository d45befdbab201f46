-- The commands, and the keys of the views. See :help opengdd-commands

local function act(name, params)
  require("opengdd.actions").act(name, params)
end

--- A command whose argument goes to the server's action of this name.
local function command(name, action, description)
  vim.api.nvim_create_user_command(name, function(call)
    act(action, { argument = call.args ~= "" and call.args or nil })
  end, {
    nargs = "*",
    desc = description,
    complete = function(word, line, length)
      return require("opengdd.actions").complete(action, line:sub(1, length):match("OpenGDD%a*%s+(.*)") or "", word)
    end,
  })
end

command("OpenGDDTable", "table", "Edit a collection, or the numbers, as a table")
command("OpenGDDSort", "sort", "Sort this table by a column")
command("OpenGDDFilter", "filter", "Show only some rows of this table")
command("OpenGDDBalance", "balance", "Balance the numbers against the rules and checks")
command("OpenGDDEval", "eval", "Show the result of a formula")
command("OpenGDDAnswer", "answer", "Show the design under a preset")

--- A command whose first word is a file.
local function file_command(name, action, description, run)
  vim.api.nvim_create_user_command(name, run or function(call)
    act(action, require("opengdd.files").params_of(call))
  end, {
    nargs = run and "*" or "+",
    bang = action ~= "import",
    desc = description,
    complete = function(word, line, length)
      local rest = line:sub(1, length):gsub("\\ ", "_"):match("OpenGDD%S*%s+%S+%s+(.*)")
      if rest then
        return require("opengdd.actions").complete(action, rest, word)
      end
      return vim.tbl_map(function(file)
        return vim.fn.escape(file, " ")
      end, vim.fn.getcompletion(word, "file"))
    end,
  })
end

file_command("OpenGDDImport", "import", "Preview the import of a sheet or a workbook")
file_command("OpenGDDExport", "export", "Export a table, code or the page")
file_command("OpenGDDLiveExport", "export-code", "Keep exported code current, or stop that", function(call)
  require("opengdd.live_export").start(call)
end)

local function undo()
  require("opengdd.changes").undo()
end
vim.api.nvim_create_user_command("OpenGDDUndo", undo, { desc = "Undo the last change in all its files" })
vim.keymap.set("n", "<Plug>(opengdd-undo)", undo)

for action in ("table balance answer eval open sort filter raise lower set lock solve prune"):gmatch("%S+") do
  vim.keymap.set("n", ("<Plug>(opengdd-%s)"):format(action), function()
    act(action, { count = vim.v.count1 })
  end)
end
