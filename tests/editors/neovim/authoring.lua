-- One sitting with the example package, which is the working folder.

local nvim = require("driver")
local step = nvim.step

if vim.lsp.enable then
  vim.lsp.enable("opengdd")
else
  require("opengdd").setup()
end

step("an unrelated project starts no server", function()
  nvim.edit("../unrelated/manifest.json")
  nvim.edit("../unrelated/01-notes.md")
  -- Servers start in order, so one for those files would be running by the time this one is.
  nvim.open("02-mechanics.md")
  assert(#nvim.servers() == 1)
  assert(nvim.servers()[1].config.root_dir == vim.fn.getcwd())
  assert(not vim.lsp.buf_is_attached(vim.fn.bufnr("01-notes.md"), nvim.servers()[1].id))
end)

step("a hover shows a citation's number and rules", function()
  nvim.go_to("dash.speed")
  local hover = nvim.hover()
  nvim.expect(hover, "12")
  nvim.expect(hover, "dash-covers-the-gap")
end)

step("a dangling citation is underlined as it is typed", function()
  nvim.keys("Go<CR>Un élan 🦊 costs `dash.cost` breath.<Esc>")
  local found = nvim.wait_for_error("PROSE_CITATION_DANGLING")
  assert(vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col) == "dash.cost")
end)

