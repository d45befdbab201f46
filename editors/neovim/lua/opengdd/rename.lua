-- A rename asks before it changes free text. Neovim asks once for each file, and after a No it drops that file's other
-- edits too, which leaves the rename half done. This asks once, and only about the edits that are in doubt.

local M = {}

local function is_certain(edit)
  return edit.annotationId == nil
end

--- The changes to files that have an edit in doubt.
local function doubted_changes(workspace_edit)
  return vim.tbl_filter(function(change)
    return change.edits ~= nil and #vim.tbl_filter(is_certain, change.edits) < #change.edits
  end, workspace_edit.documentChanges or {})
end

local function question_about(changes, annotations)
  local _, annotation = next(annotations)
  local files = vim.tbl_map(function(change)
    return vim.fn.fnamemodify(vim.uri_to_fname(change.textDocument.uri), ":.")
  end, changes)
  return ("%s (%s): %s\nRename them too?"):format(annotation.label, table.concat(files, ", "), annotation.description)
end

--- The handler of textDocument/rename.
function M.handle(problem, workspace_edit, context, ...)
  if problem or not workspace_edit then
    return vim.lsp.handlers["textDocument/rename"](problem, workspace_edit, context, ...)
  end
  local changes = doubted_changes(workspace_edit)
  if #changes > 0 then
    local YES, CANCEL = 1, 0
    local answer = vim.fn.confirm(question_about(changes, workspace_edit.changeAnnotations), "&Yes\n&No")
    if answer == CANCEL then
      return
    end
    for _, change in ipairs(changes) do
      change.edits = answer == YES and change.edits or vim.tbl_filter(is_certain, change.edits)
    end
  end
  require("opengdd.changes").apply(workspace_edit, context.client_id)
end

return M
