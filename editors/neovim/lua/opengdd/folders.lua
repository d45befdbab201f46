-- Neovim before 0.10 says that it can create and rename files for a server, but fails where a folder is involved.
-- It treats a renamed folder as one file, leaving the buffers inside behind, and 0.7 makes no folder for a new file.
-- These mends apply to this plugin's clients alone.

local M = {}

local function loaded_buffers_in(folder)
  local prefix = folder .. package.config:sub(1, 1)
  return vim.tbl_filter(function(buffer)
    return vim.api.nvim_buf_is_loaded(buffer) and vim.startswith(vim.api.nvim_buf_get_name(buffer), prefix)
  end, vim.api.nvim_list_bufs())
end

--- A folder of new files is not on disk until one of them is written.
local function is_folder(path)
  return vim.fn.isdirectory(path) == 1 or #loaded_buffers_in(path) > 0
end

local function replace_buffer(old, file)
  local new = vim.fn.bufadd(file)
  vim.fn.bufload(new)
  vim.bo[new].buflisted = vim.bo[old].buflisted
  for _, window in ipairs(vim.fn.win_findbuf(old)) do
    vim.api.nvim_win_set_buf(window, new)
  end
  vim.api.nvim_buf_delete(old, {})
end

--- Saves the folder's unsaved buffers on the way, as later versions do.
local function rename_folder(from, to)
  local buffers = loaded_buffers_in(from)
  for _, buffer in ipairs(buffers) do
    vim.api.nvim_buf_call(buffer, function()
      vim.cmd("update")
    end)
  end
  assert(os.rename(from, to))
  for _, buffer in ipairs(buffers) do
    replace_buffer(buffer, to .. vim.api.nvim_buf_get_name(buffer):sub(#from + 1))
  end
end

--- Wraps a handler of textDocument/rename. The server lists moves last, so folders can move after all else.
local function moving_folders(handler)
  return function(problem, edit, ...)
    local moves = {}
    if edit and edit.documentChanges then
      edit.documentChanges = vim.tbl_filter(function(change)
        local moves_folder = change.kind == "rename" and is_folder(vim.uri_to_fname(change.oldUri))
        if moves_folder then
          table.insert(moves, change)
        end
        return not moves_folder
      end, edit.documentChanges)
    end
    handler(problem, edit, ...)
    for _, move in ipairs(moves) do
      rename_folder(vim.uri_to_fname(move.oldUri), vim.uri_to_fname(move.newUri))
    end
  end
end

--- A client that cannot create files is sent a new file's text as a plain edit, which makes an unsaved buffer.
local function without_file_creation(capabilities)
  capabilities = vim.deepcopy(capabilities)
  local edits = (capabilities.workspace or {}).workspaceEdit or {}
  edits.resourceOperations = edits.resourceOperations
    and vim.tbl_filter(function(operation)
      return operation ~= "create"
    end, edits.resourceOperations)
  return capabilities
end

--- A copy of a client's configuration, with the mends.
---@param config table
---@return table
function M.mend(config)
  local method = "textDocument/rename"
  local handlers = vim.tbl_extend("force", {}, config.handlers or {})
  handlers[method] = moving_folders(handlers[method] or vim.lsp.handlers[method])
  return vim.tbl_extend("force", config, {
    handlers = handlers,
    capabilities = without_file_creation(config.capabilities or vim.lsp.protocol.make_client_capabilities()),
  })
end

--- Lets the buffer of a new file be written although its folder is not there yet.
---@param buffer integer
function M.create_on_write(buffer)
  local group = vim.api.nvim_create_augroup("opengdd_folders", { clear = false })
  vim.api.nvim_clear_autocmds({ group = group, buffer = buffer })
  vim.api.nvim_create_autocmd("BufWritePre", {
    group = group,
    buffer = buffer,
    callback = function()
      vim.fn.mkdir(vim.fn.fnamemodify(vim.api.nvim_buf_get_name(buffer), ":h"), "p")
    end,
  })
end

return M
