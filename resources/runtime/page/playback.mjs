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
    this.refresh();
    this.physics.step();
  }

  /** Takes what has changed in the world, by a tick or by an edit. */
  refresh() {
    const { world, physics } = this;
    const picture = world.draw({ sky: true });
    this.#upload(picture);
    physics.notice(picture.dirty);
    for (const event of world.events()) {
      if (event.type === "blast") physics.blast(event);
      if (event.type !== "piece" && event.type !== "body") continue;
      const body = new Body(event, world.materials.find(({ name }) => name === event.material) ?? world.materials[0]);
      if (event.type === "piece") physics.addPiece(body);
      else physics.add(body);
    }
  }
}
