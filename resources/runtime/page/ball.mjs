/** The ball that a visitor drops. */
import { Body } from "./body.mjs";

const DENSITY = 0.7;
const RUBBER = { friction: 1, restitution: 0.8 };
const PINK = [224, 82, 122];
const CREAM = [250, 232, 220];

/**
 * @param {[number, number]} at
 * @param {number} radius in whole cells
 */
export function ball(at, radius) {
  const mass = DENSITY * Math.PI * radius ** 2;
  const moment = (mass * radius ** 2) / 2;
  const shape = { radius, art: paint(radius), centre: /** @type {const} */ ([radius, radius]) };
  return new Body({ at, angle: 0, velocity: [0, 0], spin: 0, mass, moment, ...shape }, RUBBER);
}

/**
 * The stripe shows it rolling.
 * @param {number} radius
 */
function paint(radius) {
  const side = 2 * radius;
  const data = new Uint8ClampedArray(4 * side * side);
  for (let index = 0; index < side * side; index++) {
    const x = ((index % side) + 0.5) / radius - 1;
    const y = (Math.floor(index / side) + 0.5) / radius - 1;
    const out = Math.hypot(x, y);
    const color = Math.abs(y) < 0.26 ? CREAM : PINK;
    if (out <= 1) data.set([...color.map((part) => part * (1.08 - 0.3 * out ** 3)), 255], 4 * index);
  }
  return { width: side, height: side, data };
}
