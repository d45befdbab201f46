import assert from "node:assert/strict";
import type { Editor } from "./editor";
import { sitting } from "./sitting";
import { eventually } from "./workbench";

function openExample(editor: Editor) {
  const settings = JSON.stringify({ "opengdd.server.path": "/a/folder/must/not/choose/the/program" });
  return editor.open(
    editor.folder("Füchse 狐", ["examples/dash", "tests/editors/roofs"], { ".vscode/settings.json": settings }),
  );
}

sitting("writing a design", openExample, (step) => {
  step("starts the bundled server with no file open, whatever the folder's settings name", async (window, editor) => {
    await window.verdictIs("PASS");
    assert.equal(editor.languageServers().length, 1);
  });

  step("shows a citation's number on hover", async (window) => {
    await window.openFile("02-mechanics.md");
    await window.goTo("dash.speed");
    await window.hoverShows(/12[^]*dash-covers-the-gap/);
  });

  step("underlines a dangling citation", async (window) => {
    await window.append("A dash costs `dash.cost` breath.");
    await window.editor.locator(".squiggly-error").waitFor();
    await window.verdictIs("FAIL");
  });

  step("creates the missing value, selected, and clears the error without a save", async (window) => {
    await window.goTo("dash.cost");
    await window.quickFix("Create missing value");
    await window.sees(/"dash.cost":\s0/);
    await window.page.locator(".statusbar-item", { hasText: "(1 selected)" }).waitFor();
    await window.type("25");
    await window.sees(/"dash.cost":\s25/);
    await window.verdictIs("PASS");
    assert.doesNotMatch(window.onDisk("tuning.json"), /dash\.cost/);
  });

  step("shows the numbers that break a rule", async (window) => {
    await window.select("12");
    await window.type("8");
    await window.verdictIs("FAIL");
    await window.goTo("dash.speed * dash.duration");
    await window.hoverShows("8 * 0.15 = 1.2");
    await window.select('"dash.speed": 8');
    await window.press("ArrowRight", "Backspace");
    await window.type("14");
    await window.verdictIs("PASS");
  });

  step("shows values beside citations", async (window) => {
    await window.openFile("02-mechanics.md");
    await window.sees(/dash\.speed`\W*14/);
  });

  step("shows values to the end of a long paragraph", async (window) => {
    await window.append(`${"It lasts `dash.duration` and ".repeat(15)}then rests for \`dash.cooldown\`, always.`);
    await window.sees(/dash\.cooldown`\W*0\.6\W*,/);
  });

  step("completes an address after a dot, with one closing backtick", async (window) => {
    await window.append("Again after ");
    await window.type("`dash.coo");
    await window.page.locator(".suggest-widget .monaco-list-row.focused", { hasText: "dash.cooldown" }).waitFor();
    await window.press("Enter");
    await window.type(" seconds");
    await window.sees(/Again\safter\s`dash\.cooldown`[^`]*seconds$/);
    await window.press("Shift+Home", "Delete");
  });

  step("completes a field up to its value, above VS Code's own offers", async (window) => {
    await window.openFile("collections/roofs/bakery.json");
    await window.select('"height": 3');
    for (const ask of [() => window.press("Control+Space"), () => window.type('"')]) {
      await window.press("Delete");
      await ask();
      await window.page.locator(".suggest-widget .monaco-list-row.focused", { hasText: "height" }).waitFor();
      await window.press("Enter");
      await window.type("4");
      await window.sees(/^{\s"height":\s4\s}$/);
      await window.select('"height": 4');
    }
  });

  step("renames a key in prose and rules, and asks about a test's free text", async (window) => {
    await window.openFile("02-mechanics.md");
    await window.goTo("gap.width");
    await window.rename("gap.span");
    await window.confirmEdit("a gap of");
    await window.openFile("02-mechanics.md");
    await window.sees("`gap.span`");
    await window.command("File: Save All");
    await eventually(() => {
      assert.match(window.onDisk("tuning.json"), />= gap\.span"/);
      assert.match(window.onDisk("05-build-plan.md"), /of gap\.span tiles/);
    });
    await window.verdictIs("PASS");
  });

  step("suggests, computes and draws as a formula is typed", async (window) => {
    const accept = async (text: string) => {
      await window.page.locator(".suggest-widget .monaco-list-row.focused", { hasText: text }).waitFor();
      await window.press("Tab");
    };
    await window.openFile("02-mechanics.md");
    await window.append("");
    await window.type("```form");
    await window.press("Control+Space");
    await accept("formulas");
    await window.type("reach");
    await window.press("Tab", "Delete");
    await window.type("sqr");
    await accept("sqrt");
    await window.type("dash.spe");
    await accept("dash.speed");
    await window.type(" + 2");
    await window.sees(/reach\s=\ssqrt\(dash\.speed\s\+\s2\)\W*=\s4/);
    await window.press("Escape", "End", "Enter");
    await window.type("plot n in 1 to 9: max(n,");
    await window.page.locator(".parameter-hints-widget .parameter.active", { hasText: "b" }).waitFor();
    await window.type(" reach)");
    await window.press("Escape");
    await window.goTo("plot n");
    await window.hoverShows("");
    await window.page.locator(".monaco-hover img[src^='data:image/svg']").waitFor();
    await window.press("Escape");
  });

  step("accepts a name for good, and then a second one", async (window) => {
    for (const name of ["dash_speed", "walk_speed"]) {
      await window.openFile("02-mechanics.md");
      await window.append(`The engine calls it \`${name}\`.`);
      await window.editor.locator(".squiggly-info").waitFor();
      await window.goTo(name);
      await window.quickFix(/Accept .* in this package/);
      await window.editor.locator(".squiggly-info").waitFor({ state: "detached" });
      await eventually(async () => {
        await window.command("File: Save All");
        assert.match(window.onDisk(".opengdd-lsp.json"), new RegExp(name));
      });
    }
  });

  step("creates a cited record with its required fields, and selects the first value", async (window) => {
    await window.openFile("03-content.md");
    await window.append("It ends on `collections.roofs.chapel`.");
    await window.verdictIs("FAIL");
    await window.goTo("chapel");
    await window.quickFix("Create record");
    await window.sees(/"height":\s0/);
    await window.page.locator(".statusbar-item", { hasText: "(1 selected)" }).waitFor();
    await window.type("7");
    await window.verdictIs("PASS");
    await window.command("File: Save All");
    await eventually(() => assert.match(window.onDisk("collections/roofs/chapel.json"), /"height": 7\n/));
  });

  step("colours test blocks, the fantasy block and tags", async (window) => {
    const colourOf = (text: string) =>
      window.editor.locator(".view-line span span", { hasText: text }).first().getAttribute("class");
    for (const [file, marked, plain] of [
      ["05-build-plan.md", '"type"', '"scenario"'],
      ["01-overview.md", "Feel:", "paper fox"],
      ["02-mechanics.md", "DELEGATED:", "trail"],
    ] as const) {
      await window.openFile(file);
      await eventually(async () => assert.notEqual(await colourOf(marked), await colourOf(plain), file));
    }
  });

  step("shows values in the Markdown preview, and keeps them current", async (window) => {
    const speed = window.webview.locator('code:text-is("walk.speed") + .opengdd-value');
    await window.command("Markdown: Open Preview to the Side");
    await speed.filter({ hasText: /^4$/ }).waitFor();
    await window.command("View: Focus First Editor Group");
    await window.openFile("tuning.json");
    await window.select('"walk.speed": 4');
    await window.press("ArrowRight");
    await window.type(".5");
    await speed.filter({ hasText: /^4\.5$/ }).waitFor();
  });

  step("applies a setting at once", async (window, editor) => {
    await window.openFile("02-mechanics.md");
    await window.press("Control+Home");
    await window.sees(/dash\.speed`\W*14/);
    editor.configure({ "opengdd.inlayHints": false });
    await window.sees(/dash\.speed`\stiles/);
  });

  step("restarts into one new server", async (window, editor) => {
    await window.restartServer(editor);
    await window.verdictIs("PASS");
  });
});
