-- Every command and key is an action that the server works out. This does what it answers.

local changes = require("opengdd.changes")
local server = require("opengdd.server")
local view = require("opengdd.view")

local M = {}

--- The action whose prompt is open.
local prompted

--- In the window from which the view was opened.
local function go_to(location, encoding)
  local views_window = vim.api.nvim_get_current_win()
  vim.cmd("wincmd p")
  if vim.api.nvim_get_current_win() == views_window or vim.b.opengdd_source then
    vim.cmd("split")
  end
  local show = vim.lsp.util.show_document or vim.lsp.util.jump_to_location
  show(location, encoding, vim.lsp.util.show_document and { focus = true } or nil)
end

local function prompt(name, params, asked)
  local function repeat_with(argument)
    if argument then
      M.act(name, vim.tbl_extend("force", params, { argument = argument }))
    end
  end
  if asked.choices then
    return vim.ui.select(asked.choices, { prompt = asked.label }, repeat_with)
  end
  prompted = name
  local completion = "customlist,v:lua.require'opengdd.actions'.complete_prompt"
  vim.ui.input({ prompt = asked.label .. ": ", default = asked.initial, completion = completion }, repeat_with)
end

local function carry_out(source, params, outcome)
  local buffer, client = vim.api.nvim_get_current_buf(), server.client_of(source)
  if outcome.edit and not changes.apply(outcome.edit, client.id, outcome.isWritten) then
    return
  end
  local problem = outcome.contents and require("opengdd.files").write(params.file, outcome.contents)
  if problem then
    return server.warn(problem)
  end
  if outcome.isWritten then
    changes.save_all(vim.uri_to_fname(outcome.package))
  end
  local is_drawn = not outcome.view or view.show({ root = source.root, uri = outcome.package }, outcome.view)
  if not outcome.view and (outcome.edit or outcome.isWritten) then
    view.redraw(buffer)
  end
  if outcome.faults then
    view.mark(buffer, outcome.faults)
  end
  if outcome.cursor and is_drawn then
    vim.api.nvim_win_set_cursor(0, { outcome.cursor[1] + 1, outcome.cursor[2] })
  end
  if outcome.location then
    go_to(outcome.location, client.offset_encoding)
  end
  if outcome.message then
    vim.cmd("redraw")
    vim.notify(outcome.message, outcome.faults and vim.log.levels.WARN or vim.log.levels.INFO)
  end
end

--- Takes an action at the cursor, in a file of a package or in a view. See docs/requests.md.
---@param name string
---@param params? table
---@return table? outcome Of an action that was carried out.
function M.act(name, params)
  params = params or {}
  local source = server.await_source(vim.api.nvim_get_current_buf())
  if not source then
    return server.warn("Open a file of an OpenGDD package first.")
  end
  local outcome, problem =
    server.ask(source, "opengdd/viewAction", vim.tbl_extend("force", view.whereabouts(), params, { action = name }))
  if not outcome then
    server.warn(problem)
  elseif outcome.prompt then
    prompt(name, params, outcome.prompt)
  elseif not outcome.question then
    carry_out(source, params, outcome)
    return outcome
  elseif vim.fn.confirm(outcome.question, "&Yes\n&No", 2) == 1 then
    return M.act(name, vim.tbl_extend("force", params, { isConfirmed = true }))
  end
  return nil
end

local function completion_of(params)
  local source = server.source_of(vim.api.nvim_get_current_buf())
  params = vim.tbl_extend("force", view.whereabouts(), params)
  return source and server.ask(source, "opengdd/viewCompletion", params) or { items = {} }
end

--- What the last word of a command's argument could become.
---@param name string The action.
---@param argument string
---@param word string
---@return string[]
function M.complete(name, argument, word)
  return vim.tbl_map(function(item)
    return item:sub(#argument - #word + 1)
  end, completion_of({ action = name, argument = argument }).items)
end

function M.complete_prompt(word, typed, length)
  return M.complete(prompted, typed:sub(1, length), word)
end

local cell_items = {}

--- The 'omnifunc' of a table.
function M.complete_cell(finds_start)
  if finds_start == 0 then
    return cell_items
  end
  local completion = completion_of({ action = "complete" })
  cell_items = completion.items
  return completion.begin or -3
end

return M
