/** The top bar's buttons, and the keyboard. */
/** @import { Player } from "./player.mjs" */
import { find } from "./dom.mjs";

/** @type {Record<string, string>} */
const TOOL_KEYS = { b: "brush", e: "erase", x: "blast", o: "ball", h: "pan" };
/** @type {Record<string, string>} */
const BUTTON_KEYS = { " ": "#pause", ".": "#step", r: "#reset", m: "#markers", 0: "#fit" };
/** @type {Record<string, [number, number]>} in CSS pixels */
const ARROWS = { arrowleft: [-12, 0], arrowright: [12, 0], arrowup: [0, -12], arrowdown: [0, 12] };
/** @type {Record<string, number>} */
const ZOOM_KEYS = { "+": 1.25, "=": 1.25, "-": 0.8 };
const MIDDLE = { x: 0, y: 0 };

/** @param {Player} player */
export function connectButtons(player) {
  const { view } = player;
  const about = find("#about", HTMLDetailsElement);
  toggle("#pause", (on) => (player.paused = on));
  toggle("#markers", (on) => (view.showsMarkers = on)).hidden = !player.playback.world.markers.length;
  onClick("#reset", () => player.reset());
  onClick("#fit", () => view.camera.fit());
  onClick("#step", () => (player.paused ? player.step() : find("#pause", HTMLElement).click()));
  view.canvas.addEventListener("pointerdown", () => (about.open = false));
  // A control that kept the focus after a click would take Space and the arrows for itself.
  addEventListener("click", ({ detail }) => detail && setTimeout(() => view.canvas.focus()));
}

/** @param {Player} player */
export function connectKeys(player) {
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const isInControl = event.target !== player.view.canvas && event.target !== document.body;
    // Some keyboards type brackets with AltGr, which reads as Ctrl and Alt together.
    const isBrowsers = event.metaKey || (!"[]".includes(key) && (event.ctrlKey || event.altKey));
    if (isBrowsers || (isInControl && (key === " " || key === "enter" || key in ARROWS))) return;
    const action = actionOf(key, event.repeat, player);
    if (action) event.preventDefault();
    action?.();
  });
  addEventListener("keyup", ({ key }) => key === "Enter" && player.hand.release());
  addEventListener("blur", () => player.hand.release());
}

/**
 * @param {string} key
 * @param {boolean} isRepeat
 * @param {Player} player
 * @returns {(() => unknown) | null}
 */
function actionOf(key, isRepeat, { toolbox, hand, view: { camera } }) {
  const at = hand.at ?? MIDDLE;
  if (key in ARROWS && toolbox.tool === "pan") return () => camera.pan(-3 * ARROWS[key][0], -3 * ARROWS[key][1]);
  if (key in ARROWS) return () => hand.move(camera.follow(at, ...ARROWS[key]));
  if (key in ZOOM_KEYS) return () => camera.zoomAt(at, ZOOM_KEYS[key]);
  if (key === "[" || key === "]") return () => (toolbox.radius += key === "]" ? 1 : -1);
  if (isRepeat && key !== ".") return null;
  if (key in BUTTON_KEYS) return () => find(BUTTON_KEYS[key], HTMLElement).click();
  if (key in TOOL_KEYS) return () => (toolbox.tool = TOOL_KEYS[key]);
  if (/^[1-9]$/.test(key)) return () => toolbox.chooseMaterial(Number(key) - 1);
  if (key === "escape") return () => (find("#about", HTMLDetailsElement).open = false);
  return key === "enter" ? () => hand.press(at) : null;
}

/**
 * @param {string} selector
 * @param {() => unknown} act
 */
function onClick(selector, act) {
  const button = find(selector, HTMLButtonElement);
  button.addEventListener("click", act);
  return button;
}

/**
 * @param {string} selector
 * @param {(on: boolean) => unknown} set
 */
function toggle(selector, set) {
  const button = onClick(selector, () => {
    const on = button.getAttribute("aria-pressed") !== "true";
    button.setAttribute("aria-pressed", String(on));
    set(on);
  });
  return button;
}
