-- :OpenGDDTable. The server lays the table out, with what is in unsaved buffers.

local M = {}

local PATIENCE_MS = 10000

---@class opengdd.Source
---@field client table The language server.
---@field uri string A file or folder of the package.

--- By the number of a table's buffer.
---@type table<integer, opengdd.Source>
local sources = {}

---@param message string
local function warn(message)
  vim.notify("OpenGDD: " .. message, vim.log.levels.WARN)
end

--- The package of the current buffer.
---@return opengdd.Source?
local function current_source()
  local buffer = vim.api.nvim_get_current_buf()
  for _, client in pairs((vim.lsp.get_clients or vim.lsp.get_active_clients)()) do
    if client.name == require("opengdd.client").name and vim.lsp.buf_is_attached(buffer, client.id) then
      return { client = client, uri = vim.uri_from_bufnr(buffer) }
    end
  end
  return sources[buffer]
end

--- The server's answer. Without one, the user has been told why.
---@param source opengdd.Source
---@param method string
---@param params table
---@return table?
local function ask(source, method, params)
  params.textDocument = { uri = source.uri }
  local client, name = source.client, "opengdd/" .. method
  -- With no buffer named, what has just been typed in any of them is sent first.
  local reply = vim.fn.has("nvim-0.11") == 1 and (client:request_sync(name, params, PATIENCE_MS) or {})
    or (client.request_sync(name, params, PATIENCE_MS) or {})
  if not reply.result then
    warn(reply.err and reply.err.message or "The package is gone, or the server is not running.")
  end
  return reply.result
end

---@param buffer integer
---@param name string
---@return boolean
local function fill(buffer, name)
  local answer = ask(sources[buffer], "exportTable", { table = name, format = "text" })
  if answer then
    vim.bo[buffer].modifiable = true
    vim.api.nvim_buf_set_lines(buffer, 0, -1, false, vim.split(answer.text, "\n", { trimempty = true }))
    vim.bo[buffer].modifiable = false
  end
  return answer ~= nil
end

--- Opens the file of the row under the cursor, in the window from which the table was opened.
---@param source opengdd.Source
---@param name string
local function open_row(source, name)
  local row, column = vim.fn.getline("."):match("%S+"), vim.fn.getline(1):match("%S+")
  local cell = ask(source, "tableCell", { table = name, row = row or "", column = column })
  if cell and type(cell.location) == "table" then
    vim.cmd("wincmd p")
    local line = cell.location.range.start.line + 1
    vim.cmd(("hide edit +%d %s"):format(line, vim.fn.fnameescape(vim.uri_to_fname(cell.location.uri))))
  end
end

---@param source opengdd.Source
---@param name string
local function open(source, name)
  local title = ("opengdd://%s/%s"):format(vim.uri_to_fname(source.uri), name)
  local buffer = vim.api.nvim_create_buf(false, true)
  sources[buffer] = source
  if not fill(buffer, name) then
    vim.api.nvim_buf_delete(buffer, { force = true })
    return
  end
  for other in pairs(sources) do
    if vim.api.nvim_buf_is_valid(other) and vim.api.nvim_buf_get_name(other) == title then
      vim.api.nvim_buf_delete(other, { force = true })
    end
  end
  vim.api.nvim_buf_set_name(buffer, title)
  vim.cmd("sbuffer " .. buffer)
  vim.bo[buffer].bufhidden = "wipe"
  vim.bo[buffer].filetype = "opengdd-table"
  vim.cmd("setlocal nowrap cursorline")
  vim.keymap.set("n", "<CR>", function()
    open_row(source, name)
  end, { buffer = buffer, desc = "Open the row's file" })
  vim.api.nvim_create_autocmd("WinEnter", {
    buffer = buffer,
    callback = function()
      fill(buffer, name)
    end,
  })
end

--- Shows a table in a new window. By default it is that of the name under the cursor, or of the current file.
---@param name? string
function M.show(name)
  local source = current_source()
  if not source then
    warn("Open a file of an OpenGDD package first.")
    return
  end
  local line, column = unpack(vim.api.nvim_win_get_cursor(0))
  local before = vim.fn.getline(line):sub(1, column)
  -- In UTF-16, a character of four bytes counts twice.
  local _, pairs_before = before:gsub("[\240-\244]", "")
  local character = source.client.offset_encoding == "utf-8" and #before or vim.fn.strchars(before) + pairs_before
  local found = ask(source, "tables", { position = { line = line - 1, character = character } })
  if not found then
    return
  end
  source = { client = source.client, uri = found.uri }
  name = name or (type(found.at) == "table" and found.at.table or nil)
  if name then
    open(source, name)
    return
  end
  vim.ui.select(found.tables, { prompt = "Table" }, function(chosen)
    if chosen then
      open(source, chosen)
    end
  end)
end

--- The names of the tables that start with `typed`.
---@param typed string
---@return string[]
function M.names(typed)
  local source = current_source()
  local found = source and ask(source, "tables", {})
  return vim.tbl_filter(function(name)
    return vim.startswith(name, typed)
  end, found and found.tables or {})
end

return M
