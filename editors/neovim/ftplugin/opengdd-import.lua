require("opengdd.view").set_up({ P = "prune", u = "undo" })
vim.cmd("setlocal wrap linebreak")
