-- What the two ways of starting the server share.

local M = {}

M.name = "opengdd"
M.filetypes = { "markdown", "json", "jsonc" }
M.has_lsp_enable = vim.fn.has("nvim-0.11") == 1

M.capabilities = {
  -- Neovim applies this form of an edit without saying so, and no other form can ask for confirmation.
  workspace = { workspaceEdit = { documentChanges = true } },
  -- With the first, each fix of several files comes as a request, so that the handlers see it as they see a rename.
  experimental = { opengddWholeChanges = true, opengddStatus = true, opengddDataChanged = true },
}
M.handlers = {
  ["textDocument/rename"] = function(...)
    return require("opengdd.rename").handle(...)
  end,
  ["workspace/applyEdit"] = function(_, params, context)
    return { applied = require("opengdd.changes").apply(params.edit, context.client_id) }
  end,
  ["opengdd/status"] = function(_, status, context)
    require("opengdd.server").note_status(context.client_id, status)
  end,
  ["opengdd/dataChanged"] = function()
    require("opengdd.server").note_change()
  end,
}

--- The command that setup() was given, if any.
---@type string[]|function?
M.configured_command = nil

--- A function stands for the user's own way to start the server.
---@return string[]|function
function M.command()
  local override = M.has_lsp_enable and (vim.lsp.config[M.name] or {}).cmd
  return type(override) == "table" and override or M.configured_command or { "opengdd-lsp", "--stdio" }
end

--- What to tell the user when the program cannot be found.
---@return string?
function M.missing_program()
  local command = M.command()
  if type(command) == "function" or vim.fn.executable(command[1]) == 1 then
    return nil
  end
  return ("%s was not found. Install opengdd-lsp on your PATH, or say where it is: %s"):format(
    command[1],
    'require("opengdd").setup({ cmd = { "/path/to/opengdd-lsp" } })'
  )
end

--- The folder of the buffer's package, provided that a server can be started for it.
---@param buffer integer
---@return string?
function M.root_to_serve(buffer)
  local file = vim.api.nvim_buf_get_name(buffer)
  if file == "" or vim.bo[buffer].buftype ~= "" then
    return nil
  end
  local root = require("opengdd.package").root_of(file)
  local problem = root and M.missing_program()
  if problem then
    vim.notify_once("OpenGDD: " .. problem, vim.log.levels.WARN)
    return nil
  end
  return root
end

return M
