-- Changes to several files, their undoing, and files that change on disk.

local nvim = require("driver")
local step = nvim.step

require("opengdd").setup()

local function is_valid_on_disk()
  vim.fn.system({ "opengdd-lsp", "validate", "." })
  return vim.v.shell_error == 0
end

--- What the command tells the user, if anything.
local function undo()
  local said = ""
  vim.notify = function(message)
    said = message
  end
  vim.cmd("OpenGDDUndo")
  return said
end

local function rename(file, at, to, result)
  nvim.open(file)
  nvim.go_to(at)
  nvim.answer("Yes")
  vim.lsp.buf.rename(to)
  nvim.sees(file, result)
  nvim.wait_for_no_errors()
end

local content = nvim.on_disk("03-content.md")

step("a rename that moves a file saves every file that it changes", function()
  rename("03-content.md", "bakery", "mill", "`collections.roofs.mill`")
  assert(vim.fn.filereadable("collections/roofs/mill.json") == 1 and is_valid_on_disk())
  rename("03-content.md", "roofs.mill", "tops", "`collections.tops.mill`")
  assert(vim.fn.filereadable("collections/tops/mill.json") == 1 and is_valid_on_disk())
end)

step("each is undone whole, on disk too", function()
  assert(undo() == "")
  assert(vim.fn.filereadable("collections/roofs/mill.json") == 1 and is_valid_on_disk())
  assert(undo() == "")
  assert(vim.fn.filereadable("collections/roofs/bakery.json") == 1 and is_valid_on_disk())
  assert(nvim.on_disk("03-content.md") == content)
  nvim.expect(undo(), "no rename")
  nvim.wait_for_no_errors()
end)

step("undoing waits for a later edit to be undone, and finishes what u began", function()
  rename("02-mechanics.md", "gap.width", "gap.span", "`gap.span`")
  assert(not nvim.on_disk("tuning.json"):find("gap.span", 1, true))
  nvim.keys("GoLater words.<Esc>")
  nvim.expect(undo(), "02-mechanics.md has changed since")
  nvim.sees("tuning.json", "gap.span")
  nvim.keys("uu")
  assert(undo() == "")
  nvim.sees("tuning.json", '>= gap.width"')
  nvim.sees("02-mechanics.md", "`gap.width`")
  nvim.wait_for_no_errors()
end)

step("a fix that creates a record leaves no empty file, and is undone", function()
  vim.cmd("wall")
  nvim.create_record("roofs", "chapel")
  nvim.sees("collections/roofs/chapel.json", '"height"')
  nvim.wait_for_no_errors()
  assert(is_valid_on_disk())
  assert(undo() == "")
  assert(vim.fn.filereadable("collections/roofs/chapel.json") == 0)
  nvim.wait_for_error("PROSE_CITATION_DANGLING")
  nvim.open("03-content.md")
  nvim.keys("Gdd")
  nvim.wait_for_no_errors()
end)

step("a hidden buffer follows its file each time, unless it has unsaved changes", function()
  nvim.open("tuning.json")
  nvim.open("03-content.md")
  nvim.keys("GoUnsaved words.<Esc>")
  nvim.open("02-mechanics.md")
  vim.fn.writefile({ "# Roofs" }, "03-content.md")
  for _, speed in ipairs({ 8, 15 }) do
    local tuning = nvim.on_disk("tuning.json"):gsub('"dash.speed": %d+', '"dash.speed": ' .. speed)
    vim.fn.writefile(vim.split(tuning, "\n"), "tuning.json")
    nvim.sees("tuning.json", '"dash.speed": ' .. speed)
    assert(not vim.bo[vim.fn.bufnr("tuning.json")].modified)
    nvim.wait_for("the verdict on the new number", function()
      return #nvim.errors() == (speed == 8 and 1 or 0)
    end)
  end
  nvim.sees("03-content.md", "Unsaved words.")
end)

step("an untouched buffer does not stand in for its deleted file, even after a restart", function()
  nvim.open("collections/roofs/bakery.json")
  local record = vim.api.nvim_get_current_buf()
  nvim.open("03-content.md")
  vim.fn.delete("collections/roofs/bakery.json")
  nvim.wait_for_error("PROSE_CITATION_DANGLING")
  local stopped = nvim.servers()[1]
  stopped.rpc.request("shutdown", nil, function()
    stopped.rpc.notify("exit")
  end)
  nvim.wait_for("the server to stop", function()
    return #nvim.servers() == 0 and #nvim.errors() == 0
  end)
  vim.api.nvim_buf_call(record, function()
    vim.cmd("doautocmd FileType")
  end)
  vim.cmd("doautocmd FileType")
  nvim.open("03-content.md")
  nvim.wait_for("the server to know that the record is gone", function()
    return not nvim.has_symbol("collections.roofs.bakery")
  end)
  nvim.wait_for_error("PROSE_CITATION_DANGLING")
  vim.api.nvim_buf_set_lines(record, -1, -1, false, { "" })
  nvim.wait_for_no_errors()
end)

step("a field that is completed between quotation marks leaves one pair of them", function()
  nvim.open("manifest.json")
  nvim.complete('"comm"<Left>', "gg")
  assert(vim.trim(vim.fn.getline(".")) == '"commerce"', vim.fn.getline("."))
end)

nvim.run()
