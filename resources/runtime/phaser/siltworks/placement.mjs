/** @import * as Phaser from "phaser" */
/** @import { Point, Rect } from "./siltworks.d.ts" */

/** Where a terrain's cells lie in the scene, at the moment that this is made. */
export class Placement {
  #matrix;

  /** @param {Phaser.GameObjects.Image} terrain */
  constructor(terrain) {
    this.#matrix = terrain.getWorldTransformMatrix().translate(-terrain.displayOriginX, -terrain.displayOriginY);
    /** Pixels a cell. */
    this.scale = Math.hypot(this.#matrix.a, this.#matrix.b);
    this.rotation = Math.atan2(this.#matrix.b, this.#matrix.a);
  }

  /** @param {Placement} other */
  equals(other) {
    return this.#matrix.matrix.every((value, index) => value === other.#matrix.matrix[index]);
  }

  /** @param {Point} point */
  toScene(point) {
    const { x, y } = this.vectorToScene(point);
    return { x: x + this.#matrix.e, y: y + this.#matrix.f };
  }

  /** @param {Point} vector */
  vectorToScene([x, y]) {
    const { a, b, c, d } = this.#matrix;
    return { x: a * x + c * y, y: b * x + d * y };
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Point}
   */
  toCell(x, y) {
    // Phaser's own inverse multiplies by a reciprocal, which can move a cell's edge into its neighbour.
    const { a, b, c, d, e, f } = this.#matrix;
    const determinant = a * d - b * c;
    return [(d * (x - e) - c * (y - f)) / determinant, (a * (y - f) - b * (x - e)) / determinant];
  }
}

/**
 * The upright box of cells round some points, within a world. It may have a size of 0 or less.
 * @param {Point[]} points
 * @param {Point} worldSize
 * @returns {Rect}
 */
export function boxAround(points, worldSize) {
  const [[left, right], [top, bottom]] = worldSize.map((limit, axis) => {
    const values = points.map((point) => point[axis]);
    return [Math.max(Math.floor(Math.min(...values)), 0), Math.min(Math.ceil(Math.max(...values)), limit)];
  });
  return [left, top, right - left, bottom - top];
}
