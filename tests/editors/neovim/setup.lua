-- What setup() does with its options. The working folder is the example package.

local nvim = require("driver")
local step = nvim.step

--- Stops the server, applies `config` and opens a chapter afresh. Returns the new server.
local function restart_with(config)
  vim.cmd("silent %bwipeout!")
  vim.lsp.stop_client(nvim.servers()[1].id, true)
  nvim.wait_for("the server to stop", function()
    return #nvim.servers() == 0
  end)
  if vim.lsp.config then
    -- Neovim would merge it with the configuration of the step before.
    vim.lsp.config.opengdd = {}
  end
  require("opengdd").setup(config)
  nvim.open("02-mechanics.md")
  return nvim.servers()[1]
end

step("a missing program gets a message that says what to do", function()
  local message
  vim.notify = function(text)
    message = text
  end
  require("opengdd").setup({ cmd = { "no-such-program" } })
  nvim.edit("01-overview.md")
  nvim.expect(message, "no-such-program was not found. Install opengdd-lsp")
  assert(#nvim.servers() == 0)
end)

step("the command and the settings reach the server", function()
  require("opengdd").setup({
    cmd = { vim.fn.exepath("opengdd-lsp") },
    settings = { opengdd = { reviewHints = true } },
  })
  nvim.open("02-mechanics.md")
  nvim.keys("Go<CR>A dash lasts 0.15 seconds.<Esc>")
  nvim.wait_for("a review hint", function()
    return vim.diagnostic.get(nil, { severity = vim.diagnostic.severity.HINT })[1]
  end)
end)

step("the server starts in the given environment and folder", function()
  local folder = vim.fn.fnamemodify(vim.fn.getcwd(), ":h")
  restart_with({
    cmd = { "sh", "-c", 'echo "$GREETING" >greeting.txt && exec opengdd-lsp' },
    cmd_env = { GREETING = "hello" },
    cmd_cwd = folder,
  })
  assert(nvim.on_disk(folder .. "/greeting.txt") == "hello")
end)

step("the given file types, root and workspace folders replace the plugin's own", function()
  local folder = vim.fn.fnamemodify(vim.fn.getcwd(), ":h")
  local server = restart_with({
    filetypes = { "markdown" },
    root_dir = folder,
    workspace_folders = { { uri = vim.uri_from_fname(folder), name = "games" } },
  })
  assert(server.config.root_dir == folder)
  assert(server.workspace_folders[1].name == "games")
  nvim.edit("tuning.json")
  -- Buffers attach in order, so tuning.json would have by the time this one has.
  nvim.open("01-overview.md")
  assert(not vim.lsp.buf_is_attached(vim.fn.bufnr("tuning.json"), server.id))
end)

step("the root may be a function", function()
  local server = restart_with({
    root_dir = function(_, on_dir)
      on_dir(vim.fn.getcwd() .. "/collections")
    end,
  })
  assert(server.config.root_dir == vim.fn.getcwd() .. "/collections")
end)

if vim.fn.has("nvim-0.8") == 1 then
  step("the command may be a function", function()
    local was_called = false
    restart_with({
      cmd = function(dispatchers)
        was_called = true
        return vim.lsp.rpc.start({ "opengdd-lsp" }, dispatchers)
      end,
    })
    assert(was_called)
    vim.cmd("checkhealth opengdd")
    nvim.sees("%", "started by the function")
  end)
end

nvim.run()
