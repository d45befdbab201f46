-- Drives the running Neovim as a user would, on 0.7 and on current versions alike.

local M = {}

local PATIENCE_MS = 60000

--- Waits until `probe` returns something, and returns that.
function M.wait_for(what, probe)
  local result
  vim.wait(PATIENCE_MS, function()
    result = probe()
    return result ~= nil and result ~= false
  end, 10)
  return result or error("gave up waiting for " .. what, 2)
end

function M.expect(text, part)
  if not text:find(part, 1, true) then
    error(("expected %q in:\n%s"):format(part, text), 2)
  end
end

function M.servers()
  return vim.tbl_values((vim.lsp.get_clients or vim.lsp.get_active_clients)())
end

local function symbols_like(name)
  local server = require("opengdd.server")
  local source = server.source_of(vim.api.nvim_get_current_buf())
  return source and server.ask(source, "workspace/symbol", { query = name })
end

--- Sends what has been typed in every buffer, which Neovim holds back for a moment, and waits for all that the server
--- has to say to it. A reply never overtakes the diagnostics or the requests that came of earlier messages.
local function settle()
  symbols_like("no such name")
end

function M.edit(file)
  if vim.fn.expand("%:p") ~= vim.fn.fnamemodify(file, ":p") then
    vim.cmd("edit " .. vim.fn.fnameescape(file))
  end
end

--- Edits a file of the package, and waits for the server to take it.
function M.open(file)
  M.edit(file)
  M.wait_for("a server on " .. file, function()
    local server = M.servers()[1]
    return server and server.initialized and vim.lsp.buf_is_attached(vim.api.nvim_get_current_buf(), server.id)
  end)
  settle()
end

function M.keys(keys)
  vim.api.nvim_feedkeys(vim.api.nvim_replace_termcodes(keys, true, false, true), "tx", false)
end

function M.go_to(text)
  vim.api.nvim_win_set_cursor(0, { 1, 0 })
  assert(vim.fn.search("\\V" .. text, "cW") > 0, text .. " is not in the buffer")
end

local function buffer_text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), "\n")
end

--- Waits until the buffer of `file` holds `text`.
function M.sees(file, text)
  M.wait_for(text .. " in " .. file, function()
    local buffer = vim.fn.bufnr(file)
    return buffer > 0 and buffer_text(buffer):find(text, 1, true)
  end)
end

function M.on_disk(file)
  return table.concat(vim.fn.readfile(file), "\n")
end

--- The errors in every file.
function M.errors()
  return vim.diagnostic.get(nil, { severity = vim.diagnostic.severity.ERROR })
end

function M.wait_for_error(code)
  settle()
  return M.wait_for(code, function()
    return vim.tbl_filter(function(diagnostic)
      return diagnostic.code == code
    end, M.errors())[1]
  end)
end

function M.wait_for_no_errors()
  settle()
  M.wait_for("the errors to clear", function()
    return #M.errors() == 0
  end)
end

--- Whether a search of the package finds a symbol of just this name.
function M.has_symbol(name)
  return vim.tbl_filter(function(symbol)
    return symbol.name == name
  end, symbols_like(name))[1] ~= nil
end

--- The text of the window that a hover at the cursor opens, or else `open`.
function M.hover(open)
  open = open or vim.lsp.buf.hover
  settle()
  open()
  local float = M.wait_for("a hover", function()
    return vim.tbl_filter(function(window)
      return vim.api.nvim_win_get_config(window).relative ~= ""
    end, vim.api.nvim_list_wins())[1]
  end)
  local text = buffer_text(vim.api.nvim_win_get_buf(float))
  vim.api.nvim_win_close(float, true)
  return text
end

--- Opens the menu of code actions at the cursor and picks one.
function M.code_action(title)
  local picked = false
  vim.ui.select = function(items, options, choose)
    for index, item in ipairs(items) do
      if not picked and options.format_item(item):find(title, 1, true) then
        picked = true
        choose(item, index)
      end
    end
  end
  settle()
  vim.lsp.buf.code_action()
  M.wait_for(title, function()
    return picked
  end)
