// Writes the JSON Schema for editors from the loader's own tables of keys.
import { writeFileSync } from 'node:fs';
import { runnerImport } from 'vite';

const { module } = await runnerImport('./src/core/definition/shapes.ts');
writeFileSync('schema/app.schema.json', `${JSON.stringify(module.definitionJsonSchema(), null, 2)}\n`);
