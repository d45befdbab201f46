-- Prints each leaf of an export, in the form that test_records.py describes.
local function hex(text)
  return (text:gsub(".", function(byte)
    return ("%02x"):format(byte:byte())
  end))
end

local function show(path, value)
  if type(value) == "table" then
    for key, part in pairs(value) do
      show(path .. "/" .. hex(type(key) == "number" and tostring(key - 1) or key), part)
    end
  elseif type(value) == "number" then
    print("leaf " .. path .. " number " .. string.unpack("<i8", string.pack("<d", value)))
  else
    print("leaf " .. path .. " " .. type(value) .. " " .. hex(tostring(value)))
  end
end

local values, collections, palettes = dofile("tuning.lua")
assert(values == TUNING and collections == COLLECTIONS and palettes == PALETTES)
local required = require("tuning")
assert(required == TUNING and required.COLLECTIONS == COLLECTIONS and required.PALETTES == PALETTES)
show("", { values = values, collections = collections, palettes = palettes })
