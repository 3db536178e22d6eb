import {
  isCollection,
  isMap,
  isPair,
  isScalar,
  isSeq,
  type Pair,
  type ParsedNode,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import { parse } from '../definition/parse-yaml.ts';
import type { Path } from './path.ts';

export { parse };

export type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;
export type YamlPair = Pair<ParsedNode, ParsedNode | null>;

/** A single value as the loader reads it, so that `007` keeps its digits. */
export function textOf(node: unknown): string | undefined {
  if (!isScalar(node)) return undefined;
  return typeof node.value === 'string' ? node.value : node.source;
}

export const isNothing = (node: ParsedNode | null): boolean =>
  node === null || (isScalar(node) && node.value === null);

export const isBlock = (node: unknown): boolean => isCollection(node) && !node.flow;

/** An entry of a map or an item of a list, with the collection that holds it. */
export interface YamlSlot {
  parent: Collection;
  index: number;
  item: YamlPair | ParsedNode;
  value: ParsedNode | null;
}

export function slotsOf(parent: Collection): YamlSlot[] {
  return parent.items.map((item, index) => ({
    parent,
    index,
    item,
    value: isPair(item) ? item.value : item,
  }));
}

/** The slots along a path, for as far as the file has them. The way ends at an alias. */
export function slotsAlong(top: ParsedNode | null, path: Path): YamlSlot[] {
  const found: YamlSlot[] = [];
  let node = top;
  for (const step of path) {
    const slots = isMap(node) || isSeq(node) ? slotsOf(node) : [];
    const slot = slots.find(({ item, index }) => step === (isPair(item) ? textOf(item.key) : index));
    if (!slot) break;
    found.push(slot);
    node = slot.value;
  }
  return found;
}

export const slotAt = (source: string, path: Path): YamlSlot | undefined =>
  slotsAlong(parse(source).contents, path)[path.length - 1];

export function entryAt(source: string, path: Path): YamlPair | undefined {
  const item = slotAt(source, path)?.item;
  return isPair(item) ? item : undefined;
}

/** The path of the innermost entry or item that holds an offset. */
export function pathAt(source: string, top: ParsedNode | null, offset: number): Path {
  if (!isMap(top) && !isSeq(top)) return [];
  const slot = slotsOf(top).findLast(({ item }) => startOf(item) <= offset);
  if (!slot || offset > endOf(source, slot.item)) return [];
  return [isPair(slot.item) ? textOf(slot.item.key)! : slot.index, ...pathAt(source, slot.value, offset)];
}

export const startOf = (item: YamlPair | ParsedNode): number => (isPair(item) ? item.key : item).range[0];

/** Where the last thing that is written in it ends. The parser's own ranges take in blank lines and comments. */
export function endOf(source: string, item: YamlPair | ParsedNode): number {
  if (isPair(item)) {
    const { key, value } = item;
    if (value && value.range[0] < value.range[1]) return endOf(source, value);
    return key.range[1] + (/^ *:/.exec(source.slice(key.range[1]))?.[0].length ?? 0);
  }
  if (isCollection(item) && !item.flow) return endOf(source, item.items.at(-1)!);
  return source.slice(0, item.range[1]).trimEnd().length;
}
