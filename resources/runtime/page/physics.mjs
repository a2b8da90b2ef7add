/** The page's rigid bodies. They feel the cells, but the cells do not feel them. */
/** @import { BlastEvent, Rect, World } from "../web/siltworks.d.ts" */
/** @import { Body } from "./body.mjs" */
/** @import { Contact } from "./solver.mjs" */
import { TICK_SECONDS } from "./clock.mjs";
import { nearPairs, touchBody, touchGround } from "./collision.mjs";
import { Ground } from "./ground.mjs";
import { outweighs, solve } from "./solver.mjs";

const MOST_BODIES = 300;
/** In cells a second. It bounds the length of a probe's path. */
const TOP_SPEED = 600;
/** The share of a body's motion that liquid of its own density takes in a tick. */
const LIQUID_DRAG = 0.05;
/** The share of its spin that a ball loses in a tick, without which it would roll for ever. */
const ROLLING_DRAG = 0.006;
/** A blast's front takes time to spread, so it cuts pieces loose for this long. */
const BLAST_TICKS = 15;
/** How far a blast is felt, in crater radii, and the speed that it gives to a small body at its centre. */
const BLAST_REACH = 2.5;
const BLAST_SPEED = 260;

export class Physics {
  /** @type {Body[]} */
  bodies = [];
  /** @type {BlastEvent[]} those that are still spreading */
  blasts = [];
  #world;
  #ground;

  /** @param {World} world */
  constructor(world) {
    this.#world = world;
    this.#ground = new Ground(world);
  }

  /** @param {Body} body */
  add(body) {
    this.bodies.push(body);
    if (this.bodies.length > MOST_BODIES) {
      const smallest = this.bodies.reduce((least, each) => (each.area < least.area ? each : least));
      this.remove((each) => each === smallest);
    }
  }

  /** @param {Body} piece which a blast may have just cut loose */
  addPiece(piece) {
    for (const blast of this.blasts) shove(piece, blast);
    this.add(piece);
  }

  /** @param {(body: Body) => boolean} isGone */
  remove(isGone) {
    const gone = this.bodies.filter(isGone);
    if (gone.length) this.bodies = this.bodies.filter((body) => !gone.includes(body));
    for (const { x, y, reach } of gone) {
      for (const body of this.bodies) if (Math.hypot(body.x - x, body.y - y) < body.reach + reach + 1) body.wake();
    }
  }

  /** @param {BlastEvent} blast */
  blast(blast) {
    this.blasts.push(blast);
    for (const body of this.bodies) shove(body, blast);
  }

