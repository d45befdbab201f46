"""One sitting with the example package, which is the working folder. Each step builds on the one before."""

import subprocess
from pathlib import Path

from driver import Helix, set_up_as_documented, step

set_up_as_documented()

with Helix() as helix:
    with step("a dangling citation is marked as it is typed"):
        helix.open("02-mechanics.md")
        helix.append("Un élan 🦊 costs `dash.cost` breath.")
        helix.sees_errors(1)

    with step("a hover shows a citation's rules"):
        helix.select("dash.speed")
        helix.type(" k")
        helix.sees("dash-covers-the-gap holds")
        helix.escape()

    with step("a quick fix creates the value, and the error clears without a save"):
        helix.select("dash.cost")
        helix.fix("Create missing value `dash.cost`")
        helix.sees_errors(0)
        helix.open("tuning.json")
        helix.sees('"dash.cost": 0')
        assert "dash.cost" not in Path("tuning.json").read_text()

    with step("a rule that breaks shows its numbers"):
        helix.select("12")
        helix.type("c8")
        helix.escape()
        helix.sees_errors(1)
        helix.type("]d")
        helix.sees("8 * 0.15 = 1.2")
        helix.type("u")
        helix.sees_errors(0)

    with step("an address completes"):
        helix.open("02-mechanics.md")
        helix.type("geo\rAgain after `dash.coo")
        helix.sees_errors(1)
        # The menu forgets its choice whenever the server sends a new list.
        helix.wait_for("the menu", lambda: helix.press("C-n") or "after `dash.cooldown" in helix.screen())
        helix.press("Enter")
        helix.sees("Again after `dash.cooldown`\n")
        helix.escape()

    with step("a rename reaches prose, rules and tests"):
        helix.select("gap.width")
        helix.type(" r")
        helix.sees("rename-to:")
        helix.press("C-u")
        helix.type("gap.span\r")
        helix.sees("`gap.span`")
        helix.command("wa")
        helix.wait_for("the rule", lambda: '>= gap.span"' in Path("tuning.json").read_text())
        helix.wait_for("the test", lambda: "of gap.span tiles" in Path("05-build-plan.md").read_text())

    with step("a cited record is created with its required fields"):
        helix.open("03-content.md")
        helix.append("It ends on `collections.roofs.chapel`.")
        helix.sees_errors(1)
        helix.select("chapel")
        helix.fix("Create record")
        helix.sees_errors(0)
        helix.open("collections/roofs/chapel.json")
        helix.sees('"height"')
        helix.command("wa")

    with step("the saved package passes, with the configuration in it"):
        helix.wait_for("PASS", lambda: subprocess.run(["opengdd-lsp", "validate"], capture_output=True).returncode == 0)

set_up_as_documented("config.opengdd.reviewHints = true")

with Helix() as helix, step("a setting reaches the server"):
    helix.open("02-mechanics.md")
    helix.append("A dash lasts 0.15 seconds.")
    # The list holds only what has come before it opens.
    helix.sees("●")
    helix.type(" d")
    helix.sees("HINT")
