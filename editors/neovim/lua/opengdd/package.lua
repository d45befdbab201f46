-- Tells OpenGDD packages from other projects, by the server's own rule.

local M = {}

-- The member is searched for as text, so that a manifest with a syntax error still counts.
local function has_opengdd_manifest(folder)
  local manifest = folder .. "/manifest.json"
  return vim.fn.filereadable(manifest) == 1 and table.concat(vim.fn.readfile(manifest)):find('"opengdd"%s*:') ~= nil
end

local function has_tuning_and_chapter(folder)
  if vim.fn.filereadable(folder .. "/tuning.json") == 0 then
    return false
  end
  for _, name in ipairs(vim.fn.readdir(folder)) do
    if name:match("^%d%d%-.+%.md$") then
      return true
    end
  end
  return false
end

--- The folder of the innermost package around a file.
---@param path string An absolute path.
---@return string?
function M.root_of(path)
  local folder = vim.fn.fnamemodify(path, ":h")
  if folder == path then
    return nil
  end
  if has_opengdd_manifest(folder) or has_tuning_and_chapter(folder) then
    return folder
  end
  return M.root_of(folder)
end

return M