end

--- Cites a record that does not exist, in 03-content.md, and has the fix create it.
function M.create_record(collection, id)
  M.open("03-content.md")
  M.keys(("GoIt passes `collections.%s.%s`.<Esc>"):format(collection, id))
  M.wait_for_error("PROSE_CITATION_DANGLING")
  M.go_to(collection .. "." .. id)
  M.code_action("Create record")
  M.sees(("collections/%s/%s.json"):format(collection, id), "{")
  M.wait_for_no_errors()
  assert(M.has_symbol(("collections.%s.%s"):format(collection, id)))
end

--- Answers every question from now on.
function M.answer(choice)
  vim.fn.confirm = function(_, choices)
    return vim.fn.index(vim.split(choices, "\n"), "&" .. choice) + 1
  end
end

--- Types `text` on a new line, asks for completion and takes the first match. `motion` leads to the line above.
function M.complete(text, motion)
  -- Leaving Insert mode would drop the answer, so the keys wait for the menu before they go on.
  _G.wait_for_menu = function()
    M.wait_for("the completion menu", function()
      return vim.fn.pumvisible() == 1
    end)
  end
  vim.o.completeopt = "menuone"
  M.keys((motion or "G") .. "o" .. text .. "<C-x><C-o><Cmd>lua wait_for_menu()<CR><C-y><Esc>")
end

-- In a terminal, the screen may be drawn between a request for inlay hints and its answer.
local take_hints = vim.lsp.handlers["textDocument/inlayHint"]
vim.lsp.handlers["textDocument/inlayHint"] = take_hints and function(...)
  vim.cmd("redraw")
  return take_hints(...)
end

--- The inline values that are drawn in the current buffer.
function M.inlay_text()
  vim.cmd("redraw")
  local namespace = vim.api.nvim_get_namespaces()[take_hints and "nvim.lsp.inlayhint" or "opengdd_inline_values"]
  local parts = {}
  for _, mark in ipairs(vim.api.nvim_buf_get_extmarks(0, namespace, 0, -1, { details = true })) do
    for _, chunk in ipairs(mark[4].virt_text) do
      table.insert(parts, chunk[1])
    end
  end
  return table.concat(parts)
end

--- Adds a collection with a column and a check, and a preset, to the package.
function M.add_wares()
  vim.fn.system({ "cp", "-r", "../wares/.", "." })
end

--- Waits until the current buffer matches a Lua pattern.
function M.shows(pattern)
  if not vim.wait(PATIENCE_MS, function()
    return buffer_text(0):find(pattern) ~= nil
  end, 10) then
    error(("expected %q in:\n%s"):format(pattern, buffer_text(0)), 2)
  end
end

--- All that the user is told while these keys are typed.
function M.told(keys)
  local said, notify = {}, vim.notify
  vim.notify = function(message)
    table.insert(said, message)
  end
  M.keys(keys)
  vim.notify = notify
  return table.concat(said, "\n")
end

--- The text that each of the current buffer's diagnostics covers, and its message.
function M.marks()
  return table.concat(vim.tbl_map(function(mark)
    return ("[%s] %s"):format(vim.fn.getline(mark.lnum + 1):sub(mark.col + 1, mark.end_col), mark.message)
  end, vim.diagnostic.get(0)), "\n")
end

local steps = {}

--- Each step builds on the one before.
function M.step(name, body)
  table.insert(steps, { name = name, body = body })
end

--- Runs the steps in order, stops at the first that fails, and quits with the result.
function M.run()
  for _, step in ipairs(steps) do
    local passed, problem = xpcall(step.body, debug.traceback)
    io.stdout:write(passed and "ok    " or "FAIL  ", step.name, "\n")
    if not passed then
      io.stdout:write(problem, "\n", vim.inspect(M.errors()), "\n")
      vim.cmd("cquit")
    end
  end
  vim.cmd("qall!")
end

return M
