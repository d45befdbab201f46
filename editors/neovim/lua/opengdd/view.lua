-- The buffer of a text view: a table, the balance, a formula or an import. The server draws it and knows what is in it.

local server = require("opengdd.server")

local M = {}

local highlights = vim.api.nvim_create_namespace("opengdd_view")
local marks = vim.api.nvim_create_namespace("opengdd_marks")
vim.diagnostic.config({ virtual_text = true }, marks)

local GROUPS = {
  heading = { "OpenGDDHeading", "Title" },
  name = { "OpenGDDName", "Identifier" },
  good = { "OpenGDDGood", "String" },
  bad = { "OpenGDDBad", "DiagnosticError" },
  faint = { "OpenGDDFaint", "Comment" },
}
local SEVERITIES = { error = "ERROR", warning = "WARN", advice = "INFO" }
for _, group in pairs(GROUPS) do
  vim.cmd(("highlight default link %s %s"):format(group[1], group[2]))
end

---@class opengdd.View
---@field state table What the server draws it from.
---@field base string The text as it was drawn.
---@field is_behind? boolean Whether the design has changed since, and it could not be drawn then.
---@field awaited? table The client that is drawing it.

--- By buffer.
---@type table<integer, opengdd.View>
local views = {}

local function lines_in(buffer)
  return vim.api.nvim_buf_get_lines(buffer, 0, -1, false)
end

---@param buffer integer
---@param spans table[]
function M.mark(buffer, spans)
  local diagnostics = vim.tbl_map(function(span)
    local severity = vim.diagnostic.severity[SEVERITIES[span.style]]
    return { lnum = span.line, col = span.begin, end_col = span["end"], severity = severity, message = span.message }
  end, spans)
  vim.diagnostic.set(marks, buffer, diagnostics)
end

