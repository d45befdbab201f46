-- A buffer wins over its file, so one that lags behind an import or a checkout would be checked with its old numbers,
-- or would stand in for a file that is gone. Neovim looks at a hidden buffer's file only once the buffer is shown again.

local M = {}

local INTERVAL_MS = 500

--- The client of each buffer that follows its file.
---@type table<integer, integer>
local followed = {}
--- By client, the URIs that it was last told have unsaved changes.
---@type table<integer, string[]>
local told = {}
---@type integer?
local timer = nil

--- Tells each server which buffers have unsaved changes. Only those count when they have no file.
function M.tell_drafts()
  local drafts = {}
  for buffer, client_id in pairs(followed) do
    drafts[client_id] = drafts[client_id] or {}
    if vim.api.nvim_buf_is_loaded(buffer) and vim.bo[buffer].modified then
      table.insert(drafts[client_id], vim.uri_from_bufnr(buffer))
    end
  end
  for client_id, uris in pairs(drafts) do
    local client = vim.lsp.get_client_by_id(client_id)
    if client and client.initialized and not vim.deep_equal(uris, told[client_id]) then
      told[client_id] = uris
      client.rpc.notify("opengdd/drafts", { uris = uris })
    end
  end
end

local function keep_in_step()
  for buffer in pairs(followed) do
    if not vim.api.nvim_buf_is_loaded(buffer) then
      followed[buffer] = nil
    elseif not vim.bo[buffer].modified and vim.fn.filereadable(vim.api.nvim_buf_get_name(buffer)) == 1 then
      -- Neovim refuses this in the command-line window. The next round tries again.
      pcall(vim.api.nvim_command, "silent checktime " .. buffer)
    end
  end
  M.tell_drafts()
end

--- Reloads the buffer whenever its file changes while it has no unsaved changes.
---@param buffer integer
---@param client_id integer
function M.follow(buffer, client_id)
  followed[buffer] = client_id
  vim.api.nvim_buf_call(buffer, function()
    vim.cmd("setlocal autoread")
  end)
  timer = timer or vim.fn.timer_start(INTERVAL_MS, keep_in_step, { ["repeat"] = -1 })
end

return M
