-- :OpenGDDLiveExport

local files = require("opengdd.files")
local server = require("opengdd.server")

local M = {}

---@class opengdd.Export
---@field source opengdd.Source
---@field command string[] The arguments that export the saved files.
---@field has_unsaved_numbers boolean Whether the file has ever held any.
---@field problem? string Why it is held back.
---@field awaited? table The client that is working on it.
---@field is_behind? boolean

---@type opengdd.Export?
local live

--- Takes unsaved numbers out of the file. It needs no server, which may be gone when Neovim ends.
local function stop_live_export()
  vim.api.nvim_create_augroup("opengdd_live_export", {})
  local program = require("opengdd.client").command()
  if live and live.has_unsaved_numbers then
    local arguments = vim.list_extend({ type(program) == "table" and program[1] or "opengdd-lsp" }, live.command)
    local said = vim.fn.system(arguments)
    if vim.v.shell_error ~= 0 then
      server.warn("The export still holds unsaved numbers. " .. said)
    end
  end
  live = nil
end

local function note_export(export, outcome)
  export.command = outcome.command
  export.has_unsaved_numbers = export.has_unsaved_numbers
    or #require("opengdd.changes").unsaved_within(vim.uri_to_fname(outcome.package)) > 0
end

local function keep_current(export, params)
  local client = server.client_of(export.source)
  export.is_behind = export.awaited == client
  if export.is_behind then
    return
  end
  export.awaited = client
  server.send(export.source, "opengdd/viewAction", params, function(outcome, problem)
    export.awaited = nil
    if export ~= live then
      return
    elseif outcome then
      note_export(export, outcome)
      problem = files.write(params.file, outcome.contents)
    end
    if problem and not export.problem then
      server.warn(problem)
    end
    export.problem = problem
    if export.is_behind then
      keep_current(export, params)
    end
  end)
end

--- Keeps a file current from now on, in place of any earlier one. Without a file, it only stops.
---@param call table
function M.start(call)
  stop_live_export()
  if #call.fargs == 0 then
    return
  end
  local source = server.source_of(vim.api.nvim_get_current_buf())
  local params = files.params_of(call)
  local outcome = require("opengdd.actions").act("export-code", params)
  if not outcome then
    return
  end
  live = { source = { root = source.root, uri = outcome.package } }
  note_export(live, outcome)
  vim.api.nvim_create_autocmd("VimLeavePre", { group = "opengdd_live_export", callback = stop_live_export })
  vim.api.nvim_create_autocmd("User", {
    group = "opengdd_live_export",
    pattern = "OpenGDDChanged",
    callback = function()
      keep_current(live, { action = "export-code", file = params.file, argument = params.argument })
    end,
  })
end

return M
