// Draws the game, and reads numbers.json again five times a second, so that it follows the design as it is edited.

import { advance, dash, newFox, roofAt, roofCount, roofWidth, startOfRoof } from "./rules.js";

const rereadMs = 200;
const longestFrameSeconds = 0.05;
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const status = /** @type {HTMLOutputElement} */ (document.querySelector("output"));

/** @type {Set<string>} */
const held = new Set();
/** @type {import("./rules.js").Tuning | undefined} */
let tuning;
let fox = newFox();
let lastFrame = performance.now();

async function reread() {
  try {
    /** @type {unknown} */
    const exported = await (await fetch("numbers.json", { cache: "no-store" })).json();
    tuning = /** @type {{ values: import("./rules.js").Tuning }} */ (exported).values;
  } catch {
    // The file is being replaced, or its server has stopped. The game goes on with the numbers that it has.
  }
  setTimeout(() => void reread(), rereadMs);
}

/** @param {import("./rules.js").Tuning} numbers */
function draw(numbers) {
  const tile = 60;
  const skyline = 200;
  const left = canvas.width / 3 - fox.x * tile;
  /** @type {(color: string, x: number, y: number, width: number, height: number) => void} */
  const box = (color, x, y, width, height) => {
    pen.fillStyle = color;
    pen.fillRect(x, y, width, height);
  };
  box("#f4ebd9", 0, 0, canvas.width, canvas.height);
  box("#5b8fa8", 0, skyline + 60, canvas.width, canvas.height);
  for (let roof = 0; roof < roofCount; roof++) {
    const color = roof === roofCount - 1 ? "#5f8a4e" : "#3b4252";
    box(color, left + startOfRoof(roof, numbers) * tile, skyline, roofWidth * tile, canvas.height);
  }
  const x = left + fox.x * tile;
  const dashed = fox.dashLeft > 0 ? (numbers["dash.duration"] - fox.dashLeft) * numbers["dash.speed"] : 0;
  box("#f0b48a", x, skyline - 16, -fox.facing * dashed * tile, 8);
  box("#d9602b", x - 12, fox.hasFallen ? skyline + 50 : skyline - 24, 24, 24);
  box("#3b4252", 16, 16, 160 * fox.breath, 10);
}

/** @param {import("./rules.js").Tuning} numbers */
function describe(numbers) {
  const tiles = (/** @type {number} */ count) => String(Number(count.toFixed(2)));
  const reach = `A dash covers ${tiles(numbers["dash.speed"] * numbers["dash.duration"])} tiles.`;
  if (fox.hasFallen) return `${reach} The fox has fallen. Press Space.`;
  const hasArrived = roofAt(fox.x, numbers) === roofCount - 1;
  return `${reach} ${hasArrived ? "The fox is across!" : `The fox is at ${tiles(fox.x)}.`}`;
}

/** @param {number} now */
function frame(now) {
  const seconds = Math.min(Math.max(now - lastFrame, 0) / 1000, longestFrameSeconds);
  lastFrame = now;
  if (tuning) {
    advance(fox, Number(held.has("ArrowRight")) - Number(held.has("ArrowLeft")), seconds, tuning);
    draw(tuning);
    status.textContent = describe(tuning);
  }
  requestAnimationFrame(frame);
}

addEventListener("keydown", (event) => {
  held.add(event.code);
  if (event.code !== "Space" || !tuning) return;
  event.preventDefault();
  if (fox.hasFallen) fox = newFox();
  else dash(fox, tuning);
});
addEventListener("keyup", (event) => held.delete(event.code));
addEventListener("blur", () => held.clear());
void reread();
requestAnimationFrame(frame);
