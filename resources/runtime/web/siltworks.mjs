// The binding of siltworks.wasm. siltworks.d.ts documents it, and the offsets are those of siltworks.h on wasm32.
/** @import * as Silt from "./siltworks.d.ts" */

export const TICKS_PER_SECOND = 60;
export const CHUNK = 64;

const KINDS = /** @type {const} */ (["air", "gas", "fire", "liquid", "powder", "static"]);
const CONTACTS = /** @type {const} */ (["clear", "boxes", "pixels"]);
const EVENT_TYPES = /** @type {const} */ (["piece", "body", "blast", "trigger"]);
const SIZE_OF = { point: 8, rect: 16, polygon: 16, material: 40, marker: 48, sprite: 64 };
const INT_MAX = 2 ** 31 - 1;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** @type {WebAssembly.Module | undefined} */
let bundled;

/** @type {typeof Silt.load} */
export async function load(level, wasm) {
  // The caller may reuse its buffer while the module compiles.
  const bytes = new Uint8Array(bytesOf(level, "a level"));
  return new World(await WebAssembly.instantiate(await compile(wasm)), bytes);
}

/** @type {typeof Silt.loadSync} */
export function loadSync(level, module) {
  return new World(new WebAssembly.Instance(module), bytesOf(level, "a level"));
}

/** @type {typeof Silt.compile} */
export async function compile(wasm) {
  if (!wasm) return (bundled ??= await compile(new URL("siltworks.wasm", import.meta.url)));
  if (wasm instanceof WebAssembly.Module) return wasm;
  const bytes = typeof wasm === "string" || wasm instanceof URL ? await download(wasm) : wasm;
  return WebAssembly.compile(new Uint8Array(bytesOf(bytes, "the wasm")));
}

