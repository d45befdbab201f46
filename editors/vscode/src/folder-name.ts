/** A folder's name for a game, legal on every system so that the package can be shared. Empty if nothing is left. */
export function folderNameFor(game: string): string {
  return game
    .replace(/[<>:"/\\|?*\p{Cc}\s]+/gu, " ")
    .replace(/^[. ]+|[. ]+$/g, "")
    .replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=$|\.)/i, "$1 game");
}
