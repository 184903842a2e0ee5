// Prints the types that quicktype makes from a schema.
// usage: node quicktype.mjs SCHEMA LANGUAGE

import { readFileSync } from "node:fs";
import { InputData, JSONSchemaInput, quicktype } from "quicktype-core";

const [path, lang] = process.argv.slice(2);
const schema = new JSONSchemaInput(undefined);
await schema.addSource({ name: "Bundle", schema: readFileSync(path, "utf8") });
const inputData = new InputData();
inputData.addInput(schema);
console.log((await quicktype({ inputData, lang })).lines.join("\n"));
