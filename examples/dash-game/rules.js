// The rules of Dash. Every number of the design comes in as `tuning`, and the constants here are the builder's own.

/** @typedef {Record<"dash.speed" | "dash.duration" | "dash.cooldown" | "gap.width" | "walk.speed" | "breath.refill", number>} Tuning */

/**
 * @typedef {object} Fox
 * @property {number} x In tiles.
 * @property {number} facing 1 or -1.
 * @property {number} dashLeft The seconds of this dash that are still to come.
 * @property {number} readyIn In seconds.
 * @property {number} breath From 0 to 1.
 * @property {boolean} hasFallen
 */

export const roofWidth = 4;
/** The last is the far bank. */
export const roofCount = 6;
const breathPerDash = 1 / 3;
/** What rounding may add up to, in tiles. */
const slack = 1e-9;

/** @returns {Fox} */
export function newFox(x = roofWidth / 2) {
  return { x, facing: 1, dashLeft: 0, readyIn: 0, breath: 1, hasFallen: false };
}

/**
 * @param {number} roof From 0.
 * @param {Tuning} tuning
 */
export function startOfRoof(roof, tuning) {
  return roof * (roofWidth + tuning["gap.width"]);
}

/**
 * The number of the roof under `x`, or nothing over a gap.
 * @param {number} x
 * @param {Tuning} tuning
 */
export function roofAt(x, tuning) {
  const roof = Math.floor((x + slack) / startOfRoof(1, tuning));
  return x - startOfRoof(roof, tuning) <= roofWidth + slack ? roof : undefined;
}

/**
 * @param {Fox} fox
 * @param {Tuning} tuning
 */
export function dash(fox, tuning) {
  if (fox.hasFallen || fox.readyIn > 0 || fox.breath < breathPerDash) return;
  fox.dashLeft = tuning["dash.duration"];
  fox.readyIn = tuning["dash.cooldown"];
  fox.breath -= breathPerDash;
}

/**
 * @param {Fox} fox
 * @param {number} direction 1, -1, or 0 to stand still.
 * @param {number} seconds
 * @param {Tuning} tuning
 */
export function advance(fox, direction, seconds, tuning) {
  if (fox.hasFallen) return;
  const dashing = Math.min(seconds, fox.dashLeft);
  if (dashing === 0 && direction !== 0) fox.facing = direction;
  const moved = fox.facing * tuning["dash.speed"] * dashing + direction * tuning["walk.speed"] * (seconds - dashing);
  fox.x = Math.min(Math.max(fox.x + moved, 0), startOfRoof(roofCount - 1, tuning) + roofWidth);
  fox.dashLeft -= dashing;
  fox.readyIn = Math.max(fox.readyIn - seconds, 0);
  fox.breath = Math.min(fox.breath + seconds / tuning["breath.refill"], 1);
  fox.hasFallen = fox.dashLeft === 0 && roofAt(fox.x, tuning) === undefined;
}
