/** One run of a level, from its start until a reset: the world, and the bodies in it. */
/** @import { Picture, World } from "../web/siltworks.d.ts" */
import { Body } from "./body.mjs";
import { Physics } from "./physics.mjs";

export class Playback {
  #upload;

  /**
   * @param {World} world
   * @param {(picture: Picture) => void} upload is given the picture as it changes
   */
  constructor(world, upload) {
    this.world = world;
    this.physics = new Physics(world);
    this.#upload = upload;
    this.refresh();
  }

  step() {
    this.world.step();
    // A new piece must not feel the cells that it has just left.
    if (this.#takeEvents()) this.refresh();
    this.physics.step();
  }

  /** Shows what has changed to the view and the bodies. It can cost more than a tick, so once a frame will do. */
  refresh() {
    const picture = this.world.draw({ sky: true });
    this.#upload(picture);
    this.physics.notice(picture.dirty);
    this.#takeEvents();
  }

  /** Returns whether a piece came loose. */
  #takeEvents() {
    const { world, physics } = this;
    const events = [...world.events()];
    for (const event of events) {
      if (event.type === "blast") physics.blast(event);
      if (event.type !== "piece" && event.type !== "body") continue;
      const body = new Body(event, world.materials.find(({ name }) => name === event.material) ?? world.materials[0]);
      if (event.type === "piece") physics.addPiece(body);
      else physics.add(body);
    }
    return events.some(({ type }) => type === "piece");
  }
}
