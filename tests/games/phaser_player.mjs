// Plays the exported game at a URL with the mouse, runs phaser_trials.mjs in its page, and prints what was seen.
import { withPage } from "./browser.mjs";

/** @import { Page } from "playwright-core" */
/** @typedef {typeof import("./phaser_trials.mjs")} Trials */

/**
 * Calls an export of phaser_trials.mjs in the page.
 * @param {Page} page
 * @param {keyof Trials} name
 * @param {number[]} values
 */
function call(page, name, ...values) {
  return page.evaluate(`import("./phaser_trials.mjs").then((trials) => trials.${name}(${values}))`);
}

/**
 * @param {Page} page
 * @param {string} tool
 * @param {number} x In cells.
 * @param {number} y
 */
async function point(page, tool, x, y) {
  await page.getByText(tool, { exact: true }).click();
  const [left, top] = await call(page, "onScreen", x, y);
  await page.mouse.move(left, top);
}

/**
 * Holds the button down with a tool for some ticks.
 * @param {Page} page
 * @param {string} tool
 * @param {number} x
 * @param {number} y
 */
async function press(page, tool, x, y, ticks = 0) {
  await point(page, tool, x, y);
  await page.mouse.down();
  await call(page, "play", ticks);
  await page.mouse.up();
}

/** @param {Page} page */
async function playGame(page) {
  await call(page, "takeOver");
  const [title, heading] = [await page.title(), await page.locator("h1").textContent()];
  const canvas = await page.locator("canvas").boundingBox();
  await press(page, "Ball", 80, 40);
  const resting = await call(page, "play", 240);
  await press(page, "Blast", 80, 63);
  const blasted = await call(page, "play", 180);
  await press(page, "Sand", 20, 20, 5);
  await press(page, "Water", 140, 20, 5);
  await press(page, "Dig", 40, 62, 1);
  const poured = await call(page, "play", 0);
  await page.getByText("Restart").click();
  await call(page, "takeOver");
  return { title, heading, canvas, resting, blasted, poured, restarted: await call(page, "play", 0) };
}

const [url, ...trials] = process.argv.slice(2);
const seen = await withPage(
  async (page) => {
    await page.goto(url);
    /** @type {Record<string, unknown>} */
    const results = { game: await playGame(page) };
    await call(page, "quit");
    for (const name of trials) results[name] = await call(page, /** @type {keyof Trials} */ (name));
    return results;
  },
  { viewport: { width: 800, height: 500 } },
);
console.log(JSON.stringify(seen));
