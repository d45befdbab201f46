"""`--since` with real git, and the workflow of docs/sharing.md."""

import json
import os
import re
import shlex
import shutil
import subprocess
import textwrap
import unittest

from tests.harness.package_case import FILES, MECHANICS, PROJECT, SERVER, PackageCase

BAT, RAT = "collections.foes.bat.health", "collections.foes.rat.health"
POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'ab' * 32}\nsize 5000\n"


@unittest.skipUnless(shutil.which("git"), "needs git")
class RevisionTest(PackageCase):
    def git(self, *arguments, folder=None):
        settings = [
            "user.name=Test",
            "user.email=test@example.org",
            "commit.gpgsign=false",
            "protocol.file.allow=always",
        ]
        command = ["git", *(word for each in settings for word in ("-c", each)), *arguments]
        subprocess.run(command, cwd=folder or self.scratch, check=True, capture_output=True)

    def commit(self, folder=None):
        self.git("init", "-b", "main", folder=folder)
        self.git("add", ".", folder=folder)
        self.git("commit", "-m", "Design", folder=folder)

    def run_diff(self, *arguments, folder=None, **variables):
        options = {"cwd": folder or self.root, "env": os.environ | variables, "capture_output": True, "text": True}
        return subprocess.run([*SERVER, "diff", *arguments], check=False, **options)

    def changes(self, revision, *arguments, **options):
        """The name of each difference, and then each file that was not compared."""
        done = self.run_diff("--json", "--since", revision, *arguments, **options)
        self.assertNotEqual(done.returncode, 2, done.stderr)
        report = json.loads(done.stdout)
        return [each["name"] for each in report["differences"]] + report.get("not_compared", [])

    def foe(self, name, health):
        self.write(f"collections/foes/{name}.json", {"health": health})

    def clone(self, *options):
        self.git("config", "uploadpack.allowFilter", "true")
        self.git("clone", *options, self.scratch.as_uri(), "clone")
        return self.scratch / "clone" / self.root.name

    def repository(self):
        return {path: path.read_bytes() for path in (self.scratch / ".git").rglob("*") if path.is_file()}

    def test_a_package_is_compared_with_its_revision_and_the_repository_is_left_alone(self):
        self.root = self.package("Füchse $HOME; x")
        for number in range(450):
            self.write(f"collections/foes/foe-{number}.json", json.dumps({"health": number}))
        self.write("art/fox.png", "\0picture")
        if os.name == "posix":
            self.write("notes/late.md", "# Late\n")
            (self.root / "06-late.md").symlink_to("notes/late.md")
        self.commit()
        committed = self.repository()
        self.assertEqual(self.cli("diff", "--since", "HEAD").stdout, "No difference in the design.\n")

        self.write("art/fox.png", "\0drawing")
        (self.root / "collections/foes/foe-7.json").rename(self.root / "collections/foes/bat.json")
        report = json.loads(self.cli("diff", "--json", "--since", "HEAD", str(self.root)).stdout)
        [rename] = report["differences"]
        self.assertEqual((rename["change"], rename["old"]), ("renamed", "collections.foes.foe-7"))
        self.assertEqual((rename["file"], report["not_compared"]), ("collections/foes/bat.json", ["art/fox.png"]))
        self.assertEqual(self.repository(), committed)

    def test_the_repository_that_a_hook_is_given_is_followed(self):
        self.commit()
        command = [*SERVER, "diff", "--since", "HEAD", self.root.name]
        for git_dir in (".git", str(self.scratch / ".git")):
            variables = os.environ | {"GIT_DIR": git_dir}
            done = subprocess.run(command, cwd=self.scratch, env=variables, capture_output=True, text=True, check=False)
            self.assertEqual(done.stdout, "No difference in the design.\n", done.stderr)

    def test_a_revision_that_cannot_be_had_exits_2_and_names_the_cause(self):
        self.commit()
        for arguments, cause in (
            (["--since", "nowhere"], "no revision `nowhere`"),
            (["--since", "@{upstream}"], "no revision `@{upstream}`"),
            (["--since=--all"], "no revision `--all`"),
            (["--since", "main...nowhere"], "`nowhere` is not checked out"),
            (["--since", "HEAD", ".", "."], "at most one"),
        ):
            result = self.cli("diff", *arguments)
            self.assertEqual(result.returncode, 2)
            self.assertIn(cause, result.stderr)

    def test_a_branch_is_compared_with_where_it_left_main(self):
        self.foe("bat", 1)
        self.foe("rat", 2)
        self.commit()
        self.git("branch", "mine")
        self.foe("bat", 3)
        self.commit()
        self.git("checkout", "mine")
        self.foe("rat", 4)
        self.commit()
        for revision in ("main", "main...", "main...HEAD", "main...mine"):
            self.assertEqual(self.changes(revision), [RAT], revision)
        self.assertEqual(self.changes("main.."), [BAT, RAT])
        self.git("merge", "--no-commit", "main")
        self.assertEqual(self.changes("main"), [RAT])
        self.git("merge", "--abort")
        shallow = self.clone("--depth=1", "--no-single-branch")
        self.assertIn("git fetch --unshallow", self.run_diff("--since", "origin/main", folder=shallow).stderr)

    def test_all_of_a_design_is_new_since_before_it_began(self):
        self.git("init", "-b", "main")
        self.git("commit", "--allow-empty", "-m", "Nothing yet")
        self.assertLessEqual({"dash.speed", "title"}, set(self.changes("main")))

    def test_a_design_is_followed_to_the_folder_that_it_moved_from(self):
        self.foe("bat", 1)
        self.commit()
        self.git("mv", self.root.name, "design")
        self.root = self.scratch / "design"
        self.foe("bat", 2)
        self.assertEqual(self.changes("main"), [BAT])
        self.git("commit", "-am", "Move")
        self.assertEqual(self.changes("HEAD~1"), [BAT])
        self.assertIn("dash.speed", self.changes("HEAD", folder=self.package("sequel")))

    def test_a_file_is_read_through_the_filter_that_its_revision_names(self):
        self.git("init", "-b", "main")
        self.git("config", "filter.coded.clean", "base64")
        self.git("config", "filter.coded.smudge", "base64 -d")
        self.write(".gitattributes", "*.json filter=coded\n*.txt filter=coded\n", self.scratch)
        long_name = "b" * 120
        for name in (long_name, "rat"):
            self.foe(name, 1)
        self.write("credits.txt", "Ours\n")
        self.commit()
        os.utime(self.root / "credits.txt", (1, 1))
        self.foe(long_name, 2)
        self.assertEqual(self.changes("HEAD"), [f"collections.foes.{long_name}.health"])
        self.write(".gitattributes", "", self.scratch)
        self.git("add", "--renormalize", ".")
        self.commit()
        self.assertEqual(self.changes("HEAD~")[:-1], [f"collections.foes.{long_name}.health"])

    def test_a_file_that_git_leaves_out_of_archives_or_does_not_look_at_is_compared(self):
        self.write(".gitattributes", "collections export-ignore\n*.md export-subst\n")
        self.foe("bat", 1)
        self.say("This is $Format:%h$.")
        self.commit()
        self.say("This is $Format:%h$.\n")
        self.git("update-index", "--assume-unchanged", str(self.root / "collections/foes/bat.json"))
        self.foe("bat", 20)
        self.assertEqual(self.changes("HEAD"), [BAT])

    def test_an_lfs_pointer_is_neither_a_chapter_nor_a_picture(self):
        self.write(MECHANICS, POINTER)
        self.write("map.png", POINTER)
        self.commit()
        self.write(MECHANICS, FILES[MECHANICS] + "\n![The map](map.png)\n")
        self.assertRegex(self.run_diff("--since", "HEAD").stderr, f"{MECHANICS}.*Git LFS pointer")
        self.assertRegex(self.cli("render", "-o", "../page.html").stderr, "map.png is left out.*Git LFS pointer")

    def test_a_partial_clone_fetches_once_and_a_sparse_one_has_lost_nothing(self):
        for health in (1, 2):
            for name in ("bat", "rat"):
                self.foe(name, f"{name} {health}")
            self.write("art/map.png", f"\0map {health}")
            self.commit()
        package = self.clone("--filter=blob:none")
        trace = self.scratch / "trace"
        self.assertEqual(self.changes("HEAD~", folder=package, GIT_TRACE=str(trace)), [BAT, RAT, "art/map.png"])
        self.assertEqual(len(re.findall("built-in: git fetch", trace.read_text())), 1)
        self.git("sparse-checkout", "set", "--cone", f"{package.name}/contracts", folder=package.parent)
        self.assertFalse((package / "collections").exists())
        self.assertEqual(self.changes("HEAD", folder=package), [])
        self.assertEqual(self.changes("HEAD~", folder=package), [BAT, RAT, "art/map.png"])

    def test_a_package_in_a_submodule_is_compared_by_the_history_of_the_current_folder(self):
        self.foe("bat", 1)
        self.commit(self.root)
        self.git("init", "-b", "main")
        self.git("submodule", "add", self.root.as_uri(), self.root.name)
        self.commit()
        self.git("tag", "first")
        self.foe("bat", 2)
        self.commit(self.root)
        self.assertEqual(self.changes("main"), [])
        self.assertEqual(self.changes("first"), [BAT])
        self.assertEqual(self.changes("main", self.root.name, folder=self.scratch, GIT_INDEX_FILE=".git/index"), [BAT])

    def test_records_in_a_submodule_are_compared_or_else_asked_for(self):
        foes = self.root / "collections/foes"
        self.foe("bat", 1)
        self.commit(foes)
        self.git("init", "-b", "main")
        self.git("submodule", "add", foes.as_uri(), str(foes.relative_to(self.scratch)))
        self.commit()
        self.assertEqual(self.changes("HEAD"), [])
        self.foe("bat", 2)
        self.assertEqual(self.changes("HEAD"), [BAT])
        self.assertIn("git submodule update", self.run_diff("--since", "HEAD", folder=self.clone()).stderr)

    def test_nothing_that_git_ignores_is_in_a_review_or_its_page(self):
        self.write(".gitignore", "*zebrafish*\nprivate/\n", self.scratch)
        self.commit()
        self.package("old")
        for name in ("09-zebrafish.md", "private/deal.txt", "art/zebrafish.png", "collections/foes/zebrafish.json"):
            self.write(name, '{"zebrafish": 1}')
        self.write("art/fox.png", "fox")
        self.assertEqual(self.changes("HEAD"), ["art/fox.png"])
        self.assertEqual(self.cli("render", "--since", "HEAD", "-o", "../page.html").returncode, 0)
        self.assertNotIn("zebrafish", (self.scratch / "page.html").read_text("utf-8"))
        self.assertEqual(
            json.loads(self.run_diff("--all", "--json", "../old", ".").stdout)["not_compared"], ["art/fox.png"]
        )

    def run_workflow_step(self, name, stand_in, **variables):
        manual = (PROJECT / "docs/sharing.md").read_text("utf-8")
        step = re.search(rf"name: {name}\n.*?run: \|\n((?: {{10}}[^\n]*\n)+)", manual, re.DOTALL)[1]
        script = f"{stand_in}\n{textwrap.dedent(step)}"
        subprocess.run(["bash", "-e", "-c", script], cwd=self.scratch, env=os.environ | variables, check=True)

    @unittest.skipUnless(os.name == "posix", "needs bash")
    def test_the_workflow_reviews_the_pull_request_that_adds_the_design(self):
        self.commit()
        self.package("design")
        for base in ("", "main"):
            server = f'opengdd-lsp() {{ command {shlex.join(SERVER)} "$@"; }}'
            self.run_workflow_step("Write the page and the review", server, BASE=base)
            page = (self.scratch / "site/index.html").read_text("utf-8")
            self.assertEqual('"kind":"added"' in page, bool(base))
        self.assertIn("**added** `dash.speed`", (self.scratch / "review.md").read_text("utf-8"))

    @unittest.skipUnless(os.name == "posix" and shutil.which("jq"), "needs bash and jq")
    def test_the_workflow_edits_no_comment_but_its_own(self):
        gh = 'gh() { if [ "$2" = --paginate ]; then jq "$5" comments.json; else echo "$*" > call.txt; fi; }'

        def post(*comments):
            listing = [{"id": 10 + n, "user": {"login": who}, "body": body} for n, (who, body) in enumerate(comments)]
            self.write("comments.json", json.dumps(listing), self.scratch)
            self.run_workflow_step("Post the review", gh, ISSUES="issues", NUMBER="7", PAGE="page")
            return (self.scratch / "call.txt").read_text()

        other = ("github-actions[bot]", "Coverage is 90%")
        self.assertIn("--silent issues/7/comments ", post(other))
        review = (self.scratch / "review.md").read_text()
        self.assertIn("PATCH issues/comments/11 ", post(("ada", review), ("github-actions[bot]", review), other))
