// Opens an exported page from disk, and uses it as a visitor would. Places are cells of the level.
import assert from "node:assert/strict";
import { withPage } from "./browser.mjs";

/** @import { BrowserContextOptions, Page } from "playwright-core" */
/** @import { Player } from "../../resources/runtime/page/player.mjs" */
/** @typedef {[number, number]} Cell */

/**
 * Prints what `play` has added to its second argument. Fails if the page asks for anything but itself.
 * @param {string} url
 * @param {BrowserContextOptions} options
 * @param {(visitor: Visitor, seen: object) => Promise<void>} play
 */
export async function visit(url, options, play) {
  const seen = {};
  await withPage(async (page) => {
    /** @type {string[]} */
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    await page.goto(url);
    await page.waitForFunction(() => !document.getElementById("notice")?.textContent?.startsWith("Loading"));
    await play(new Visitor(page), seen);
    assert.deepEqual(requests, [url]);
  }, options);
  console.log(JSON.stringify(seen));
}

class Visitor {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /**
   * Runs a function in the page.
   * @template T
   * @param {(player: Player, argument: any) => T} question
   * @param {unknown} [argument]
   * @returns {Promise<T>}
   */
  ask(question, argument) {
    return this.page.evaluate(`(${question})(player, ${JSON.stringify(argument)})`);
  }

  /** Pauses and resets, so that what follows does not depend on the machine's speed. */
  async rewind() {
    await this.page.keyboard.press("Space");
    const old = await this.page.evaluateHandle("player.playback");
    await this.page.keyboard.press("r");
    await this.page.waitForFunction((playback) => Reflect.get(globalThis, "player").playback !== playback, old);
  }

  /** @param {number} count */
  ticks(count) {
    return this.ask((player, ticks) => {
      for (let tick = 0; tick < ticks; tick++) {
        player.step();
        player.playback.refresh();
      }
    }, count);
  }

  /** @param {number} count */
  async frames(count) {
    for (let frame = 0; frame < count; frame++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** @param {string} name of a tool or a material */
  choose(name) {
    return this.page.getByText(name, { exact: true }).first().click();
  }

  /**
   * Where the middle of a cell is in the window.
   * @param {Cell} cell
   * @returns {Promise<[number, number]>}
   */
  place(cell) {
    return this.ask(({ view }, [column, row]) => {
      const box = view.canvas.getBoundingClientRect();
      const { x, y } = view.camera.toScreen({ x: column + 0.5, y: row + 0.5 });
      return [box.x + box.width / 2 + x, box.y + box.height / 2 + y];
    }, cell);
  }

  /** @param {Cell} cell */
  async click(cell) {
    await this.page.mouse.click(...(await this.place(cell)));
  }

  /**
   * One jump, with nothing between its ends.
   * @param {Cell} from
   * @param {Cell} to
   * @param {"left" | "right"} button
   */
  async drag(from, to, button = "left") {
    const [start, end] = [await this.place(from), await this.place(to)];
    await this.page.mouse.move(...start);
    await this.page.mouse.down({ button });
    await this.page.mouse.move(...end);
    await this.page.mouse.up({ button });
  }

  /** @param {Cell[][]} moments where each finger is, from when they touch until they lift */
  async touch(...moments) {
    const session = await this.page.context().newCDPSession(this.page);
    const places = await Promise.all(moments.map((cells) => Promise.all(cells.map((cell) => this.place(cell)))));
    for (const [nth, fingers] of places.entries()) {
      const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
      await session.send("Input.dispatchTouchEvent", { type: nth ? "touchMove" : "touchStart", touchPoints });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  /** @param {string} material */
  volume(material) {
    return this.ask(({ playback }, name) => playback.world.volume(name), material);
  }

  /** @param {Cell[]} cells */
  materials(...cells) {
    return Promise.all(cells.map((cell) => this.ask(({ playback }, [x, y]) => playback.world.materialAt(x, y), cell)));
  }

  bodies() {
    return this.ask(({ playback }) => {
      return playback.physics.bodies.map(({ x, y, angle, asleep }) => ({ x, y, angle, asleep }));
    });
  }

  /**
   * The red, green and blue that the view shows for a cell.
   * @param {Cell} cell
   */
  async color(cell) {
    await this.frames(2);
    return this.ask(({ view: { canvas } }, [x, y]) => {
      const box = canvas.getBoundingClientRect();
      const [column, row] = [(x - box.x) * devicePixelRatio, (y - box.y) * devicePixelRatio];
      return [...(canvas.getContext("2d")?.getImageData(column, row, 1, 1).data ?? [])].slice(0, 3);
    }, await this.place(cell));
  }
}
