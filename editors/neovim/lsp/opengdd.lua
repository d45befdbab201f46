-- Read by vim.lsp.enable("opengdd"), from Neovim 0.11.

local client = require("opengdd.client")

return {
  -- A function, so that a missing program is reported by root_dir instead of being passed over in silence.
  cmd = function(dispatchers)
    return vim.lsp.rpc.start(client.command(), dispatchers)
  end,
  filetypes = client.filetypes,
  root_dir = function(buffer, on_dir)
    local root = client.root_to_serve(buffer)
    if root then
      on_dir(root)
    end
  end,
}
