-- Keeps the value beside each citation current.

local server = require("opengdd.server")

local M = {}

local namespace = vim.api.nvim_create_namespace("opengdd_inline_values")

local function draw(buffer, hints)
  local labels = {}
  for _, hint in ipairs(hints) do
    local line = hint.position.line
    labels[line] = (labels[line] and labels[line] .. " · " or " ") .. hint.label
  end
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  for line, label in pairs(labels) do
    vim.api.nvim_buf_set_extmark(buffer, namespace, line, 0, { virt_text = { { label, "Comment" } } })
  end
end

--- Left to itself, Neovim keeps the old numbers when another file changes: in a hidden buffer, and in one that is drawn
--- before the new ones arrive. Enabling the hints again makes it start afresh.
---@param buffer integer
function M.show_as_hints(buffer)
  vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  server.follow(buffer, function()
    if vim.lsp.inlay_hint.is_enabled({ bufnr = buffer }) then
      vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
    end
  end)
end

--- Before 0.10, Neovim can put no text inside a line. So there the values stand at its end, in their order.
---@param buffer integer
function M.show_at_line_ends(buffer)
  local function refresh()
    local source, tick = server.source_of(buffer), vim.b[buffer].changedtick
    local last = { line = vim.api.nvim_buf_line_count(buffer), character = 0 }
    local params = { range = { start = { line = 0, character = 0 }, ["end"] = last } }
    return source
      and server.send(source, "textDocument/inlayHint", params, function(hints)
        if vim.api.nvim_buf_is_loaded(buffer) and vim.b[buffer].changedtick == tick then
          draw(buffer, hints or {})
        end
      end)
  end
  server.follow(buffer, refresh)
  server.note_change()
end

return M