--- Leaves the lines at both ends alone where it can, and every cursor. This cannot be undone: the older text would
--- pass for an edit, and writing it would take back what others have done.
local function replace_lines(buffer, new)
  local old, first, last = lines_in(buffer), 0, 0
  while first < math.min(#old, #new) and old[first + 1] == new[first + 1] do
    first = first + 1
  end
  while last < math.min(#old, #new) - first and old[#old - last] == new[#new - last] do
    last = last + 1
  end
  if first == #old and first == #new then
    return
  end
  local places = {}
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    places[window] = vim.api.nvim_win_call(window, vim.fn.winsaveview)
  end
  local levels = vim.bo[buffer].undolevels
  vim.bo[buffer].undolevels = -1
  vim.api.nvim_buf_set_lines(buffer, first, #old - last, false, vim.list_slice(new, first + 1, #new - last))
  vim.bo[buffer].undolevels = levels
  for window, place in pairs(places) do
    vim.api.nvim_win_call(window, function()
      vim.fn.winrestview(place)
    end)
  end
end

local function fill(buffer, state, drawn)
  local lines = {}
  for line in drawn.text:gmatch("([^\n]*)\n") do
    lines[#lines + 1] = line
  end
  views[buffer] = { state = state, base = drawn.text }
  vim.bo[buffer].modifiable = true
  replace_lines(buffer, lines)
  vim.bo[buffer].modifiable = drawn.isEditable == true
  vim.bo[buffer].modified = false
  vim.b[buffer].opengdd_summary = drawn.summary
  vim.api.nvim_buf_clear_namespace(buffer, highlights, 0, -1)
  for _, span in ipairs(drawn.highlights) do
    local options = { end_col = span["end"], hl_group = GROUPS[span.style][1] }
    vim.api.nvim_buf_set_extmark(buffer, highlights, span.line, span.begin, options)
  end
  M.mark(buffer, drawn.marks)
  vim.cmd("redrawstatus!")
end

--- Draws a view again, and so discards what was typed in it.
---@param buffer integer
function M.redraw(buffer)
  local state = views[buffer].state
  local drawn, problem = server.ask(server.source_of(buffer), "opengdd/view", { view = state })
  if drawn then
    return fill(buffer, state, drawn)
  end
  server.warn(problem)
  -- What is in the buffer now is no edit, whether it has just been written or emptied by :edit.
  fill(buffer, state, { text = "", summary = problem, highlights = {}, marks = {} })
end

--- An edited view stays as it is, until it is written or its edits are undone.
local function refresh(buffer)
  local view, source = views[buffer], server.source_of(buffer)
  local client = server.client_of(source)
  view.is_behind = vim.bo[buffer].modified or view.awaited == client
  if view.is_behind then
    return
  end
  view.awaited = client
  server.send(source, "opengdd/view", { view = view.state }, function(drawn, problem)
    view.awaited = nil
    if not vim.api.nvim_buf_is_loaded(buffer) or views[buffer] ~= view then
      return
    elseif drawn and not vim.bo[buffer].modified then
      fill(buffer, view.state, drawn)
    elseif not drawn then
      vim.b[buffer].opengdd_summary = problem
    end
    if view.is_behind or vim.bo[buffer].modified then
      refresh(buffer)
    end
  end)
end

local function prepare(buffer, source)
  local function on(event, callback)
    vim.api.nvim_create_autocmd(event, { buffer = buffer, nested = true, callback = callback })
  end
  on("BufReadCmd", function()
    -- Each time, since :bdelete forgets these.
    vim.bo[buffer].buftype, vim.bo[buffer].bufhidden = "acwrite", "hide"
    vim.b[buffer].opengdd_source = source
    if views[buffer] then
      M.redraw(buffer)
      vim.bo[buffer].filetype = "opengdd-" .. views[buffer].state.kind
    end
  end)
  on("BufWriteCmd", function(event)
    if event.match == vim.api.nvim_buf_get_name(buffer) then
      require("opengdd.actions").act("write", { isForced = vim.v.cmdbang == 1 })
    else
      vim.fn.writefile(lines_in(buffer), event.match)
    end
  end)
  on("TextChanged", function()
    if views[buffer].is_behind then
      refresh(buffer)
    end
  end)
  server.follow(buffer, function()
    refresh(buffer)
  end)
end

--- Goes to the window of a view, or takes over that of another of its kind, or else opens one.
---@param source opengdd.Source Of the package's folder.
---@param state table
---@return boolean is_drawn
function M.show(source, state)
  local drawn, problem = server.ask(source, "opengdd/view", { view = state })
  if not drawn then
    server.warn(problem)
    return false
  end
  local buffer = vim.fn.bufadd(("opengdd://%s/%s"):format(vim.uri_to_fname(source.uri), drawn.title))
  if not views[buffer] then
    prepare(buffer, source)
  end
  vim.bo[buffer].swapfile = false
  vim.fn.bufload(buffer)
  -- One that is opened again keeps its edits, and the balance its locks.
  local is_reopened = views[buffer] and buffer ~= vim.api.nvim_get_current_buf()
  local is_drawn = not vim.bo[buffer].modified and not (is_reopened and state.kind == "balance")
  if is_drawn then
    fill(buffer, state, drawn)
  end
  if vim.fn.bufwinnr(buffer) > 0 then
    vim.fn.win_gotoid(vim.fn.bufwinid(buffer))
  else
    vim.cmd((vim.bo.filetype == "opengdd-" .. state.kind and "buffer " or "sbuffer ") .. buffer)
    vim.bo[buffer].buflisted = true
    vim.bo[buffer].filetype = "opengdd-" .. state.kind
  end
  return is_drawn
end

--- For the ftplugin of each kind of view.
---@param keys table<string, string> The action of each key.
function M.set_up(keys)
  vim.cmd("setlocal nowrap nospell cursorline")
  local summary = " %t  %{get(b:, 'opengdd_summary', '')}%<%= g? help "
  if vim.fn.exists("&winbar") == 1 then
    vim.opt_local.winbar = summary
  else
    vim.opt_local.statusline = "%m" .. summary
  end
  vim.keymap.set("n", "g?", ("<Cmd>help %s<CR>"):format(vim.bo.filetype), { buffer = true })
  for key, action in pairs(vim.g.opengdd_no_maps and {} or keys) do
    vim.keymap.set("n", key, ("<Plug>(opengdd-%s)"):format(action), { buffer = true, remap = true, nowait = true })
  end
end

--- What an action needs to know of the current buffer.
---@return table
function M.whereabouts()
  local view, cursor = views[vim.api.nvim_get_current_buf()], vim.api.nvim_win_get_cursor(0)
  local params = { cursor = { cursor[1] - 1, cursor[2] } }
  if view then
    params.view, params.text = view.state, table.concat(lines_in(0), "\n") .. "\n"
    params.base = vim.bo.modified and view.base or nil
  end
  return params
end

return M
