-- :OpenGDDTable, in the example package.

local nvim = require("driver")
local step = nvim.step

require("opengdd").setup()

local function shows(pattern)
  local text = table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, false), "\n")
  assert(vim.bo.filetype == "opengdd-table" and text:find(pattern), text)
end

step("a citation opens its table", function()
  nvim.open("03-content.md")
  nvim.go_to("bakery")
  vim.cmd("OpenGDDTable")
  shows("^id +height\n.*bakery +3$")
end)

step("Enter opens a row's file, and the table follows what is typed there", function()
  nvim.go_to("bakery")
  nvim.keys("<CR>")
  assert(vim.fn.expand("%:t") == "bakery.json")
  nvim.open("collections/roofs/bakery.json")
  vim.cmd("s/3/45/")
  vim.cmd("wincmd p")
  shows("bakery +45$")
end)

step("names complete, and a table that is shown twice has one window", function()
  assert(vim.deep_equal(vim.fn.getcompletion("OpenGDDTable tu", "cmdline"), { "tuning" }))
  vim.cmd("OpenGDDTable tuning")
  vim.cmd("OpenGDDTable tuning")
  shows("dash%.speed +12 ")
  assert(#vim.api.nvim_list_wins() == 3)
end)

step("a wrong name is told the right ones", function()
  local told = ""
  vim.notify = function(message)
    told = message
  end
  vim.cmd("OpenGDDTable rofs")
  nvim.expect(told, "`roofs`")
  assert(#vim.api.nvim_list_wins() == 3)
end)

nvim.run()
