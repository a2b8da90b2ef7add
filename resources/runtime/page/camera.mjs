/** Which part of the world is on screen. Screen points are in CSS pixels, from the middle of the view. */

/** @typedef {{x: number, y: number}} Point */

const MAX_ZOOM = 32;

export class Camera {
  /** CSS pixels a cell. */
  zoom = 1;
  /** The point of the world in the middle of the view. */
  centre = { x: 0, y: 0 };
  #world;
  #view = { width: 1, height: 1 };
  #fitted = true;

  /** @param {{width: number, height: number}} world */
  constructor({ width, height }) {
    this.#world = { width, height };
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    this.#view = { width: Math.max(width, 1), height: Math.max(height, 1) };
    this.zoomAt({ x: 0, y: 0 }, this.#fitted ? 0 : 1);
  }

  fit() {
    this.zoomAt({ x: 0, y: 0 }, 0);
  }

  /**
   * @param {Point} point on screen, where the world stays still
   * @param {number} factor
   */
  zoomAt(point, factor) {
    const fit = Math.min(this.#view.width / this.#world.width, this.#view.height / this.#world.height);
    this.centre = this.toWorld(point);
    this.zoom = clamp(this.zoom * factor, fit, Math.max(MAX_ZOOM, fit));
    this.#fitted = this.zoom === fit;
    this.pan(point.x, point.y);
  }

  /**
   * Drags the world across the screen, but no further than its edges.
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    this.centre = {
      x: within(this.centre.x - dx / this.zoom, this.#view.width / this.zoom, this.#world.width),
      y: within(this.centre.y - dy / this.zoom, this.#view.height / this.zoom, this.#world.height),
    };
  }

  /**
   * Moves a point on screen, and pans by as much as would take it out of view.
   * @param {Point} point
   * @param {number} dx
   * @param {number} dy
   */
  follow(point, dx, dy) {
    const [right, bottom] = [this.#view.width / 2, this.#view.height / 2];
    const moved = { x: clamp(point.x + dx, -right, right), y: clamp(point.y + dy, -bottom, bottom) };
    this.pan(moved.x - point.x - dx, moved.y - point.y - dy);
    return moved;
  }

  /** @param {Point} point */
  toWorld({ x, y }) {
    return { x: this.centre.x + x / this.zoom, y: this.centre.y + y / this.zoom };
  }

  /** @param {Point} point */
  toScreen({ x, y }) {
    return { x: (x - this.centre.x) * this.zoom, y: (y - this.centre.y) * this.zoom };
  }
}

/**
 * @param {number} centre
 * @param {number} seen
 * @param {number} whole
 */
function within(centre, seen, whole) {
  return seen >= whole ? whole / 2 : clamp(centre, seen / 2, whole - seen / 2);
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}
