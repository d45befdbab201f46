-- Inlay hints are off in Neovim until asked for. Autocommands leave on_attach free for the user's own.

if vim.fn.has("nvim-0.10") == 0 then
  return
end

local group = vim.api.nvim_create_augroup("opengdd_attach", {})

vim.api.nvim_create_autocmd("LspAttach", {
  group = group,
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == "opengdd" then
      vim.lsp.inlay_hint.enable(true, { bufnr = event.buf })
      require("opengdd.disk").follow(event.buf, client.id)
    end
  end,
})

-- Neovim refreshes only the buffers on screen, so a chapter that was hidden would come back with its old numbers.
vim.api.nvim_create_autocmd("BufWinEnter", {
  group = group,
  pattern = { "*.md", "*.json" },
  callback = function(event)
    local buffer = { bufnr = event.buf }
    if vim.lsp.get_clients({ bufnr = event.buf, name = "opengdd" })[1] and vim.lsp.inlay_hint.is_enabled(buffer) then
      vim.lsp.inlay_hint.enable(true, buffer)
    end
  end,
})
