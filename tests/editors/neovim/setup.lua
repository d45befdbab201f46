-- What setup() does with its options. The working folder is the example package.

local nvim = require("driver")

nvim.run({
  {
    "a missing program gets a message that says what to do",
    function()
      local message
      vim.notify = function(text)
        message = text
      end
      require("opengdd").setup({ cmd = { "no-such-program" } })
      nvim.edit("01-overview.md")
      nvim.expect(message, "no-such-program was not found. Install opengdd-lsp")
      assert(#nvim.servers() == 0)
    end,
  },
  {
    "the command and the settings reach the server",
    function()
      require("opengdd").setup({
        cmd = { vim.fn.exepath("opengdd-lsp") },
        settings = { opengdd = { reviewHints = true } },
      })
      nvim.open("02-mechanics.md")
      nvim.keys("Go<CR>A dash lasts 0.15 seconds.<Esc>")
      nvim.wait_for("a review hint", function()
        return vim.diagnostic.get(nil, { severity = vim.diagnostic.severity.HINT })[1]
      end)
    end,
  },
})
