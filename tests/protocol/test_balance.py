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

    def test_a_trial_names_a_long_key_in_full(self):
        key = "dash.speed_along_level_ground"
        self.write(TUNING, FILES[TUNING].replace("dash.speed", key))
        self.assertIn(key, by_name(self.ask(self.start(), trial={key: 9})["numbers"]))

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


class Sliders(PackageCase):
    def setUp(self):
        super().setUp()
        values = {"a.pack": 2, "a.hit": 5, "a.rest": 4}
        ranges = {"a.pack": [1, 3], "a.hit": [1, 9], "a.rest": [1, 9], "a.total": [0, 20]}
        rules = {"total": "a.total == a.pack * a.hit"}
        self.write(TUNING, {"values": values, "open": {"a.total": 10}, "ranges": ranges, "rules": rules})
        options = [{"id": name, "label": name, "sets": {"a.pack": n}} for name, n in (("few", 2), ("many", 3))]
        crowd = {"id": "crowd", "prompt": "?", "type": "choice", "default": "few", "options": options}
        rest = {"id": "rest", "prompt": "?", "type": "number", "default": 7, "sets": "a.rest"}
        self.write("personalization.json", {"questions": [crowd, rest]})
        self.client = self.start()

    def ask(self, **params):
        return self.client.request("opengdd/balance", {"textDocument": {"uri": self.client.uri(TUNING)}, **params})

    def in_force(self, **answers):
        return {key: number["value"] for key, number in by_name(self.ask(answers=answers)["numbers"]).items()}

    def move(self, key, value, **answers):
        answer = self.ask(trial={key: value}, answers=answers)
        self.assertEqual(by_name(answer["numbers"])[key]["value"], value)
        self.client.apply(answer["edit"])
        return answer

    def test_each_shows_the_number_in_force_and_where_it_comes_from(self):
        numbers = by_name(self.ask(answers={"crowd": "many"})["numbers"])
        pack, rest = numbers["a.pack"], numbers["a.rest"]
        self.assertEqual((pack["value"], pack["written"], pack["scale"]["step"]), (3, 2, 1))
        self.assertEqual(pack["setBy"], {"question": "crowd", "option": "many", "isTyped": False})
        self.assertEqual((rest["value"], rest["setBy"]["option"]), (7, None))
        self.assertEqual((numbers["a.total"]["value"], numbers["a.hit"]["setBy"]), (15, None))

    def test_a_default_answer_takes_the_value_and_the_guesses_that_agreed_with_it_along(self):
        for count in (1, 3):
            self.assertEqual(self.move("a.pack", count)["followers"], {"a.total": count * 5})
            tuning = json.loads(self.client.text(TUNING))
            self.assertEqual((tuning["values"]["a.pack"], tuning["open"]["a.total"]), (count, count * 5))
            self.assertEqual(self.in_force()["a.pack"], count)
        self.assertEqual(self.move("a.rest", 8)["edits"], [])
        self.assertEqual(self.in_force()["a.rest"], 8)

    def test_another_answer_changes_alone(self):
        self.assertEqual(self.move("a.pack", 1, crowd="many")["edits"], [])
        self.assertEqual((self.in_force(crowd="many")["a.total"], self.in_force()["a.total"]), (5, 10))
        self.assertEqual(self.move("a.rest", 3, rest="2", crowd="many")["answers"], {"rest": "3", "crowd": "many"})
        self.assertEqual(self.in_force()["a.rest"], 7)

    def test_a_follower_that_leaves_its_range_is_told(self):
        self.assertEqual(self.ask(trial={"a.hit": 7})["warnings"], [])
        [warning] = self.ask(trial={"a.hit": 7}, answers={"crowd": "many"})["warnings"]
        self.assertEqual(warning, "`a.total` follows to 21, which is outside its range, 0 to 20.")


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
