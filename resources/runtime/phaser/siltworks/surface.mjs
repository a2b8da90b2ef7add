// A material's friction and bounce, in Matter's terms.

/** @typedef {{name: string, friction: number, restitution: number}} Surface */

/** Matter's friction is a loss of speed in each iteration, not Coulomb's ratio. Its usual 0.1 grips as about 1 does. */
const MATTER_FRICTION = 0.1;

/** @type {Surface} */
export const WALL = { name: "wall", friction: 0.8, restitution: 0.5 };

/** @type {WeakMap<MatterJS.BodyType, Surface>} */
const surfaces = new WeakMap();

/**
 * @param {MatterJS.BodyType} body
 * @param {Surface} surface
 */
export function setSurface(body, surface) {
  body.friction = surface.friction * MATTER_FRICTION;
  surfaces.set(body, surface);
}

/**
 * Siltworks multiplies two restitutions, where Matter takes the greater and so would bounce everything off stone.
 * The level's bodies therefore have none of their own, and get the product as they meet.
 * @param {{pairs: {bodyA: MatterJS.BodyType, bodyB: MatterJS.BodyType, restitution: number}[]}} event
 */
export function bounce({ pairs }) {
  for (const pair of pairs) {
    const [a, b] = [surfaces.get(pair.bodyA.parent), surfaces.get(pair.bodyB.parent)];
    if (a && b) pair.restitution = Math.max(pair.restitution, a.restitution * b.restitution);
  }
}
