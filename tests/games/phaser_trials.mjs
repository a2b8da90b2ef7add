// Runs in the page of an exported game. It steps Matter itself, so no result depends on the clock.
import * as Phaser from "phaser";
import { game } from "./game.mjs";
import { SiltworksPlugin } from "./siltworks/plugin.mjs";

/** @import { Level } from "./game.mjs" */
/** @import { Terrain } from "./siltworks/plugin.mjs" */
/** @typedef {Phaser.Scene & {siltworks: SiltworksPlugin}} Scene */
/** @typedef {Phaser.Physics.Matter.Image} Piece */

const SUBSTEPS = 4;
const [WIDTH, HEIGHT] = [160, 120];

// The exported game

/** @type {Terrain | undefined} */
let playing;

function level() {
  return /** @type {Level} */ (game.scene.getScene("level"));
}

/** Waits for a fresh start of the game, and stops its clock. */
export async function takeOver() {
  while (!level()?.terrain?.scene || level().terrain === playing) await new Promise(requestAnimationFrame);
  playing = level().terrain;
  level().matter.world.autoUpdate = false;
  await rendered(game);
}

/**
 * @param {number} x In cells.
 * @param {number} y
 */
export function onScreen(x, y) {
  const { left, top, width, height } = game.canvas.getBoundingClientRect();
  return [left + (width * x) / WIDTH, top + (height * y) / HEIGHT];
}

/** @param {number} ticks */
export function play(ticks) {
  const { terrain, children } = level();
  run(level(), ticks);
  const ball = /** @type {Piece | null} */ (children.getByName("ball"));
  return {
    version: Phaser.VERSION,
    ball: ball && state(terrain, ball),
    floor: [40, 80].map((x) => terrain.world.isSolid(x, 62)),
    volumes: ["sand", "water"].map((material) => terrain.world.volume(material)),
  };
}

/** Drawing it in software would slow the other trials. */
export const quit = () => game.destroy(true);

// The plugin, in games of its own

export const picture = () => eachRenderer(pictureErrors);
export const stencils = () => withScene(stencilErrors, { physics: {} });

export const overlap = () =>
  withScene((scene) => {
    const terrain = scene.siltworks.add("level", { x: 30, y: -20, scale: 2 });
    const sprite = scene.add.sprite(0, 0, addAtlas(scene), "plain");
    const touches = (/** @type {number} */ y) => terrain.overlaps(sprite.setPosition(100, y + 0.5));
    const lowest = () => Array.from({ length: 120 }, (_, y) => y).find(touches);
    const poses = [() => sprite, () => sprite.setFlipY(true), () => sprite.setScale(3).setOrigin(0)];
    const heights = poses.map((pose) => pose() && lowest());
    return { heights, outside: terrain.overlaps(sprite.setPosition(-1e9, NaN)) };
  });

export const piece = () =>
  withScene(async (scene) => {
    const terrain = scene.siltworks.add("level");
    terrain.world.deposit("wood", { at: [40, 20], size: [30, 6] });
    terrain.world.deposit("iron", { at: [40, 26], size: [6, 12] });
    terrain.world.deposit("stone", { at: [60, 26], size: [4, 34] });
    terrain.step();
    const before = await snapshot(scene);
    terrain.world.carve({ at: [60, 26], size: [4, 34] });
    const pieces = heard(terrain, "piece");
    terrain.step(2);
    const [[image]] = pieces;
    const cut = state(terrain, image);
    const after = await snapshot(scene);
    run(scene, 300);
    const moved = countPixels((index) => before[4 * index + 3] !== after[4 * index + 3]);
    return { cut, moved, landed: state(terrain, image), left: terrain.world.volume("wood") };
  });

