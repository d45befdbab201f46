-- A change to several files is one step. Once a part of it is on disk, as a moved file is, all of it is saved, and
-- :OpenGDDUndo takes all of it back.

local server = require("opengdd.server")

local M = {}

--- A change to more files than this is saved at once, since it would be tedious to review and slow to keep open.
local MOST_UNSAVED_FILES = 50

---@class opengdd.FileChange
---@field path string Where the file was before any move.
---@field before string[]? Its lines. A file that the change created has none.
---@field after string[]
---@field step table? The edit, until it is made.

---@class opengdd.Change
---@field files opengdd.FileChange[]
---@field moves { from: string, to: string }[]
---@field removals { path: string, bytes: string[] }[]
---@field is_saved boolean
---@field is_quiet boolean Whether the files that are not open stay so.
---@field client_id integer

--- The latest is last.
---@type opengdd.Change[]
local history = {}

local function buffer_of(path)
  local buffer = vim.fn.bufadd(path)
  vim.fn.bufload(buffer)
  return buffer
end

local function lines_in(buffer)
  return vim.api.nvim_buf_get_lines(buffer, 0, -1, false)
end

local function is_on_disk(path)
  return vim.fn.getftype(path) ~= ""
end

local function exists(path)
  return is_on_disk(path) or vim.fn.bufloaded(path) == 1
end

local function save(buffer)
  vim.fn.mkdir(vim.fn.fnamemodify(vim.api.nvim_buf_get_name(buffer), ":h"), "p")
  vim.api.nvim_buf_call(buffer, function()
    vim.cmd("silent update")
  end)
end

--- Calls `visit` with the buffer of a file, and saves that if the change is saved. In a quiet change, a file that was
--- not open goes unnoticed by plugins, and is closed again.
local function with_file(change, path, visit)
  local is_passing = change.is_quiet and vim.fn.bufloaded(path) == 0
  local was_known, ignored = vim.fn.bufexists(path) == 1, vim.o.eventignore
  vim.o.eventignore = is_passing and "all" or ignored
  local is_done, result = pcall(function()
    local buffer = buffer_of(path)
    if not is_passing and vim.lsp.get_client_by_id(change.client_id) then
      -- At once, or the next request would be answered from the file.
      vim.lsp.buf_attach_client(buffer, change.client_id)
    end
    local tick, result = vim.b[buffer].changedtick, visit(buffer)
    if change.is_saved and vim.b[buffer].changedtick ~= tick then
      save(buffer)
    end
    if is_passing then
      vim.api.nvim_buf_delete(buffer, { unload = was_known })
    end
    return result
  end)
  vim.o.eventignore = ignored
  assert(is_done, result)
  return result
end

local function is_within(folder, path)
  return path == folder or vim.startswith(path, folder .. package.config:sub(1, 1))
end

local function buffers_within(path)
  return vim.tbl_filter(function(buffer)
    return vim.api.nvim_buf_is_loaded(buffer) and is_within(path, vim.api.nvim_buf_get_name(buffer))
  end, vim.api.nvim_list_bufs())
end

--- The buffers at or below `path` that have unsaved changes.
function M.unsaved_within(path)
  return vim.tbl_filter(function(buffer)
    return vim.bo[buffer].modified
  end, buffers_within(path))
end

function M.save_all(path)
  vim.tbl_map(save, M.unsaved_within(path))
end

