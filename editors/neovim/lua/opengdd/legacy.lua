-- Starts the server on Neovim 0.7 to 0.10, which have no vim.lsp.enable.

local client = require("opengdd.client")

local M = {}

--- The id of the client for each package folder.
---@type table<string, integer>
local client_ids = {}

local function client_id_for(root, config)
  local running = client_ids[root] and vim.lsp.get_client_by_id(client_ids[root])
  if not running or running.is_stopped() then
    local own = { name = client.name, cmd = client.command(), root_dir = root }
    own.workspace_folders = { { uri = vim.uri_from_fname(root), name = root } }
    -- Neovim 0.7 neither sends its settings nor says that it can be asked for them.
    own.init_options = config.init_options or (config.settings or {}).opengdd
    client_ids[root] = vim.lsp.start_client(vim.tbl_extend("force", config, own))
  end
  return client_ids[root]
end

local function attach(buffer, config)
  local root = vim.tbl_contains(client.filetypes, vim.bo[buffer].filetype) and client.root_to_serve(buffer)
  local id = root and client_id_for(root, config)
  if not id then
    return
  end
  vim.lsp.buf_attach_client(buffer, id)
  -- Later versions set these two themselves.
  if vim.fn.has("nvim-0.8") == 0 then
    vim.bo[buffer].omnifunc = "v:lua.vim.lsp.omnifunc"
    vim.bo[buffer].tagfunc = "v:lua.vim.lsp.tagfunc"
  end
end

--- Attaches every buffer of a package, now and later.
---@param config table For vim.lsp.start_client.
function M.enable(config)
  vim.api.nvim_create_autocmd("FileType", {
    group = vim.api.nvim_create_augroup("opengdd_start", {}),
    pattern = client.filetypes,
    callback = function(event)
      attach(tonumber(event.buf), config)
    end,
  })
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    attach(buffer, config)
  end
end

return M
