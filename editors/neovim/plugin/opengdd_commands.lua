vim.api.nvim_create_user_command("OpenGDDTable", function(command)
  require("opengdd.table").show(command.args ~= "" and command.args or nil)
end, {
  nargs = "?",
  desc = "Show a collection, or the numbers, as a table",
  complete = function(typed)
    return require("opengdd.table").names(typed)
  end,
})

vim.api.nvim_create_user_command("OpenGDDUndo", function()
  require("opengdd.changes").undo()
end, { desc = "Undo the last rename or fix in all its files" })
