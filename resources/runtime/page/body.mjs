/** A rigid body whose shape is its artwork, pixel for pixel. */
/** @import { BodyEvent, Material } from "../web/siltworks.d.ts" */
/** @import { Point } from "./camera.mjs" */

/** @typedef {Omit<BodyEvent, "type" | "tick" | "name" | "material" | "parts">} Plan */

/** From an edge pixel's middle to its probe. Being less than half lets a piece slide out of the hole that it left. */
const SKIN = 0.35;
const MOST_FLOATS = 150;
const REST_TICKS = 40;
const REST_CELLS = 0.3;
const GOLDEN = (Math.sqrt(5) - 1) / 2;

export class Body {
  /** How long it has been within REST_CELLS of one pose. */
  stillTicks = 0;
  /** What `Physics` felt around it when it fell asleep. */
  surroundings = 0;
  /** @type {Map<Body | null, Map<number, {push: number, drag: number}>>} last tick's impulses, by obstacle and probe */
  impulses = new Map();
  #anchor = { x: Infinity, y: Infinity, angle: 0 };

  /**
   * @param {Plan} plan
   * @param {Pick<Material, "friction" | "restitution">} material
   */
  constructor({ at, angle, velocity, spin, mass, moment, radius, art, centre }, { friction, restitution }) {
    this.x = at[0];
    this.y = at[1];
    this.vx = velocity[0];
    this.vy = velocity[1];
    this.angle = angle;
    this.spin = spin;
    this.cos = radius ? 1 : Math.cos(angle);
    this.sin = radius ? 0 : Math.sin(angle);
    this.mass = Math.max(mass, 1e-3);
    this.moment = Math.max(moment, this.mass);
    this.friction = friction;
    this.restitution = restitution;
    this.radius = radius;
    this.art = art;
    this.centre = centre;
    const { pixels, edge } = this.#survey();
    this.area = pixels.length;
    /** The points of its outline that feel for obstacles. The solver converges slowly on neighbours in a row. */
    this.probes = scattered(radius ? ring(radius) : edge);
    /** The points that feel for liquid, each standing for an equal share of its area. */
    this.floats = pixels.filter((_, nth) => spread(nth) < MOST_FLOATS / pixels.length);
    this.reach = this.probes.reduce((most, { x, y }) => Math.max(most, Math.hypot(x, y)), 0.5);
  }

  get asleep() {
    return this.stillTicks >= REST_TICKS;
  }

  /** Of its fastest point, leaving out a ball's spin, which brings it no nearer to anything. */
  get speed() {
    return Math.hypot(this.vx, this.vy) + (this.radius ? 0 : Math.abs(this.spin) * this.reach);
  }

  wake() {
    this.stillTicks = 0;
  }

  /**
   * @param {number} column of its artwork
   * @param {number} row
   */
  isSolid(column, row) {
    const { width, height, data } = this.art;
    return column >= 0 && row >= 0 && column < width && row < height && data[4 * (row * width + column) + 3] > 0;
  }

  /**
   * Where one of its points now is, from its centre. A ball's do not turn, so that it rolls as a circle.
   * @param {Point} point
   */
  arm({ x, y }) {
    return { x: x * this.cos - y * this.sin, y: x * this.sin + y * this.cos };
  }

  /**
   * @param {number} x the impulse
   * @param {number} y
   * @param {Point} arm
   */
  push(x, y, arm) {
    this.vx += x / this.mass;
    this.vy += y / this.mass;
    this.spin += (arm.x * y - arm.y * x) / this.moment;
  }

  /** @param {number} seconds */
  move(seconds) {
    this.x += this.vx * seconds;
    this.y += this.vy * seconds;
    this.angle += this.spin * seconds;
    if (!this.radius) [this.cos, this.sin] = [Math.cos(this.angle), Math.sin(this.angle)];
    const { x, y, angle } = this.#anchor;
    if (Math.hypot(this.x - x, this.y - y) + Math.abs(this.angle - angle) * this.reach < REST_CELLS) {
      this.stillTicks++;
    } else {
      this.#anchor = { x: this.x, y: this.y, angle: this.angle };
      this.wake();
    }
  }

  #survey() {
    const [pixels, edge] = /** @type {Point[][]} */ ([[], []]);
    for (let row = 0; row < this.art.height; row++) {
      for (let column = 0; column < this.art.width; column++) {
        if (!this.isSolid(column, row)) continue;
        const [x, y] = [column + 0.5 - this.centre[0], row + 0.5 - this.centre[1]];
        const [left, right] = [+this.isSolid(column - 1, row), +this.isSolid(column + 1, row)];
        const [above, below] = [+this.isSolid(column, row - 1), +this.isSolid(column, row + 1)];
        pixels.push({ x, y });
        if (left && right && above && below) continue;
        edge.push({ x: x + SKIN * (left - right), y: y + SKIN * (above - below) });
      }
    }
    return { pixels, edge };
  }
}

/**
 * A number from 0 to 1 that is far from those of nearby arguments.
 * @param {number} nth
 */
function spread(nth) {
  return (nth * GOLDEN) % 1;
}

/** @param {Point[]} points */
function scattered(points) {
  return [...points.keys()].sort((one, two) => spread(one) - spread(two)).map((nth) => points[nth]);
}

/**
 * Points about a cell apart, with one straight down.
 * @param {number} radius
 */
function ring(radius) {
  const length = 4 * Math.ceil((radius * Math.PI) / 2);
  const angles = Array.from({ length }, (_, nth) => (2 * Math.PI * nth) / length);
  return angles.map((angle) => ({ x: radius * Math.cos(angle), y: radius * Math.sin(angle) }));
}
