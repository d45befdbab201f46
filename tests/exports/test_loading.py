"""Real Lua, Node and C# load what `export` prints, and must read every number back to the last bit."""

import json
import math
import random
import struct

from tests.exports.runtimes import RuntimeCase, bits_of
from tests.harness.package_case import TUNING

AWKWARD = [
    0.0,
    -0.0,
    12.0,
    -3.0,
    0.1,
    1 / 3,
    1e-7,
    5e-324,
    1e21,
    1e20,
    2.0**53 + 2,
    2.0**62 + 1024,
    1.7976931348623157e308,
]
# Keys that are awkward to name, and their C# names.
NAMES = {"2p.lives": "_2pLives", "to.string": "ToString", "end.new-class": "EndNewClass", "wave.1.12": "Wave1_12"}

LUA = """
local returned = dofile("tuning.lua")
assert(returned == TUNING)
for key, number in pairs(TUNING) do
  assert(math.type(number) == "float" or number == number + 0.0, key)
  print(key, (string.unpack("<i8", string.pack("<d", number))))
end
"""
NODE = """
import byDefault, { TUNING } from "./tuning.mjs";
if (byDefault !== TUNING) process.exit(1);
for (const [key, number] of Object.entries(TUNING)) {
  console.log(key, String(new BigInt64Array(Float64Array.of(number).buffer)[0]));
}
"""
CSHARP = """
class Reader {
  static void Main() {
    foreach (var field in typeof(Tuning).GetFields())
      System.Console.WriteLine(field.Name + " " + System.BitConverter.DoubleToInt64Bits((double)field.GetValue(null)));
  }
}
"""


class Loading(RuntimeCase):
    def setUp(self):
        super().setUp()
        seeded = random.Random(5)
        numbers = AWKWARD + [seeded.uniform(-100, 100) for _ in range(200)]
        numbers += filter(math.isfinite, struct.unpack("<200d", seeded.randbytes(1600)))
        values = {f"sample.n{i}": number for i, number in enumerate(numbers)} | dict.fromkeys(NAMES, 1.5)
        self.write(TUNING, {"values": values})
        self.bits = {key: bits_of(number) for key, number in values.items()}

    def export(self, language, name):
        result = self.cli("export", "--format", language)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.write(name, result.stdout, self.scratch)
        return result.stdout

    def run_program(self, *command):
        return {name: int(bits) for name, bits in map(str.split, self.output_of(*command).splitlines())}

    def test_json(self):
        values = json.loads(self.export("json", "tuning.json"))["values"]
        self.assertTrue(all(number == float(number) for number in values.values()))
        self.assertEqual({key: bits_of(number) for key, number in values.items()}, self.bits)

    def test_lua(self):
        self.need("lua5.4")
        self.export("lua", "tuning.lua")
        self.write("read.lua", LUA, self.scratch)
        self.assertEqual(self.run_program("lua5.4", "read.lua"), self.bits)

    def test_node(self):
        self.need("node")
        self.export("js", "tuning.mjs")
        self.write("read.mjs", NODE, self.scratch)
        self.assertEqual(self.run_program("node", "read.mjs"), self.bits)

    def test_csharp(self):
        self.need("mcs", "mono")
        self.export("csharp", "Tuning.cs")
        self.write("Reader.cs", CSHARP, self.scratch)
        self.run_program("mcs", "-warnaserror", "-out:read.exe", "Reader.cs", "Tuning.cs")
        expected = {NAMES.get(key, key.replace("sample.n", "SampleN")): bits for key, bits in self.bits.items()}
        self.assertEqual(self.run_program("mono", "read.exe"), expected)
