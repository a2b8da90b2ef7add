/** Draws the level, its bodies and the marks over them. */
/** @import { Marker, Picture, World } from "../web/siltworks.d.ts" */
/** @import { Body } from "./body.mjs" */
/** @import { Point } from "./camera.mjs" */
/** @import { Playback } from "./playback.mjs" */
import { Camera } from "./camera.mjs";
import { contextOf, make } from "./dom.mjs";

/** @typedef {Point & {radius: number}} Circle */

const MARKER_COLOR = "#e9bf6b";
const SHADOW_COLOR = "#101218b0";

export class View {
  showsMarkers = false;
  #context;
  #terrain;
  /** What the canvas shows. A still level is not drawn again, which spares a phone's battery. */
  #shown = "";
  /** @type {WeakMap<Body, HTMLCanvasElement>} */
  #sprites = new WeakMap();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {World} world
   */
  constructor(canvas, { width, height }) {
    this.canvas = canvas;
    this.camera = new Camera({ width, height });
    this.#context = contextOf(canvas);
    this.#terrain = contextOf(make("canvas", { width, height }));
  }

  /** @param {Picture} picture */
  upload({ rgba, width, height, dirty }) {
    const image = new ImageData(rgba, width, height);
    for (const rect of dirty) this.#terrain.putImageData(image, 0, 0, ...rect);
    if (dirty.length) this.#shown = "";
  }

  /**
   * @param {Playback} playback
   * @param {Circle | null} cursor
   */
  update(playback, cursor) {
    this.#fitCanvas();
    const { camera, canvas, showsMarkers } = this;
    const poses = playback.physics.bodies.reduce((sum, { x, y, angle }) => sum + x + y + angle, 0);
    const state = JSON.stringify([camera, canvas.width, canvas.height, showsMarkers, cursor, poses]);
    if (state !== this.#shown) this.#draw(playback, cursor);
    this.#shown = state;
  }

  /**
   * @param {Playback} playback
   * @param {Circle | null} cursor
   */
  #draw({ world, physics }, cursor) {
    const context = this.#context;
    const { zoom, centre } = this.camera;
    const scale = zoom * devicePixelRatio;
    const { width, height } = this.canvas;
    context.clearRect(0, 0, width, height);
    context.save();
    context.translate(Math.round(width / 2 - centre.x * scale), Math.round(height / 2 - centre.y * scale));
    context.scale(scale, scale);
    // Shrunk without smoothing, thin things would drop out.
    context.imageSmoothingEnabled = scale < 1;
    context.beginPath();
    context.rect(0, 0, world.width, world.height);
    context.clip();
    context.drawImage(this.#terrain.canvas, 0, 0);
    for (const body of physics.bodies) this.#drawBody(body);
    if (this.showsMarkers) for (const marker of world.markers) this.#drawMarker(marker);
    if (cursor) this.#outline("#fffd", () => context.arc(cursor.x, cursor.y, cursor.radius, 0, 2 * Math.PI));
    context.restore();
  }

  /** Gives the canvas a pixel for each of the screen's. */
  #fitCanvas() {
    const { canvas } = this;
    const box = canvas.getBoundingClientRect();
    const [width, height] = [box.width, box.height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.camera.resize(box.width, box.height);
  }

  /** @param {Body} body */
  #drawBody(body) {
    const context = this.#context;
    context.save();
    context.translate(body.x, body.y);
    context.rotate(body.angle);
    context.drawImage(this.#sprites.get(body) ?? this.#makeSprite(body), -body.centre[0], -body.centre[1]);
    context.restore();
  }

  /** @param {Body} body */
  #makeSprite(body) {
    const { data, width, height } = body.art;
    const sprite = make("canvas", { width, height });
    contextOf(sprite).putImageData(new ImageData(data, width, height), 0, 0);
    this.#sprites.set(body, sprite);
    return sprite;
  }

  /** @param {Marker} marker */
  #drawMarker({ name, type, at: [x, y], size }) {
    const context = this.#context;
    const pixel = 1 / this.camera.zoom;
    if (size) this.#outline(MARKER_COLOR, () => context.rect(x, y, ...size));
    else this.#outline(MARKER_COLOR, () => context.arc(x, y, 4 * pixel, 0, 2 * Math.PI));
    context.save();
    context.translate(x + (size ? size[0] / 2 : 0), y);
    context.scale(pixel, pixel);
    Object.assign(context, { font: "600 11px system-ui, sans-serif", textAlign: "center", lineJoin: "round" });
    Object.assign(context, { lineWidth: 3, strokeStyle: SHADOW_COLOR, fillStyle: MARKER_COLOR });
    const baseline = y > 22 * pixel ? -9 : 18;
    context.strokeText(name || type, 0, baseline);
    context.fillText(name || type, 0, baseline);
    context.restore();
  }

  /**
   * A thin line that shows against anything.
   * @param {string} color
   * @param {() => void} trace
   */
  #outline(color, trace) {
    const context = this.#context;
    context.beginPath();
    trace();
    Object.assign(context, { strokeStyle: SHADOW_COLOR, lineWidth: 3 / this.camera.zoom }).stroke();
    Object.assign(context, { strokeStyle: color, lineWidth: 1.25 / this.camera.zoom }).stroke();
  }
}