  /** @param {Rect[]} changed where cells may have */
  notice(changed) {
    this.#ground.forget(changed);
    for (const body of this.bodies) {
      if (!body.asleep || !changed.some((rect) => isNear(body, rect))) continue;
      if (Math.abs(this.#surroundings(body) - body.surroundings) > 0.5) body.wake();
    }
  }

  step() {
    const { tick, gravity, width, height } = this.#world;
    this.blasts = this.blasts.filter((blast) => tick - blast.tick < BLAST_TICKS);
    for (const body of this.bodies) if (!body.asleep) this.#accelerate(body, gravity);
    const contacts = this.#meetings();
    const awake = this.bodies.filter((body) => !body.asleep);
    // The ground comes last, so that it has the last word on a body that is squeezed against it.
    for (const body of awake) touchGround(body, this.#ground, contacts);
    solve(awake, contacts);
    for (const body of awake.filter((each) => each.asleep)) {
      body.vx = body.vy = body.spin = 0;
      body.surroundings = this.#surroundings(body);
    }
    // What is thrown out of the top comes back.
    const top = gravity > 0 ? -Infinity : 0;
    this.remove(({ x, y, reach }) => !(x > -reach && x < width + reach && y > top - reach && y < height + reach));
  }

  /** The contacts between bodies. One that is on the move wakes those that it touches. */
  #meetings() {
    /** @type {Contact[]} */
    const contacts = [];
    for (const [body, other] of nearPairs(this.bodies)) {
      const before = contacts.length;
      touchBody(body, other, contacts);
      const [sleeper, mover] = body.asleep ? [body, other] : [other, body];
      if (contacts.length > before && sleeper.asleep && !mover.stillTicks && !outweighs(sleeper, mover)) sleeper.wake();
    }
    return contacts;
  }

  /**
   * @param {Body} body
   * @param {number} gravity
   */
  #accelerate(body, gravity) {
    const { displaced, leverage } = this.#buoyancy(body);
    // The liquid that a body has to move adds to its inertia, which keeps a very light one from leaping out.
    const inertia = 1 + displaced / body.mass / 2;
    body.vy += (gravity * TICK_SECONDS * (1 - displaced / body.mass)) / inertia;
    body.spin -= (gravity * TICK_SECONDS * leverage) / body.moment / inertia;
    const kept = Math.min(1 / (1 + (LIQUID_DRAG * displaced) / body.mass), TOP_SPEED / body.speed);
    body.vx *= kept;
    body.vy *= kept;
    body.spin *= body.radius ? kept - kept * ROLLING_DRAG : kept;
  }

  /**
   * The mass of the liquid that a body would displace, and its moment about the body's centre.
   * @param {Body} body
   */
  #buoyancy(body) {
    let [displaced, leverage] = [0, 0];
    let deepest = { x: 0, y: -Infinity };
    for (const point of body.floats) {
      const arm = body.arm(point);
      const mass = (this.#ground.liquid(body.x + arm.x, body.y + arm.y) * body.area) / body.floats.length;
      displaced += mass;
      leverage += mass * arm.x;
      if (mass && arm.y > deepest.y) deepest = arm;
    }
    if (displaced && this.#ground.isStream(body.x + deepest.x, body.y + deepest.y)) displaced = leverage = 0;
    return { displaced, leverage: body.radius ? 0 : leverage };
  }

  /**
   * A number that changes by 1 for each solid cell that comes or goes beside a body, or a tenth of its weight afloat.
   * @param {Body} body
   */
  #surroundings(body) {
    const ground = this.#ground;
    let solid = 0;
    for (const probe of body.probes) {
      const arm = body.arm(probe);
      const [left, top] = [Math.floor(body.x + arm.x - 0.5), Math.floor(body.y + arm.y - 0.5)];
      for (const row of [top, top + 1]) solid += +ground.isSolid(left, row) + +ground.isSolid(left + 1, row);
    }
    return solid + (10 * this.#buoyancy(body).displaced) / body.mass;
  }
}

/**
 * Pushes a body at its nearest point, away from the blast. One that is much larger than the crater hardly moves.
 * @param {Body} body
 * @param {BlastEvent} blast
 */
function shove(body, { at, radius }) {
  const [x, y] = [at[0] + 0.5, at[1] + 0.5];
  const reach = BLAST_REACH * radius;
  let [nearest, distance] = [{ x: 0, y: 0 }, reach];
  for (const probe of body.probes) {
    const arm = body.arm(probe);
    const apart = Math.hypot(body.x + arm.x - x, body.y + arm.y - y);
    if (apart < distance) [nearest, distance] = [arm, apart];
  }
  if (distance >= reach) return;
  const impulse = (BLAST_SPEED * (1 - distance / reach)) / (1 / body.mass + 1 / (Math.PI * radius ** 2));
  const arm = { x: nearest.x / 2, y: nearest.y / 2 };
  const heading = Math.atan2(body.y + arm.y - y, body.x + arm.x - x);
  body.push(impulse * Math.cos(heading), impulse * Math.sin(heading), arm);
  body.wake();
}

/**
 * @param {Body} body
 * @param {Rect} rect
 */
function isNear({ x, y, reach }, [left, top, width, height]) {
  const margin = reach + 5;
  return x > left - margin && x < left + width + margin && y > top - margin && y < top + height + margin;
}
