-- A change to several files is one step. Once a part of it is on disk, as a moved file is, all of it is saved, and
-- :OpenGDDUndo takes all of it back.

local M = {}

---@class opengdd.FileChange
---@field path string Where the file was before any move.
---@field before string[]? Its lines. A file that the change created has none.
---@field after string[]

---@class opengdd.Change
---@field files opengdd.FileChange[]
---@field moves { from: string, to: string }[]
---@field is_saved boolean

--- The latest is last.
---@type opengdd.Change[]
local history = {}

local function buffer_of(path)
  local buffer = vim.fn.bufadd(path)
  vim.fn.bufload(buffer)
  return buffer
end

local function lines_of(path)
  return vim.api.nvim_buf_get_lines(buffer_of(path), 0, -1, false)
end

local function is_on_disk(path)
  return vim.fn.getftype(path) ~= ""
end

local function exists(path)
  return is_on_disk(path) or vim.fn.bufloaded(path) == 1
end

local function save(path)
  vim.api.nvim_buf_call(buffer_of(path), function()
    vim.cmd("silent update")
  end)
end

local function is_within(folder, path)
  return path == folder or vim.startswith(path, folder .. package.config:sub(1, 1))
end

--- Moves a file or a folder, with its buffers, which are saved on the way. Before 0.10, Neovim's own function would
--- leave the buffers inside a folder behind.
local function move_path(from, to)
  if vim.fn.has("nvim-0.10") == 1 then
    return vim.lsp.util.rename(from, to, {})
  end
  local buffers = vim.tbl_filter(function(buffer)
    return vim.api.nvim_buf_is_loaded(buffer) and is_within(from, vim.api.nvim_buf_get_name(buffer))
  end, vim.api.nvim_list_bufs())
  for _, buffer in ipairs(buffers) do
    save(vim.api.nvim_buf_get_name(buffer))
  end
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

--- Takes the moves out of the edit, which the server lists last, and notes each file as it is now.
---@return opengdd.Change
local function take_apart(edit)
  local change = { files = {}, moves = {}, is_saved = false }
  local uris, steps = vim.tbl_keys(edit.changes or {}), {}
  for _, step in ipairs(edit.documentChanges or {}) do
    change.is_saved = change.is_saved or step.kind ~= nil
    if step.kind == "rename" then
      table.insert(change.moves, { from = vim.uri_to_fname(step.oldUri), to = vim.uri_to_fname(step.newUri) })
    else
      table.insert(steps, step)
      vim.list_extend(uris, { step.textDocument and step.textDocument.uri })
    end
  end
  edit.documentChanges = edit.documentChanges and steps
  for _, uri in ipairs(uris) do
    local path = vim.uri_to_fname(uri)
    table.insert(change.files, { path = path, before = exists(path) and lines_of(path) or nil })
  end
  return change
end

--- Applies a workspace edit of the server's.
---@param edit table
---@param client_id integer
function M.apply(edit, client_id)
  local change = take_apart(edit)
  for _, file in ipairs(change.files) do
    -- Neovim 0.7 makes no folder for a new file.
    vim.fn.mkdir(vim.fn.fnamemodify(file.path, ":h"), "p")
  end
  vim.lsp.util.apply_workspace_edit(edit, vim.lsp.get_client_by_id(client_id).offset_encoding)
  for _, file in ipairs(change.files) do
    file.after = lines_of(file.path)
    if change.is_saved then
      save(file.path)
    end
  end
  for _, move in ipairs(change.moves) do
    move_path(move.from, move.to)
  end
  require("opengdd.disk").tell_drafts()
  if #change.files + #change.moves > 0 then
    table.insert(history, change)
  end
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
  for _, file in ipairs(change.files) do
    local path = path_after(change, file.path)
    if not exists(path) then
      return named("%s is gone.", path)
    end
    -- `u` may have taken back this file's part already.
    local lines = lines_of(path)
    if not vim.deep_equal(lines, file.after) and not vim.deep_equal(lines, file.before) then
      return named("%s has changed since. Undo that first, with u.", path)
    end
  end
  return nil
end

local function remove_created(path)
  vim.api.nvim_buf_delete(buffer_of(path), { force = true })
  vim.fn.delete(path)
  -- Only a folder that is empty goes.
  vim.fn.delete(vim.fn.fnamemodify(path, ":h"), "d")
end

--- Undoes the latest change that has not been undone, or says why it cannot.
function M.undo()
  local change = history[#history]
  local obstacle = not change and "There is no rename or fix to undo." or obstacle_to_undoing(change)
  if obstacle then
    return vim.notify("OpenGDD: " .. obstacle, vim.log.levels.WARN)
  end
  table.remove(history)
  for _, move in ipairs(change.moves) do
    move_path(move.to, move.from)
  end
  for _, file in ipairs(change.files) do
    if not file.before then
      remove_created(file.path)
    else
      vim.api.nvim_buf_set_lines(buffer_of(file.path), 0, -1, false, file.before)
      if change.is_saved then
        save(file.path)
      end
    end
  end
end

return M
