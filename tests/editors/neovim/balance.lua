-- The fixes of a false rule. The working folder is the example package.

local nvim = require("driver")
local step = nvim.step

require("opengdd").setup()

local function mend_with(title)
  nvim.go_to("1.5,")
  nvim.keys("ct,5<Esc>")
  nvim.wait_for_error("TUNING_RULE_FAILED")
  nvim.go_to("dash.speed * dash.duration")
  nvim.code_action(title)
  nvim.wait_for_no_errors()
  nvim.sees("tuning.json", '"gap.width": 5,')
end

step("a false rule offers to change several numbers at once", function()
  nvim.open("tuning.json")
  mend_with("Change 2 numbers so that every rule holds")
end)

-- A current Neovim has the numbers worked out only once the fix is chosen.
step("so it does among many rules", function()
  vim.cmd("edit!")
  nvim.open("tuning.json")
  nvim.go_to('"rules"')
  for n = 1, 100 do
    vim.fn.append(".", ('"fox-walks-%d": "walk.speed > 0",'):format(n))
  end
  mend_with(vim.fn.has("nvim-0.12") == 1 and "Change numbers so that" or "numbers so that every rule holds")
end)

nvim.run()
