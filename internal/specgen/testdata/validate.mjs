// Reads cases from stdin, and prints each whose verdict against schema.json is not the expected one.
import { readFileSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";

const bundle = JSON.parse(readFileSync("schema.json"));
const ajv = new Ajv({ strictSchema: true, allowUnionTypes: true, code: { optimize: false } });
ajv.compile(bundle);
for (const { pointer, value, valid } of JSON.parse(readFileSync(0))) {
  const check = ajv.getSchema(bundle.$id + pointer);
  if (check(value) !== valid) {
    console.log(pointer, JSON.stringify(value).slice(0, 300), ajv.errorsText(check.errors).slice(0, 300));
  }
}
