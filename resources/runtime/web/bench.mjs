// For `siltworks bench`. It prints a tick's milliseconds, and the bytes of memory with the picture and colliders taken.
import { readFileSync } from "node:fs";
import { argv } from "node:process";
import { compile, load } from "./siltworks.mjs";

const [level, lead, ticks] = [readFileSync(argv[2]), Number(argv[3]), Number(argv[4])];
const module = await compile();
const { instantiate } = WebAssembly;
/** @type {WebAssembly.Instance[]} */
const instances = [];
Object.assign(WebAssembly, {
  instantiate: async () => (instances[0] = await instantiate(module)),
});

// The first run is for the engine's optimising compiler.
let milliseconds = Infinity;
for (let run = 0; run < 2; run++) {
  const world = await load(level, module);
  world.step(lead);
  const start = performance.now();
  world.step(ticks);
  milliseconds = Math.min(milliseconds, (performance.now() - start) / ticks);
  world.draw();
  Array.from(world.changedChunks());
}
console.log(milliseconds, /** @type {WebAssembly.Memory} */ (instances[0].exports.memory).buffer.byteLength);
