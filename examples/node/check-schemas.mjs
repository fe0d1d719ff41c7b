// Compiles the library's schemas in ajv's strict mode, and writes the protocol's TypeScript types.

import { readFileSync, writeFileSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";
import { compile } from "json-schema-to-typescript";

const folder = new URL("../../src/nathan_rules/schemas/", import.meta.url);
const read = (name) => JSON.parse(readFileSync(new URL(`${name}.schema.json`, folder), "utf8"));

for (const name of ["deck", "save", "protocol"]) new Ajv({ strict: true }).compile(read(name));

// Replies may gain fields, so the schema allows any. The types do not, so that a typo is caught.
const options = { additionalProperties: false };
writeFileSync("protocol.d.ts", await compile(read("protocol"), "Message", options));
