-- Neovim before 0.10 says that it can create and rename files for a server, but fails where a folder is involved.
-- It treats a renamed folder as one file, leaving the buffers inside behind, and 0.7 makes no folder for a new file.
-- These mends apply to this plugin's clients alone.

local M = {}

M.needs_mends = vim.fn.has("nvim-0.10") == 0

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

--- Moves a file or a folder, with its buffers.
---@param from string
---@param to string
function M.move(from, to)
  if M.needs_mends and is_folder(from) then
    rename_folder(from, to)
  else
    vim.lsp.util.rename(from, to, {})
  end
end

--- A client that cannot create files is sent a new file's text as a plain edit, which makes an unsaved buffer.
---@param capabilities table
function M.give_up_file_creation(capabilities)
  local edits = (capabilities.workspace or {}).workspaceEdit or {}
  edits.resourceOperations = edits.resourceOperations
    and vim.tbl_filter(function(operation)
      return operation ~= "create"
    end, edits.resourceOperations)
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
