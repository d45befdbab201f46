import * as vscode from "vscode";
import { namesIn, readText, writeText } from "./files";
import { firstChapter, openAtFirstChapter } from "./first-chapter";
import { folderNameFor } from "./folder-name";
import { nameOf, parentOf } from "./locations";
import { packageAround } from "./packages";
import { messageOf, type Program } from "./program";

async function askGameName(): Promise<string | undefined> {
  const name = await vscode.window.showInputBox({
    title: "New Package",
    prompt: "What is the game called? Its folder gets this name too.",
    placeHolder: "Paper Fox",
    ignoreFocusOut: true,
    validateInput: (text) => (folderNameFor(text) === "" ? "Type a name with a letter or a digit in it." : undefined),
  });
  return name?.trim();
}

/** The open folder, or the one above if that would put one game inside another. */
async function usualPlace(): Promise<vscode.Uri | undefined> {
  const open = vscode.workspace.workspaceFolders?.[0]?.uri;
  const game = open && (await packageAround(open));
  return game ? parentOf(game) : open;
}

async function askFolder(name: string): Promise<vscode.Uri | undefined> {
  const [place] =
    (await vscode.window.showOpenDialog({
      title: `Choose where to make the folder "${name}"`,
      openLabel: "Create Package Here",
      defaultUri: await usualPlace(),
      canSelectFiles: false,
      canSelectFolders: true,
    })) ?? [];
  if (!place) return undefined;
  const isMadeForIt = nameOf(place).toLowerCase() === name.toLowerCase() && (await isEmpty(place));
  return isMadeForIt ? place : vscode.Uri.joinPath(place, name);
}

/** Hidden files, such as the Finder's and git's, do not count. */
async function isEmpty(folder: vscode.Uri): Promise<boolean> {
  return (await namesIn(folder)).every((name) => name.startsWith("."));
}

/** `init` takes the title from the folder's name, and drops its punctuation. */
async function writeTitle(folder: vscode.Uri, title: string): Promise<void> {
  for (const [name, place, text] of [
    ["manifest.json", /(?<="title": )"(?:[^"\\]|\\.)*"/, JSON.stringify(title)],
    [firstChapter, /(?<=^# ).*/, title],
  ] as const) {
    const file = vscode.Uri.joinPath(folder, name);
    const starter = await readText(file);
    await writeText(
      file,
      starter.replace(place, () => text),
    );
  }
}

/** Asks for a game's name and place, makes its folder with the starter package, and opens the first chapter. */
export async function newPackage(context: vscode.ExtensionContext, program: Program): Promise<void> {
  if (!(await program.check())) return;
  const game = await askGameName();
  if (game === undefined) return;
  const folder = await askFolder(folderNameFor(game));
  if (!folder) return;

  try {
    if (!(await isEmpty(folder))) throw new Error(`${folder.fsPath} already exists. Choose another name or place.`);
    await program.run("init", folder);
  } catch (error) {
    void vscode.window.showErrorMessage(`No package was created. ${messageOf(error)}`);
    return;
  }
  await writeTitle(folder, game);
  await openAtFirstChapter(context, folder);
}
