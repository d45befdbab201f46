"""A build conforms only when its runner's report shows that every test passed.

reports/ holds what real runners wrote, less stack traces and local paths: jest 30 with jest-junit 17, node:test 20,
pytest 7.2, CTest 3.25, GoogleTest 1.12 and doctest 2.4. The NUnit reports here follow NUnit's "Test Result XML Format".
"""

import json
from pathlib import Path

from tests.harness.package_case import PackageCase

REPORTS = Path(__file__).parent / "reports"
SCENARIO = {"type": "scenario", "given": "a", "when": "b", "then": "c"}
# The results of AT-1, AT-2 and AT-3.
REAL = {
    "ctest-sound": "passed passed passed",
    "doctest-sound": "passed passed passed",
    "googletest-sound": "passed passed passed",
    "jest-sound": "passed passed passed",
    "node-sound": "passed passed passed",
    "pytest-sound": "passed passed passed",
    # A failure or a skip in a case, class or suite that names the test. The builder's own failures count for nothing.
    "ctest-failed": "failed passed not-run",
    "googletest-failed": "passed not-run not-run",
    "jest-failed": "failed passed not-run",
    "node-failed": "failed passed not-run",
    "pytest-failed": "failed failed not-run",
    # `test.todo("AT-2")`. In the second, AT-3 also took no time.
    "jest-todo": "passed not-run passed",
    "jest-some-todo": "passed partial partial",
    # AT-1 has a subtest that passes. Then it throws, or it is marked as still to do.
    "node-parent": "partial passed passed",
    "node-unfinished": "partial passed passed",
    # An `afterAll` throws, another file does not load, or Ctrl+C stops the second case of AT-1.
    "jest-hook": "partial partial partial",
    "node-crash": "partial partial partial",
    "pytest-broken": "partial partial partial",
    "pytest-interrupted": "partial partial partial",
}
OTHERS = '<testsuite name="rest"><testcase name="AT-2"/><testcase name="AT-3"/></testsuite>'


def nunit(result="Passed", inside="", suite='result="Passed"', beside="", counts='total="3" failed="0" skipped="0"'):
    return f"""<?xml version="1.0" encoding="utf-8"?>
<test-run id="2" testcasecount="3" {counts} engine-version="3.5.0.0">
  <test-suite type="Assembly" name="Game.Tests.dll" {suite.replace("TearDown", "Child")} {counts}>
    <test-suite type="TestFixture" name="AT_1_Dash" {suite}>{beside}
      <test-case name="Lands" classname="Game.AT_1_Dash" result="{result}">{inside}</test-case>
    </test-suite>
    <test-suite type="TestFixture" name="Walls" result="Passed" total="2">
      <test-case name="AT_2_Stops" result="Passed"><reason><message>Early</message></reason></test-case>
      <test-case name="AT_3(4)" result="Passed"><output><![CDATA[<failure/>]]></output></test-case>
    </test-suite>
  </test-suite>
</test-run>"""


class RunnerReports(PackageCase):
    def setUp(self):
        super().setUp()
        blocks = [f"### AT-{number}\n\n```test\n{json.dumps(SCENARIO)}\n```\n" for number in (1, 2, 3)]
        self.write("05-build-plan.md", "\n".join(["# Plan\n\n## Stage 1\n\nBuild it.\n", *blocks]))

    def check(self, report, expected, reason=""):
        self.write("results.xml", report, self.scratch)
        record, results = self.scratch / "opengdd-build.json", self.scratch / "results.xml"
        done = self.cli("build-record", "--builder", "B", "-o", str(record), f"--results={results}", "--runner=any@1")
        self.assertEqual(done.returncode, 0, done.stderr)
        listed = json.loads(record.read_bytes())["evidence"]["acceptance"].get("not_passed", {})
        found = [listed.get(f"AT-{number}", {"result": "passed"})["result"] for number in (1, 2, 3)]
        self.assertEqual(" ".join(found), expected, done.stdout)
        self.assertEqual("Outcome: conforming" in done.stdout, not listed, done.stdout)
        self.assertIn(reason, done.stdout)

    def test_real_runners(self):
        self.assertEqual({file.stem for file in REPORTS.iterdir()}, set(REAL))
        for name, expected in REAL.items():
            with self.subTest(name):
                self.check((REPORTS / f"{name}.xml").read_bytes(), expected)

    def test_what_a_suite_says_beside_its_cases(self):
        passing = '<testcase name="AT-1"/>'
        for attributes, inside, expected in [
            ('name="s"', passing + '<error message="teardown crashed"/>', "failed passed passed"),
            ('name="s" status="failed"', passing, "failed passed passed"),
            ('name="s"', passing + "<skipped/>", "partial passed passed"),
            ('name="s" errors="1"', passing, "partial passed passed"),
            ('name="s" skipped="1"', passing, "partial passed passed"),
            ('name="s" tests="2"', passing, "partial passed passed"),
            ('name="s"', passing + '<testcase name=""><failure/></testcase>', "partial passed passed"),
            ('name="s"', passing + '<testsuite name="unloaded"><error/></testsuite>', "partial partial partial"),
            ('name="AT-1"', passing + '<testcase name="lands"><failure/></testcase>', "failed passed passed"),
            ('name="AT-1 to AT-3"', '<testcase name="starts"/>', "not-run passed passed"),
            (
                'name="s"',
                passing + '<testsuite tests="0"><testcase name="my todo"/></testsuite>',
                "passed " * 2 + "passed",
            ),
        ]:
            with self.subTest(attributes + inside):
                self.check(f"<testsuites><testsuite {attributes}>{inside}</testsuite>{OTHERS}</testsuites>", expected)

    def test_counts_at_the_top(self):
        cases = f'<testsuite><testcase name="AT-1"/></testsuite>{OTHERS}'
        self.check(f'<testsuites tests="3" failures="0">{cases}</testsuites>', "passed passed passed")
        for counts in ('failures="1"', 'tests="4"', 'tests="2"'):
            self.check(f"<testsuites {counts}>{cases}</testsuites>", "partial partial partial")

    def test_nunit(self):
        failure = "<failure><message><![CDATA[  Expected: 2\n  But was: 1]]></message></failure>"
        ignored = "<reason><message><![CDATA[Needs a person]]></message></reason>"
        self.check(nunit(), "passed passed passed")
        failed = nunit("Failed", failure, 'result="Failed" site="Child"', failure, 'total="3" failed="1"')
        self.check(failed, "failed passed passed", "Expected: 2")
        self.check(nunit("Skipped", ignored, counts='skipped="1"'), "not-run passed passed", "Needs a person")
        self.check(nunit("Inconclusive", counts='inconclusive="1"'), "not-run passed passed")
        self.check(nunit(suite='result="Failed" site="TearDown"', beside=failure), "failed passed passed")
        self.check(nunit(counts='total="3" failed="1"'), "partial partial partial", "1 failure")
