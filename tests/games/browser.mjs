// Starts the system's Chromium for a test.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

export function launch() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const executablePath = NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
  assert(executablePath, "there is no chromium on the PATH");
  // Without a GPU, WebGL needs leave to use the software renderer.
  return chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });
}

/**
 * Gives `play` a blank page in a browser of its own, and fails if the page throws or logs an error.
 * @template T
 * @param {(page: Page) => Promise<T>} play
 * @param {BrowserContextOptions} [options]
 */
export async function withPage(play, options) {
  const browser = await launch();
  /** @type {string[]} */
  const errors = [];
  try {
    const page = await browser.newPage(options);
    page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    const result = await play(page);
    assert.equal(errors.length, 0, "the page had errors");
    return result;
  } finally {
    for (const error of errors) console.error(error);
    await browser.close();
  }
}
