import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import { makeEdit, type Edit } from '../../src/core/editing/edits.ts';
import { load } from '../support/app.ts';

/** The text after these edits of an applied definition. */
export function after(source: string, ...edits: Edit[]) {
  const applied = load(source);
  return edits.reduce((app, edit) => makeEdit({ app, applied, limits: DEFAULT_LIMITS }, edit), applied)
    .source;
}
