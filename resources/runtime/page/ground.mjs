/** The world's cells, as bodies feel them. */
/** @import { Rect, World } from "../web/siltworks.d.ts" */

const UNREAD = 255;
/** Reading one cell from the world costs about as much as copying this many. */
const CELLS_PER_READ = 1000;
const WIDEST_STREAM = 32;

export class Ground {
  #world;
  #edges;
  #ids;
  #cells;
  #reads = 0;

  /** @param {World} world */
  constructor(world) {
    this.#world = world;
    this.#edges = world.closedEdges;
    this.#ids = new Map(world.materials.map(({ name }, id) => [name, id]));
    this.#cells = world.cells().material;
    /** What the closed edges are made of. */
    this.wall = { ...world.materials[0], kind: /** @type {const} */ ("static"), friction: 0.8, restitution: 0.5 };
  }

  /** @param {Rect[]} changed */
  forget(changed) {
    this.#reads = 0;
    for (const [x, y, width, height] of changed) {
      for (let row = y; row < y + height; row++) {
        const start = row * this.#world.width + x;
        this.#cells.fill(UNREAD, start, start + width);
      }
    }
  }

  /**
   * @param {number} column
   * @param {number} row
   */
  material(column, row) {
    const { width, height, materials } = this.#world;
    if (column >= 0 && row >= 0 && column < width && row < height) {
      const id = this.#cells[row * width + column];
      return materials[id === UNREAD ? this.#read(column, row) : id];
    }
    const { left, right, top, bottom } = this.#edges;
    const closed = (left && column < 0) || (right && column >= width) || (top && row < 0) || (bottom && row >= height);
    return closed ? this.wall : materials[0];
  }

  /**
   * Powder bears a body only where it lies on something, or a falling stream would.
   * @param {number} column
   * @param {number} row
   */
  isSolid(column, row) {
    for (let depth = 0; depth < 4; depth++) {
      const { kind } = this.material(column, row + depth);
      if (kind !== "powder") return kind === "static";
    }
    return true;
  }

  /**
   * The density of the liquid at a point, which fades out over a cell's height so that floating bodies can settle.
   * @param {number} x
   * @param {number} y
   */
  liquid(x, y) {
    const row = Math.floor(y - 0.5);
    const share = y - 0.5 - row;
    return this.#liquidIn(Math.floor(x), row) * (1 - share) + this.#liquidIn(Math.floor(x), row + 1) * share;
  }

  /**
   * Whether the liquid at a point has air close by on both sides. It is then falling, and nothing floats up it.
   * @param {number} x
   * @param {number} y
   */
  isStream(x, y) {
    return [-1, 1].every((side) => {
      for (let offset = 1; offset <= WIDEST_STREAM; offset++) {
        const { kind } = this.material(Math.floor(x) + side * offset, Math.floor(y + 0.5));
        if (kind !== "liquid") return kind === "air";
      }
      return false;
    });
  }

  /**
   * @param {number} column
   * @param {number} row
   */
  #liquidIn(column, row) {
    const { kind, density } = this.material(column, row);
    return kind === "liquid" ? density : 0;
  }

  /**
   * @param {number} column
   * @param {number} row
   */
  #read(column, row) {
    const index = row * this.#world.width + column;
    if (++this.#reads * CELLS_PER_READ > this.#cells.length) this.#cells = this.#world.cells().material;
    else this.#cells[index] = this.#ids.get(this.#world.materialAt(column, row) ?? "") ?? 0;
    return this.#cells[index];
  }
}
