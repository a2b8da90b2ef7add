import { TICKS_PER_SECOND } from "./siltworks.mjs";
import { setSurface } from "./surface.mjs";
import { PixelTexture } from "./texture.mjs";

/** @import * as Phaser from "phaser" */
/** @import { Placement } from "./placement.mjs" */
/** @import { BodyEvent } from "./siltworks.d.ts" */
/** @import { Surface } from "./surface.mjs" */

/** The mass of a square pixel of water. It is Matter's default density, so a game's own bodies weigh as water does. */
export const MATTER_DENSITY = 0.001;

/** Matter's own circles have as few as ten, and neither roll nor bounce truly. */
const BALL_SIDES = 40;

/**
 * Adds a loose piece, or one of the scene's bodies, as a Matter image.
 * @param {Phaser.Scene} scene
 * @param {BodyEvent} event
 * @param {Surface} surface
 * @param {Placement} placement
 */
export function addPiece(scene, event, surface, placement) {
  const { width, height, data } = event.art;
  const texture = new PixelTexture(scene, width, height);
  texture.update({ width, height, rgba: data, dirty: [[0, 0, width, height]] });
  const body = shaped(scene.matter, event, placement.scale);
  setSurface(body, surface);
  launch(scene.matter, body, event, placement);
  // A Matter image scales its body too, and `setExistingBody` moves its origin, so the order matters.
  const image = scene.matter.add.image(0, 0, texture.key).setScale(placement.scale);
  image.setExistingBody(body);
  image.setDisplayOrigin(...event.centre).setName(event.name);
  return image.once("destroy", () => texture.destroy());
}

/**
 * A body that is unturned, with its centre of mass at (0, 0).
 * @param {Phaser.Physics.Matter.MatterPhysics} matter
 * @param {BodyEvent} event
 * @param {number} scale
 */
function shaped(matter, { parts, radius, material, mass, moment }, scale) {
  const options = { label: material, frictionAir: 0 };
  const polygons = parts.map(({ points }) => points.map(([x, y]) => ({ x: x * scale, y: y * scale })));
  const body = radius
    ? matter.bodies.polygon(0, 0, BALL_SIDES, radius * scale, options)
    : matter.body.create({ ...options, parts: polygons.map((vertices) => matter.body.create({ vertices })) });
  // Matter takes the centre of the shape, which is wrong for a piece of several materials.
  matter.body.setCentre(body, { x: 0, y: 0 }, false);
  matter.body.setMass(body, mass * MATTER_DENSITY * scale ** 2);
  matter.body.setInertia(body, moment * MATTER_DENSITY * scale ** 4);
  return body;
}

/**
 * Matter's velocities are for a sixtieth of a second, however it steps.
 * @param {Phaser.Physics.Matter.MatterPhysics} matter
 * @param {MatterJS.BodyType} body
 * @param {BodyEvent} event
 * @param {Placement} placement
 */
function launch(matter, body, { at, angle, velocity: [vx, vy], spin }, placement) {
  matter.body.setPosition(body, placement.toScene(at), false);
  matter.body.setAngle(body, angle + placement.rotation, false);
  matter.body.setVelocity(body, placement.vectorToScene([vx / TICKS_PER_SECOND, vy / TICKS_PER_SECOND]));
  matter.body.setAngularVelocity(body, spin / TICKS_PER_SECOND);
}
