"""Formulas

5,000 records have four columns each, which all read one key and are summed by zone through a link. HyperFormula, a
spreadsheet engine, gets the same 20,000 cells, and is installed from npm for the run. It starts from memory, and `eval`
from the files. A keystroke may leave work for later, so a whole recalculation is timed where it must finish: in a table
that supposes 100 numbers for the key.
"""

from __future__ import annotations

import json
import math
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from tests.bench.kit import Bench, Goal, Table, goal_table, milliseconds
from tests.bench.timing import Trial, command_trial, time_in_turns
from tests.bench.trials import TUNING, keystroke, no_op, position_after, quiet_step
from tests.harness.generate_package import write_json
from tests.harness.lsp_client import Client

RECORDS, ZONES, SWEEP = 5000, 50, 100
TOTAL = "sum(collections.zones, loot)"
COLUMNS = {
    "hp": "floor(base * zone.scale * foe.toughness)",
    "swings": "hp / hero.damage",
    "reward": "hp * count + swings",
    "worth": "reward / (swings + 1)",
}
PEER = """
const { HyperFormula } = require("hyperformula"), size = 5000;
const zones = Array.from({ length: 50 }, (_, z) => [
  1 + z / 10, `=SUMIF(foes!A$1:A$${size}, ${z}, foes!F$1:F$${size})`]);
const foes = Array.from({ length: size }, (_, n) => [
  n % 50, 10 + (n % 7), 1 + (n % 3), `=INT(B${n + 1} * zones!A${(n % 50) + 1} * keys!A1)`,
  `=D${n + 1} / keys!A2`, `=D${n + 1} * C${n + 1} + E${n + 1}`, `=F${n + 1} / (E${n + 1} + 1)`]);
const median = (runs, step) => Array.from({ length: runs }, (_, run) => {
  const start = performance.now();
  step(run);
  return (performance.now() - start) / 1000;
}).sort((a, b) => a - b)[runs >> 1];
let book;
const sheets = { keys: [[1.5], [7], ["=SUM(zones!B1:B50)"]], zones, foes };
const cold = median(5, () => (book = HyperFormula.buildFromSheets(sheets, { licenseKey: "gpl-v3" })));
const total = book.getCellValue({ sheet: 0, row: 2, col: 0 });
const again = median(11, (run) => book.setCellContents({ sheet: 0, row: 0, col: 0 }, run % 2 ? 1.5 : 1.51));
console.log(JSON.stringify({ cold, again, total }));
"""


def write_game(root: Path) -> None:
    shutil.copytree(Path(__file__).resolve().parents[3] / "examples/dash", root)
    tuning = json.loads((root / TUNING).read_text())
    tuning["values"] |= {"foe.toughness": 1.5, "hero.damage": 7}
    write_json(root / TUNING, tuning)
    (root / "06-economy.md").write_text("```formulas\ngold(day) = if(day == 0, 100, gold(day - 1) + 5)\n```\n")
    foes, zones, whole = root / "collections/foes", root / "collections/zones", {"type": "integer"}
    foes.mkdir(parents=True)
    zones.mkdir()
    fields = {"zone": {"type": "link", "to": "zones"}, "base": whole, "count": whole}
    write_json(foes / "_collection.json", {"record": fields, "_columns": COLUMNS, "_checks": {"pays": "worth > 0"}})
    loot = {"_columns": {"loot": "sum(collections.foes where zone == this, reward)"}, "_checks": {"rich": "loot > 0"}}
    write_json(zones / "_collection.json", {"record": {"scale": {"type": "number"}}, **loot})
    for n in range(RECORDS):
        write_json(foes / f"f{n}.json", {"zone": f"z{n % ZONES}", "base": 10 + n % 7, "count": 1 + n % 3})
    for n in range(ZONES):
        write_json(zones / f"z{n}.json", {"scale": 1 + n / 10})


def run_peer(folder: Path) -> dict[str, float]:
    subprocess.run(["npm", "install", "--silent", "--prefix", folder, "hyperformula@3"], check=True)
    return dict(json.loads(subprocess.check_output(["node", "-e", PEER], cwd=folder)))


def typing(client: Client, name: str, anchor: str) -> Trial:
    return Trial(quiet_step(client, keystroke(client, name, position_after(client, name, anchor, 0), "1")))


def measure(bench: Bench) -> Iterator[Table]:
    root = bench.folder() / "game"
    write_game(root)
    questions = {
        "`eval 1`: loading the files": "1",
        "From the files to the total": TOTAL,
        f"{SWEEP} totals": f"table n in 1 to {SWEEP}: with(foe.toughness = 1 + n / 100, {TOTAL})",
        "10,000 days of an economy": "gold(10000)",
        "150 dice": "chance(roll(100, 20) + roll(50, 12) >= 1400)",
        "A grid of 200 × 200": "table x in 1 to 200, y in 1 to 200: x * y",
    }
    trials = {name: command_trial([bench.server, "eval", text], root) for name, text in questions.items()}
    with Client([bench.server, "--stdio"], root) as client:
        trials |= {
            "No-op round trip": Trial(lambda _: no_op(client)),
            "Keystroke in the key": typing(client, TUNING, '"foe.toughness": 1.5'),
            "Keystroke in one record": typing(client, "collections/foes/f7.json", '"base": 10'),
        }
        timings = time_in_turns(trials, 7)
    yield Table(["Trial", "Milliseconds"], [[name, milliseconds(each.median)] for name, each in timings.items()])

    _, cold, sweep, *_, floor, key, record = (timing.median for timing in timings.values())
    goals = [Goal("Keystroke in the key ÷ no-op", key / floor, 50), Goal("In one record ÷ no-op", record / floor, 12)]
    if not bench.is_quick and shutil.which("npm"):
        peer, again = run_peer(bench.folder()), (sweep - cold) / SWEEP
        total = float(subprocess.check_output([bench.server, "eval", TOTAL], cwd=root))
        assert math.isclose(total, peer["total"], rel_tol=1e-9)
        pairs = {"To the total": (cold, peer["cold"], 0.25), "All cells again": (again, peer["again"], 0.02)}
        rows = [[name, milliseconds(ours), milliseconds(theirs)] for name, (ours, theirs, _) in pairs.items()]
        yield Table(["Milliseconds", "opengdd-lsp", "HyperFormula"], rows)
        goals += [Goal(f"{name} ÷ HyperFormula", ours / theirs, most) for name, (ours, theirs, most) in pairs.items()]
    yield goal_table("Goal", goals)
