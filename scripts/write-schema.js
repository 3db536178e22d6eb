// Writes the JSON Schema for editors from the built loader's own tables of keys.
import { writeFileSync } from 'node:fs';
import { definitionJsonSchema } from '../dist/core/definition/shapes.js';

writeFileSync(
  new URL('../schema/app.schema.json', import.meta.url),
  `${JSON.stringify(definitionJsonSchema(), null, 2)}\n`,
);
