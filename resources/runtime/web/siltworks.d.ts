/**
 * The Siltworks runtime: plays a level that `siltworks export` wrote, cell for cell as the editor does.
 *
 * Lengths are in cells, y points down, angles are radians clockwise, and 60 ticks make a second. Cell (x, y) covers
 * the points from x up to x + 1 and from y up to y + 1. Any number is a harmless coordinate, even NaN.
 */

export const TICKS_PER_SECOND: 60;
/** The side of a chunk. */
export const CHUNK: 64;

/**
 * Starts a world from the bytes of a level, or rejects with the reason that they are refused.
 * @param wasm `siltworks.wasm`, if it does not lie beside this module.
 */
export function load(level: Bytes, wasm?: Wasm): Promise<World>;
/** Compiles `siltworks.wasm` ahead of `loadSync`. The one beside this module is compiled only once. */
export function compile(wasm?: Wasm): Promise<WebAssembly.Module>;
/** As `load`, for code that cannot wait. */
export function loadSync(level: Bytes, module: WebAssembly.Module): World;

export type Bytes = ArrayBufferLike | ArrayBufferView;
export type Wasm = Bytes | URL | string | WebAssembly.Module;
export type Point = readonly [x: number, y: number];
export type Rect = readonly [x: number, y: number, width: number, height: number];

/** Worlds share nothing. One that is dropped is collected like any object. */
export interface World {
  readonly width: number;
  readonly height: number;
  readonly size: Point;
  readonly tick: number;
  /** Downward, in cells a second squared. */
  readonly gravity: number;
  /** The sides that are walls. Matter that crosses another is gone. */
  readonly closedEdges: Edges;
  /** A material's id is its place in this list, and air is first. */
  readonly materials: readonly Material[];
  readonly markers: readonly Marker[];

  step(ticks?: number): void;
  /** A level that runs on exactly as this world will. */
  save(): Uint8Array<ArrayBuffer>;
  /** The same on every platform for the same level and calls, so lockstep games can compare it. */
  checksum(): bigint;
  /** Lets go of the world's memory. Calls then throw. */
  free(): void;

  /** Empties a shape at once, whatever it holds, or only its cells of the material `over`. */
  carve(shape: Shape): void;
  /** Fills the air in a shape at once, or else its cells of the material `over`, which may be "all". */
  deposit(material: string, shape: Shape): void;
  /** `radius` is that of the crater in stone. */
  blast(charge: Circle): void;
  /** Starts or stops the emitters and drains of a name. Without `ticks`, they run until they are stopped. */
  switch(name: string, on: boolean, ticks?: number): void;

  /** Null outside the world. */
  materialAt(x: number, y: number): string | null;
  /** Static matter and powder are solid, and nothing outside the world is. */
  isSolid(x: number, y: number): boolean;
  /** The row of the first solid cell in a column, from `y` down. */
  surface(x: number, y?: number): number | null;
  /** Where the line from one point to another first meets a solid cell. */
  raycast(start: Point, end: Point): Hit | null;
  /** "pixels" if the sprite covers a solid cell, and "boxes" if there is only one in its upright box. */
  overlap(sprite: Sprite): Contact;
  /** How much of a material, or of "all" but air, lies in a region or in the whole world, in full cells. */
  volume(material: string, region?: Rect): number;
  /** A copy of each cell's material, in reading order, as an index into `names`. */
  cells(): { material: Uint8Array<ArrayBuffer>; names: string[] };

  /** From now on only this much of the picture is kept up to date, which saves most of its cost in a large level. */
  view(region: Rect): void;
  /** Brings the picture up to date. With `sky` it is opaque, and as the editor shows it. Without, air is clear. */
  draw(options?: { sky?: boolean }): Picture;
  /** The next chunk whose terrain has changed since it was last given. At first, all that hold terrain have. */
  nextChunk(): Chunk | null;
  /** Takes chunks as `nextChunk` does, until there are none. */
  changedChunks(): Generator<Chunk, void>;
  /** The oldest event that has not been taken. Past 20,000 events or 16 million pixels, the oldest are lost. */
  nextEvent(): WorldEvent | null;
  /** Takes events as `nextEvent` does, until there are none. */
  events(): Generator<WorldEvent, void>;
}

