import json

from tests.harness.lsp_client import apply_edits
from tests.harness.package_case import FILES, MECHANICS, TUNING, PackageCase, pick

BROKEN = FILES[TUNING].replace(": 12", ": 8").replace("0.15", "0.1")


def by_name(entries):
    return {entry.get("key") or entry["name"]: entry for entry in entries}


class BalanceInTheEditor(PackageCase):
    def ask(self, client, **params):
        return client.request("opengdd/balance", {"textDocument": {"uri": client.uri(MECHANICS)}, **params})

    def test_advice_carries_a_witness_and_goes_when_the_range_is_narrowed(self):
        client = self.start()
        [advice] = [d for _, d in client.diagnostics(4) if d["code"] == "ADVICE_RULE_BREAKABLE"]
        self.assertEqual(advice["severity"], 3)
        self.assertEqual(advice["data"]["witness"], {"dash.speed": 8, "dash.duration": 0.1, "gap.width": 1})
        client.apply(pick(client.actions(TUNING, "covers-the-gap"), "Narrow the range of dash.speed"))
        self.assertEqual(client.text(TUNING), FILES[TUNING].replace("[8, 20]", "[10, 20]"))
        self.assertNotIn("ADVICE_RULE_BREAKABLE", client.codes(4))

    def test_the_safe_interval_follows_an_unsaved_edit(self):
        client = self.start()
        self.assertIn("Safe: 8 to 20", client.hover(MECHANICS, "dash.speed"))
        client.replace(TUNING, "0.15", "0.1")
        self.assertIn("Safe: 10 to 20", client.hover(MECHANICS, "dash.speed"))

    def test_the_request_gives_what_the_command_prints(self):
        client = self.start()
        printed = json.loads(self.cli("balance", "--json").stdout)
        self.assertEqual(self.ask(client), {**printed, "uri": client.uri(TUNING), "edits": []})

    def test_a_trial_lists_what_it_affects_and_changes_nothing(self):
        client = self.start()
        before = self.ask(client)
        answer = self.ask(client, trial={"dash.speed": 6.5, "no.such": 1})
        self.assertEqual([(rule["name"], rule["state"]) for rule in answer["rules"]], [("covers-the-gap", "fails")])
        numbers = by_name(answer["numbers"])
        self.assertEqual(set(numbers), {"dash.speed", "dash.duration"})
        self.assertEqual(numbers["dash.duration"]["safe"][0]["low"], 0.154)
        self.assertEqual(apply_edits(FILES[TUNING], answer["edits"]), FILES[TUNING].replace(": 12", ": 6.5"))
        self.assertEqual(self.ask(client), before)

    def test_no_edit_is_given_for_a_file_that_does_not_parse(self):
        client = self.start()
        client.replace(TUNING, '"gap.width": 1', '"gap.width": ')
        answer = self.ask(client, trial={"dash.speed": 9})
        self.assertIn("cannot be read", answer["problem"])
        self.assertEqual(answer["edits"], [])

    def test_a_trial_that_is_no_number_is_refused(self):
        client = self.start()
        params = {"textDocument": {"uri": client.uri(TUNING)}, "trial": {"dash.speed": "fast"}}
        self.assertEqual(client.call("opengdd/balance", params)["error"]["code"], -32602)


class BalanceCommand(PackageCase):
    def test_it_prints_numbers_and_rules(self):
        result = self.cli("balance")
        self.assertEqual(result.returncode, 0)
        for part in ("dash.speed = 12", "Safe: 0.1 to 0.3", "bar.refill = 3 (a guess)", "1 breakable, 1 proved"):
            self.assertIn(part, result.stdout)

    def test_a_false_rule_fails_it(self):
        self.write(TUNING, BROKEN)
        result = self.cli("balance", "--json")
        self.assertEqual(result.returncode, 1)
        picture = json.loads(result.stdout)
        self.assertEqual(by_name(picture["rules"])["covers-the-gap"]["state"], "fails")
        speed = by_name(picture["numbers"])["dash.speed"]
        self.assertEqual(speed["safe"], [{"low": 10, "high": 20, "lowRule": "covers-the-gap", "highRule": None}])
        self.assertFalse(speed["isSafe"])

    def test_naming_the_default_answer_changes_no_verdict(self):
        pace = {"id": "pace", "prompt": "How fast?", "type": "number", "default": 4, "sets": "a.x"}
        self.write("personalization.json", {"questions": [pace]})
        rules = {"y": "a.y == a.x * 2", "brisk": "a.x > 1"}
        for written, code in ((2, 0), (1, 1)):
            self.write(
                TUNING, {"values": {"a.x": written}, "open": {"a.y": 1}, "ranges": {"a.x": [1, 9]}, "rules": rules}
            )
            plain, named = self.cli("balance", "--json"), self.cli("balance", "--json", "--answer", "pace=4")
            self.assertEqual((plain.returncode, named.returncode), (code, code))
            self.assertEqual(json.loads(plain.stdout)["rules"], json.loads(named.stdout)["rules"])

    def test_a_check_that_cannot_be_read_fails_it_and_one_that_skips_says_so(self):
        self.write("collections/foes/rat.json", {"health": 9})
        self.write("collections/foes/rock.json", {})
        for line, code, words in (("hp > 5", 1, "cannot be made"), ("health > 5", 0, "It skips 1 record")):
            self.write("collections/foes/_collection.json", {"_checks": {"sturdy": line}})
            result = self.cli("balance")
            self.assertEqual(result.returncode, code)
            self.assertIn(words, result.stdout)

    def test_a_missing_folder_is_named(self):
        result = self.cli("balance", "nowhere")
        self.assertEqual((result.returncode, result.stdout), (2, ""))
        self.assertIn("nowhere", result.stderr)
