import * as Phaser from "phaser";

/** @import { Picture, Rect } from "./siltworks.d.ts" */

let serial = 0;

/** A texture with sharp pixels, of which only the rectangles that change are uploaded. */
export class PixelTexture {
  key = `siltworks-${serial++}`;
  #texture;
  #renderer;

  /**
   * @param {Phaser.Scene} scene
   * @param {number} width
   * @param {number} height
   */
  constructor(scene, width, height) {
    const texture = scene.textures.createCanvas(this.key, width, height);
    if (!texture) throw new Error(`the texture key "${this.key}" is taken`);
    texture.setFilter(Phaser.Textures.FilterMode.NEAREST);
    this.#texture = texture;
    this.#renderer = scene.renderer;
  }

  /** @param {Picture} picture */
  update({ width, height, rgba, dirty }) {
    if (!dirty.length) return;
    // The canvas renderer draws this canvas, and WebGL restores a lost context from it.
    const image = new ImageData(rgba, width, height);
    for (const rect of dirty) this.#texture.context.putImageData(image, 0, 0, ...rect);
    const { glTexture } = this.#texture.source[0];
    if (glTexture && "gl" in this.#renderer) upload(this.#renderer.gl, glTexture, image, dirty);
  }

  destroy() {
    // A game that is being destroyed may have removed it already.
    this.#texture.manager?.remove(this.#texture);
  }
}

/**
 * Phaser can only upload a whole texture. It caches GL's state, so that is put back as it was.
 * @param {WebGLRenderingContext} gl
 * @param {Phaser.Renderer.WebGL.Wrappers.WebGLTextureWrapper} texture
 * @param {ImageData} image
 * @param {Rect[]} rects
 */
function upload(gl, { webGLTexture, flipY, pma }, image, rects) {
  if (gl.isContextLost()) return;
  const bound = gl.getParameter(gl.TEXTURE_BINDING_2D);
  const flipped = gl.getParameter(gl.UNPACK_FLIP_Y_WEBGL);
  const premultiplied = gl.getParameter(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL);
  select(gl, webGLTexture, flipY, pma);
  for (const rect of rects) {
    const [x, y, width, height] = rect;
    const top = flipY ? image.height - y - height : y;
    gl.texSubImage2D(gl.TEXTURE_2D, 0, x, top, width, height, gl.RGBA, gl.UNSIGNED_BYTE, cropped(image, rect));
  }
  select(gl, bound, flipped, premultiplied);
}

/**
 * @param {WebGLRenderingContext} gl
 * @param {WebGLTexture | null} texture
 * @param {boolean} flipY
 * @param {boolean} premultiply
 */
function select(gl, texture, flipY, premultiply) {
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, flipY);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, premultiply);
}

/**
 * @param {ImageData} image
 * @param {Rect} rect
 */
function cropped(image, [x, y, width, height]) {
  const pixels = new Uint8Array(4 * width * height);
  for (let row = 0; row < height; row++) {
    const start = 4 * ((y + row) * image.width + x);
    pixels.set(image.data.subarray(start, start + 4 * width), 4 * row * width);
  }
  return pixels;
}