export interface Edges {
  readonly left: boolean;
  readonly right: boolean;
  readonly top: boolean;
  readonly bottom: boolean;
}

export interface Material {
  readonly name: string;
  readonly kind: "air" | "gas" | "fire" | "liquid" | "powder" | "static";
  /** 0xRRGGBB */
  readonly color: number;
  readonly density: number;
  readonly friction: number;
  readonly restitution: number;
}

export interface Marker {
  readonly name: string;
  readonly type: string;
  /** A point, or an area's top-left corner. */
  readonly at: Point;
  /** Null for a point. */
  readonly size: Point | null;
  readonly properties: Record<string, string | number | boolean>;
}

export type Shape = (Circle | Rectangle | PolygonShape | Stroke | Sprite) & { over?: string };

export interface Circle {
  at: Point;
  radius: number;
}

export interface Rectangle {
  /** The top-left cell. */
  at: Point;
  size: Point;
}

export interface PolygonShape {
  /** They lie on cell corners. */
  points: readonly Point[];
}

/** A round brush, dragged through the points. */
export interface Stroke {
  points: readonly Point[];
  radius: number;
}

/**
 * A picture that is flipped, then scaled, then turned, all about its centre. It covers the cells whose centres lie in
 * pixels with an alpha of at least `threshold`.
 */
export interface Sprite {
  /** One byte of alpha a pixel, or four of RGBA, so an `ImageData` will do. */
  mask: Mask;
  /** Its centre. By default, half its size. */
  at?: Point;
  angle?: number;
  /** From 1/64 to 64. */
  scale?: number;
  flipX?: boolean;
  flipY?: boolean;
  /** By default, 128. */
  threshold?: number;
}

export interface Mask {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array | Uint8ClampedArray;
}

export type Contact = "clear" | "boxes" | "pixels";

export interface Hit {
  /** On the cell's edge. */
  point: Point;
  /** Of length 1, out of the surface. */
  normal: Point;
  distance: number;
  cell: Point;
  material: string;
}

export interface Picture {
  width: number;
  height: number;
  /** A pixel a cell, in reading order, not premultiplied. Every `draw` updates and returns the same array. */
  rgba: Uint8ClampedArray<ArrayBuffer>;
  /** Where it differs from the last call's. At first that is everywhere. */
  dirty: Rect[];
}

export interface Polygon {
  material: string;
  /** In the outline before it that is none. */
  isHole: boolean;
  /** With the matter on their right, so all but holes run clockwise on screen. */
  points: Point[];
}

/** Its shapes are in the world's coordinates, and replace all that it had. */
export interface Chunk {
  column: number;
  row: number;
  outlines: Polygon[];
  /** Convex, with at most 8 points. They cover the outlines exactly. */
  parts: Polygon[];
}

export type WorldEvent = BodyEvent | BlastEvent | TriggerEvent;

/** A "piece" is terrain that has been cut loose and has left the grid. A "body" is a rigid body of the scene's. */
export interface BodyEvent {
  type: "piece" | "body";
  tick: number;
  /** Empty for a piece. */
  name: string;
  /** The one that most of it is made of. */
  material: string;
  /** The centre of mass. */
  at: Point;
  angle: number;
  /** In cells a second. */
  velocity: Point;
  /** In radians a second. */
  spin: number;
  /** A cell's mass is its material's density. */
  mass: number;
  moment: number;
  /** Of a ball, which has no parts, or else 0. */
  radius: number;
  /** Convex, about its centre of mass, unturned. */
  parts: Polygon[];
  /** Its artwork, unturned, as RGBA. */
  art: { width: number; height: number; data: Uint8ClampedArray<ArrayBuffer> };
  /** The centre of mass, from the top-left corner of `art`. */
  centre: Point;
}

/** A charge has gone off. */
export interface BlastEvent {
  type: "blast";
  tick: number;
  at: Point;
  radius: number;
}

/** A trigger has fired. */
export interface TriggerEvent {
  type: "trigger";
  tick: number;
  name: string;
}