/** @param {URL | string} url */
async function download(url) {
  if (globalThis.process?.versions?.node && String(url).startsWith("file:")) {
    // A bundler that could see the name would try to put node's module in a page.
    const files = "node:fs/promises";
    const { readFile } = await import(/* webpackIgnore: true */ /* @vite-ignore */ files);
    return readFile(new URL(url));
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be fetched: ${response.status} ${response.statusText}`);
  return response.arrayBuffer();
}

/** @implements {Silt.World} */
class World {
  /** @type {Heap | null} */
  #instance;
  #pointer;
  #names;
  /** @type {Uint8ClampedArray<ArrayBuffer> | null} */
  #rgba = null;

  /**
   * With an instance to itself, a world is freed by the garbage collector, and has all of 4 GB to grow into.
   * @param {WebAssembly.Instance} instance
   * @param {Uint8Array} level
   */
  constructor(instance, level) {
    const heap = (this.#instance = new Heap(instance));
    this.#pointer = heap.call("silt_load", level, level.length);
    if (!this.#pointer) throw heap.error();
    this.width = this.#call("silt_width");
    this.height = this.#call("silt_height");
    this.size = /** @type {const} */ ([this.width, this.height]);
    this.materials = heap.list(...this.#counted("silt_materials"), SIZE_OF.material, readMaterial);
    this.markers = heap.list(...this.#counted("silt_markers"), SIZE_OF.marker, readMarker);
    this.#names = this.materials.map((material) => material.name);
  }

  get tick() {
    return this.#call("silt_tick");
  }

  get gravity() {
    return this.#call("silt_gravity");
  }

  get closedEdges() {
    const bits = this.#call("silt_closed_edges");
    return { left: (bits & 1) > 0, right: (bits & 2) > 0, top: (bits & 4) > 0, bottom: (bits & 8) > 0 };
  }

  step(ticks = 1) {
    this.#call("silt_step", tickCount(ticks));
  }

  save() {
    const [pointer, size] = this.#counted("silt_save");
    if (!pointer) throw this.#heap.error();
    return this.#heap.bytes(pointer, size).slice();
  }

  checksum() {
    return BigInt.asUintN(64, BigInt(this.#call("silt_checksum")));
  }

  free() {
    this.#instance = this.#rgba = null;
  }

  /** @param {Silt.Shape} shape */
  carve(shape) {
    this.#paint("air", shape?.over ?? "all", shape);
  }

  /**
   * @param {string} material
   * @param {Silt.Shape} shape
   */
  deposit(material, shape) {
    this.#paint(this.#known(material), shape?.over ?? "air", shape);
  }

  /** @param {Silt.Circle} charge */
  blast({ at, radius }) {
    this.#call("silt_blast", ...pair(at, "at"), number(radius, "radius"));
  }

  /**
   * @param {string} name
   * @param {boolean} on
   * @param {number} [ticks]
   */
  switch(name, on, ticks) {
    if (typeof on !== "boolean") throw new TypeError("on must be true or false");
    const duration = ticks === undefined ? -1 : tickCount(ticks);
    if (!this.#call("silt_switch", String(name), on ? duration : 0)) {
      throw new Error(`the level has no emitter or drain called "${name}"`);
    }
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  materialAt(x, y) {
    const name = this.#call("silt_material_at", cell(x, "x"), cell(y, "y"));
    return name ? this.#heap.text(name) : null;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  isSolid(x, y) {
    return this.#call("silt_is_solid", cell(x, "x"), cell(y, "y")) !== 0;
  }

  /** @param {number} x */
  surface(x, y = 0) {
    const row = this.#call("silt_surface", cell(x, "x"), cell(y, "y"));
    return row < 0 ? null : row;
  }

  /**
   * @param {Silt.Point} start
   * @param {Silt.Point} end
   */
  raycast(start, end) {
    const hit = this.#call("silt_raycast", ...pair(start, "start"), ...pair(end, "end"));
    return hit ? readHit(this.#heap.struct(hit), this.#names) : null;
  }

  /** @param {Silt.Sprite} sprite */
  overlap(sprite) {
    return CONTACTS[this.#call("silt_overlap", spriteArgument(sprite))];
  }

  /**
   * @param {string} material
   * @param {Silt.Rect} region
   */
  volume(material, region = [0, 0, this.width, this.height]) {
    return this.#call("silt_volume", this.#knownOrAll(material), ...this.#clipped(region));
  }

  cells() {
    const material = this.#heap.bytes(this.#result("silt_cells"), this.width * this.height).slice();
    return { material, names: [...this.#names] };
  }

  /** @param {Silt.Rect} region */
  view(region) {
    this.#call("silt_view", ...this.#clipped(region));
  }

  draw({ sky = false } = {}) {
    const { width, height } = this;
    const picture = this.#heap.struct(this.#result("silt_draw", Number(sky)));
    const dirty = picture.list(4, picture.int(0), SIZE_OF.rect, readRect);
    // A view of the module's memory goes blank when that grows, so the caller gets pixels of its own.
    const rgba = (this.#rgba ??= new Uint8ClampedArray(4 * width * height));
    const source = picture.pixels(8, width * height);
    for (const rect of dirty) copyRect(source, rgba, width, rect);
    return { width, height, rgba, dirty };
  }

  nextChunk() {
    const chunk = this.#call("silt_next_chunk");
    return chunk ? readChunk(this.#heap.struct(chunk), this.#names) : null;
  }

  *changedChunks() {
    for (let chunk; (chunk = this.nextChunk()); ) yield chunk;
  }

  nextEvent() {
    const event = this.#call("silt_next_event");
    return event ? readEvent(this.#heap.struct(event), this.#names) : null;
  }

  *events() {
    for (let event; (event = this.nextEvent()); ) yield event;
  }

  get #heap() {
    if (!this.#instance) throw new Error("the world has been freed");
    return this.#instance;
  }

  /**
   * @param {string} name
   * @param {Argument[]} values
   */
  #call(name, ...values) {
    const heap = this.#heap;
    const result = heap.call(name, this.#pointer, ...values);
    const failure = heap.call("silt_failure", this.#pointer);
    if (failure) throw new Error(`the world has stopped: ${heap.text(failure)}`);
    return result;
  }

  /**
   * Calls a function that gives a null pointer only when it fails.
   * @param {string} name
   * @param {Argument[]} values
   */
  #result(name, ...values) {
    const pointer = this.#call(name, ...values);
    if (!pointer) throw this.#heap.error();
    return pointer;
  }

  /**
   * Calls a function that returns a pointer, and a count through its last argument.
   * @param {string} name
   * @returns {[pointer: number, count: number]}
   */
  #counted(name) {
    const { counter } = this.#heap;
    return [this.#call(name, counter), this.#heap.struct(counter).pointer(0)];
  }

  /**
   * @param {string} material
   * @param {string} over
   * @param {Silt.Shape} shape
   */
  #paint(material, over, shape) {
    const [kind, ...values] = this.#shapeArguments(Object(shape));
    this.#call(`silt_paint_${kind}`, material, this.#knownOrAll(over), ...values);
  }

  /**
   * @param {Silt.Shape} shape
   * @returns {[string, ...Argument[]]}
   */
  #shapeArguments(shape) {
    if ("mask" in shape) return ["sprite", spriteArgument(shape)];
    if ("points" in shape) {
      const points = [pointsArgument(shape.points), shape.points.length];
      return "radius" in shape ? ["stroke", ...points, number(shape.radius, "radius")] : ["polygon", ...points];
    }
    if ("size" in shape) return ["rect", ...this.#clipped([...pair(shape.at, "at"), ...pair(shape.size, "size")])];
    if ("radius" in shape) return ["circle", ...pair(shape.at, "at"), number(shape.radius, "radius")];
    throw new TypeError("a shape needs at and radius, at and size, points, or a mask");
  }

  /**
   * The part of a rectangle that is in the world. The rest may not fit in 32 bits.
   * @param {Silt.Rect} region
   */
  #clipped(region) {
    if (region?.length !== 4) throw new TypeError("a region must be [x, y, width, height]");
    const [x, y, width, height] = region.map((value) => Math.floor(number(value, "each part of a region")));
    const [left, top] = [Math.max(x, 0), Math.max(y, 0)];
    const [right, bottom] = [Math.min(x + width, this.width), Math.min(y + height, this.height)];
    return left < right && top < bottom ? [left, top, right - left, bottom - top] : [0, 0, 0, 0];
  }

  /** @param {string} material */
  #known(material) {
    if (!this.#names.includes(material)) throw new Error(`the level has no material called "${material}"`);
    return material;
  }

  /** @param {string} material */
  #knownOrAll(material) {
    return material === "all" ? material : this.#known(material);
  }
}

/**
 * Text and bytes are copied into the module for the length of a call. A function is given the means to copy more.
 * @typedef {number | string | Uint8Array | ((lend: (bytes: Uint8Array) => number) => number)} Argument
 */

/** One instance of the module: its functions and its memory. Any call may move the memory. */
class Heap {
  #functions;
  #memory;

  /** @param {WebAssembly.Instance} instance */
  constructor({ exports }) {
    this.#functions = /** @type {Record<string, (...values: number[]) => number>} */ (exports);
    this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.counter = this.#allocate(4);
  }

  /**
   * @param {string} name
   * @param {Argument[]} values
   */
  call(name, ...values) {
    if (values.every((value) => typeof value === "number")) return this.#functions[name](...values);
    /** @type {number[]} */
    const lent = [];
    /** @param {Uint8Array} bytes */
    const lend = (bytes) => {
      const pointer = this.#allocate(bytes.length);
      lent.push(pointer);
      this.bytes(pointer, bytes.length).set(bytes);
      return pointer;
    };
    try {
      return this.#functions[name](...values.map((value) => lowered(value, lend)));
    } finally {
      for (const pointer of lent) this.#functions.free(pointer);
    }
  }

  /** Why the last call to fail did so. */
  error() {
    return new Error(this.text(this.call("silt_error")));
  }

  /**
   * @param {number} pointer
   * @param {number} [length]
   */
  bytes(pointer, length) {
    return new Uint8Array(this.#memory.buffer, pointer >>> 0, length);
  }

  /** @param {number} pointer */
  text(pointer) {
    const bytes = this.bytes(pointer);
    return pointer ? decoder.decode(bytes.subarray(0, bytes.indexOf(0))) : "";
  }

  /** @param {number} pointer */
  struct(pointer) {
    return new Struct(this, new DataView(this.#memory.buffer, pointer >>> 0));
  }

  /**
   * @template T
   * @param {number} pointer
   * @param {number} count
   * @param {number} size
   * @param {(struct: Struct) => T} read
   */
  list(pointer, count, size, read) {
    return Array.from({ length: count }, (_, index) => read(this.struct(pointer + index * size)));
  }

  /** @param {number} size */
  #allocate(size) {
    const pointer = size <= INT_MAX ? this.#functions.malloc(Math.max(size, 1)) : 0;
    if (!pointer) throw new Error("out of memory");
    return pointer >>> 0;
  }
}

/** The fields of a C struct, by their offsets. It is good until the next call. */
class Struct {
  #heap;
  #view;

  /**
   * @param {Heap} heap
   * @param {DataView} view
   */
  constructor(heap, view) {
    this.#heap = heap;
    this.#view = view;
  }

  /** @param {number} offset */
  int(offset) {
    return this.#view.getInt32(offset, true);
  }

  /** @param {number} offset */
  pointer(offset) {
    return this.#view.getUint32(offset, true);
  }

  /** @param {number} offset */
  float(offset) {
    return this.#view.getFloat32(offset, true);
  }

  /** @param {number} offset */
  double(offset) {
    return this.#view.getFloat64(offset, true);
  }

  /**
   * @param {number} offset
   * @returns {Silt.Point}
   */
  point(offset) {
    return [this.double(offset), this.double(offset + 8)];
  }

  /** @param {number} offset */
  text(offset) {
    return this.#heap.text(this.pointer(offset));
  }

  /**
   * @param {number} offset
   * @param {number} count
   */
  pixels(offset, count) {
    return this.#heap.bytes(this.pointer(offset), 4 * count);
  }

  /**
   * @template T
   * @param {number} offset
   * @param {number} count
   * @param {number} size
   * @param {(struct: Struct) => T} read
   */
  list(offset, count, size, read) {
    return this.#heap.list(this.pointer(offset), count, size, read);
  }
}

/**
 * @param {Struct} material
 * @returns {Silt.Material}
 */
function readMaterial(material) {
  return {
    name: material.text(32),
    kind: KINDS[material.int(24)],
    color: material.int(28),
    density: material.double(0),
    friction: material.double(8),
    restitution: material.double(16),
  };
}

/**
 * @param {Struct} marker
 * @returns {Silt.Marker}
 */
function readMarker(marker) {
  const size = marker.point(16);
  return {
    name: marker.text(32),
    type: marker.text(36),
    at: marker.point(0),
    size: size.some(Boolean) ? size : null,
    properties: JSON.parse(marker.text(40)),
  };
}

/**
 * @param {Struct} hit
 * @param {string[]} names
 * @returns {Silt.Hit}
 */
function readHit(hit, names) {
  return {
    point: hit.point(0),
    normal: hit.point(16),
    distance: hit.double(32),
    cell: [hit.int(40), hit.int(44)],
    material: names[hit.int(48)],
  };
}

/**
 * @param {Struct} rect
 * @returns {Silt.Rect}
 */
function readRect(rect) {
  return [rect.int(0), rect.int(4), rect.int(8), rect.int(12)];
}

/**
 * @param {Struct} owner
 * @param {number} offset
 * @param {number} count
 * @param {string[]} names
 * @returns {Silt.Polygon[]}
 */
function readPolygons(owner, offset, count, names) {
  return owner.list(offset, count, SIZE_OF.polygon, (polygon) => ({
    material: names[polygon.int(0)],
    isHole: polygon.int(4) !== 0,
    points: polygon.list(12, polygon.int(8), SIZE_OF.point, (point) => [point.float(0), point.float(4)]),
  }));
}

/**
 * @param {Struct} chunk
 * @param {string[]} names
 * @returns {Silt.Chunk}
 */
function readChunk(chunk, names) {
  return {
    column: chunk.int(0),
    row: chunk.int(4),
    outlines: readPolygons(chunk, 16, chunk.int(8), names),
    parts: readPolygons(chunk, 20, chunk.int(12), names),
  };
}

/**
 * @param {Struct} event
 * @param {string[]} names
 * @returns {Silt.WorldEvent}
 */
function readEvent(event, names) {
  const [type, tick] = [EVENT_TYPES[event.int(88)], event.int(92)];
  if (type === "blast") return { type, tick, at: event.point(0), radius: event.double(64) };
  if (type === "trigger") return { type, tick, name: event.text(112) };
  const [width, height] = [event.int(100), event.int(104)];
  return {
    type,
    tick,
    name: event.text(112),
    material: names[event.int(96)],
    at: event.point(0),
    angle: event.double(16),
    velocity: event.point(24),
    spin: event.double(40),
    mass: event.double(48),
    moment: event.double(56),
    radius: event.double(64),
    parts: readPolygons(event, 120, event.int(108), names),
    art: { width, height, data: new Uint8ClampedArray(event.pixels(116, width * height)) },
    centre: event.point(72),
  };
}

/**
 * @param {Argument} value
 * @param {(bytes: Uint8Array) => number} lend
 */
function lowered(value, lend) {
  if (typeof value === "number") return value;
  if (typeof value === "function") return value(lend);
  return lend(typeof value === "string" ? encoder.encode(`${value}\0`) : value);
}

/** @param {readonly Silt.Point[]} points */
function pointsArgument(points) {
  if (!Array.isArray(points)) throw new TypeError("points must be a list of [x, y]");
  return new Uint8Array(new Float64Array(points.flatMap((point) => pair(point, "each point"))).buffer);
}

/**
 * @param {Silt.Sprite} sprite
 * @returns {Argument}
 */
function spriteArgument({ mask, at, angle = 0, scale = 1, threshold = 128, flipX = false, flipY = false }) {
  const step = bytesPerPixel(mask);
  if (!(scale >= 1 / 64 && scale <= 64)) throw new RangeError("scale must be from 1/64 to 64");
  if (!(threshold >= 0 && threshold <= 255)) throw new RangeError("threshold must be from 0 to 255");
  const struct = new ArrayBuffer(SIZE_OF.sprite);
  const centre = pair(at ?? [mask.width / 2, mask.height / 2], "at");
  new Float64Array(struct).set([...centre, number(angle, "angle"), scale]);
  return (lend) => {
    const alpha = lend(bytesOf(mask.data, "a mask's data")) + step - 1;
    new Int32Array(struct, 32).set([mask.width, mask.height, step, threshold, Number(flipX), Number(flipY), alpha]);
    return lend(new Uint8Array(struct));
  };
}

/** @param {Silt.Mask} mask */
function bytesPerPixel(mask) {
  const { width, height, data } = Object(mask);
  const step = data?.BYTES_PER_ELEMENT === 1 ? data.length / (width * height) : 0;
  if (Number.isInteger(width) && Number.isInteger(height) && width > 0 && (step === 1 || step === 4)) return step;
  throw new TypeError("a mask needs a width, a height, and data of one or four bytes a pixel");
}

/**
 * @param {Uint8Array} source
 * @param {Uint8ClampedArray} target
 * @param {number} stride
 * @param {Silt.Rect} rect
 */
function copyRect(source, target, stride, [x, y, width, height]) {
  for (let row = y; row < y + height; row++) {
    const start = 4 * (row * stride + x);
    target.set(source.subarray(start, start + 4 * width), start);
  }
}

/**
 * @param {Silt.Bytes} bytes
 * @param {string} name
 */
function bytesOf(bytes, name) {
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (typeof bytes?.byteLength === "number") return new Uint8Array(bytes);
  throw new TypeError(`${name} must be an ArrayBuffer, or a view of one`);
}

/**
 * @param {number} value
 * @param {string} name
 */
function number(value, name) {
  if (typeof value !== "number") throw new TypeError(`${name} must be a number`);
  return value;
}

/**
 * @param {Silt.Point} point
 * @param {string} name
 * @returns {Silt.Point}
 */
function pair(point, name) {
  const [x, y] = point?.length === 2 ? point : [];
  if (typeof x !== "number" || typeof y !== "number") throw new TypeError(`${name} must be [x, y]`);
  return [x, y];
}

/**
 * WebAssembly wraps a number to 32 bits and makes NaN 0, and either could land in the world.
 * @param {number} coordinate
 * @param {string} name
 */
function cell(coordinate, name) {
  return number(coordinate, name) < INT_MAX ? Math.max(Math.floor(coordinate), -1) : INT_MAX;
}

/** @param {number} ticks */
function tickCount(ticks) {
  if (Number.isInteger(ticks) && ticks >= 0 && ticks <= INT_MAX) return ticks;
  throw new RangeError("ticks must be a whole number, from 0 up");
}
