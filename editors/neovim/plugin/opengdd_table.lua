vim.api.nvim_create_user_command("OpenGDDTable", function(command)
  require("opengdd.table").show(command.args ~= "" and command.args or nil)
end, {
  nargs = "?",
  desc = "Show a collection, or the numbers, as a table",
  complete = function(typed)
    return require("opengdd.table").names(typed)
  end,
})
