"""The reports of `validate --build` and `--render-contract-tests`, which the recorded cases see only in part."""

import json
import shutil

from tests.conformance.test_cases import CORPUS, copy_base
from tests.harness.lsp_client import read
from tests.harness.package_case import PackageCase

RECORD = "opengdd-build.json"


class Commands(PackageCase):
    def setUp(self):
        super().setUp()
        self.root = self.scratch / "lantern"
        copy_base("lantern", self.root)
        self.record = json.loads(read(self.root / RECORD))

    def outcome(self, *paths):
        run = self.cli("validate", "--json", "--build", *paths)
        report = json.loads(run.stdout)
        return run.returncode, report["outcome"], report["verdict"], report["valid"]

    def test_each_outcome_has_its_verdict_and_exit_code(self):
        self.assertEqual(self.outcome(RECORD, "."), (0, "conforming", "PASS", True))
        self.assertEqual(self.outcome(RECORD), (3, "not checked", "NOT CHECKED", None))
        self.assertEqual(self.outcome(RECORD, "nowhere"), (1, "invalid", "FAIL", False))

        acceptance = self.record["evidence"]["acceptance"]
        acceptance.update(passed=11, not_passed={"AT-2": {"result": "failed", "reason": "It drifts."}})
        self.write(RECORD, self.record)
        self.assertEqual(self.outcome(RECORD, "."), (3, "incomplete", "INCOMPLETE", True))
        self.assertIn("Not passed: AT-2", self.cli("validate", "--build", RECORD, ".").stdout)

        self.record["evidence"] = {"acceptance": {"passed": 0, "total": 0}}
        self.write(RECORD, self.record)
        self.write("05-build-plan.md", "# Build plan\n")
        (self.root / "contracts/burning-reserve-2.pack.json").unlink()
        self.assertEqual(self.outcome(RECORD, "."), (3, "not verified", "NOT VERIFIED", True))

    def test_a_record_elsewhere_wins_over_the_one_in_the_package(self):
        self.record["spec"]["version"] = "9.0.0"
        self.write("other.json", self.record, self.scratch)
        report = json.loads(self.cli("validate", "--json", "--build", "../other.json", ".").stdout)
        self.assertEqual([(f["code"], f["file"]) for f in report["findings"]], [("BUILD_SPEC_VERSION", RECORD)])
        annotations = self.cli("validate", "--format", "github", "--build", "../other.json", ".").stdout
        self.assertIn("::error file=../other.json,", annotations)

    def test_a_broken_record_is_no_part_of_the_packages_verdict(self):
        self.write(RECORD, "{")
        run = self.cli("validate", "--json")
        self.assertEqual((run.returncode, json.loads(run.stdout)["findings"]), (0, []))

    def test_wrong_command_lines_exit_2(self):
        for arguments in (["--build"], ["--build", "a", "b", "c"], ["a", "b"], ["--render-contract-tests", "--json"]):
            self.assertEqual(self.cli("validate", *arguments).returncode, 2, arguments)

    def test_rendering_follows_the_state_of_the_package(self):
        def render():
            run = self.cli("validate", "--render-contract-tests")
            return run.returncode, run.stdout.count("### AT "), bool(run.stderr)

        tests = read(CORPUS / "lantern-rendered-tests.md").count("### AT ")
        self.assertEqual(render(), (0, tests, False))
        self.write("06-more.md", "`no.such-key`\n")
        self.assertEqual(render(), (1, tests, True))
        (self.root / "06-more.md").unlink()
        (self.root / "contracts/burning-reserve-2.pack.json").unlink()
        self.assertEqual(render(), (0, 0, True))
        shutil.rmtree(self.root / "contracts")
        self.assertEqual(render(), (1, 0, True))
