-- The files of imports and exports, which the server neither reads nor writes. It gets and gives them in base64.

local base64 = require("opengdd.base64")

local M = {}

local uv = vim.uv or vim.loop

local function read(path)
  local file = uv.fs_stat(path) and io.open(path, "rb")
  local bytes = file and file:read("*a")
  return file and file:close() and bytes or nil
end

--- A game never reads half a file, and one that is current is not touched, since an engine would compile it again.
---@return string? problem
function M.write(path, contents)
  local bytes, target = base64.decode(contents), uv.fs_realpath(path) or path
  if read(target) == bytes then
    return nil
  end
  local temporary = target .. ".opengdd-tmp"
  pcall(vim.fn.mkdir, vim.fn.fnamemodify(target, ":h"), "p")
  local file = io.open(temporary, "wb")
  if file and file:write(bytes) and file:close() and uv.fs_rename(temporary, target) then
    return nil
  end
  os.remove(temporary)
  return path .. " cannot be written."
end

--- The parameters for a command whose first word names a file. The other words are the action's argument.
---@param call table
function M.params_of(call)
  local path = vim.fn.fnamemodify(call.fargs[1], ":p")
  local bytes, argument = read(path), table.concat(call.fargs, " ", 2)
  return { file = path, bytes = bytes and base64.encode(bytes), argument = argument, isForced = call.bang }
end

return M
