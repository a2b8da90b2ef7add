/** The panel that chooses a tool, its radius and its material. */
/** @import { Material, World } from "../web/siltworks.d.ts" */
import { clamp } from "./camera.mjs";
import { find, make } from "./dom.mjs";

const COMMON = ["sand", "water", "stone", "wood", "fire", "oil", "lava", "acid", "gunpowder"];
/** Each tool's first radius, in a level that is this wide. */
const RADII = { brush: 5, erase: 8, blast: 14, ball: 5 };
const USUAL_WIDTH = 400;
const MOST_RADIUS = 100;

export class Toolbox {
  #slider = find("#radius", HTMLInputElement);
  #materials;
  /** @type {Record<string, number>} */
  #radii;

  /** @param {World} world */
  constructor(world) {
    const scale = Math.sqrt(Math.max(world.width, world.height) / USUAL_WIDTH);
    const scaled = (/** @type {number} */ radius) => clamp(Math.round(radius * scale), 2, MOST_RADIUS);
    this.#radii = Object.fromEntries(Object.entries(RADII).map(([tool, radius]) => [tool, scaled(radius)]));
    this.#materials = world.materials;
    this.#slider.max = String(scaled(40));
    this.#listMaterials(world);
    this.#showRadius();
    this.#slider.addEventListener("input", () => (this.radius = this.#slider.valueAsNumber));
    find("#tools", HTMLElement).addEventListener("change", () => this.#showRadius());
  }

  get tool() {
    return find("#tools :checked", HTMLInputElement).value;
  }

  set tool(name) {
    find(`#tools [value="${name}"]`, HTMLInputElement).click();
  }

  get material() {
    return this.#materials[Number(find("#materials :checked", HTMLInputElement).value)];
  }

  /** 0 for a tool that has none. */
  get radius() {
    return this.#radii[this.tool] ?? 0;
  }

  set radius(cells) {
    if (this.radius) this.#radii[this.tool] = clamp(cells, 1, Number(this.#slider.max));
    this.#showRadius();
  }

  /** @param {number} place in the list, from 0 */
  chooseMaterial(place) {
    [...document.querySelectorAll("#materials label")][place]?.querySelector("input")?.click();
  }

  #showRadius() {
    Object.assign(this.#slider, { value: this.radius, disabled: !this.radius });
    find("#radius-cells", HTMLElement).textContent = String(this.radius || "");
  }

  /** @param {World} world */
  #listMaterials(world) {
    const list = find("#materials", HTMLElement);
    for (const [heading, materials] of Object.entries(grouped(world))) {
      const chips = materials.map((material) => chip(material, world.materials.indexOf(material)));
      if (chips.length) list.append(make("h2", {}, heading), ...chips);
    }
    find("#materials input", HTMLInputElement).checked = true;
    list.addEventListener("click", () => (this.tool = "brush"));
  }
}

/** @param {World} world */
function grouped(world) {
  const counts = new Uint32Array(world.materials.length);
  for (const id of world.cells().material) counts[id]++;
  const count = (/** @type {Material} */ material) => counts[world.materials.indexOf(material)];
  const common = COMMON.flatMap((name) => world.materials.filter((material) => material.name === name));
  const rest = world.materials.filter((material) => material.kind !== "air" && !common.includes(material));
  return {
    Common: common,
    "Also in this level": rest.filter(count).sort((one, two) => count(two) - count(one)),
    More: rest.filter((material) => !count(material)),
  };
}

/**
 * @param {Material} material
 * @param {number} id
 */
function chip({ name, color }, id) {
  const swatch = make("i", {});
  swatch.style.background = `#${color.toString(16).padStart(6, "0")}`;
  const radio = make("input", { type: "radio", name: "material", value: String(id) });
  return make("label", { title: name }, radio, swatch, make("span", {}, name));
}
