import * as Phaser from "phaser";
import { compile, loadSync } from "./siltworks.mjs";
import { Terrain } from "./terrain.mjs";

/** @import { Bytes, Wasm } from "./siltworks.d.ts" */
/** @import { TerrainConfig } from "./terrain.mjs" */

export { Terrain };

/** @type {WebAssembly.Module | undefined} */
let runtime;

/** A scene plugin that loads levels, and adds them to the scene as terrain. */
export class SiltworksPlugin extends Phaser.Plugins.ScenePlugin {
  /**
   * Queues a level for the binary cache, and the runtime with it.
   * @param {string} key
   * @param {string} url
   * @param {Wasm} [wasm] `siltworks.wasm`, if it does not lie beside this module.
   */
  load(key, url, wasm) {
    const loader = this.#scene.load;
    loader.addFile(new LevelFile(loader, key, url, wasm));
    return this;
  }

  /**
   * Starts a level afresh, or throws the reason that it is refused.
   * @param {string | Bytes} level The key of a level that has loaded, or what `world.save()` gave.
   * @param {TerrainConfig} [config]
   */
  add(level, config) {
    const bytes = typeof level === "string" ? this.#scene.cache.binary.get(level) : level;
    if (!bytes) throw new Error(`the level "${level}" has not loaded`);
    if (!runtime) throw new Error("the runtime has not loaded: call the plugin's load() in preload()");
    return this.#scene.add.existing(new Terrain(this.#scene, loadSync(bytes, runtime), config));
  }

  get #scene() {
    if (!this.scene) throw new Error("the plugin's scene has been destroyed");
    return this.scene;
  }
}

/** Holds the loader until the runtime has compiled, so that `create` need not wait. */
class LevelFile extends Phaser.Loader.FileTypes.BinaryFile {
  #wasm;

  /**
   * @param {Phaser.Loader.LoaderPlugin} loader
   * @param {string} key
   * @param {string} url
   * @param {Wasm} [wasm]
   */
  constructor(loader, key, url, wasm) {
    super(loader, key, url);
    this.#wasm = wasm;
  }

  async onProcess() {
    try {
      runtime ??= await compile(this.#wasm);
    } catch (error) {
      console.error(error);
      return this.onProcessError();
    }
    super.onProcess();
  }
}
