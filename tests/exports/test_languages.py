"""What a game's own code sees of an export, where a language has a trap of its own."""

from tests.exports.runtimes import RuntimeCase
from tests.exports.test_records import GODOT, TSC
from tests.harness.package_case import TUNING

UNITY = "namespace UnityEngine { public enum LightType { Point } public class Collections { public const int N = 1; } }"


class Languages(RuntimeCase):
    def setUp(self):
        super().setUp()
        truth = {"type": "string", "options": ["false", "true"], "required": True}
        schema = {
            "cost": {"type": "number"},
            "lit": truth,
            "parts": {"type": "list", "of": {"spare": truth}},
            "type": {"type": "string", "options": ["torch", "lamp"]},
        }
        self.write("collections/light/_collection.json", {"record": schema})
        for name in ("count", "keys", "values", "get-enumerator", "system"):
            self.write(f"collections/light/{name}.json", {"lit": "true", "cost": 3})
        wall = {"cost": 2.1e15, "lit": "false", "parts": [{"spare": "false"}], "type": "torch"}
        self.write("collections/light/wall.json", wall)
        self.write("direction.json", {"palette": {"ink": [{"count": "#000000"}, "#FFFFFF"]}})

    def export(self, name):
        result = self.cli("export", "--records", "-o", str(self.scratch / name))
        self.assertEqual(result.returncode, 0, result.stderr)

    def check_lua(self, *checks):
        self.need("lua5.4", "luajit")
        self.export("design.lua")
        program = 'local design = require("design") ' + " ".join(f"assert({check}, [[{check} ]])" for check in checks)
        for lua in ("lua5.4", "luajit"):
            self.output_of(lua, "-e", program)

    def test_lua(self):
        self.write("collections/waves/first.json", {"lanes": [1, None, 3, None]})
        self.check_lua(
            'design["dash.speed"] .. "" == "12"',
            "design.COLLECTIONS.light.wall.cost * 5000 == 1.05e19",
            "COLLECTIONS.light.wall.lit == false and COLLECTIONS.light.wall.parts[1].spare == false",
            "#COLLECTIONS.waves.first.lanes == 4 and not COLLECTIONS.waves.first.lanes[2]",
            'design.PALETTES.ink.named.count == "#000000"',
        )

    def test_lua_with_more_tables_than_a_luajit_function_can_hold(self):
        self.write("collections/maps/huge.json", {"cells": [None, *([n] for n in range(66_000))], "name": "x"})
        self.check_lua(
            "#COLLECTIONS.maps.huge.cells == 66001 and COLLECTIONS.maps.huge.cells[66001][1] == 65999",
            'COLLECTIONS.maps.huge.cells[1] == false and COLLECTIONS.maps.huge.name == "x"',
            "design.COLLECTIONS.light.count.cost == 3",
        )

    def test_csharp(self):
        self.need("mcs", "mono")
        for n in range(120):
            self.write(f"collections/foes/f{n}.json", {"hp": n})
        self.export("Tuning.cs")
        self.write("Unity.cs", UNITY, self.scratch)
        old = "using UnityEngine; class Old { public static double N = (int)LightType.Point + Collections.N"
        self.write("Old.cs", old + " + Tuning.DashSpeed; }", self.scratch)
        shown = "Old.N, light.Count, light.Keys.Count, light.Values.Count, light.Count_.Cost, light.Wall.Lit, "
        shown += "light.Wall.Parts[0].Spare, light.Wall.Type.Value.ToId(), Palettes.Ink.Count, Palettes.Ink.Count_, "
        shown += "Collections.Foes.Count, Collections.Foes.F99.Hp, FoesId.F77.ToId()"
        main = "var light = Collections.Light; foreach (var pair in light) pair.Key.ToId(); "
        main += f'System.Console.Write(string.Join(" ", {shown}));'
        self.write("Game.cs", f"using OpenGdd; class Game {{ static void Main() {{ {main} }} }}", self.scratch)
        self.output_of("mcs", "-warnaserror", "-out:game.exe", "Game.cs", "Old.cs", "Unity.cs", "Tuning.cs")
        self.assertEqual(self.output_of("mono", "game.exe"), "13 6 6 6 3 False False torch 2 #000000 120 99 f77")

    def test_typescript(self):
        self.need("tsc", "node")
        self.export("tuning.mts")
        use = 'import { COLLECTIONS } from "./tuning.mjs"; const wall = COLLECTIONS.light.wall;\n'
        use += "const truths: boolean[] = [wall.lit, wall.parts![0].spare]; if (truths.includes(true)) throw truths;"
        self.write("use.mts", use, self.scratch)
        self.output_of(*TSC, "use.mts")
        self.output_of("node", "use.mjs")

    def test_godot(self):
        self.need("godot3-server")
        self.write(TUNING, {"values": {"key.left": 2}})
        self.export("tuning.gd")
        self.write("project.godot", "config_version=4\n", self.scratch)
        shown = "light.wall.lit, light.wall.parts[0].spare, light.wall.cost * 5000 > 0, light.keys().size(), T.KEY_LEFT"
        script = 'extends SceneTree\nconst T = preload("res://tuning.gd")\nfunc _init():\n'
        script += f"\tvar light = T.COLLECTIONS.light\n\tprints({shown}, light.keys.cost)\n\tquit()\n"
        self.write("use.gd", script, self.scratch)
        self.assertIn("False False True 6 2 3", self.output_of(*GODOT, "use.gd"))
