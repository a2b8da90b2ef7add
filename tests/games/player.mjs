// Does what player.c does, through the ES module:  node player.mjs MODULE LEVEL SCRIPT OUT
import { readFileSync, writeFileSync } from "node:fs";
import { argv } from "node:process";
import { pathToFileURL } from "node:url";

const [module, level, script, out] = argv.slice(2);
/** @type {typeof import("../../resources/runtime/web/siltworks.mjs")} */
const { load } = await import(pathToFileURL(module).href);

let world = await load(readFileSync(level));
const reports = [];
for (const line of readFileSync(script, "utf8").trim().split("\n")) {
  const [command, material, ...numbers] = line.split(" ");
  const [x, y, amount] = numbers.map(Number);
  if (command === "step") {
    world.step(amount);
    world.draw({ sky: true });
  } else if (command === "carve") world.carve({ at: [x, y], radius: amount });
  else if (command === "deposit") world.deposit(material, { at: [x, y], radius: amount });
  else if (command === "blast") world.blast({ at: [x, y], radius: amount });
  else if (command === "reload") world = await load(world.save());
  else {
    const parts = [`${world.tick} ${world.checksum()}\n`, world.cells().material, world.draw({ sky: true }).rgba];
    reports.push(...parts.map((part) => Buffer.from(part)));
  }
}
writeFileSync(out, Buffer.concat(reports));