export const blast = () =>
  withScene((scene) => {
    const terrain = scene.siltworks.add("level", { x: 50, y: 10, scale: 4, gravity: false });
    scene.matter.world.setGravity(0, 0);
    for (const x of [66, 78, 90]) terrain.world.deposit("stone", { at: [x, 20], size: [4, 40] });
    const crates = [60, 100, 150].map((x) => scene.matter.add.rectangle(50 + 4 * x, 210, 16, 16));
    for (const crate of crates) scene.matter.body.set(crate, "isSleeping", true);
    const charges = heard(terrain, "blast");
    terrain.step().blast(370, 210, 24).step(4);
    terrain.world.carve({ at: [66, 40], size: [4, 20] });
    terrain.step(30).world.carve({ at: [90, 40], size: [4, 20] });
    const rises = terrain.step(2).pieces.map((each) => -state(terrain, each).vy);
    return { charges, rises, crates: crates.map((crate) => [crate.velocity.x, crate.isSleeping]) };
  });

export const pile = () =>
  withScene((scene) => {
    const terrain = scene.siltworks.add("level", { scale: 4 });
    const crates = [220, 180, 140].map((y) => scene.matter.add.rectangle(100, y, 40, 40));
    const aside = scene.matter.add.rectangle(400, 220, 40, 40);
    run(scene, 180);
    const asleep = [...crates, aside].map((crate) => crate.isSleeping);
    terrain.world.carve({ at: [15, 55], size: [20, 20] });
    run(scene, 1);
    const asideAsleep = aside.isSleeping;
    run(scene, 120);
    return { asleep, asideAsleep, rows: crates.map((crate) => crate.position.y / 4) };
  });

export const placement = () =>
  withScene((scene) => {
    const terrain = scene.siltworks.add("level");
    terrain.setPosition(-300, 100).setScale(5);
    const [falling, thrown] = [0, 200].map((x) => scene.matter.add.circle(x, 120, 15, { frictionAir: 0 }));
    scene.matter.body.setVelocity(thrown, { x: 12, y: 0 });
    run(scene, 20);
    const fall = (falling.position.y - 120) / 5;
    run(scene, 160);
    const [rest, stop] = [falling, thrown].map(({ position }) => terrain.toCell(position.x, position.y));
    terrain.setActive(false);
    run(scene, 10);
    return { fall, rest, stop, tick: terrain.world.tick, material: terrain.materialAt(0, 100 + 5 * 62) };
  });

export const objects = () =>
  withScene((scene) => {
    const terrain = scene.siltworks.add("objects", { scale: 4 });
    /** @type {Record<string, unknown>} */
    const bodies = {};
    terrain.on("body", (/** @type {Piece} */ image) => (bodies[image.name] = state(terrain, image)));
    const triggers = heard(terrain, "trigger");
    run(scene, 1);
    terrain.world.carve({ at: [0, 60], size: [10, 4] });
    const ball = terrain.pieces.filter(({ name }) => name === "ball")[0];
    const rows = Array.from({ length: 70 }, () => {
      run(scene, 1);
      return state(terrain, ball).y;
    });
    run(scene, 100);
    const left = Object.fromEntries(terrain.pieces.map((image) => [image.name, state(terrain, image).x]));
    return { bodies, triggers, rows, left };
  });

export const cleanup = () =>
  withScene(async (scene) => {
    /** @param {Phaser.Events.EventEmitter} emitter */
    const listeners = (emitter) => emitter.eventNames().reduce((sum, name) => sum + emitter.listenerCount(name), 0);
    const census = () => ({
      textures: scene.textures.getTextureKeys().length,
      bodies: scene.matter.world.getAllBodies().length,
      children: scene.children.length,
      listeners: [scene.events, scene.matter.world].map(listeners),
    });
    const empty = census();
    const doomed = scene.siltworks.add("objects").on("body", () => doomed.destroy());
    run(scene, 2);
    const destroyed = census();
    const { world } = scene.siltworks.add("objects").step();
    const running = census();
    scene.scene.restart();
    await new Promise((resolve) => scene.events.once("create", resolve));
    return { empty, destroyed, running, restarted: census(), freed: refusal(() => world.step()) };
  });

