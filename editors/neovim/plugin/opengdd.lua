-- Inlay hints are off in Neovim until asked for. An autocommand leaves on_attach free for the user's own.

if vim.fn.has("nvim-0.10") == 1 then
  vim.api.nvim_create_autocmd("LspAttach", {
    group = vim.api.nvim_create_augroup("opengdd_inlay_hints", {}),
    callback = function(event)
      local client = vim.lsp.get_client_by_id(event.data.client_id)
      if client and client.name == "opengdd" then
        vim.lsp.inlay_hint.enable(true, { bufnr = event.buf })
      end
    end,
  })
end
