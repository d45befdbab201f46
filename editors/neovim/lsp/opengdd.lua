-- Read by vim.lsp.enable("opengdd"), from Neovim 0.11.

local client = require("opengdd.client")

return {
  -- A function, so that a missing program is reported by root_dir instead of being passed over in silence.
  -- Neovim leaves the process's options to such a function, and early 0.11 does not pass it the configuration.
  cmd = function(dispatchers, config)
    config = config or vim.lsp.config[client.name]
    local options = { cwd = config.cmd_cwd, env = config.cmd_env, detached = config.detached }
    return vim.lsp.rpc.start(client.command(), dispatchers, options)
  end,
  filetypes = client.filetypes,
  capabilities = client.capabilities,
  handlers = client.handlers,
  root_dir = function(buffer, on_dir)
    local root = client.root_to_serve(buffer)
    if root then
      on_dir(root)
    end
  end,
}
