"""From the example's design to its game, and from the game's own tests back to a build record."""

import json
import shutil

from tests.exports.runtimes import RuntimeCase
from tests.harness.package_case import PROJECT


class DashGame(RuntimeCase):
    def setUp(self):
        super().setUp()
        self.need("node")
        self.root = PROJECT / "examples/dash"
        self.game = shutil.copytree(PROJECT / "examples/dash-game", self.scratch / "game")

    def outcome(self):
        results, record = str(self.game / "results.xml"), str(self.game / "opengdd-build.json")
        self.attempt(
            "node", "--test", "--test-reporter=junit", f"--test-reporter-destination={results}", folder=self.game
        )
        made = self.cli(
            "build-record", "--builder", "Test data", "--results", results, "--runner", "node@20", "-o", record
        )
        self.assertEqual(made.returncode, 0, made.stderr)
        return json.loads(self.cli("validate", "--json", "--build", record, ".").stdout)["outcome"], made.stdout

    def test_the_games_numbers_are_current(self):
        result = self.cli("export", "--records", "--check", "-o", str(self.game / "numbers.json"))
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_the_game_conforms(self):
        self.assertEqual(self.outcome()[0], "conforming")

    def test_a_game_that_ignores_the_design_does_not(self):
        rules = self.game / "rules.js"
        rules.write_text(rules.read_text("utf-8").replace('tuning["dash.speed"]', "5"), "utf-8")
        outcome, summary = self.outcome()
        self.assertEqual(outcome, "incomplete")
        self.assertIn("AT-1 (failed): 2 of 2 cases failed", summary)
