/** The mouse and fingers on the level: one uses the tool, and two move the camera. */
/** @import { Point } from "./camera.mjs" */
/** @import { Player } from "./player.mjs" */

/** A finger uses the tool only once it has stayed this long or gone this far, since a second may be on its way. */
const PATIENCE_MS = 140;
const PATIENCE_PIXELS = 12;

export class Pointers {
  /** @type {Map<number, Point>} */
  #down = new Map();
  #panning = false;
  /** @type {{at: Point, timer: ReturnType<typeof setTimeout>} | null} */
  #waiting = null;
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    const { canvas } = player.view;
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", (event) => this.#release(event));
    canvas.addEventListener("pointercancel", (event) => this.#release(event));
    canvas.addEventListener("pointerleave", () => (player.hand.at = null));
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const { view, hand, toolbox } = this.#player;
    const at = this.#place(event);
    view.canvas.setPointerCapture(event.pointerId);
    this.#down.set(event.pointerId, at);
    this.#panning = this.#down.size > 1 || event.button !== 0 || toolbox.tool === "pan";
    if (this.#panning) {
      this.#stopWaiting(false);
      hand.release();
      hand.at = null;
    } else if (event.pointerType === "touch") {
      this.#waiting = { at, timer: setTimeout(() => this.#stopWaiting(true), PATIENCE_MS) };
    } else {
      hand.press(at);
    }
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const at = this.#place(event);
    if (this.#panning) return this.#drag(event.pointerId, at);
    if (this.#down.has(event.pointerId)) this.#down.set(event.pointerId, at);
    if (this.#waiting && distance(at, this.#waiting.at) > PATIENCE_PIXELS) this.#stopWaiting(true);
    this.#player.hand.move(at);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    this.#stopWaiting(event.type === "pointerup");
    this.#player.hand.release();
    this.#down.delete(event.pointerId);
    this.#panning &&= this.#down.size > 0;
  }

  /** @param {boolean} isMeant */
  #stopWaiting(isMeant) {
    if (!this.#waiting) return;
    clearTimeout(this.#waiting.timer);
    if (isMeant) this.#player.hand.press(this.#waiting.at);
    this.#waiting = null;
  }

  /**
   * @param {number} id
   * @param {Point} to
   */
  #drag(id, to) {
    const { camera } = this.#player.view;
    const from = this.#down.get(id);
    if (!from) return;
    const other = [...this.#down.values()].find((point) => point !== from);
    this.#down.set(id, to);
    if (!other) return camera.pan(to.x - from.x, to.y - from.y);
    const middle = { x: (from.x + other.x) / 2, y: (from.y + other.y) / 2 };
    camera.zoomAt(middle, Math.max(distance(to, other), 1) / Math.max(distance(from, other), 1));
    camera.pan((to.x - from.x) / 2, (to.y - from.y) / 2);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 33 * event.deltaY;
    // A pinch on a touchpad arrives as small turns with Ctrl held.
    const rate = event.ctrlKey && Math.abs(pixels) < 50 ? 0.01 : 0.002;
    this.#player.view.camera.zoomAt(this.#place(event), Math.exp(-pixels * rate));
  }

  /** @param {MouseEvent} event */
  #place({ clientX, clientY }) {
    const { x, y, width, height } = this.#player.view.canvas.getBoundingClientRect();
    return { x: clientX - x - width / 2, y: clientY - y - height / 2 };
  }
}

/**
 * @param {Point} one
 * @param {Point} two
 */
function distance(one, two) {
  return Math.hypot(one.x - two.x, one.y - two.y);
}
