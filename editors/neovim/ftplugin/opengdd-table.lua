-- Few keys, since a table is edited with Neovim's own.
require("opengdd.view").set_up({ ["<CR>"] = "open", gs = "sort", ["g/"] = "filter", gA = "answer" })
vim.bo.omnifunc = "v:lua.require'opengdd.actions'.complete_cell"
vim.bo.textwidth = 0
