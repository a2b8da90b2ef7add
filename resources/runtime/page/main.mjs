/** Unpacks the level that the page holds, and starts it. */
import { load } from "../web/siltworks.mjs";
import { connectButtons, connectKeys } from "./controls.mjs";
import { find } from "./dom.mjs";
import { Player } from "./player.mjs";
import { Pointers } from "./pointers.mjs";

export async function start() {
  const [level, code] = await Promise.all([unpack("level"), unpack("wasm")]);
  const wasm = await WebAssembly.compile(code);
  const player = new Player(await load(level, wasm), () => load(level, wasm));
  connectButtons(player);
  connectKeys(player);
  new Pointers(player);
  for (const part of document.querySelectorAll("[inert]")) part.removeAttribute("inert");
  player.run();
  // For the browser's console, and for scripts.
  Object.assign(globalThis, { player });
}

/** @param {string} id */
async function unpack(id) {
  const text = find(`#${id}`, HTMLScriptElement).text;
  const unzip = new DecompressionStream("gzip");
  try {
    const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    return await new Response(new Blob([bytes]).stream().pipeThrough(unzip)).arrayBuffer();
  } catch (cause) {
    throw new Error(`the ${id} in this file is damaged`, { cause });
  }
}
