import * as Phaser from "phaser";
import { Physics } from "./physics.mjs";
import { boxAround, Placement } from "./placement.mjs";
import { TICKS_PER_SECOND } from "./siltworks.mjs";
import { stencil } from "./stencil.mjs";
import { PixelTexture } from "./texture.mjs";

/** @import * as Silt from "./siltworks.d.ts" */
/** @import { Textured } from "./stencil.mjs" */

/**
 * @typedef {object} TerrainConfig
 * @property {number} [x] Of its top-left corner.
 * @property {number} [y]
 * @property {number} [scale] Pixels a cell.
 * @property {boolean} [sky] Draws air as the editor does, where it would be clear.
 * @property {boolean} [gravity] False leaves Matter's gravity alone.
 * @property {boolean} [walls] False gives the closed edges no walls.
 * @property {number} [blastWind] The speed that a blast gives to the lightest bodies, in cells a second.
 */

/** @typedef {Textured | {x: number, y: number, radius: number}} Brush A sprite's opaque pixels, or a circle. */

const TICK_MS = 1000 / TICKS_PER_SECOND;
/** Past this the terrain slows down, or each slow frame would make the next slower. */
const MOST_TICKS_AT_ONCE = 3;

/**
 * A running level. Its methods and events use the scene's pixels, and those of `world` use cells.
 *
 * It emits "piece" and "body" with a Matter image (null without Matter) and the runtime's event, "blast" with
 * `{x, y, radius}`, and "trigger" with a name.
 */
export class Terrain extends Phaser.GameObjects.Image {
  #pixels;
  #sky;
  #physics;
  #stopClock;
  #owedMs = 0;

