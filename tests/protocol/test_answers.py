import json

from tests.harness.lsp_client import CAPABILITIES
from tests.harness.package_case import MECHANICS, TUNING, PackageCase

QUESTIONS = "personalization.json"
OPTIONS = [{"id": "usual", "label": "Usual"}, {"id": "slow", "label": "Slow", "sets": {"dash.speed": 8}}]
PACE = {"id": "pace", "prompt": "How fast?", "type": "choice", "default": "usual", "options": OPTIONS}
EVERYWHERE = {"start": {"line": 0, "character": 0}, "end": {"line": 999, "character": 0}}


class ChosenAnswers(PackageCase):
    def setUp(self):
        super().setUp()
        (self.root / QUESTIONS).write_text(json.dumps({"questions": [PACE]}))
        self.client = self.start(capabilities={**CAPABILITIES, "experimental": {"opengddStatus": True}})
        self.package = {"textDocument": {"uri": self.client.uri(MECHANICS)}}

    def choose(self, **answers):
        return self.client.request("opengdd/answers", {**self.package, "answers": answers})

    def inline(self, name=MECHANICS):
        params = {"textDocument": {"uri": self.client.uri(name)}, "range": EVERYWHERE}
        return [hint["label"] for hint in self.client.request("textDocument/inlayHint", params)]

    def test_a_preset_shows_everywhere_and_changes_no_finding(self):
        findings, usual = self.client.diagnostics(4), self.inline()
        table = {**self.package, "table": "tuning"}
        revision = self.client.request("opengdd/table", table)["revision"]
        self.assertEqual(self.choose(pace="slow")["answers"], {"pace": "slow"})
        self.assertIn("8", self.inline())
        self.assertIn("1.2 >= 1 ✓", self.inline(TUNING))
        self.assertIn("by the chosen answer, in place of 12", self.client.hover(MECHANICS, "dash.speed"))
        rows = self.client.request("opengdd/table", {**table, "since": revision})["rows"]
        self.assertEqual([row["results"] for row in rows if "results" in row], [[{"column": 1, "text": "8"}]])
        self.assertEqual(self.client.diagnostics(4), findings)
        self.choose()
        self.assertEqual(self.inline(), usual)

    def test_a_wrong_answer_is_refused_and_the_last_choice_stays(self):
        self.choose(pace="slow")
        refusal = self.client.call("opengdd/answers", {**self.package, "answers": {"pace": "slwo"}})
        self.assertIn("slow", refusal["error"]["message"])
        self.assertEqual(self.client.request("opengdd/answers", self.package)["answers"], {"pace": "slow"})

    def test_an_answer_rests_while_its_option_is_gone(self):
        usual = self.inline()
        self.choose(pace="slow")
        self.client.replace(QUESTIONS, '"slow"', '"slower"')
        self.assertEqual(self.inline(), usual)
        self.assertEqual(self.client.request("opengdd/answers", self.package)["answers"], {})
        self.client.replace(QUESTIONS, '"slower"', '"slow"')
        self.assertIn("8", self.inline())
