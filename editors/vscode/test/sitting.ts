import * as path from "node:path";
import { after, before, describe, it } from "node:test";
import { Editor, type Extension } from "./editor";
import type { Workbench } from "./workbench";

export type Step = (name: string, body: (window: Workbench, editor: Editor) => Promise<void>) => void;

/**
 * Tests that share one window, each building on the one before. The first to fail leaves a screenshot in the working
 * folder, and the rest are skipped.
 */
export function sitting(
  title: string,
  open: (editor: Editor) => Promise<Workbench>,
  steps: (step: Step) => void,
  extension: Extension = "VSIX",
) {
  describe(title, () => {
    let editor: Editor;
    let window: Workbench;
    let failed = false;

    before(async () => {
      editor = await Editor.launch(extension);
      window = await open(editor);
    });
    after(() => editor.close());

    steps((name, body) => {
      it(name, async (test) => {
        if (failed) {
          test.skip("an earlier step failed");
          return;
        }
        try {
          await body(window, editor);
        } catch (error) {
          failed = true;
          const picture = path.resolve(`${title}.png`);
          await window.page.screenshot({ path: picture });
          test.diagnostic(`The window is in ${picture}`);
          for (const text of await window.pastNotifications().catch(() => [])) test.diagnostic(`It said: ${text}`);
          throw error;
        }
      });
    });
  });
}
