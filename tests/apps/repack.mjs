// Unpacks a compendium with Foundry's own packer, packs it again, and prints what comes back.
// usage: node repack.mjs PACK EMPTY_FOLDER

import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { compilePack, extractPack } from "@foundryvtt/foundryvtt-cli";
import { ClassicLevel } from "classic-level";

const [pack, folder] = process.argv.slice(2);
const [ours, sources, theirs, again] = ["a", "b", "c", "d"].map((name) => join(folder, name));

async function records(path) {
  const database = new ClassicLevel(path, { valueEncoding: "json", createIfMissing: false });
  const all = await database.iterator().all();
  await database.close();
  return Object.fromEntries(all);
}

cpSync(pack, ours, { recursive: true });
await extractPack(ours, sources);
await compilePack(sources, theirs);
await extractPack(theirs, again);
const documents = readdirSync(again).map((name) => JSON.parse(readFileSync(join(again, name))));
console.log(
  JSON.stringify({ ours: await records(ours), theirs: await records(theirs), documents }),
);