step("a quick fix creates the value, and the error clears without a save", function()
  nvim.go_to("dash.cost")
  nvim.code_action("Create missing value `dash.cost`")
  nvim.sees("tuning.json", '"dash.cost": 0')
  nvim.wait_for_no_errors()
  assert(not nvim.on_disk("tuning.json"):find("dash.cost", 1, true))
  assert(#nvim.servers() == 1)
end)

step("a rule that breaks shows its numbers", function()
  nvim.open("tuning.json")
  nvim.keys("<Esc>")
  nvim.go_to("12")
  nvim.keys("cw8<Esc>")
  nvim.expect(nvim.wait_for_error("TUNING_RULE_FAILED").message, "8 * 0.15 = 1.2")
  nvim.keys("cw14<Esc>")
  nvim.wait_for_no_errors()
end)

step("values show beside citations", function()
  nvim.open("02-mechanics.md")
  nvim.wait_for("the new speed as an inlay hint", function()
    return nvim.inlay_text():find("14")
  end)
end)

step("an address completes, with its closing backtick", function()
  nvim.open("02-mechanics.md")
  nvim.complete("Again after `dash.coo")
  nvim.sees("02-mechanics.md", "Again after `dash.cooldown`")
  nvim.keys("dd")
end)

step("a field completes up to its value", function()
  nvim.open("manifest.json")
  nvim.complete('"comm', "gg")
  nvim.sees("manifest.json", '"commerce": ')
  nvim.keys("dd")
end)

step("a rename reaches prose, rules and tests", function()
  nvim.open("02-mechanics.md")
  nvim.go_to("gap.width")
  nvim.answer("Yes")
  vim.lsp.buf.rename("gap.span")
  nvim.sees("02-mechanics.md", "`gap.span`")
  nvim.sees("tuning.json", '>= gap.span"')
  nvim.sees("05-build-plan.md", "of gap.span tiles")
  nvim.wait_for_no_errors()
end)

if vim.fn.has("nvim-0.12") == 1 then
  step("a No to free text keeps the rest of a rename, in that file too", function()
    nvim.open("05-build-plan.md")
    nvim.keys("Go<CR>Measure `gap.span`.<Esc>h")
    nvim.go_to("gap.span`")
    nvim.answer("No")
    vim.lsp.buf.rename("gap.size")
    nvim.sees("05-build-plan.md", "Measure `gap.size`")
    nvim.sees("05-build-plan.md", "of gap.span tiles")
    nvim.wait_for_no_errors()
  end)
end

step("a formula is completed, explained and renamed", function()
  nvim.open("02-mechanics.md")
  nvim.keys("Go<CR>```formulas<CR>twice(x) = 2 * x<CR>```<Esc>")
  nvim.complete("reach = twice(dash.spe", "Gk")
  nvim.sees("02-mechanics.md", "reach = twice(dash.speed")
  nvim.keys("A)<Esc>")
  nvim.go_to("reach =")
  nvim.expect(nvim.hover(), "= 28")
  nvim.go_to("dash.speed)")
  nvim.expect(nvim.hover(vim.lsp.buf.signature_help), "twice(x)")
  if vim.lsp.inlay_hint then
    nvim.wait_for("the figure's result", function()
      return nvim.inlay_text():find("= 28")
    end)
  end
  nvim.go_to("x) =")
  vim.lsp.buf.rename("speed")
  nvim.sees("02-mechanics.md", "twice(speed) = 2 * speed")
end)

step("a name is accepted for good, and then a second one", function()
  nvim.open("02-mechanics.md")
  for _, name in ipairs({ "dash_speed", "walk_speed" }) do
    nvim.keys("Go<CR>The engine calls it `" .. name .. "`.<Esc>")
    nvim.wait_for("advice", function()
      return vim.diagnostic.get(0)[1]
    end)
    nvim.go_to(name)
    nvim.code_action("Accept `" .. name)
    nvim.wait_for("the advice to go", function()
      return #vim.diagnostic.get(0) == 0
    end)
    vim.cmd("wall")
    nvim.expect(nvim.on_disk(".opengdd-lsp.json"), name)
  end
end)

step("a cited record is created with its required fields", function()
  nvim.create_record("roofs", "chapel")
  nvim.sees("collections/roofs/chapel.json", '"height"')
  if vim.fn.has("nvim-0.9") == 1 then
    nvim.wait_for("the cursor on the first value", function()
      return vim.fn.expand("%:t") == "chapel.json" and vim.fn.getline("."):sub(vim.fn.col(".")) == "0"
    end)
  end
  nvim.wait_for_no_errors()
end)

local function rename_collection(from, to)
  nvim.open("03-content.md")
  assert(nvim.has_symbol("collections." .. from))
  nvim.go_to(from .. ".bakery")
  vim.lsp.buf.rename(to)
  nvim.sees("03-content.md", "`collections." .. to .. ".bakery`")
  assert(vim.fn.isdirectory("collections/" .. from) == 0, "the old folder is still there")
  nvim.expect(nvim.on_disk("collections/" .. to .. "/bakery.json"), '"height"')
  nvim.wait_for("the server to see that the old folder is gone", function()
    return not nvim.has_symbol("collections." .. from)
  end)
  nvim.wait_for_no_errors()
end

step("a collection's rename moves its folder, and the unsaved record with it", function()
  rename_collection("roofs", "tops")
  nvim.sees("collections/tops/chapel.json", '"height"')
  vim.cmd("wall")
  nvim.expect(nvim.on_disk("collections/tops/chapel.json"), '"height"')
  assert(vim.fn.isdirectory("collections/roofs") == 0, "a buffer was left in the old folder")
end)

step("a second rename takes along the window that shows a record, and the server follows", function()
  nvim.open("collections/tops/bakery.json")
  local window = vim.api.nvim_get_current_win()
  vim.cmd("split")
  rename_collection("tops", "roofs")
  vim.cmd("close")
  assert(vim.api.nvim_get_current_win() == window)
  assert(vim.fn.expand("%:p") == vim.fn.getcwd() .. "/collections/roofs/bakery.json")
  nvim.go_to("3")
  nvim.keys('cl"tall"<Esc>')
  nvim.wait_for("an error in the moved record", function()
    return vim.diagnostic.get(0)[1]
  end)
  nvim.keys("u")
  nvim.wait_for_no_errors()
end)

step("a record is created in a collection that has no folder yet", function()
  nvim.create_record("bells", "first")
  nvim.expect(nvim.on_disk("collections/bells/first.json"), "{")
end)

step("a new collection is renamed before its record is saved", function()
  nvim.create_record("birds", "first")
  nvim.open("03-content.md")
  nvim.go_to("birds.first")
  vim.lsp.buf.rename("crows")
  nvim.sees("03-content.md", "`collections.crows.first`")
  nvim.expect(nvim.on_disk("collections/crows/first.json"), "{")
  nvim.wait_for_no_errors()
end)

step("a file keeps its errors when it is read again, and loses a mended one", function()
  nvim.open("01-overview.md")
  nvim.keys("Go<CR>It has `fox.lives` lives.<Esc>:write<CR>")
  for _ = 1, 2 do
    nvim.wait_for_error("PROSE_CITATION_DANGLING")
    vim.cmd("edit!")
    nvim.open("01-overview.md")
  end
  nvim.wait_for_error("PROSE_CITATION_DANGLING")
  nvim.keys("Gdd")
  nvim.wait_for_no_errors()
end)

step(":checkhealth and :help describe the plugin", function()
  vim.cmd("checkhealth opengdd")
  nvim.sees("%", "Serving " .. vim.fn.getcwd())
  vim.cmd("help opengdd-settings")
  nvim.sees("%", "disabledAdvice")
end)

nvim.run()