export const withoutMatter = () =>
  withScene(
    (scene) => {
      const terrain = scene.siltworks.add("objects").setActive(false);
      const bodies = heard(terrain, "body");
      const copy = scene.siltworks.add(terrain.step().world.save());
      for (let frame = 0; frame < 144; frame++) scene.events.emit("update", 0, 1000 / 144);
      const refused = [() => scene.siltworks.add("missing"), () => scene.siltworks.add(new Uint8Array(9))].map(refusal);
      return { bodies: bodies.map(([image, event]) => [image, event.name]), tick: copy.world.tick, refused };
    },
    { physics: {} },
  );

/**
 * How many pixels of the screen are not the world's picture, at the start and after some changes. Then the colour of
 * a cell that is carved out of the camera's sight, before and after the camera jumps to it.
 * @param {Scene} scene
 */
async function pictureErrors(scene) {
  const terrain = scene.siltworks.add("level", { sky: true }).setActive(false);
  const errors = async () => {
    const [shown, { rgba }] = [await snapshot(scene), terrain.world.draw({ sky: true })];
    return countPixels((index) => [0, 1, 2].some((part) => shown[4 * index + part] !== rgba[4 * index + part]));
  };
  const first = await errors();
  terrain.deposit("sand", { x: 130, y: 20, radius: 8 }).carve({ x: 70, y: 62, radius: 6 }).step(20);
  const changed = await errors();
  const camera = scene.cameras.main.setZoom(8).centerOn(12, 12);
  terrain.carve({ x: 140, y: 62, radius: 6 });
  await rendered(scene.game);
  const unseen = scene.textures.getPixel(140, 62, terrain.texture.key)?.color;
  camera.centerOn(140, 62);
  const [seen, { rgba }] = [await snapshot(scene), terrain.world.draw({ sky: true })];
  const middle = 4 * ((WIDTH * HEIGHT + WIDTH) / 2);
  const [shown, painted] = [seen.subarray(middle), rgba.subarray(4 * (62 * WIDTH + 140))].map(colorOf);
  return { errors: [first, changed], unseen, shown, painted };
}

/**
 * For each pose, how many pixels Phaser draws for a sprite, and how many cells differ when it is deposited.
 * @param {Scene} scene
 */
async function stencilErrors(scene) {
  const terrain = scene.siltworks.add("level").setVisible(false).setActive(false);
  const atlas = addAtlas(scene);
  const at = (/** @type {string} */ frame) => scene.add.sprite(80, 60, atlas, frame).setScale(4);
  const poses = [
    () => at("plain"),
    () => at("plain").setOrigin(0.25, 1).setFlipX(true),
    () => at("plain").setScale(-5, 2).setRotation(0.6).setFlipY(true),
    () => at("trimmed").setOrigin(0).setFlip(true, true),
    () => at("trimmed").setRotation(-1),
    () => at("pivoted").setFlipX(true),
    () => at("plain").setPosition(2, 118),
    () => scene.add.container(40, 10, [at("trimmed").setRotation(1)]).setScale(0.5, 1).setRotation(0.2).list[0],
  ];
  const results = [];
  for (const pose of poses) {
    const sprite = /** @type {Phaser.GameObjects.Sprite} */ (pose());
    terrain.world.carve({ at: [0, 0], size: terrain.world.size });
    const cells = terrain.deposit("stone", sprite).world.cells().material;
    const shown = await snapshot(scene);
    const drawn = countPixels((index) => shown[4 * index + 3] > 127);
    results.push([drawn, countPixels((index) => shown[4 * index + 3] > 127 !== cells[index] > 0)]);
    sprite.destroy();
  }
  return results;
}

/**
 * An atlas whose frames are all an F, 6 by 10, that leaves the bottom two rows clear.
 * @param {Scene} scene
 */
function addAtlas(scene) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 32, height: 16 });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const bars = [[0, 0, 2, 8], [0, 0, 6, 2], [0, 4, 4, 1]];
  for (const [x, y, width, height] of bars) context.fillRect(2 + x, 3 + y, width, height);
  const frame = { x: 2, y: 3, w: 6, h: 10 };
  const trim = { trimmed: true, sourceSize: { w: 11, h: 13 }, spriteSourceSize: { x: 4, y: 1, w: 6, h: 10 } };
  const frames = {
    plain: { frame },
    trimmed: { frame, ...trim },
    pivoted: { frame, pivot: { x: 1, y: 0 } },
  };
  scene.textures.addAtlasJSONHash("atlas", /** @type {never} */ (canvas), { frames });
  return "atlas";
}

