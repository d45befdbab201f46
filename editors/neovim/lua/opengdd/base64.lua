-- Neovim has its own from 0.10.

if vim.base64 then
  return vim.base64
end

local M = {}

local LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

---@param bytes string
function M.encode(bytes)
  return (bytes:gsub("..?.?", function(three)
    local a, b, c = three:byte(1, 3)
    local bits, four = a * 65536 + (b or 0) * 256 + (c or 0), ""
    for place = 0, #three do
      local index = math.floor(bits / 64 ^ (3 - place)) % 64 + 1
      four = four .. LETTERS:sub(index, index)
    end
    return four .. ("="):rep(3 - #three)
  end))
end

---@param text string
function M.decode(text)
  return (text:gsub("([^=][^=][^=]?[^=]?)=*", function(four)
    local bits = 0
    for place = 1, #four do
      bits = bits + (LETTERS:find(four:sub(place, place), 1, true) - 1) * 64 ^ (4 - place)
    end
    return string.char(math.floor(bits / 65536), math.floor(bits / 256) % 256, bits % 256):sub(1, #four - 1)
  end))
end

return M
