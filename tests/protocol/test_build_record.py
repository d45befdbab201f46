"""`build-record` writes a record that `validate --build` accepts, and claims only what the results hold."""

import hashlib
import json
import re
import shutil

from tests.harness.package_case import PROJECT, PackageCase

SCENARIO = {"type": "scenario", "given": "a", "when": "b", "then": "c"}
GENERAL = {"type": "general", "scope": "a", "holds": "b"}


def case(name, inside="", attributes=""):
    return f'<testcase name="{name}" {attributes}>{inside}</testcase>'


def suite(*cases):
    return f'<?xml version="1.0"?><testsuites><testsuite name="game">{"".join(cases)}</testsuite></testsuites>'


class BuildRecord(PackageCase):
    def setUp(self):
        super().setUp()
        tests = {1: SCENARIO, 2: SCENARIO, 12: GENERAL}
        blocks = [f"### AT-{number}\n\n```test\n{json.dumps(test)}\n```\n" for number, test in tests.items()]
        self.write("05-build-plan.md", "\n".join(["# Plan\n\n## Stage 1\n\nBuild it.\n", *blocks]))
        self.file = self.scratch / "out/opengdd-build.json"

    def run_with(self, *reports, options=()):
        arguments = ["--runner", "@studio/run@2.1"] if reports else []
        for index, report in enumerate(reports):
            self.write(f"results{index}.xml", report, self.scratch)
            arguments += ["--results", str(self.scratch / f"results{index}.xml")]
        return self.cli("build-record", "--builder", "Tëst 🦊", "-o", str(self.file), *arguments, *options)

    def record(self, *reports, options=(), exit_code=3):
        result = self.run_with(*reports, options=options)
        self.assertEqual(result.returncode, 0, result.stderr)
        verdict = self.cli("validate", "--build", str(self.file), ".")
        self.assertEqual(verdict.returncode, exit_code, verdict.stdout)
        return json.loads(self.file.read_bytes())

    def not_passed(self, *reports):
        listed = self.record(*reports)["evidence"]["acceptance"]["not_passed"]
        return {name: test["result"] for name, test in listed.items()}

    def test_without_results_nothing_has_run(self):
        self.assertEqual(self.not_passed(), dict.fromkeys(["AT-1", "AT-2", "AT-12"], "not-run"))

    def test_a_name_counts_only_when_it_stands_whole(self):
        others = [case(name) for name in ("AT-12", "CAT-1", "AT-1b", "AT-21", "hits_at_1", "AT1")]
        self.assertEqual(self.not_passed(suite(*others)), {"AT-1": "not-run", "AT-2": "not-run"})
        self.record(suite(case("test_AT_1_dash"), case("[AT-02] and &quot;AT-12&quot;")), exit_code=0)
        self.record(suite(case("TestAT_1"), case("AT_2Dashes"), case("testAT_12()")), exit_code=0)
        self.record(suite(case("tests::test_at_1_dash"), case("TestAt2Walls"), case("at_12_holds")), exit_code=0)
        self.record(suite(case("Game.AT1Tests.Dashes"), case("AT2Test"), case("TestDashAT12")), exit_code=0)

    def test_cases_that_count_for_nothing_get_a_note(self):
        self.assertIn('1 case named no test, such as "dies_at_1"', self.run_with(suite(case("dies_at_1"))).stderr)
        passes = [case("AT-1 AT-2 AT-12"), case("other")]
        self.assertNotIn("no test", self.run_with(suite(*passes)).stderr)
        done = self.run_with(suite(*passes, case("AT-1b", "<failure/>")))
        self.assertIn('1 case that failed and named no test, such as "AT-1b"', done.stderr)

    def test_every_case_must_have_passed(self):
        for inside, attributes, alone, beside_a_pass in [
            ('<failure message="no"/>', "", "failed", "failed"),
            ("<error><![CDATA[<no>]]></error>", "", "failed", "failed"),
            (f"<steps>{case('step', '<failure/>')}</steps>", "", "failed", "failed"),
            ("<rerunFailure/>", "", "failed", "failed"),
            ("<skipped/><failure/>", "", "failed", "failed"),
            ("", 'status="fail"', "failed", "failed"),
            ("<skipped/>", "", "not-run", "partial"),
            ("", 'status="notrun"', "not-run", "partial"),
            ("", 'status="run" result="suppressed"', "not-run", "partial"),
        ]:
            with self.subTest(inside + attributes):
                first = suite(case("AT-1", inside, attributes), case("AT-2", inside, attributes))
                second = suite(case("AT-2"), case("AT-12", "<system-out>&lt;failure/></system-out>"))
                self.assertEqual(self.not_passed(first, second), {"AT-1": alone, "AT-2": beside_a_pass})

    def test_a_report_is_read_however_it_was_saved(self):
        text = f"<!-- {case('AT-1')} -->\r\n<testsuite>\r\n"
        text += f"<testsuite>{case('AT-2 é')}</testsuite>{case('AT-12')}</testsuite>"
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "latin-1"):
            self.assertEqual(self.not_passed(text.encode(encoding)), {"AT-1": "not-run"})

    def test_a_report_that_cannot_be_read_leaves_the_old_record(self):
        self.record()
        old = self.file.read_bytes()
        for report, words in [
            ("", "empty"),
            (suite(case("AT-1"))[:-20], "cut short"),
            ("<testsuite><testcase name='AT-1'></testsuite></testcase>", "line 1"),
            ("ok 1 - AT-1", "not XML"),
            ("<html/>", "<html>"),
            ('<a b="/>"><!--</a>-->' * 100_000, "200 levels"),
        ]:
            result = self.run_with(report)
            self.assertEqual(result.returncode, 2, words)
            self.assertIn(words, result.stderr)
        self.assertEqual(self.file.read_bytes(), old)

    def test_the_payload_is_canonical_and_names_its_build(self):
        cases = [case("AT-1 é\\ 🦊&#9;"), case("AT-1 again"), case("AT-2"), case("AT-12")]
        evidence = self.record(suite(*cases), exit_code=0)["evidence"]
        payload = (self.file.parent / evidence["payload"]["file"]).read_bytes()
        canonical = json.dumps(json.loads(payload), sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        self.assertEqual(payload, canonical.encode())
        self.assertEqual(evidence["result_hash"], hashlib.sha256(payload).hexdigest())
        self.assertEqual(evidence["runner"], {"id": "@studio/run", "version": "2.1"})
        self.assertEqual(self.record(suite(*reversed(cases)), exit_code=0)["evidence"], evidence)
        other = self.record(suite(*cases), options=["--set", "dash.speed=13"], exit_code=0)
        self.assertNotEqual(other["evidence"]["result_hash"], evidence["result_hash"])

    def test_a_general_test_is_sampled_unless_the_builder_says_otherwise(self):
        report = suite(case("AT-1"), case("AT-12"))
        self.assertEqual(self.record(report)["evidence"]["acceptance"]["sampled"], ["AT-12"])
        self.assertNotIn("sampled", self.record(report, options=["--whole-scope", "AT-12"])["evidence"]["acceptance"])
        self.assertEqual(self.run_with(report, options=["--whole-scope", "AT-1"]).returncode, 1)

    def test_a_claim_to_the_whole_scope_is_hashed_and_needs_every_case(self):
        report, claim = suite(case("AT-12")), ["--whole-scope", "AT-12"]
        hashes = {self.record(report, options=options)["evidence"]["result_hash"] for options in ([], claim)}
        self.assertEqual(len(hashes), 2)
        in_part = suite(case("AT-12"), case("AT-12 the rest", "<skipped/>"))
        self.assertEqual(self.record(in_part, options=claim)["evidence"]["acceptance"]["sampled"], ["AT-12"])

    def test_answers_of_every_type_are_recorded(self):
        questions = [
            {"id": "speed", "prompt": "?", "type": "number", "default": 12, "sets": "dash.speed"},
            {"id": "name", "prompt": "?", "type": "text", "default": "Ash"},
            {"id": "code", "prompt": "?", "type": "text", "default": "x"},
        ]
        self.write("personalization.json", {"questions": questions})
        record = self.record(options=["--answer", "speed=14.50", "--answer", "code=7"])
        self.assertEqual(record["personalization"]["answers"], {"speed": 14.5, "name": "Ash", "code": "7"})

    def test_generated_tests_and_their_packs(self):
        shutil.copytree(PROJECT / "examples/tower-rooms", self.root, dirs_exist_ok=True)
        names = [test["name"] for test in json.loads(self.cli("handoff", "--json").stdout)["tests"]]
        near_misses = [case(form.format(name)) for name in names[2:] for form in ("x-{}", "{}-x", "{}/x")]
        self.assertEqual(list(self.not_passed(suite(*near_misses))), names)
        self.record(suite(*(case(f"TestGame/{name}: it works") for name in names)), exit_code=0)
        for spell in (
            lambda name: "test_" + name.replace("-", "_").replace("/", "__"),
            lambda name: f"tests::{re.sub('[-/]', '_', name)}_works",
            lambda name: "Test" + (name.replace("-", "_") if name in names[:2] else re.sub("[-/]", "", name.title())),
        ):
            self.record(suite(*(case(spell(name)) for name in names)), exit_code=0)

    def test_no_invalid_record_is_written(self):
        self.assertEqual(self.run_with(options=["--set", "dash.speed=99"]).returncode, 1)
        self.assertEqual(self.run_with(options=["--runner", "node@20"]).returncode, 2)
        self.write("manifest.json", {"opengdd": "0.9", "id": "hop"})
        self.assertIn("would not be valid", self.run_with().stderr)
        self.assertFalse(self.file.parent.exists())
