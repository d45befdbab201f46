"""tsc and Node, Lua, Mono and Godot load what `export --records` writes, and must all read what the package holds.

Each program in readers/ prints a line for each leaf that is not null: `leaf`, its path, its type and its value. Text
is in hexadecimal UTF-8, and a number is its 64 bits.
"""

import json
import math
import random
import shutil
import struct
from pathlib import Path

from tests.exports.runtimes import RuntimeCase, bits_of
from tests.harness.package_case import PROJECT, TUNING

READERS = Path(__file__).parent / "readers"
TSC = ["tsc", "--strict", "--target", "es2020", "--module", "node16", "--lib", "es2020"]
MCS = ["mcs", "-langversion:6", "-warnaserror", "-doc:doc.xml", "-out:read.exe"]
GODOT = ["godot3-server", "--path", ".", "--script"]
TEXT = "\"'\\ \\n \n\r\t\x01\x7f7 ]] */ /* // -- # </script> <b>&amp; ${x} {0} %s `x` "
TEXT += "é 狐 🦊 \x85\u2028\u202e\ufeff @ts-ignore"


def leaves_of(value, path=()):
    if isinstance(value, (dict, list)):
        parts = value.items() if isinstance(value, dict) else enumerate(value)
        kept = [(str(key), part) for key, part in parts if not str(key).startswith("_")]
        return {place: leaf for key, part in kept for place, leaf in leaves_of(part, (*path, key)).items()}
    if isinstance(value, (bool, str)):
        return {path: ("string", value) if isinstance(value, str) else ("boolean", json.dumps(value))}
    return {} if value is None else {path: ("number", bits_of(value))}


def printed_leaves(output):
    lines = [line.split(" ")[1:] for line in output.splitlines() if line.startswith("leaf ")]
    return {
        tuple(bytes.fromhex(key).decode() for key in path.split("/")[1:]): (
            kind,
            int(value) if kind == "number" else bytes.fromhex(value).decode(),
        )
        for path, kind, value in lines
    }


def without_spelling(leaves):
    return {tuple("".join(filter(str.isalnum, key)).lower() for key in path): leaf for path, leaf in leaves.items()}


class Runtimes(RuntimeCase):
    choices = ()
    nulls_in_lists = {}

    def export(self, name):
        result = self.cli("export", "--records", *self.choices, "-o", str(self.scratch / name))
        self.assertEqual(result.returncode, 0, result.stderr)
        shutil.copytree(READERS, self.scratch, dirs_exist_ok=True)

    def add_columns(self, collections):
        """For a package that has some."""

    def expected(self):
        """The records come from the package's own files."""
        data = json.loads(self.cli("export", "--records", *self.choices).stdout)
        collections = {
            folder.name: {file.stem: json.loads(file.read_bytes()) for file in folder.glob("[!_]*.json")}
            for folder in self.root.glob("collections/*")
        }
        self.add_columns(collections)
        self.assertEqual(leaves_of(data["collections"]), leaves_of(collections))
        return leaves_of(data)


class SameData:
    def test_lua(self):
        self.need("lua5.4")
        self.export("tuning.lua")
        self.assertEqual(printed_leaves(self.output_of("lua5.4", "read.lua")), self.expected() | self.nulls_in_lists)

    def test_node(self):
        self.need("node")
        self.export("tuning.mjs")
        self.assertEqual(printed_leaves(self.output_of("node", "read.mjs")), self.expected())

    def test_typescript(self):
        self.need("tsc", "node")
        self.export("tuning.mts")
        self.output_of(*TSC, "tuning.mts")
        self.assertEqual(printed_leaves(self.output_of("node", "read.mjs")), self.expected())

    def test_csharp(self):
        self.need("mcs", "mono")
        self.export("Tuning.cs")
        self.output_of(*MCS, "Reader.cs", "Tuning.cs")
        leaves = printed_leaves(self.output_of("mono", "read.exe"))
        self.assertEqual(without_spelling(leaves), without_spelling(self.expected()))

    def test_godot(self):
        self.need("godot3-server")
        self.export("tuning.gd")
        self.write("project.godot", "config_version=4\n", self.scratch)
        self.assertEqual(printed_leaves(self.output_of(*GODOT, "read.gd")), self.expected())


class OfFenlight(Runtimes):
    choices = ("--set", "combat.flinch_seconds=0.2")

    def setUp(self):
        super().setUp()
        self.root = PROJECT / "examples/fenlight"


class Fenlight(SameData, OfFenlight):
    def add_columns(self, collections):
        items = collections["items"]
        for recipe in collections["recipes"].values():
            recipe["cost"] = sum(entry["count"] * items[entry["item"]]["price"] for entry in recipe["inputs"])


