import { MATTER_DENSITY } from "./piece.mjs";
import { TICKS_PER_SECOND } from "./siltworks.mjs";

/** @import * as Phaser from "phaser" */
/** @import { Placement } from "./placement.mjs" */
/** @import { BlastEvent } from "./siltworks.d.ts" */

/** In radii. */
const REACH = 5;
/** The mass of gas that strikes a cell of a body's width, for each cell of radius. */
const SLUG = 0.25;
const LEAST_TICKS = 6;

/** Pushes bodies away from a charge, with the wind that it has in Siltworks. */
export class Blast {
  #centre;
  #radius;
  #wind;

  /**
   * @param {BlastEvent} event
   * @param {number} wind In cells a second.
   * @param {Placement} placement
   */
  constructor({ at, radius, tick }, wind, placement) {
    this.#centre = placement.toScene(at);
    this.#radius = radius * placement.scale;
    this.#wind = (wind * placement.scale) / TICKS_PER_SECOND;
    /** A crater takes time to open. What comes loose up to this tick is its work. */
    this.lastTick = tick + LEAST_TICKS + Math.ceil(radius);
  }

  /**
   * @param {Phaser.Physics.Matter.MatterPhysics} matter
   * @param {MatterJS.BodyType} body
   * @returns {boolean} Whether it was in reach.
   */
  push(matter, body) {
    const nearest = nearestPoint(body.vertices ?? [], this.#centre);
    const strength = 1 - distance(nearest, this.#centre) / (REACH * this.#radius);
    if (!(strength > 0 && this.#wind > 0)) return false;
    const slug = SLUG * this.#radius * Math.sqrt(body.area) * MATTER_DENSITY;
    const speed = (this.#wind * strength ** 2 * slug) / (slug + body.mass);
    const { add, sub, mult, normalise, cross } = matter.vector;
    const change = mult(normalise(sub(body.position, this.#centre)), speed);
    // The wind meets all of the near side, so it acts between the nearest point and the middle.
    const spin = (cross(sub(nearest, body.position), change) * body.mass * body.inverseInertia) / 2;
    matter.body.setVelocity(body, add(matter.body.getVelocity(body), change));
    matter.body.setAngularVelocity(body, matter.body.getAngularVelocity(body) + spin);
    return true;
  }
}

/**
 * @param {MatterJS.Vector[]} outline
 * @param {MatterJS.Vector} point
 */
function nearestPoint(outline, point) {
  const onEdges = outline.map((start, index) => {
    const end = outline[(index + 1) % outline.length];
    const [dx, dy] = [end.x - start.x, end.y - start.y];
    const along = ((point.x - start.x) * dx + (point.y - start.y) * dy) / (dx * dx + dy * dy) || 0;
    const share = Math.min(Math.max(along, 0), 1);
    return { x: start.x + share * dx, y: start.y + share * dy };
  });
  return onEdges.reduce((best, each) => (distance(each, point) < distance(best, point) ? each : best));
}

/**
 * @param {MatterJS.Vector} a
 * @param {MatterJS.Vector} b
 */
function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
