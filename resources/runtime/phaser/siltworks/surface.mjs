// Friction and bounce between a level's bodies, as in Siltworks: each is the product of the two materials' values.
// Matter takes the greater restitution, and its friction is a spring that can swing a sliding crate back again.
// A game's own bodies meet the level by Matter's rules.

/** @import * as Phaser from "phaser" */

/** @typedef {{name: string, friction: number, restitution: number}} Surface */
/** @typedef {MatterJS.BodyType} Body */
/** @typedef {{vertex: MatterJS.Vector, normalImpulse: number}} Contact */
/**
 * @typedef {object} Pair
 * @property {{parentA: Body, parentB: Body, tangent: MatterJS.Vector}} collision
 * @property {Contact[]} contacts
 * @property {number} contactCount
 * @property {number} restitution
 */

const FRICTION_ITERATIONS = 4;

/** @type {Surface} */
export const WALL = { name: "wall", friction: 0.8, restitution: 0.5 };

/** @type {WeakMap<Body, Surface>} */
const surfaces = new WeakMap();
/** @type {WeakMap<Pair, number>} */
const frictions = new WeakMap();
/** @type {WeakMap<Phaser.Physics.Matter.World, number>} */
const terrainCounts = new WeakMap();

/**
 * @param {Body} body
 * @param {Surface} surface
 */
export function setSurface(body, surface) {
  // Matter takes the lower friction, and its usual 0.1 grips as stone does. This leaves only ice and its like lower.
  body.friction = Math.min(surface.friction ** 2, 1);
  surfaces.set(body, surface);
}

/**
 * Several terrains may share a Matter world, and this listens to it only once.
 * @param {Phaser.Physics.Matter.World} matterWorld
 * @returns {() => void} A function that stops it, if no other terrain is left.
 */
export function solveSurfaces(matterWorld) {
  /** @param {number} change */
  const count = (change) => {
    const users = (terrainCounts.get(matterWorld) ?? 0) + change;
    terrainCounts.set(matterWorld, users);
    matterWorld.off("collisionstart", meet).off("collisionactive", rub);
    if (users) matterWorld.on("collisionstart", meet).on("collisionactive", rub);
  };
  count(1);
  return () => count(-1);
}

/**
 * Takes over the pairs that have just met, before Matter solves them.
 * @param {{pairs: Pair[]}} event
 */
function meet({ pairs }) {
  for (const pair of pairs) {
    const [a, b] = [surfaces.get(pair.collision.parentA), surfaces.get(pair.collision.parentB)];
    if (!a || !b) continue;
    pair.restitution = Math.max(pair.restitution, a.restitution * b.restitution);
    frictions.set(pair, a.friction * b.friction);
    // Matter sets this again at every step, with no event between that and its use.
    Object.defineProperty(pair, "friction", { get: () => 0, set() {} });
  }
}

/**
 * Applies Coulomb friction, once Matter has found how hard each contact presses.
 * @param {{pairs: Pair[]}} event
 */
function rub({ pairs }) {
  const grips = pairs.flatMap((pair) => {
    const friction = frictions.get(pair);
    if (!friction) return [];
    return pair.contacts.slice(0, pair.contactCount).map((contact) => new Grip(pair.collision, contact, friction));
  });
  for (let pass = 0; pass < FRICTION_ITERATIONS; pass++) for (const grip of grips) grip.solve();
}

/** The friction at one contact during one step. Matter's velocity is the distance from a body's last position. */
class Grip {
  #tangent;
  #sides;
  #limit;
  #impulse = 0;

  /**
   * @param {Pair["collision"]} collision
   * @param {Contact} contact
   * @param {number} friction
   */
  constructor({ parentA, parentB, tangent }, { vertex, normalImpulse }, friction) {
    this.#tangent = tangent;
    this.#limit = friction * Math.abs(normalImpulse);
    this.#sides = [parentA, parentB]
      .map((body, index) => ({
        body,
        sign: index ? -1 : 1,
        arm: (vertex.x - body.position.x) * tangent.y - (vertex.y - body.position.y) * tangent.x,
      }))
      .filter(({ body }) => !body.isStatic && !body.isSleeping);
  }

  solve() {
    const { x, y } = this.#tangent;
    let [slip, give] = [0, 0];
    for (const { body, sign, arm } of this.#sides) {
      const along = (body.position.x - body.positionPrev.x) * x + (body.position.y - body.positionPrev.y) * y;
      slip += sign * (along + arm * (body.angle - body.anglePrev));
      give += body.inverseMass + body.inverseInertia * arm * arm;
    }
    const total = Math.min(Math.max(this.#impulse + slip / give, -this.#limit), this.#limit);
    const change = total - this.#impulse;
    this.#impulse = total;
    for (const { body, sign, arm } of this.#sides) {
      body.positionPrev.x += sign * change * x * body.inverseMass;
      body.positionPrev.y += sign * change * y * body.inverseMass;
      body.anglePrev += sign * change * arm * body.inverseInertia;
    }
  }
}
