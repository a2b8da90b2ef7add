/** Runs a level in the page, frame by frame. */
/** @import { World } from "../web/siltworks.d.ts" */
import { Clock } from "./clock.mjs";
import { find } from "./dom.mjs";
import { Hand } from "./hand.mjs";
import { Playback } from "./playback.mjs";
import { Toolbox } from "./toolbox.mjs";
import { View } from "./view.mjs";

export class Player {
  paused = false;
  #clock = new Clock();
  #tickLabel = find("#tick", HTMLElement);
  /** While it says something, the level stands still. */
  #notice = find("#notice", HTMLElement);
  #load;

  /**
   * @param {World} world
   * @param {() => Promise<World>} load gives the world as it started
   */
  constructor(world, load) {
    this.#load = load;
    this.view = new View(find("#view", HTMLCanvasElement), world);
    this.toolbox = new Toolbox(world);
    this.hand = new Hand(this);
    this.playback = this.#begin(world);
  }

  run() {
    addEventListener("error", ({ error }) => error && this.#stop(error));
    addEventListener("unhandledrejection", ({ reason }) => this.#stop(reason));
    const next = (/** @type {number} */ now) => {
      requestAnimationFrame(next);
      if (!this.#notice.textContent) this.#frame(now);
    };
    next(performance.now());
  }

  async reset() {
    const world = await this.#load();
    this.playback.world.free();
    this.playback = this.#begin(world);
  }

  step() {
    this.hand.hold();
    this.playback.step();
  }

  /** @param {number} now in milliseconds */
  #frame(now) {
    this.#clock.advance(now, () => this.paused || this.step());
    this.playback.refresh();
    this.view.update(this.playback, this.hand.cursor);
    const label = `tick ${this.playback.world.tick.toLocaleString("en")}`;
    if (this.#tickLabel.textContent !== label) this.#tickLabel.textContent = label;
  }

  /** @param {World} world */
  #begin(world) {
    this.#notice.textContent = "";
    return new Playback(world, (picture) => this.view.upload(picture));
  }

  /** @param {Error} error */
  #stop({ message }) {
    this.#notice.textContent ||= `The level has stopped: ${message}. Reset starts it again.`;
  }
}