--- Moves a file or a folder, with its buffers, which are saved on the way. Before 0.10, Neovim's own function would
--- leave the buffers inside a folder behind.
local function move_path(from, to)
  if vim.fn.has("nvim-0.10") == 1 then
    return vim.lsp.util.rename(from, to, {})
  end
  local buffers = buffers_within(from)
  M.save_all(from)
  assert(os.rename(from, to))
  for _, old in ipairs(buffers) do
    local new = buffer_of(to .. vim.api.nvim_buf_get_name(old):sub(#from + 1))
    vim.bo[new].buflisted = vim.bo[old].buflisted
    for _, window in ipairs(vim.fn.win_findbuf(old)) do
      vim.api.nvim_win_set_buf(window, new)
    end
    vim.api.nvim_buf_delete(old, {})
  end
end

local function path_after(change, path)
  for _, move in ipairs(change.moves) do
    if is_within(move.from, path) then
      return move.to .. path:sub(#move.from + 1)
    end
  end
  return path
end

local function remove(path)
  if vim.fn.bufexists(path) == 1 then
    vim.api.nvim_buf_delete(vim.fn.bufadd(path), { force = true })
  end
  vim.fn.delete(path)
end

---@return opengdd.Change
local function take_apart(edit, client_id)
  local change = { files = {}, moves = {}, removals = {}, is_saved = false, client_id = client_id }
  for _, step in ipairs(edit.documentChanges or {}) do
    change.is_saved = change.is_saved or step.kind ~= nil
    if step.kind == "rename" then
      table.insert(change.moves, { from = vim.uri_to_fname(step.oldUri), to = vim.uri_to_fname(step.newUri) })
    elseif step.kind == "delete" then
      table.insert(change.removals, { path = vim.uri_to_fname(step.uri) })
    elseif step.textDocument then
      table.insert(change.files, { path = vim.uri_to_fname(step.textDocument.uri), step = step })
    end
  end
  return change
end

--- The server's own watching can take seconds to notice a file.
local function tell_server(change)
  local client, events = vim.lsp.get_client_by_id(change.client_id), {}
  for _, file in ipairs(vim.list_extend(vim.list_slice(change.files), change.removals)) do
    table.insert(events, { uri = vim.uri_from_fname(file.path), type = vim.lsp.protocol.FileChangeType.Changed })
  end
  if client and change.is_saved then
    client.rpc.notify("workspace/didChangeWatchedFiles", { changes = events })
  end
  require("opengdd.disk").tell_drafts()
end

--- Applies a workspace edit of the server's, or says why it cannot.
---@param edit table
---@param client_id integer
---@param is_saved? boolean Whether to save even a change that only edits text.
---@return boolean
function M.apply(edit, client_id, is_saved)
  local change = take_apart(edit, client_id)
  change.is_quiet = is_saved == true or #change.files > MOST_UNSAVED_FILES
  change.is_saved = change.is_saved or change.is_quiet
  for _, file in ipairs(change.is_saved and change.files or {}) do
    if is_on_disk(file.path) and vim.fn.filewritable(file.path) == 0 then
      server.warn(("%s is read-only, so nothing was changed."):format(vim.fn.fnamemodify(file.path, ":.")))
      return false
    end
  end
  local encoding = vim.lsp.get_client_by_id(client_id).offset_encoding
  for _, file in ipairs(change.files) do
    local is_new = not exists(file.path)
    with_file(change, file.path, function(buffer)
      file.before = not is_new and lines_in(buffer) or nil
      for _, each in ipairs(file.step.edits) do
        -- Whoever calls this has asked already.
        each.annotationId = nil
      end
      vim.lsp.util.apply_workspace_edit({ documentChanges = { file.step } }, encoding)
      file.after, file.step = lines_in(buffer), nil
    end)
    -- Saving may have reformatted it.
    file.after = vim.fn.bufloaded(file.path) == 1 and lines_in(buffer_of(file.path)) or file.after
  end
  for _, move in ipairs(change.moves) do
    move_path(move.from, move.to)
  end
  for _, removal in ipairs(change.removals) do
    M.save_all(removal.path)
    removal.bytes = vim.fn.readfile(removal.path, "b")
    remove(removal.path)
  end
  if #change.files + #change.moves + #change.removals > 0 then
    table.insert(history, change)
  end
  tell_server(change)
  return true
end

--- Why undoing the change would lose something.
---@param change opengdd.Change
---@return string?
local function obstacle_to_undoing(change)
  local function named(message, path)
    return message:format(vim.fn.fnamemodify(path, ":."))
  end
  for _, move in ipairs(change.moves) do
    if is_on_disk(move.from) then
      return named("%s exists again, so nothing can move back there.", move.from)
    elseif not is_on_disk(move.to) then
      return named("%s is gone.", move.to)
    end
  end
  for _, removal in ipairs(change.removals) do
    if exists(removal.path) then
      return named("%s exists again.", removal.path)
    end
  end
  for _, file in ipairs(change.files) do
    local path = path_after(change, file.path)
    if not exists(path) then
      return named("%s is gone.", path)
    end
    -- `u` may have taken back this file's part already.
    local lines = with_file(change, path, lines_in)
    if not vim.deep_equal(lines, file.after) and not vim.deep_equal(lines, file.before) then
      return named("%s has changed since. Undo that first, with u.", path)
    end
  end
  return nil
end

--- Undoes the latest change that has not been undone, or says why it cannot.
function M.undo()
  local change = history[#history]
  local obstacle = not change and "There is no rename, fix or other change to undo." or obstacle_to_undoing(change)
  if obstacle then
    return server.warn(obstacle)
  end
  table.remove(history)
  for _, removal in ipairs(change.removals) do
    vim.fn.writefile(removal.bytes, removal.path, "b")
  end
  for _, move in ipairs(change.moves) do
    move_path(move.to, move.from)
  end
  for _, file in ipairs(change.files) do
    if file.before then
      with_file(change, file.path, function(buffer)
        vim.api.nvim_buf_set_lines(buffer, 0, -1, false, file.before)
      end)
    else
      remove(file.path)
      -- Only a folder that is empty goes.
      vim.fn.delete(vim.fn.fnamemodify(file.path, ":h"), "d")
    end
  end
  tell_server(change)
end

return M
