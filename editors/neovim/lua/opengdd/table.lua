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

local function fill(buffer, answer)
  vim.bo[buffer].modifiable = true
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, vim.split(answer.text, "\n", { trimempty = true }))
  vim.bo[buffer].modifiable = false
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
  local answer = ask(source, "exportTable", { table = name, format = "text" })
  if not answer then
    return
  end
  local buffer = vim.fn.bufadd(("opengdd://%s/%s"):format(vim.uri_to_fname(source.uri), name))
  sources[buffer] = source
  vim.cmd(vim.fn.bufwinnr(buffer) > 0 and vim.fn.bufwinnr(buffer) .. "wincmd w" or "sbuffer " .. buffer)
  vim.cmd("setlocal buftype=nofile bufhidden=wipe noswapfile filetype=opengdd-table nowrap cursorline")
  fill(buffer, answer)
  vim.keymap.set("n", "<CR>", function()
    open_row(source, name)
  end, { buffer = buffer, desc = "Open the row's file" })
  vim.api.nvim_create_autocmd("WinEnter", {
    buffer = buffer,
    callback = function()
      fill(buffer, ask(source, "exportTable", { table = name, format = "text" }) or answer)
    end,
  })
end

--- Shows a table in a new window. By default it is that of the name under the cursor, or of the current file.
---@param name? string
function M.show(name)
  local source = current_source()
  if not source then
    return warn("Open a file of an OpenGDD package first.")
  end
  local position = vim.lsp.util.make_position_params(0, source.client.offset_encoding).position
  local found = ask(source, "tables", { position = position })
  if not found then
    return
  end
  source = { client = source.client, uri = found.uri }
  name = name or (type(found.at) == "table" and found.at.table or nil)
  if name then
    return open(source, name)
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
