import { Blast } from "./blast.mjs";
import { Colliders } from "./colliders.mjs";
import { addPiece } from "./piece.mjs";
import { solveSurfaces, WALL } from "./surface.mjs";

/** @import * as Phaser from "phaser" */
/** @import { Placement } from "./placement.mjs" */
/** @import * as Silt from "./siltworks.d.ts" */
/** @import { TerrainConfig } from "./terrain.mjs" */

/** @typedef {MatterJS.BodyType} Body */

/** Matter's gravity is in pixels a millisecond squared, over its default `gravity.scale`. */
const MATTER_GRAVITY = 1e-6 / 0.001;

/** Keeps a scene's Matter world in step with a level. */
export class Physics {
  #scene;
  #matterWorld;
  #world;
  #config;
  #placement;
  #colliders;
  #stopSolving;
  /** @type {Set<Phaser.Physics.Matter.Image>} */
  #pieces = new Set();
  /** @type {Blast[]} */
  #blasts = [];
  #gravity = NaN;

  /**
   * @param {Phaser.Scene} scene
   * @param {Silt.World} world
   * @param {Placement} placement
   * @param {TerrainConfig} config
   */
  constructor(scene, world, placement, { gravity = true, walls = true, blastWind = 600 }) {
    this.#scene = scene;
    this.#matterWorld = scene.matter.world;
    this.#world = world;
    this.#config = { gravity, walls, blastWind };
    this.#placement = placement;
    this.#colliders = this.#newColliders([]);
    this.#stopSolving = solveSurfaces(this.#matterWorld);
    this.follow(placement);
  }

  get pieces() {
    return [...this.#pieces];
  }

  /** @param {Placement} placement Where the terrain is now. */
  follow(placement) {
    if (!placement.equals(this.#placement)) this.#move(placement);
    if (this.#config.gravity && this.#gravity !== this.#world.gravity) this.#setGravity();
    this.#wakeNear([...this.#world.changedChunks()].flatMap((chunk) => this.#colliders.replace(chunk)));
    this.#blasts = this.#blasts.filter((blast) => blast.lastTick >= this.#world.tick);
    for (const piece of this.#pieces) if (this.#isLost(piece)) piece.destroy();
  }

  /** @param {Silt.BlastEvent} event */
  blast(event) {
    const blast = new Blast(event, this.#config.blastWind, this.#placement);
    this.#blasts.push(blast);
    // A sleeping body keeps the velocity that it is given, and moves once it wakes.
    this.#wakeNear(this.#dynamicBodies().filter((body) => blast.push(this.#scene.matter, body)));
  }

  /** @param {Silt.BodyEvent} event */
  spawn(event) {
    const surface = this.#world.materials.find(({ name }) => name === event.material) ?? WALL;
    const piece = addPiece(this.#scene, event, surface, this.#placement);
    const body = /** @type {Body} */ (piece.body);
    if (event.type === "piece") for (const blast of this.#blasts) blast.push(this.#scene.matter, body);
    this.#pieces.add(piece);
    return piece.once("destroy", () => {
      this.#pieces.delete(piece);
      this.#wakeNear([body]);
    });
  }

  destroy() {
    this.#stopSolving();
    for (const piece of this.#pieces) piece.destroy();
    this.#colliders.destroy();
    this.#wakeAll();
  }

  /** @param {Placement} placement */
  #move(placement) {
    this.#placement = placement;
    this.#colliders.destroy();
    this.#colliders = this.#newColliders(this.#colliders.chunks);
    if (this.#config.gravity) this.#setGravity();
    this.#wakeAll();
  }

  /** @param {Silt.Chunk[]} chunks */
  #newColliders(chunks) {
    const colliders = new Colliders(this.#scene.matter, this.#world, this.#placement);
    if (this.#config.walls) colliders.addWalls();
    for (const chunk of chunks) colliders.replace(chunk);
    return colliders;
  }

  #setGravity() {
    this.#gravity = this.#world.gravity;
    const { x, y } = this.#placement.vectorToScene([0, this.#gravity * MATTER_GRAVITY]);
    this.#matterWorld.setGravity(x, y);
    this.#wakeAll();
  }

  /**
   * Whether it has left by an edge, and gravity will not bring it back.
   * @param {Phaser.Physics.Matter.Image} piece
   */
  #isLost(piece) {
    const { width, height, gravity } = this.#world;
    const [x, y] = this.#placement.toCell(piece.x, piece.y);
    const reach = Math.hypot(piece.width, piece.height);
    const [above, below] = [y < -reach && gravity <= 0, y > height + reach && gravity >= 0];
    return x < -reach || x > width + reach || above || below;
  }

  #dynamicBodies() {
    return this.#matterWorld.getAllBodies().filter((body) => !body.isStatic);
  }

  #wakeAll() {
    for (const body of this.#dynamicBodies()) this.#wake(body);
  }

  /**
   * Matter leaves a body asleep when what it rests on goes, so the waking spreads up each pile.
   * @param {Body[]} changed
   */
  #wakeNear(changed) {
    if (!changed.length) return;
    const sleepers = new Set(this.#dynamicBodies().filter((body) => body.isSleeping));
    const queue = [...changed];
    for (const disturbed of queue) {
      for (const body of sleepers) {
        if (!near(body.bounds, disturbed.bounds, this.#placement.scale)) continue;
        this.#wake(body);
        sleepers.delete(body);
        queue.push(body);
      }
    }
  }

  /** @param {Body} body */
  #wake(body) {
    this.#scene.matter.body.set(body, "isSleeping", false);
  }
}

/**
 * @param {MatterJS.IBound} a
 * @param {MatterJS.IBound} b
 * @param {number} gap
 */
function near(a, b, gap) {
  return a.min.x < b.max.x + gap && b.min.x < a.max.x + gap && a.min.y < b.max.y + gap && b.min.y < a.max.y + gap;
}
