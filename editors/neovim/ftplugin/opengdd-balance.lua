require("opengdd.view").set_up({
  ["<CR>"] = "open",
  ["+"] = "raise",
  ["<C-a>"] = "raise",
  ["-"] = "lower",
  ["<C-x>"] = "lower",
  ["="] = "set",
  x = "lock",
  S = "solve",
  u = "undo",
  gA = "answer",
})
