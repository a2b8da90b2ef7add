/** Turns the display's frames, at whatever rate, into 60 ticks a second. */

export const TICK_SECONDS = 1 / 60;
const MOST_OWED = 4;
const BUDGET_MS = 20;

export class Clock {
  /** Starting half a tick ahead keeps a 60 Hz display's jitter from giving frames of two ticks and of none. */
  #owed = 0.5;
  /** @type {number | undefined} */
  #last;

  /**
   * Runs the ticks that are due. Those that do not fit in the frame are dropped, so a heavy level plays slowly and
   * the page stays responsive.
   * @param {number} now the frame's time in milliseconds
   * @param {() => void} tick
   */
  advance(now, tick) {
    this.#owed += Math.min((now - (this.#last ?? now)) / 1000 / TICK_SECONDS, MOST_OWED);
    this.#last = now;
    const deadline = performance.now() + BUDGET_MS;
    for (let due = Math.floor(this.#owed); due > 0 && performance.now() < deadline; due--) tick();
    this.#owed %= 1;
  }
}
