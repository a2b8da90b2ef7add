/**
 * Finds where bodies touch the ground and one another, or will within a tick.
 *
 * Each probe of a body is traced along its path through the obstacle's pixels. Those are blurred by a cubic B-spline,
 * which gives a smooth surface where the blur is one half, and a normal from its gradient.
 */
/** @import { Body } from "./body.mjs" */
/** @import { Ground } from "./ground.mjs" */
import { TICK_SECONDS } from "./clock.mjs";
import { Contact } from "./solver.mjs";

/** @typedef {{isSolid(column: number, row: number): boolean}} Pixels */
/** @typedef {{x: number, y: number, gap: number, buried: boolean}} Surface its normal, and how far off it is */

/** How fast the blur changes across a straight edge, for each cell. */
const SLOPE = 0.7;
/** A probe feels a surface where the blur is more than this. */
const FELT = 0.15;
/** Short enough to step over no wall that is one cell thick. */
const STRIDE = 0.7;
/** The solver may speed a point up, as when the other end of a plank lands first. */
const FORESIGHT = 1.5 * TICK_SECONDS;

/**
 * @param {Body} body
 * @param {Ground} ground
 * @param {Contact[]} contacts to add to
 */
export function touchGround(body, ground, contacts) {
  const spin = body.radius ? 0 : body.spin;
  body.probes.forEach((probe, nth) => {
    const arm = body.arm(probe);
    const [x, y] = [body.x + arm.x, body.y + arm.y];
    const surface = trace(ground, x, y, body.vx - spin * arm.y, body.vy + spin * arm.x);
    if (!surface) return;
    const depth = Math.max(surface.gap, 0) + 0.5;
    const felt = ground.material(Math.floor(x - surface.x * depth), Math.floor(y - surface.y * depth));
    const material = felt.kind === "static" || felt.kind === "powder" ? felt : ground.wall;
    contacts.push(new Contact(body, null, nth, arm, surface, material));
  });
}

/**
 * @param {Body} body the one with fewer probes, since only its are traced
 * @param {Body} other
 * @param {Contact[]} contacts to add to
 */
export function touchBody(body, other, contacts) {
  const { cos, sin, centre } = other;
  const [spin, otherSpin] = [body.radius ? 0 : body.spin, other.radius ? 0 : other.spin];
  const near = other.reach + 1 + (body.speed + other.speed) * FORESIGHT;
  body.probes.forEach((probe, nth) => {
    const arm = body.arm(probe);
    const [x, y] = [body.x + arm.x - other.x, body.y + arm.y - other.y];
    if (x * x + y * y > near * near) return;
    const vx = body.vx - spin * arm.y - (other.vx - otherSpin * y);
    const vy = body.vy + spin * arm.x - (other.vy + otherSpin * x);
    const [column, row] = [centre[0] + x * cos + y * sin, centre[1] + y * cos - x * sin];
    const surface = trace(other, column, row, vx * cos + vy * sin, vy * cos - vx * sin);
    if (!surface || surface.buried) return;
    contacts.push(new Contact(body, other, nth, arm, { ...surface, ...other.arm(surface) }, other));
  });
}

/**
 * The pairs that may touch within a tick, of which at least one is awake.
 * @param {Body[]} bodies
 * @returns {Generator<[Body, Body]>}
 */
export function* nearPairs(bodies) {
  const discs = bodies.map((body) => ({ body, radius: body.reach + 0.5 + body.speed * FORESIGHT }));
  discs.sort((one, two) => one.body.x - one.radius - (two.body.x - two.radius));
  for (const [nth, { body, radius }] of discs.entries()) {
    for (let next = nth + 1; next < discs.length; next++) {
      const other = discs[next].body;
      const apart = radius + discs[next].radius;
      if (other.x - body.x > apart) break;
      if ((body.asleep && other.asleep) || Math.hypot(other.x - body.x, other.y - body.y) > apart) continue;
      yield body.probes.length <= other.probes.length ? [body, other] : [other, body];
    }
  }
}

/**
 * The first surface on a moving point's way.
 * @param {Pixels} pixels
 * @param {number} x
 * @param {number} y
 * @param {number} vx
 * @param {number} vy
 */
function trace(pixels, x, y, vx, vy) {
  const steps = Math.round((Math.sqrt(vx * vx + vy * vy) * FORESIGHT) / STRIDE);
  for (let step = 0; step <= steps; step++) {
    const seconds = step && (FORESIGHT * step) / steps;
    const surface = feel(pixels, x + vx * seconds, y + vy * seconds);
    if (!surface) continue;
    surface.gap -= (vx * surface.x + vy * surface.y) * seconds;
    return surface;
  }
  return null;
}

/**
 * @param {Pixels} pixels
 * @param {number} x
 * @param {number} y
 * @returns {Surface | null}
 */
function feel(pixels, x, y) {
  const left = Math.floor(x - 0.5);
  const top = Math.floor(y - 0.5);
  const above = pixels.isSolid(left, top) || pixels.isSolid(left + 1, top);
  if (!above && !pixels.isSolid(left, top + 1) && !pixels.isSolid(left + 1, top + 1)) return null;
  let [blur, across, down] = [0, 0, 0];
  for (let row = top - 1; row <= top + 2; row++) {
    for (let column = left - 1; column <= left + 2; column++) {
      if (!pixels.isSolid(column, row)) continue;
      const dx = x - column - 0.5;
      const dy = y - row - 0.5;
      blur += spline(dx) * spline(dy);
      across -= splineSlope(dx) * spline(dy);
      down -= spline(dx) * splineSlope(dy);
    }
  }
  if (blur < FELT) return null;
  const steepness = Math.sqrt(across * across + down * down);
  // With no way out to be felt, the point is held where it is.
  if (steepness < 0.02) return { x: 0, y: -1, gap: 0, buried: true };
  return { x: across / steepness, y: down / steepness, gap: (0.5 - blur) / SLOPE, buried: false };
}

/** @param {number} offset from -2 to 2 */
function spline(offset) {
  const size = Math.abs(offset);
  return size < 1 ? 2 / 3 + size * size * (size / 2 - 1) : ((2 - size) * (2 - size) * (2 - size)) / 6;
}

/** @param {number} offset from -2 to 2 */
function splineSlope(offset) {
  const size = Math.abs(offset);
  return size < 1 ? offset * (1.5 * size - 2) : (-Math.sign(offset) * (2 - size) * (2 - size)) / 2;
}
