// The cells that a game object covers. The runtime's own poses cannot stretch or shear, as Phaser's can.
import { boxAround } from "./placement.mjs";

/** @import * as Phaser from "phaser" */
/** @import { Placement } from "./placement.mjs" */
/** @import { Point, Sprite } from "./siltworks.d.ts" */

/** @typedef {Phaser.GameObjects.Image | Phaser.GameObjects.Sprite | Phaser.GameObjects.Text} Textured */

/** @type {Point[]} */
const CORNERS = [[0, 0], [1, 0], [0, 1], [1, 1]];

/** @type {WeakMap<Phaser.Textures.Frame, ImageData>} */
const framePixels = new WeakMap();

/**
 * The object's alpha at the centre of each cell of its upright box, or null if that is outside the world.
 * @param {Textured} object
 * @param {Placement} placement
 * @param {Point} worldSize
 * @returns {Sprite | null}
 */
export function stencil(object, placement, worldSize) {
  const corners = cornersOf(object).map(({ x, y }) => placement.toCell(x, y));
  const [left, top, width, height] = boxAround(corners, worldSize);
  if (!(width > 0 && height > 0)) return null;
  const alphaAt = sampler(pixelsOf(object.frame), corners);
  const data = new Uint8Array(width * height);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      data[row * width + column] = alphaAt(left + column + 0.5, top + row + 0.5);
    }
  }
  return { mask: { width, height, data }, at: [left + width / 2, top + height / 2] };
}

/**
 * @param {ImageData} pixels
 * @param {Point[]} corners Where its top left, top right and bottom left lie.
 * @returns {(x: number, y: number) => number}
 */
function sampler({ width, height, data }, [[left, top], topRight, bottomLeft]) {
  const [acrossX, acrossY] = [topRight[0] - left, topRight[1] - top];
  const [downX, downY] = [bottomLeft[0] - left, bottomLeft[1] - top];
  const area = acrossX * downY - acrossY * downX;
  return (x, y) => {
    const column = Math.floor((width * ((x - left) * downY - (y - top) * downX)) / area);
    const row = Math.floor((height * ((y - top) * acrossX - (x - left) * acrossY)) / area);
    return column >= 0 && column < width && row >= 0 && row < height ? data[4 * (row * width + column) + 3] : 0;
  };
}

/**
 * Where the scene shows the top left, top right, bottom left and bottom right of an object's trimmed frame.
 * @param {Textured} object
 */
function cornersOf(object) {
  const { frame, displayOriginX, displayOriginY } = object;
  // A flip mirrors the untrimmed frame in place, unless the atlas gives it a pivot to mirror about.
  const mirrorX = frame.customPivot ? 2 * displayOriginX : frame.realWidth;
  const mirrorY = frame.customPivot ? 2 * displayOriginY : frame.realHeight;
  const matrix = object.getWorldTransformMatrix();
  return CORNERS.map(([across, down]) => {
    const x = frame.x + (across * frame.cutWidth) / frame.source.resolution;
    const y = frame.y + (down * frame.cutHeight) / frame.source.resolution;
    const localX = (object.flipX ? mirrorX - x : x) - displayOriginX;
    const localY = (object.flipY ? mirrorY - y : y) - displayOriginY;
    return matrix.transformPoint(localX, localY);
  });
}

/** @param {Phaser.Textures.Frame} frame */
function pixelsOf(frame) {
  const pixels = framePixels.get(frame) ?? read(frame);
  // A canvas or a video may show something else by the next call.
  if (!frame.source.isCanvas && !frame.source.isVideo) framePixels.set(frame, pixels);
  return pixels;
}

/** @param {Phaser.Textures.Frame} frame */
function read({ source, texture, cutX, cutY, cutWidth: width, cutHeight: height }) {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context || !(source.image instanceof HTMLElement)) {
    throw new TypeError(`the texture "${texture.key}" is not an image or a canvas, so its pixels cannot be read`);
  }
  context.drawImage(source.image, -cutX, -cutY);
  return context.getImageData(0, 0, width, height);
}
