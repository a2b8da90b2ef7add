/** Uses the chosen tool on the level, for a mouse, a finger or the keyboard. Points are on screen. */
/** @import { Point } from "./camera.mjs" */
/** @import { Player } from "./player.mjs" */
import { ball } from "./ball.mjs";

export class Hand {
  /** @type {Point | null} */
  at = null;
  /** @type {[number, number] | null} the cell that a stroke has reached, while the hand is down */
  #reached = null;
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  /** The circle that the tool would change. */
  get cursor() {
    const { radius } = this.#player.toolbox;
    if (!this.at || !radius) return null;
    const [x, y] = this.#cell(this.at);
    return { x: x + 0.5, y: y + 0.5, radius: radius + 0.5 };
  }

  /** @param {Point} point */
  press(point) {
    const { tool, radius } = this.#player.toolbox;
    const { world, physics } = this.#player.playback;
    const at = this.#cell(point);
    this.at = point;
    this.#reached = at;
    if (tool === "blast") world.blast({ at, radius });
    if (tool === "ball" && world.materialAt(...at) && !world.isSolid(...at)) {
      physics.add(ball([at[0] + 0.5, at[1] + 0.5], radius));
    }
    this.hold();
  }

  /** @param {Point} point */
  move(point) {
    this.at = point;
    this.hold();
  }

  /** Paints from where the stroke had reached. Loose matter fills only air, so holding still pours it. */
  hold() {
    if (!this.at || !this.#reached) return;
    const { tool, radius, material } = this.#player.toolbox;
    const { world, physics } = this.#player.playback;
    const [x, y] = this.#cell(this.at);
    const stroke = { points: [this.#reached, (this.#reached = [x, y])], radius };
    if (tool === "brush") world.deposit(material.name, { ...stroke, over: material.kind === "static" ? "all" : "air" });
    if (tool === "erase") {
      world.carve(stroke);
      physics.remove((body) => body.reach < 2 * radius && Math.hypot(body.x - x, body.y - y) < radius);
    }
  }

  release() {
    this.#reached = null;
  }

  /**
   * @param {Point} point
   * @returns {[number, number]}
   */
  #cell(point) {
    const { x, y } = this.#player.view.camera.toWorld(point);
    return [Math.floor(x), Math.floor(y)];
  }
}
