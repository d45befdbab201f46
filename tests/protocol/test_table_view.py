"""The requests of docs/table-requests.md."""

import json
import random
import re

from tests.harness.package_case import MECHANICS, TUNING, PackageCase

ITEMS = {"record": {"name": {"type": "string"}, "price": {"type": "integer", "description": "In reeds."}}}
RECIPES = {
    "record": {
        "inputs": {"type": "list", "of": {"item": {"type": "link", "to": "items"}, "count": {"type": "integer"}}}
    },
    "_columns": {"cost": "sum(inputs, count * item.price) * gap.width"},
    "_checks": {"cheap": "cost < 12"},
}
PEAT = "collections/items/peat.json"


class TableRequests(PackageCase):
    def setUp(self):
        super().setUp()
        self.write("collections/items/_collection.json", ITEMS)
        self.write(PEAT, {"name": "Dry Peat", "price": 2})
        self.write("collections/items/reed.json", {"price": 1})
        self.write("collections/recipes/_collection.json", RECIPES)
        self.write("collections/recipes/fire.json", {"inputs": [{"item": "peat", "count": 3}]})
        self.write("collections/recipes/mat.json", {"inputs": [{"item": "reed", "count": 4}]})
        self.write("collections/foes/rat.json", {"hp": 2})
        self.say("Peat costs `collections.items.peat.price`. See `collections.recipes` and `collections.foes`.")
        self.client = self.start()

    def call(self, method, table, **params):
        folder = {"textDocument": {"uri": self.root.as_uri()}}
        return self.client.call(f"opengdd/{method}", {**folder, "table": table, **params})

    def ask(self, method, table, **params):
        return self.call(method, table, **params)["result"]

    def put(self, name, content):
        if content is None:
            (self.root / name).unlink(missing_ok=True)
        else:
            self.write(name, content)
        changes = [{"uri": self.client.uri(name), "type": 2}]
        self.client.notify("workspace/didChangeWatchedFiles", {"changes": changes})

    def test_a_folder_a_record_a_citation_and_a_sheet_each_have_their_table(self):
        def spot(params):
            at = self.client.request("opengdd/tables", params)["at"]
            return at and (at["table"], at["row"], at["column"])

        def document(name):
            return {"textDocument": {"uri": self.client.uri(name)}}

        self.assertEqual(spot(document("collections/items")), ("items", None, None))
        self.assertEqual(spot(document("collections/items/_collection.json")), ("items", None, None))
        self.assertEqual(spot(self.client.at(PEAT, "price")), ("items", "peat", "price"))
        self.assertEqual(spot(self.client.at(MECHANICS, "peat.price")), ("items", "peat", "price"))
        self.assertEqual(spot(self.client.at(MECHANICS, "dash.speed")), ("tuning", "dash.speed", "value"))
        self.assertEqual(spot({**document(MECHANICS), "sheet": "Marsh Foes.csv"}), ("marsh-foes", None, None))
        self.assertIsNone(spot(document(MECHANICS)))
        self.assertEqual(self.ask("tables", "")["tables"], ["tuning", "foes", "items", "recipes"])

    def test_an_edit_is_minimal_and_only_the_rows_that_it_reaches_are_sent_again(self):
        items, recipes = self.ask("table", "items"), self.ask("table", "recipes")
        self.assertEqual(
            items["columns"][2], {"name": "price", "type": "integer", "description": "In reeds.", "isMany": False}
        )
        before = self.client.text(PEAT)
        gesture = {"kind": "type", "rows": ["peat"], "columns": ["price"], "text": "*2"}
        self.client.apply(self.ask("editTable", "items", gesture=gesture)["edit"])
        self.assertEqual(self.client.text(PEAT), before.replace("2", "4"))
        update = self.ask("table", "items", since=items["revision"])
        self.assertEqual(update, {"revision": update["revision"], "rows": [{"cells": ["peat", "Dry Peat", "4"]}]})
        self.assertEqual(self.ask("table", "items", since=update["revision"])["rows"], [])
        [fire] = self.ask("table", "recipes", since=recipes["revision"])["rows"]
        self.assertEqual(fire["cells"], ["fire", "3 peat", "12"])
        self.assertIn("cheap", fire["findings"][0]["message"])

    def test_a_collection_without_a_schema_gets_one_with_its_new_field(self):
        form = {"kind": "column", "name": "Dodge", "type": "number", "isPercent": True, "fill": "5"}
        added = self.ask("editTable", "foes", gesture=form)
        self.assertEqual(added["column"], "dodge")
        self.client.apply(added["edit"])
        table = self.ask("table", "foes")
        self.assertEqual([column["type"] for column in table["columns"]], ["id", "integer", "number"])
        self.assertEqual(table["rows"], [{"cells": ["rat", "2", "5%"]}])
        self.assertIn("already has", self.call("editTable", "foes", gesture=form)["error"]["message"])
        self.assertIn("one of", self.call("editTable", "foes", gesture={**form, "type": "date"})["error"]["message"])

    def test_stored_results_follow_a_cell_in_the_same_edit(self):
        def edit(table, **gesture):
            self.client.apply(self.ask("editTable", table, gesture=gesture)["edit"])

        edit("recipes", kind="column", column="cost", name="cost", type="number", formula=RECIPES["_columns"]["cost"])
        edit("items", kind="type", rows=["peat"], columns=["price"], text="3")
        self.assertEqual(json.loads(self.client.text("collections/recipes/fire.json"))["cost"], 9)

    def test_updates_add_up_to_the_whole_table(self):
        choose = random.Random(15).choice
        tuning = self.client.text(TUNING)
        items = ["peat", "reed", "clay"]
        changes = [
            lambda: (f"collections/items/{choose(items)}.json", choose([None, "{", {"price": choose([1, 5, "x"])}])),
            lambda: (f"collections/recipes/{choose('ab')}.json", {"inputs": [{"item": choose(items), "count": 3}]}),
            lambda: (f"collections/foes/{choose('ab')}.json", choose([None, {choose("xy"): choose([1, "one"])}])),
            lambda: (TUNING, tuning.replace('"gap.width": 1', f'"gap.width": {choose([1, 2, 30])}')),
        ]
        held = {name: {"revision": None} for name in ("tuning", "foes", "items", "recipes")}
        partial = 0
        for _ in range(200):
            self.put(*choose(changes)())
            name = choose(list(held))
            update, whole = self.ask("table", name, since=held[name]["revision"]), self.ask("table", name)
            partial += "columns" not in update and bool(update["rows"])
            rows = [] if "columns" in update else held[name]["rows"]
            by_id = {row["cells"][0]: row for row in rows + update["rows"]}
            for gone in update.pop("removed", []):
                by_id.pop(gone, None)
            held[name] |= {**update, "rows": list(by_id.values())}
            self.assertEqual(held[name]["columns"], whole["columns"])
            self.assertCountEqual(held[name]["rows"], whole["rows"])
        self.assertGreater(partial, 20)

    def test_a_gesture_is_refused_where_the_view_showed_something_else(self):
        def answer(gesture, price):
            return self.call("editTable", "items", gesture=gesture, seen={"reed": {"id": "reed", "price": price}})

        block = {"rows": ["reed"], "columns": ["price"], "text": "7"}
        for gesture in ({"kind": "type", **block}, {"kind": "paste", "selected": [1, 1], **block}):
            self.assertIn("edit", answer(gesture, "1")["result"])
            self.assertIn("`price` of `reed` has become `1`", answer(gesture, "5")["error"]["message"])
        self.assertIn("error", answer({"kind": "delete", "rows": ["reed"]}, "5"))
        unseen_row = {"kind": "paste", "rows": ["reed"], "columns": ["id", "name"], "selected": [1, 1]}
        self.assertIn("Dry Peat", answer({**unseen_row, "text": "peat\tTurf"}, "1")["error"]["message"])
        self.assertEqual(self.client.codes(), [])

    def test_the_filter_keeps_the_rows_that_where_does(self):
        for condition, ids in (("inputs=peat", ["fire"]), ("inputs=Reed", ["mat"]), ("cost > 5", ["fire"])):
            self.assertEqual(self.ask("filterTable", "recipes", filter=condition)["rows"], ids)
            printed = self.cli("table", "recipes", "--where", condition, "--format", "json").stdout
            self.assertEqual([row["id"] for row in json.loads(printed)], ids)
        self.assertIn("no column `worth`", self.call("filterTable", "recipes", filter="worth>1")["error"]["message"])

    def test_a_cell_gives_its_place_its_entries_and_the_records_to_pick_from(self):
        cell = self.ask("tableCell", "recipes", row="fire", column="inputs")
        self.assertEqual(cell["entries"], [["peat", "3"]])
        self.assertEqual(cell["records"], {"items": [{"id": "peat", "name": "Dry Peat"}, {"id": "reed"}]})
        location = self.ask("tableCell", "items", row="peat", column="name")["location"]
        self.assertEqual(self.client.covered(PEAT, location["range"]), "Dry Peat")

    def test_a_sheet_is_imported_again_with_the_history_of_the_last_answer(self):
        def sheet(hp):
            return {"bytes": made.replace("bat,1,", f"bat,{hp},").encode().decode("latin-1"), "file": "a.csv"}

        self.write("collections/pets/bat.json", {"hp": 1})
        self.client = self.start()
        made, history = self.ask("exportTable", "pets", format="csv")["text"], ""
        self.assertIn("never imported", self.ask("exportTable", "pets", format="csv", **sheet(2))["loss"])
        for hp in (2, 3, 1):
            plan = self.ask("importTable", "pets", history=history, **sheet(hp))
            self.assertEqual(plan["rows"][0]["cells"][0]["new"], str(hp))
            self.write("collections/pets/bat.json", {"hp": hp})
            self.client, history = self.start(), plan["history"]

    def test_an_export_is_the_commands_and_imports_without_a_change(self):
        self.put("collections/items/reed.json", {"name": "=Rohr für Dächer"})
        text = self.ask("exportTable", "items", format="csv")["text"]
        self.assertEqual(text.replace("\r\n", "\n"), self.cli("table", "items", "--format", "csv").stdout)
        for encoding in ("utf-8", "utf-16-le"):
            plan = self.ask("importTable", "items", bytes=text.encode(encoding).decode("latin-1"))
            self.assertEqual((plan["rows"], plan["unchanged"], plan["edit"]["documentChanges"]), ([], 2, []))
        self.assertNotIn("peat", self.ask("exportTable", "items", format="text", rows=["reed"])["text"])

    def test_every_form_but_a_sheet_has_the_number_that_a_build_gets(self):
        tuning = json.loads((self.root / TUNING).read_text())
        tuning["open"] |= {"day.seconds": 1, "day.rest": 2}
        tuning["rules"] |= {"day": "day.seconds == dash.speed * 30", "rest": "day.rest == 1 / (dash.speed - 16)"}
        question = {"id": "pace", "prompt": "How fast?", "type": "number", "default": 16, "sets": "dash.speed"}
        self.put(TUNING, tuning)
        self.put("personalization.json", {"questions": [question]})
        shown = {"dash.speed": "16", "day.seconds": "480", "day.rest": "?"}

        rows = [row for row in self.ask("table", "tuning")["rows"] if "results" in row]
        self.assertEqual({row["cells"][0]: row["results"][0]["text"] for row in rows}, shown)
        self.assertEqual(dict(re.findall(r"(\S+) += (\S+)", self.cli("table", "tuning").stdout)), shown)
        listed = json.loads(self.cli("table", "tuning", "--format=json", "--sort=-value", "--where=value!=3").stdout)
        numbers = [(row["key"], row["value"]) for row in listed]
        self.assertEqual(numbers[:2] + numbers[-1:], [("day.seconds", 480), ("dash.speed", 16), ("day.rest", None)])
        self.assertEqual(self.ask("filterTable", "tuning", filter="value>100")["rows"], ["day.seconds"])

        sheet = self.ask("exportTable", "tuning", format="csv")["text"]
        self.assertIn("day.seconds,1,", sheet)
        plan = self.ask("importTable", "tuning", bytes=sheet.encode().decode("latin-1"))
        self.assertEqual(plan["edit"]["documentChanges"], [])

    def test_an_import_is_previewed_and_writes_nothing(self):
        plan = self.ask("importTable", "items", bytes="id,price\npeat,9\n", prune=True)
        fates = {row["id"]: row["fate"] for row in plan["rows"]}
        self.assertEqual(fates, {"peat": "changed", "reed": "deleted"})
        self.assertIn("mat.json", plan["newErrors"][0])
        self.assertEqual(self.client.codes(), [])
        self.assertEqual([row["cells"][2] for row in self.ask("table", "items")["rows"]], ["2", "1"])

    def test_a_client_that_cannot_delete_files_is_not_asked_to(self):
        self.client = self.start(capabilities={"workspace": {"workspaceEdit": {"resourceOperations": ["create"]}}})
        reply = self.call("importTable", "items", bytes="id,price\npeat,9\n", prune=True)
        self.assertIn("this editor does not let", reply["error"]["message"])

    def test_a_refusal_is_an_error_with_its_reason(self):
        def reason(method, table, **params):
            return self.call(method, table, **params)["error"]["message"]

        self.assertIn("`items`", reason("table", "itmes"))
        self.assertIn("lots", reason("importTable", "items", bytes="id,price\npeat,lots\n"))
        self.assertIn("is taken", reason("editTable", "items", gesture={"kind": "rename", "row": "peat", "id": "reed"}))
        self.assertIn("fold", reason("editTable", "items", gesture={"kind": "fold"}))
        self.assertIn("rows", reason("editTable", "items", gesture={"kind": "type"}))
        self.client.replace(TUNING, "{", "")
        self.assertIn("tuning.json", reason("table", "tuning"))
