local client = require("opengdd.client")

local M = {}

--- Starts the server for every Markdown and JSON file of an OpenGDD package. See :help opengdd.setup()
---@param config? table An LSP client configuration: `cmd`, `settings`, `on_attach`, `capabilities` and so on.
function M.setup(config)
  config = vim.tbl_extend("force", {}, config or {})
  client.configured_command = config.cmd
  if type(config.cmd) == "table" then
    config.cmd = nil
  end
  if client.has_lsp_enable then
    vim.lsp.config(client.name, config)
    vim.lsp.enable(client.name)
  else
    require("opengdd.legacy").enable(config)
  end
end

--- The chosen answers of the current buffer's package, for a status line. See :help opengdd.preset()
---@return string
function M.preset()
  return require("opengdd.server").preset()
end

return M
