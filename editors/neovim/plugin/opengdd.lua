-- An autocommand leaves on_attach free for the user's own. Before 0.10, legacy.lua does this.

if vim.fn.has("nvim-0.10") == 0 then
  return
end

vim.api.nvim_create_autocmd("LspAttach", {
  group = vim.api.nvim_create_augroup("opengdd_attach", {}),
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == "opengdd" then
      require("opengdd.inline_values").show_as_hints(event.buf)
      require("opengdd.disk").follow(event.buf, client.id)
    end
  end,
})
