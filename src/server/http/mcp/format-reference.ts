import { basename } from 'node:path';
import { definitionJsonSchema } from '../../../core/definition/shapes.ts';

// The build puts these pages into the command, since the docs are not installed with it.
const PAGES = import.meta.glob<string>('./{format,expressions,screens,automation,changes}.md', {
  base: '../../../../docs/reference',
  query: '?raw',
  import: 'default',
  eager: true,
});

/** What an agent reads before it writes a definition, by topic. */
export const FORMAT_REFERENCE: Record<string, string> = {
  ...Object.fromEntries(Object.entries(PAGES).map(([path, text]) => [basename(path, '.md'), text])),
  schema: JSON.stringify(definitionJsonSchema()),
};
