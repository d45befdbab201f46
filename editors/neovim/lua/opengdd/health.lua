-- :checkhealth opengdd

local client = require("opengdd.client")

local M = {}

local function report(kind, ...)
  local health = vim.health or require("health")
  local write = health[kind] or health["report_" .. kind]
  write(...)
end

local function check_program()
  local problem = client.missing_program()
  if problem then
    return report("error", problem)
  end
  local command = client.command()
  if type(command) == "function" then
    return report("info", "The server is started by the function that setup() was given.")
  end
  local program = vim.fn.exepath(command[1])
  local output = vim.trim(vim.fn.system({ program, "--version" }))
  if vim.v.shell_error == 0 then
    report("ok", ("%s (%s)"):format(output, program))
  else
    report("error", ("%s does not run: %s"):format(program, output))
  end
end

local function check_servers()
  local running = require("opengdd.server").running()
  for _, server in ipairs(running) do
    report("ok", "Serving " .. server.config.root_dir)
  end
  if #running == 0 then
    report("info", 'No server is running. Call require("opengdd").setup(), then open a file of a package.')
  end
end

function M.check()
  report("start", "OpenGDD")
  check_program()
  check_servers()
end

return M
