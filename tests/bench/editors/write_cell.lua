-- Prints the seconds of each write of one changed cell, with its redraw. The package is the working folder.

require("opengdd").setup()
vim.cmd("edit tuning.json")
assert(vim.wait(60000, function()
  local client = require("opengdd.server").running()[1]
  return client and client.initialized and require("opengdd.server").source_of(vim.api.nvim_get_current_buf()) ~= nil
end))
vim.cmd("OpenGDDTable wares")

for run = 1, 15 do
  -- Lets what follows the last write come to rest.
  vim.wait(300)
  vim.cmd(("2500s/| *\\d\\+ |/| %d |/"):format(10 + run))
  local start = vim.loop.hrtime()
  vim.cmd("write | redraw")
  io.stdout:write((vim.loop.hrtime() - start) / 1e9, "\n")
  assert(vim.fn.getline(2500):find((" %d$"):format(20 + 2 * run)))
end
vim.cmd("qall!")
