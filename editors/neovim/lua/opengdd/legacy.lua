-- Starts the server on Neovim 0.7 to 0.10, which have no vim.lsp.enable.

local client = require("opengdd.client")

local M = {}

--- The id of the client for each package folder.
---@type table<string, integer>
local client_ids = {}

local function start_client(root, config)
  local defaults = {
    cmd = client.command(),
    workspace_folders = { { uri = vim.uri_from_fname(root), name = root } },
    -- Neovim 0.7 neither sends its settings nor says that it can be asked for them.
    init_options = (config.settings or {}).opengdd,
  }
  config = vim.tbl_extend("force", defaults, config, { name = client.name, root_dir = root })
  config.handlers = vim.tbl_extend("keep", config.handlers or {}, client.handlers)
  local capabilities = config.capabilities or vim.lsp.protocol.make_client_capabilities()
  config.capabilities = vim.tbl_deep_extend("force", vim.deepcopy(capabilities), client.capabilities)
  return vim.lsp.start_client(config)
end

local function client_id_for(root, config)
  local running = client_ids[root] and vim.lsp.get_client_by_id(client_ids[root])
  if not running or running.is_stopped() then
    client_ids[root] = start_client(root, config)
  end
  return client_ids[root]
end

local function attach(buffer, root, config)
  local id = root and client_id_for(root, config)
  if not id then
    return
  end
  vim.lsp.buf_attach_client(buffer, id)
  require("opengdd.disk").follow(buffer, id)
  if not vim.lsp.inlay_hint then
    require("opengdd.inline_values").show_at_line_ends(buffer)
  end
  -- Later versions set these two themselves.
  if vim.fn.has("nvim-0.8") == 0 then
    vim.bo[buffer].omnifunc = "v:lua.vim.lsp.omnifunc"
    vim.bo[buffer].tagfunc = "v:lua.vim.lsp.tagfunc"
  end
end

--- Reads `filetypes` and `root_dir` as vim.lsp.enable does.
local function consider(buffer, config)
  if vim.bo[buffer].buftype ~= "" or not vim.tbl_contains(config.filetypes, vim.bo[buffer].filetype) then
    return
  end
  if type(config.root_dir) == "function" then
    config.root_dir(buffer, function(root)
      attach(buffer, root, config)
    end)
  else
    attach(buffer, config.root_dir or client.root_to_serve(buffer), config)
  end
end

--- Attaches every buffer of a package, now and later.
---@param config table For vim.lsp.start_client.
function M.enable(config)
  config = vim.tbl_extend("keep", config, { filetypes = client.filetypes })
  vim.api.nvim_create_autocmd("FileType", {
    group = vim.api.nvim_create_augroup("opengdd_start", {}),
    callback = function(event)
      consider(tonumber(event.buf), config)
    end,
  })
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    consider(buffer, config)
  end
end

return M