  /**
   * @param {Phaser.Scene} scene
   * @param {Silt.World} world It is freed with the terrain.
   * @param {TerrainConfig} config
   */
  constructor(scene, world, { x = 0, y = 0, scale = 1, sky = false, ...physics } = {}) {
    const pixels = new PixelTexture(scene, world.width, world.height);
    super(scene, x, y, pixels.key);
    this.setOrigin(0).setScale(scale);
    this.world = world;
    this.#pixels = pixels;
    this.#sky = sky;
    this.#physics = scene.matter?.world ? new Physics(scene, world, this.#placement, physics) : null;
    this.#stopClock = onTime(scene, (ms) => this.#advance(ms));
    // In a container that is not on display, nothing else would destroy it.
    scene.events.once(Phaser.Scenes.Events.SHUTDOWN, this.#shutDown, this);
  }

  /** The images of the loose pieces and of the scene's bodies. */
  get pieces() {
    return this.#physics?.pieces ?? [];
  }

  /** Runs ticks at once. It does so by itself, 60 times a second, for as long as it is `active`. */
  step(ticks = 1) {
    // A listener may destroy the terrain.
    for (let done = 0; done < ticks && this.scene; done++) {
      this.#takeEvents();
      if (!this.scene) break;
      this.world.step();
      this.#physics?.follow(this.#placement);
      this.#takeEvents();
    }
    return this;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} radius That of the crater in stone.
   */
  blast(x, y, radius) {
    this.world.blast({ at: this.toCell(x, y), radius: radius / this.#placement.scale });
    return this;
  }

  /**
   * @param {Brush} brush
   * @param {string} over The one material to remove.
   */
  carve(brush, over = "all") {
    return this.deposit("air", brush, over);
  }

  /**
   * @param {string} material
   * @param {Brush} brush
   * @param {string} over The material to replace, or "all".
   */
  deposit(material, brush, over = "air") {
    const shape = "frame" in brush ? this.#stencil(brush) : this.#circle(brush);
    if (shape) this.world.deposit(material, { ...shape, over });
    return this;
  }

  /**
   * Whether an opaque pixel of a sprite, as it is drawn now, covers the centre of a solid cell.
   * @param {Textured} sprite
   * @param {number} [threshold] The least alpha that counts, up to 255.
   */
  overlaps(sprite, threshold) {
    const shape = this.#stencil(sprite);
    return shape !== null && this.world.overlap({ ...shape, threshold }) === "pixels";
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  materialAt(x, y) {
    return this.world.materialAt(...this.toCell(x, y));
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  isSolid(x, y) {
    return this.world.isSolid(...this.toCell(x, y));
  }

  /**
   * A point of the scene, in cells. It is not rounded.
   * @param {number} x
   * @param {number} y
   */
  toCell(x, y) {
    return this.#placement.toCell(x, y);
  }

  /** @param {Silt.Point} point In cells. */
  toScene(point) {
    return this.#placement.toScene(point);
  }

  /**
   * Phaser asks this of each object once a camera has moved, so it is the time to paint what that camera sees.
   * @param {Phaser.Cameras.Scene2D.Camera} camera
   */
  willRender(camera) {
    if (!this.scene || !super.willRender(camera)) return false;
    this.world.view(this.#seenBy(camera));
    this.#pixels.update(this.world.draw({ sky: this.#sky }));
    return true;
  }

  preDestroy() {
    this.scene.events.off(Phaser.Scenes.Events.SHUTDOWN, this.#shutDown, this);
    this.#stopClock();
    this.#physics?.destroy();
    this.#pixels.destroy();
    this.world.free();
  }

  get #placement() {
    return new Placement(this);
  }

  /** @param {number} ms */
  #advance(ms) {
    this.#physics?.follow(this.#placement);
    if (!this.active) return;
    this.#owedMs += ms;
    // Rounding to the nearest tick keeps frames of about one tick from running none, and then two.
    const ticks = Math.max(Math.round(this.#owedMs / TICK_MS), 0);
    this.#owedMs -= ticks * TICK_MS;
    this.step(Math.min(ticks, MOST_TICKS_AT_ONCE));
  }

  #takeEvents() {
    for (let event; this.scene && (event = this.world.nextEvent()); ) this.#announce(event);
  }

  /** @param {Silt.WorldEvent} event */
  #announce(event) {
    const placement = this.#placement;
    this.#physics?.follow(placement);
    if (event.type === "trigger") {
      this.emit("trigger", event.name);
    } else if (event.type === "blast") {
      this.#physics?.blast(event);
      this.emit("blast", { ...placement.toScene(event.at), radius: event.radius * placement.scale });
    } else {
      this.emit(event.type, this.#physics?.spawn(event).setDepth(this.depth) ?? null, event);
    }
  }

  /**
   * The cells that a camera shows.
   * @param {Phaser.Cameras.Scene2D.Camera} camera
   * @returns {Silt.Rect}
   */
  #seenBy(camera) {
    const { x, y, width, height, scrollX, scrollY } = camera;
    const [lagX, lagY] = [scrollX * (1 - this.scrollFactorX), scrollY * (1 - this.scrollFactorY)];
    const corners = [x, x + width].flatMap((side) => [y, y + height].map((end) => camera.getWorldPoint(side, end)));
    return boxAround(corners.map((corner) => this.toCell(corner.x - lagX, corner.y - lagY)), this.world.size);
  }

  #shutDown() {
    this.destroy();
  }

  /** @param {{x: number, y: number, radius: number}} circle */
  #circle({ x, y, radius }) {
    // A circle's `at` names a cell, whose centre is half a cell further on.
    const [column, row] = this.toCell(x, y);
    return { at: /** @type {const} */ ([column - 0.5, row - 0.5]), radius: radius / this.#placement.scale };
  }

  /** @param {Textured} sprite */
  #stencil(sprite) {
    return stencil(sprite, this.#placement, this.world.size);
  }
}

/**
 * Tells a listener as time passes. With Matter it is Matter's time, so the two pause and slow down together.
 * @param {Phaser.Scene} scene
 * @param {(ms: number) => void} listener
 * @returns {() => void} A function that stops it.
 */
function onTime(scene, listener) {
  const matter = scene.matter?.world;
  if (matter) {
    const onStep = (/** @type {{delta: number}} */ step) => listener(step.delta);
    matter.on(Phaser.Physics.Matter.Events.BEFORE_UPDATE, onStep);
    return () => matter.off(Phaser.Physics.Matter.Events.BEFORE_UPDATE, onStep);
  }
  const onFrame = (/** @type {number} */ _time, /** @type {number} */ delta) => listener(delta);
  scene.events.on(Phaser.Scenes.Events.UPDATE, onFrame);
  return () => scene.events.off(Phaser.Scenes.Events.UPDATE, onFrame);
}