/**
 * @template T
 * @param {(scene: Scene) => T | Promise<T>} trial
 * @param {Phaser.Types.Core.GameConfig} [config]
 */
async function withScene(trial, config) {
  /** @type {Scene} */
  const scene = await new Promise((resolve) => {
    const fresh = /** @type {Scene} */ (new Phaser.Scene());
    const preload = () => fresh.siltworks.load("level", "level.silt").load("objects", "objects.silt");
    new Phaser.Game({
      type: Phaser.WEBGL,
      width: WIDTH,
      height: HEIGHT,
      transparent: true,
      antialias: false,
      banner: false,
      audio: { noAudio: true },
      physics: { default: "matter", matter: { autoUpdate: false, enableSleeping: true } },
      plugins: { scene: [{ key: "SiltworksPlugin", plugin: SiltworksPlugin, mapping: "siltworks" }] },
      scene: Object.assign(fresh, { preload, create: () => resolve(fresh) }),
      ...config,
    });
  });
  const result = await trial(scene);
  scene.game.destroy(true);
  await new Promise((resolve) => scene.game.events.once("destroy", resolve));
  return result;
}

/**
 * @template T
 * @param {(scene: Scene) => Promise<T>} trial
 */
async function eachRenderer(trial) {
  return [await withScene(trial, { type: Phaser.WEBGL }), await withScene(trial, { type: Phaser.CANVAS })];
}

/**
 * @param {Phaser.Scene} scene
 * @param {number} ticks
 */
function run(scene, ticks) {
  for (let step = 0; step < ticks * SUBSTEPS; step++) scene.matter.world.step(1000 / 60 / SUBSTEPS);
}

/** @param {Phaser.Game} of */
function rendered(of) {
  return new Promise((resolve) => of.events.once("postrender", resolve));
}

/**
 * The RGBA of the next frame.
 * @param {Phaser.Scene} scene
 * @returns {Promise<Uint8ClampedArray>}
 */
function snapshot(scene) {
  const canvas = new OffscreenCanvas(WIDTH, HEIGHT);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  return new Promise((resolve) =>
    scene.game.events.once("postrender", () => {
      context.drawImage(scene.game.canvas, 0, 0);
      resolve(context.getImageData(0, 0, WIDTH, HEIGHT).data);
    }),
  );
}

/** @param {Uint8ClampedArray} pixel */
function colorOf([red, green, blue]) {
  return Phaser.Display.Color.GetColor(red, green, blue);
}

/** @param {(index: number) => boolean} test */
function countPixels(test) {
  return Array.from({ length: WIDTH * HEIGHT }, (_, index) => index).filter(test).length;
}

/**
 * Gathers the arguments of each event of a name.
 * @param {Terrain} terrain
 * @param {string} name
 */
function heard(terrain, name) {
  /** @type {any[][]} */
  const calls = [];
  terrain.on(name, (/** @type {unknown[]} */ ...values) => calls.push(values));
  return calls;
}

/** @param {() => unknown} call */
function refusal(call) {
  try {
    call();
  } catch (error) {
    return String(error);
  }
  return null;
}

/**
 * A body, in cells and seconds.
 * @param {Terrain} terrain
 * @param {Piece} image
 */
function state(terrain, image) {
  const { position, velocity, angle, mass, isSleeping, bounds } = /** @type {MatterJS.BodyType} */ (image.body);
  const [x, y] = terrain.toCell(position.x, position.y);
  const [vx, vy] = [velocity.x, velocity.y].map((speed) => (60 * speed) / terrain.scale);
  const [, bottom] = terrain.toCell(0, bounds.max.y);
  return { x, y, vx, vy, angle, bottom, asleep: isSleeping, mass: (1000 * mass) / terrain.scale ** 2 };
}
