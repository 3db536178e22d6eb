import {
  isAlias,
  isCollection,
  isMap,
  isPair,
  isScalar,
  parseDocument,
  type Document,
  type Pair,
  type ParsedNode,
} from 'yaml';
import { refuse } from './splices.ts';

export type Path = string[];
export type Entry = Pair<ParsedNode, ParsedNode | null>;

export const parse = (source: string): Document.Parsed =>
  parseDocument(source, { prettyErrors: false, stringKeys: true, logLevel: 'silent' });

/** A single value as the loader reads it, so that `007` keeps its digits. */
export function textOf(node: unknown): string | undefined {
  if (!isScalar(node)) return undefined;
  return typeof node.value === 'string' ? node.value : node.source;
}

export const isNothing = (node: ParsedNode | null): boolean =>
  node === null || (isScalar(node) && node.value === null);

export const isBlock = (node: unknown): boolean => isCollection(node) && !node.flow;

/** The entries along a path, for as far as the file has them. */
export function entriesAlong(top: ParsedNode | null, path: Path): Entry[] {
  const found: Entry[] = [];
  let node = top;
  for (const key of path) {
    const entry = isMap(node) ? node.items.find((item) => textOf(item.key) === key) : undefined;
    if (!entry) break;
    found.push(entry);
    node = entry.value;
    if (isAlias(node))
      refuse(`"${key}" is an alias of something that stands elsewhere too. Make this change in the YAML.`);
  }
  return found;
}

export function entryAt(source: string, path: Path): Entry | undefined {
  return entriesAlong(parse(source).contents, path)[path.length - 1];
}

export const startOf = (item: Entry | ParsedNode): number => (isPair(item) ? item.key : item).range[0];

/** Where the last thing that is written in it ends. The parser's own ranges take in blank lines and comments. */
export function endOf(source: string, item: Entry | ParsedNode): number {
  if (isPair(item)) {
    const { key, value } = item;
    if (value && value.range[0] < value.range[1]) return endOf(source, value);
    return key.range[1] + (/^ *:/.exec(source.slice(key.range[1]))?.[0].length ?? 0);
  }
  if (isCollection(item) && !item.flow) return endOf(source, item.items.at(-1)!);
  return source.slice(0, item.range[1]).trimEnd().length;
}
