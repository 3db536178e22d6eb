/** The comments in which inference gives its evidence for a field. Once the field is another, they go. */
import { valueIn } from './document.ts';
import type { Path } from './path.ts';
import { endOfLine, spliced, startOfLine, type Splice } from './splices.ts';
import { inline, isYamlMap, type YamlValue } from './write-yaml.ts';
import { slotAt, startOf } from './yaml-nodes.ts';

/** Ends such a comment. Any other comment is its author's, and stays. */
export const INFERRED_MARK = '(inferred)';

/** The keys that inference guesses. */
const GUESSED = [
  'type',
  'to',
  'owned',
  'unique',
  'multiple',
  'scale',
  'currency',
  'unit',
  'values',
  'formula',
];

function namesAt(document: YamlValue, path: Path): string[] {
  const value = valueIn(document, path);
  return isYamlMap(value) ? Object.keys(value) : [];
}

function commentAbove(source: string, path: Path): Splice[] {
  const slot = slotAt(source, path);
  if (!slot || slot.parent.flow) return [];
  const end = startOfLine(source, startOf(slot.item));
  const start = startOfLine(source, end - 1);
  const line = source.slice(start, endOfLine(source, start)).trim();
  return line.startsWith('#') && line.endsWith(INFERRED_MARK) ? [{ start, end, text: '' }] : [];
}

/** `old` is what the text holds, and `fresh` what it is about to. */
export function withoutStaleComments(source: string, old: YamlValue, fresh: YamlValue): string {
  if (!source.includes(INFERRED_MARK)) return source;
  const guesses = (document: YamlValue, path: Path): string =>
    inline(GUESSED.map((key) => valueIn(document, [...path, key]) ?? null));
  const stale = namesAt(old, ['entities'])
    .map((entity) => ['entities', entity, 'fields'])
    .flatMap((fields) => namesAt(old, fields).map((name) => [...fields, name]))
    .filter((path) => guesses(old, path) !== guesses(fresh, path));
  return spliced(source, ...stale.flatMap((path) => commentAbove(source, path)));
}
