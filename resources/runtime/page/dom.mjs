/** Finding and making elements. */

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 */
export function find(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * @template {"canvas" | "h2" | "i" | "input" | "label" | "span"} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children strings stay text
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  Object.assign(element, properties);
  return element;
}

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("the browser has no room for a picture of this size");
  return context;
}