class AwkwardData(SameData, Runtimes):
    def setUp(self):
        super().setUp()
        seeded = random.Random(7)
        numbers = [0, 12, 0.1, 1 / 3, 1e-7, 5e-324, 1e21, 1e20, 2.0**62 + 1024, 1.7976931348623157e308]
        numbers += [
            round(seeded.uniform(-1, 1) * 10 ** seeded.randrange(7), seeded.randrange(18)) or 1 for _ in range(300)
        ]
        numbers += filter(math.isfinite, struct.unpack("<100d", seeded.randbytes(800)))
        self.write(TUNING, {"values": {f"sample.n{i}": number for i, number in enumerate(numbers)} | {"2p.x": 1}})
        part = {"size": {"type": "integer", "required": True}, "fits": {"type": "string", "options": ["end", "2-h"]}}
        schema = {
            "id": {"type": "string", "description": TEXT},
            "class": {"type": "string", "options": ["null", "new", "equals"], "required": True},
            "constructor": {"type": "number"},
            "gold": {"type": "integer"},
            "stars": {"type": "integer"},
            "map": {"type": "grid"},
            "next": {"type": "link", "to": "wood"},
            "near": {"type": "link", "to": "wood", "many": True},
            "parts": {"type": "list", "of": part | {"inner": {"type": "list", "of": part}}},
        }
        parts = [{"size": -3, "fits": "2-h", "inner": [{"size": 1, "_note": "no"}]}]
        files = {
            "wood/_collection": {"record": schema},
            "wood/wood": {"id": TEXT, "class": "null", "gold": 5e9, "stars": 1e30, "next": [], "near": None},
            "wood/count": {"class": "new", "map": ["#.", '"\\'], "next": "wood", "near": ["wood", "2"], "parts": parts},
            "wood/2": {"class": "equals", "next": None, "constructor": 2},
            "wood/item": {"class": "new", "id": ""},
            "wood/wood-class": {"class": "new"},
            "free/a": {"Max HP": 3, "größe": True, "mixed": 1, "stats": {"end": [[1, None], []], "__proto__": 1}},
            "free/b": {"Max HP": None, "mixed": {TEXT: [False, "x", None]}, "list": [{"a": 1}, {"b": "c"}], "no": None},
            "free/c": {},
            "system/_collection": {},
        }
        for name, content in files.items():
            self.write(f"collections/{name}.json", content)
        self.nulls_in_lists = dict.fromkeys(
            [("collections", "free", "a", "stats", "end", "0", "1"), ("collections", "free", "b", "mixed", TEXT, "2")],
            ("boolean", "false"),
        )
        self.write("direction.json", {"palette": {"ink": [{"ink": "#112233"}, "#AABBCC", {"count": "#000000"}]}})


class WrongNames(OfFenlight):
    """The first line of each program is sound. Each of the others must be the cause of an error."""

    def assert_only_the_first_compiles(self, compile_lines, lines):
        self.assertEqual(compile_lines(lines[:1]).returncode, 0, compile_lines(lines[:1]).stdout)
        errors = compile_lines(lines)
        for number in range(2, len(lines) + 1):
            self.assertIn(f"({number},", errors.stdout + errors.stderr, lines[number - 1])

    def test_typescript(self):
        self.need("tsc")
        self.export("tuning.mts")

        def compile_lines(lines):
            self.write(
                "use.mts", 'import T, { COLLECTIONS as C } from "./tuning.mjs"; ' + "\n".join(lines), self.scratch
            )
            return self.attempt(*TSC, "--noEmit", "use.mts")

        sound = 'T["day.seconds"] + C.items.bogberry.price; for (const r of Object.values(C.recipes)) C.items[r.makes];'
        wrong = ['T["day.secs"];', "C.items.bogbery;", "C.items.bogberry.prize;", 'C.items.bogberry.kind === "fod";']
        self.assert_only_the_first_compiles(compile_lines, [sound, *wrong, "C.items.bogberry.damage + 1;"])

    def test_csharp(self):
        self.need("mcs")
        self.export("Tuning.cs")

        def compile_lines(lines):
            self.write(
                "Use.cs",
                "using OpenGdd; class Use { static void Main() { int n;" + "\n".join(lines) + "} }",
                self.scratch,
            )
            return self.attempt("mcs", "Use.cs", "Tuning.cs")

        sound = "n = Collections.Items.Bogberry.Price + (int)Tuning.DaySeconds + (int)ItemsKind.Food; "
        sound += (
            "foreach (var r in Collections.Recipes.Values) n += r.Inputs[0].Count * Collections.Items[r.Makes].Price;"
        )
        wrong = ["(int)Tuning.DaySecs", "Collections.Items.Bogbery.Price", "(int)ItemsKind.Fod"]
        wrong += [f"Collections.Items.Bogberry.{field}" for field in ("Prize", "Weight", "Damage")]
        self.assert_only_the_first_compiles(compile_lines, [sound, *(f"n = {value};" for value in wrong)])
        self.assertIn("/// <summary>In kilograms.</summary>", (self.scratch / "Tuning.cs").read_text("utf-8"))

    def test_godot_keeps_counts_whole_and_other_numbers_not(self):
        self.need("godot3-server")
        self.export("tuning.gd")
        self.write("project.godot", "config_version=4\n", self.scratch)
        checks = "T.DAY_SECONDS is float, T.COLLECTIONS.items.bogberry.price is int"
        script = (
            f'extends SceneTree\nconst T = preload("res://tuning.gd")\nfunc _init():\n\tprint({checks})\n\tquit()\n'
        )
        self.write("use.gd", script, self.scratch)
        self.assertIn("TrueTrue", self.output_of(*GODOT, "use.gd"))
