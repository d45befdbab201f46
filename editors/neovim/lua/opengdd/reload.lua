-- A buffer wins over its file, so one that lags behind an import or a checkout would be checked with its old numbers.
-- Neovim looks at a hidden buffer's file only once the buffer is shown again.

local M = {}

local INTERVAL_MS = 500

--- The set of buffers that follow their files.
---@type table<integer, true>
local followed = {}
---@type integer?
local timer = nil

local function reload_changed_buffers()
  for buffer in pairs(followed) do
    if not vim.api.nvim_buf_is_loaded(buffer) then
      followed[buffer] = nil
    elseif not vim.bo[buffer].modified and vim.fn.filereadable(vim.api.nvim_buf_get_name(buffer)) == 1 then
      -- Neovim refuses this in the command-line window. The next round tries again.
      pcall(vim.api.nvim_command, "silent checktime " .. buffer)
    end
  end
end

--- Reloads the buffer whenever its file changes while it has no unsaved changes.
---@param buffer integer
function M.follow_disk(buffer)
  followed[buffer] = true
  vim.api.nvim_buf_call(buffer, function()
    vim.cmd("setlocal autoread")
  end)
  timer = timer or vim.fn.timer_start(INTERVAL_MS, reload_changed_buffers, { ["repeat"] = -1 })
end

return M
