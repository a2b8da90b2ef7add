import { CHUNK } from "./siltworks.mjs";
import { setSurface, WALL } from "./surface.mjs";

/** @import * as Phaser from "phaser" */
/** @import { Placement } from "./placement.mjs" */
/** @import * as Silt from "./siltworks.d.ts" */
/** @import { Surface } from "./surface.mjs" */

/** @typedef {MatterJS.BodyType} Body */

/** In cells. Matter has no continuous collision, so a fast body would cross a thin wall. */
const WALL_THICKNESS = 64;

/**
 * The static bodies of a terrain in one placement: its walls, and one for each material in each chunk. Matter's broad
 * phase sorts every body at every step, but looks at a body's parts only when something is near.
 */
export class Colliders {
  #matter;
  #matterWorld;
  #world;
  #placement;
  /** @type {Body[]} */
  #walls = [];
  /** @type {Map<string, {chunk: Silt.Chunk, bodies: Map<string, Body>, parts: Map<string, Body>}>} */
  #chunks = new Map();

  /**
   * @param {Phaser.Physics.Matter.MatterPhysics} matter
   * @param {Silt.World} world
   * @param {Placement} placement
   */
  constructor(matter, world, placement) {
    this.#matter = matter;
    // The plugin forgets its world at shutdown, which may be before `destroy`.
    this.#matterWorld = matter.world;
    this.#world = world;
    this.#placement = placement;
  }

  /** The last shapes of each chunk. The runtime gives them only once. */
  get chunks() {
    return [...this.#chunks.values()].map(({ chunk }) => chunk);
  }

  addWalls() {
    const { width, height, closedEdges } = this.#world;
    const depth = WALL_THICKNESS;
    const [left, top] = [closedEdges.left ? -depth : 0, closedEdges.top ? -depth : 0];
    const [right, bottom] = [width + (closedEdges.right ? depth : 0), height + (closedEdges.bottom ? depth : 0)];
    // Under an open sky the sides go on up, or what is thrown high would land on top of them.
    const sky = closedEdges.top ? top : -Math.max(width, height) * 4;
    const walls = [
      closedEdges.left && box(left, sky, 0, bottom),
      closedEdges.right && box(width, sky, right, bottom),
      closedEdges.top && box(left, top, right, 0),
      closedEdges.bottom && box(left, height, right, bottom),
    ];
    this.#walls = walls.flatMap((points) => (points ? this.#add(points, WALL) : []));
  }

  /**
   * Parts that are the same as before are kept, and their contacts with them.
   * @param {Silt.Chunk} chunk
   * @returns {Body[]} The parts that have come or gone.
   */
  replace(chunk) {
    const key = `${chunk.column},${chunk.row}`;
    const old = this.#chunks.get(key);
    /** @type {Map<string, Body>[]} */
    const [bodies, parts] = [new Map(), new Map()];
    for (const { material, points } of chunk.parts) {
      const body = bodies.get(material) ?? emptied(old?.bodies.get(material) ?? this.#addChunk(chunk, material));
      const shape = `${material} ${points}`;
      const part = old?.parts.get(shape) ?? this.#polygon(points, material);
      // `Body.setParts` would work out a hull and a mass, which a static body has no use for.
      part.parent = body;
      body.parts.push(part);
      bodies.set(material, body);
      parts.set(shape, part);
    }
    this.#chunks.set(key, { chunk, bodies, parts });
    if (!old) return [...parts.values()];
    this.#matterWorld.remove(missing(old.bodies, bodies));
    return [...missing(old.parts, parts), ...missing(parts, old.parts)];
  }

  destroy() {
    this.#matterWorld.remove(this.#walls);
    for (const { bodies } of this.#chunks.values()) this.#matterWorld.remove([...bodies.values()]);
  }

  /**
   * @param {Silt.Chunk} chunk
   * @param {string} name Of a material.
   */
  #addChunk({ column, row }, name) {
    const material = this.#world.materials.find((each) => each.name === name) ?? WALL;
    // A simplified outline can stray past its chunk.
    const [x, y, margin] = [column * CHUNK, row * CHUNK, 2];
    return this.#add(box(x - margin, y - margin, x + CHUNK + margin, y + CHUNK + margin), material);
  }

  /**
   * @param {Silt.Point[]} points
   * @param {Surface} surface
   */
  #add(points, surface) {
    const body = this.#polygon(points, surface.name);
    setSurface(body, surface);
    this.#matterWorld.add(body);
    return body;
  }

  /**
   * @param {Silt.Point[]} points
   * @param {string} label
   */
  #polygon(points, label) {
    const vertices = points.map((point) => this.#placement.toScene(point));
    return this.#matter.body.create({ vertices, label, isStatic: true });
  }
}

/**
 * @param {number} left
 * @param {number} top
 * @param {number} right
 * @param {number} bottom
 * @returns {Silt.Point[]}
 */
function box(left, top, right, bottom) {
  return [[left, top], [right, top], [right, bottom], [left, bottom]];
}

/**
 * Matter lists a body as the first of its own parts.
 * @param {Body} body
 */
function emptied(body) {
  body.parts = [body];
  return body;
}

/**
 * @param {Map<string, Body>} these
 * @param {Map<string, Body>} others
 */
function missing(these, others) {
  return [...these].filter(([key]) => !others.has(key)).map(([, body]) => body);
}
