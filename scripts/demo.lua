-- The configuration that `scripts/demo nvim` starts Neovim with.

require("opengdd").setup()
vim.diagnostic.config({ virtual_text = true })

-- The keys that Neovim has by itself from 0.11.
vim.keymap.set("n", "K", vim.lsp.buf.hover)
vim.keymap.set("n", "gra", vim.lsp.buf.code_action)
vim.keymap.set("n", "grn", vim.lsp.buf.rename)
vim.keymap.set("n", "grr", vim.lsp.buf.references)

vim.o.laststatus = 2
vim.o.statusline = "%t%m%=K hover   gra fix   grn rename   ^X^O complete   :qa! quit"
