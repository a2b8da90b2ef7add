// A small game to start from. index.html has its toolbar.
import * as Phaser from "phaser";
import { SiltworksPlugin } from "./siltworks/plugin.mjs";

/** @import { Terrain } from "./siltworks/plugin.mjs" */

/** Pixels a cell. Matter's tolerances suit bodies that are tens of pixels across. */
const SCALE = 4;
const BALL_COLORS = [0xe5533d, 0xf6f1e4];

const toolbar = /** @type {HTMLFormElement} */ (document.querySelector("form"));

export class Level extends Phaser.Scene {
  // @ts-expect-error: Phaser sets it, by the plugin's `mapping`.
  /** @type {SiltworksPlugin} */ siltworks;
  // @ts-expect-error: `create` sets it.
  /** @type {Terrain} */ terrain;

  preload() {
    this.siltworks.load("level", "level.silt");
  }

  create() {
    this.terrain = this.siltworks.add("level", { scale: SCALE, sky: true });
    if (!this.textures.exists("ball")) this.drawBall();
    this.fitWindow();
    this.input.on("pointerdown", this.click, this);
    this.input.keyboard?.on("keydown-R", () => this.scene.restart());
    this.matter.world.on("beforeupdate", this.hold, this);
    this.scale.on("resize", this.fitWindow, this);
    this.events.once("shutdown", () => this.scale.off("resize", this.fitWindow, this));
  }

  /** The radius of a ball or a brush, in cells. It suits the size of the level. */
  get brush() {
    return Math.max(Math.round(Math.max(...this.terrain.world.size) / 100), 3);
  }

  /** @param {Phaser.Input.Pointer} pointer */
  click({ worldX, worldY }) {
    if (toolbar.tool.value === "blast") this.terrain.blast(worldX, worldY, 3 * this.brush * SCALE);
    if (toolbar.tool.value === "ball") this.dropBall(worldX, worldY);
  }

  hold() {
    const { isDown, worldX, worldY } = this.input.activePointer;
    const [tool, circle] = [toolbar.tool.value, { x: worldX, y: worldY, radius: this.brush * SCALE }];
    if (isDown && tool === "dig") this.terrain.carve(circle);
    if (isDown && (tool === "sand" || tool === "water")) this.terrain.deposit(tool, circle);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  dropBall(x, y) {
    const ball = this.matter.add.image(x, y, "ball").setScale(SCALE).setName("ball");
    ball.setCircle(this.brush * SCALE, { restitution: 0.5, friction: 0.05, frictionAir: 0.002 });
  }

  drawBall() {
    const radius = this.brush;
    const pen = this.make.graphics();
    for (let y = 0.5 - radius; y < radius; y++) {
      for (let x = 0.5 - radius; x < radius; x++) {
        if (Math.hypot(x, y) > radius) continue;
        pen.fillStyle(BALL_COLORS[Number(x * y > 0)]).fillRect(x + radius - 0.5, y + radius - 0.5, 1, 1);
      }
    }
    pen.generateTexture("ball", 2 * radius, 2 * radius).destroy();
  }

  /** Draws a whole number of pixels a cell, which the browser shrinks a little to fit, so that all cells look alike. */
  fitWindow() {
    const { width, height } = this.terrain.world;
    const room = this.scale.parentSize;
    const zoom = Math.max(Math.ceil(Math.min(room.width / width, room.height / height) * devicePixelRatio), 1);
    const [wide, high] = [width * zoom, height * zoom];
    if (this.scale.width !== wide || this.scale.height !== high) this.scale.setGameSize(wide, high);
    this.cameras.main.setSize(wide, high).setZoom(zoom / SCALE).centerOn((width * SCALE) / 2, (height * SCALE) / 2);
  }
}

export const game = new Phaser.Game({
  parent: "stage",
  antialias: false,
  banner: false,
  audio: { noAudio: true },
  scale: { mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
  // Matter has no continuous collision. Short steps keep fast bodies from crossing thin floors.
  physics: { default: "matter", matter: { enableSleeping: true, runner: { fps: 240 } } },
  plugins: { scene: [{ key: "SiltworksPlugin", plugin: SiltworksPlugin, mapping: "siltworks" }] },
  scene: new Level("level"),
});

toolbar.restart.addEventListener("click", () => game.scene.start("level"));
