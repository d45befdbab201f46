-- Asks the server of a buffer's package, and passes on its word that a design has changed.

local M = {}

local PATIENCE_MS = 30000
local START_PATIENCE_MS = 3000
--- While one types, what follows the design is drawn at most this often.
local FOLLOW_DELAY_MS = 50

---@class opengdd.Source
---@field root string The client's root folder, which outlasts a restart of the server.
---@field uri string A file of the package, or its folder.

--- By client id, and then by the URI of a package's folder.
---@type table<integer, table<string, table<string, string>>>
local answers = {}
local is_change_pending = false

---@param message string
function M.warn(message)
  vim.notify("OpenGDD: " .. message, vim.log.levels.WARN)
end

function M.running()
  return vim.tbl_filter(function(client)
    return client.name == require("opengdd.client").name
  end, (vim.lsp.get_clients or vim.lsp.get_active_clients)())
end

--- For a file of a package, or a view of one.
---@param buffer integer
---@return opengdd.Source?
function M.source_of(buffer)
  for _, client in ipairs(M.running()) do
    if vim.lsp.buf_is_attached(buffer, client.id) then
      return { root = client.config.root_dir, uri = vim.uri_from_bufnr(buffer) }
    end
  end
  return vim.b[buffer].opengdd_source
end

--- The same, but waits for the server of a file that has only just been opened, as by `nvim FILE +OpenGDDBalance`.
---@param buffer integer
---@return opengdd.Source?
function M.await_source(buffer)
  local function is_ready()
    local source = M.source_of(buffer)
    local client = source and M.client_of(source)
    return client ~= nil and client.initialized == true
  end
  if not is_ready() and require("opengdd.client").root_to_serve(buffer) then
    vim.wait(START_PATIENCE_MS, is_ready, 10)
  end
  return M.source_of(buffer)
end

---@param source opengdd.Source
function M.client_of(source)
  return vim.tbl_filter(function(client)
    return client.config.root_dir == source.root
  end, M.running())[1]
end

--- Calls a method of a client, which before 0.11 takes no `self`.
local function call(client, name, ...)
  if vim.fn.has("nvim-0.11") == 1 then
    return client[name](client, ...)
  end
  return client[name](...)
end

--- Waits for the answer. What has just been typed in any buffer is sent first.
---@param source opengdd.Source
---@return table? result
---@return string? problem
function M.ask(source, method, params)
  local client = M.client_of(source)
  params.textDocument = { uri = source.uri }
  local reply = client and call(client, "request_sync", method, params, PATIENCE_MS) or {}
  if type(reply.result) == "table" then
    return reply.result
  end
  return nil, reply.err and reply.err.message or "The package is gone, or the server is not running."
end

--- Does not wait. `handle` gets what `ask` would return.
---@param source opengdd.Source
function M.send(source, method, params, handle)
  local client = M.client_of(source)
  params.textDocument = { uri = source.uri }
  if client then
    call(client, "request", method, params, function(problem, result)
      if type(result) == "table" then
        return handle(result)
      end
      handle(nil, problem and problem.message or "The package is gone.")
    end)
  end
end

function M.note_change()
  if is_change_pending then
    return
  end
  is_change_pending = true
  vim.defer_fn(function()
    is_change_pending = false
    vim.api.nvim_exec_autocmds("User", { pattern = "OpenGDDChanged", modeline = false })
  end, FOLLOW_DELAY_MS)
end

--- Calls `refresh` after each change of a design while the buffer is on screen, and when it comes back there.
---@param buffer integer
---@param refresh function
function M.follow(buffer, refresh)
  local group = vim.api.nvim_create_augroup("opengdd_follow_" .. buffer, {})
  local is_stale = false
  local function catch_up()
    if is_stale and vim.fn.win_findbuf(buffer)[1] then
      is_stale = false
      refresh()
    end
  end
  vim.api.nvim_create_autocmd("BufWinEnter", { group = group, buffer = buffer, callback = catch_up })
  vim.api.nvim_create_autocmd("User", {
    group = group,
    pattern = "OpenGDDChanged",
    callback = function()
      is_stale = true
      catch_up()
      -- True deletes this autocommand.
      return not vim.api.nvim_buf_is_valid(buffer)
    end,
  })
end

function M.note_status(client_id, status)
  answers[client_id] = answers[client_id] or {}
  answers[client_id][status.uri] = status.answers
  vim.cmd("redrawstatus!")
end

---@return string
function M.preset()
  local source = M.source_of(vim.api.nvim_get_current_buf())
  local client = source and M.client_of(source)
  local words = {}
  for package_uri, chosen in pairs(client and answers[client.id] or {}) do
    for question, answer in pairs(vim.startswith(source.uri .. "/", package_uri .. "/") and chosen or {}) do
      table.insert(words, question .. "=" .. answer)
    end
  end
  table.sort(words)
  return table.concat(words, " ")
end

return M
