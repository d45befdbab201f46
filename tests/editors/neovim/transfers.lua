-- :OpenGDDImport, :OpenGDDExport and :OpenGDDLiveExport, in the example package.

local nvim = require("driver")
local step = nvim.step

nvim.add_wares()
require("opengdd").setup()

local BUN = "collections/wares/bun.json"

local function edit_sheet(from, to)
  vim.fn.writefile(vim.split(nvim.on_disk("../wares.csv"):gsub(from, to), "\n"), "../wares.csv")
end

step("a sheet goes out, and comes back after a preview", function()
  nvim.open("02-mechanics.md")
  vim.cmd("OpenGDDExport ../wares.csv")
  edit_sheet("Bun,food,,10", "Bun,food,,12")
  assert(vim.deep_equal(vim.fn.getcompletion("OpenGDDImport ../wares.c", "cmdline"), { "../wares.csv" }))
  nvim.answer("No")
  vim.cmd("OpenGDDExport ../wares.csv")
  vim.cmd("OpenGDDImport ../wares.csv")
  nvim.shows("~ bun: price 10 %-> 12")
  nvim.expect(nvim.on_disk(BUN), "10")
  vim.cmd("write")
  nvim.expect(nvim.on_disk(BUN), "12")
  nvim.shows("0 changed")
end)

step("a second edit of that cell is no conflict, and pruning asks", function()
  edit_sheet("Bun,food,,12(.*)\nrope[^\n]*", "Bun,food,,13%1")
  vim.cmd("OpenGDDImport ../wares.csv wares")
  nvim.keys("P")
  nvim.shows("price 12 %-> 13\n%- rope")
  nvim.answer("Yes")
  vim.cmd("write")
  assert(vim.fn.filereadable("collections/wares/rope.json") == 0)
end)

step("a workbook goes out and comes back", function()
  vim.cmd("OpenGDDExport ../all\\ tables.xlsx")
  vim.cmd("OpenGDDImport ../all\\ tables.xlsx")
  nvim.shows("wares: 0 added, 0 changed, 0 deleted, 2 unchanged")
  assert(vim.fn.system({ "opengdd-lsp", "import", "../all tables.xlsx", "--dry-run" }):find("2 unchanged"))
end)

step("the page and code go out, but not over a studio's own file", function()
  vim.cmd("OpenGDDExport ../page.html")
  nvim.expect(nvim.on_disk("../page.html"), "</html>")
  vim.fn.writefile({ "return { own = true }" }, "../numbers.lua")
  nvim.keys(":OpenGDDExport ../numbers.lua<CR>")
  nvim.expect(nvim.on_disk("../numbers.lua"), "own = true")
  nvim.expect(nvim.told(":OpenGDDExport! ../numbers.lua dash.speed=17<CR>"), "`breath.refill` is open, so it takes its guess")
  nvim.expect(nvim.on_disk("../numbers.lua"), "17")
end)

local function exports(text)
  nvim.wait_for(text .. " in the export", function()
    return nvim.on_disk("../game/numbers.json"):find(text, 1, true)
  end)
end

step("live export follows unsaved numbers and the preset, and takes the unsaved ones back at its end", function()
  vim.cmd("OpenGDDLiveExport ../game/numbers.json")
  exports('"dash.speed": 12')
  vim.cmd("OpenGDDBalance")
  nvim.go_to("dash.speed")
  nvim.keys("+")
  exports('"dash.speed": 13')
  vim.cmd("OpenGDDAnswer pace=slow")
  exports('"dash.cooldown": 1.25')
  vim.cmd("OpenGDDLiveExport")
  exports('"dash.speed": 12')
end)

nvim.run()
