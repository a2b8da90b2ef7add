/** Keeps bodies apart, by sequential impulses with warm starting. */
/** @import { Body } from "./body.mjs" */
/** @import { Point } from "./camera.mjs" */
/** @import { Surface } from "./collision.mjs" */
import { TICK_SECONDS } from "./clock.mjs";

const ITERATIONS = 8;
/** The overlap that is left alone, in cells, and the share of the rest that a tick undoes. */
const SLOP = 0.1;
const RECOVERY = 0.3;
/** A slower landing does not bounce, in cells a second. */
const BOUNCE_SPEED = 40;
/** A body takes no notice of one that is this many times lighter: the solver would not converge. */
const OUTWEIGHS = 30;

/**
 * Changes the bodies' velocities, moves them through one tick, and lets them bounce.
 * @param {Body[]} bodies
 * @param {Contact[]} contacts
 */
export function solve(bodies, contacts) {
  for (const contact of contacts) contact.warmStart();
  for (let pass = 0; pass < ITERATIONS; pass++) {
    for (const contact of contacts) contact.relax();
  }
  for (const body of bodies) body.move(TICK_SECONDS);
  // Bounces come after the move, or a body would turn back before it had arrived.
  const blows = contacts.filter((contact) => contact.isBlow);
  for (let pass = 0; pass < ITERATIONS; pass++) {
    for (const contact of blows) contact.bounce();
  }
  for (const body of bodies) body.impulses.clear();
  for (const contact of contacts) contact.remember();
}

export class Contact {
  /** The impulses so far, along the normal and along the surface. */
  #push = 0;
  #drag = 0;
  #movesBody = false;
  #movesOther = false;
  #normalMass = 0;
  #tangentMass = 0;
  #probe;
  #normal;
  #tangent;
  #arm;
  #otherArm;
  #leastSpeed;
  #friction;
  #rebound;

  /**
   * @param {Body} body
   * @param {Body | null} other null for the ground
   * @param {number} probe
   * @param {Point} arm
   * @param {Surface} surface
   * @param {{friction: number, restitution: number}} material
   */
  constructor(body, other, probe, arm, { x, y, gap }, material) {
    this.body = body;
    this.other = other;
    this.#probe = probe;
    this.#normal = { x, y };
    this.#tangent = { x: -y, y: x };
    this.#arm = body.radius ? { x: -x * body.radius, y: -y * body.radius } : arm;
    if (other?.radius) this.#otherArm = { x: x * other.radius, y: y * other.radius };
    else this.#otherArm = other ? { x: body.x + arm.x - other.x, y: body.y + arm.y - other.y } : arm;
    this.#leastSpeed = (gap > 0 ? -gap : RECOVERY * Math.max(-gap - SLOP, 0)) / TICK_SECONDS;
    this.#friction = body.friction * material.friction;
    const approach = -this.#speed(this.#normal);
    this.#rebound = approach > BOUNCE_SPEED ? approach * body.restitution * material.restitution : 0;
  }

  warmStart() {
    const { body, other } = this;
    this.#movesBody = !body.asleep && !(other && outweighs(body, other));
    this.#movesOther = other !== null && !other.asleep && !outweighs(other, body);
    this.#normalMass = this.#mass(this.#normal);
    this.#tangentMass = this.#mass(this.#tangent);
    const last = body.impulses.get(other)?.get(this.#probe);
    if (!last) return;
    this.#apply(this.#normal, (this.#push = last.push));
    this.#apply(this.#tangent, (this.#drag = last.drag));
  }

  relax() {
    this.#part(this.#leastSpeed);
    const grip = this.#friction * this.#push;
    const drag = Math.min(Math.max(this.#drag - this.#speed(this.#tangent) * this.#tangentMass, -grip), grip);
    this.#apply(this.#tangent, drag - this.#drag);
    this.#drag = drag;
  }

  get isBlow() {
    return this.#push > 0 && this.#rebound > 0;
  }

  bounce() {
    this.#part(this.#rebound);
  }

  /** Keeps the impulses for the next tick to start from, to which a blow is no guide. */
  remember() {
    if (!this.#push || this.#rebound) return;
    const kept = this.body.impulses.get(this.other) ?? new Map();
    this.body.impulses.set(this.other, kept.set(this.#probe, { push: this.#push, drag: this.#drag }));
  }

  /** @param {number} speed the least at which the two are to part */
  #part(speed) {
    const push = Math.max(this.#push + (speed - this.#speed(this.#normal)) * this.#normalMass, 0);
    this.#apply(this.#normal, push - this.#push);
    this.#push = push;
  }

  /** @param {Point} way */
  #speed(way) {
    return speedAlong(way, this.body, this.#arm) - (this.other ? speedAlong(way, this.other, this.#otherArm) : 0);
  }

  /** @param {Point} way */
  #mass(way) {
    const own = this.#movesBody ? mobility(way, this.body, this.#arm) : 0;
    const both = own + (this.other && this.#movesOther ? mobility(way, this.other, this.#otherArm) : 0);
    return both && 1 / both;
  }

  /**
   * @param {Point} way
   * @param {number} impulse
   */
  #apply({ x, y }, impulse) {
    if (this.#movesBody) this.body.push(x * impulse, y * impulse, this.#arm);
    if (this.#movesOther) this.other?.push(-x * impulse, -y * impulse, this.#otherArm);
  }
}

/**
 * @param {Body} body
 * @param {Body} other
 */
export function outweighs(body, other) {
  return body.mass > OUTWEIGHS * other.mass;
}

/**
 * @param {Point} way
 * @param {Body} body
 * @param {Point} arm
 */
function speedAlong(way, body, arm) {
  return (body.vx - body.spin * arm.y) * way.x + (body.vy + body.spin * arm.x) * way.y;
}

/**
 * The speed that a unit impulse gives to its own point.
 * @param {Point} way
 * @param {Body} body
 * @param {Point} arm
 */
function mobility(way, body, arm) {
  return 1 / body.mass + (arm.x * way.y - arm.y * way.x) ** 2 / body.moment;
}
