import {
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  visit,
  type Alias,
  type Document,
  type ParsedNode,
} from 'yaml';
import { spliced } from './splices.ts';
import { asText, inline, type YamlValue } from './write-yaml.ts';
import type { Path } from './path.ts';
import { parse, slotsAlong, textOf } from './yaml-nodes.ts';

/** A node as the loader reads it. With `keepsQuotes`, quoted digits stay text. */
export function valueOf(document: Document, given: unknown, keepsQuotes = false): YamlValue {
  const node = isAlias(given) ? given.resolve(document) : given;
  if (isSeq(node)) return node.items.map((item) => valueOf(document, item, keepsQuotes));
  if (isMap(node))
    return Object.fromEntries(
      node.items.map(({ key, value }) => {
        const isConstants = node === document.contents && textOf(key) === 'constants';
        return [textOf(key), valueOf(document, value, keepsQuotes || isConstants)];
      }),
    ) as YamlValue;
  if (!isScalar(node) || node.value === null) return null;
  if (typeof node.value === 'boolean') return node.value;
  return keepsQuotes && typeof node.value === 'string' ? asText(node.value) : textOf(node)!;
}

/** Whether anything in it has an anchor or is an alias. */
export function isShared(node: ParsedNode | null): boolean {
  let found = false;
  visit(node, { Node: (_, one) => void (found ||= isAlias(one) || one.anchor !== undefined) });
  return found;
}

/**
 * Expands the aliases that lie on this path, or that would spread a change there to other places. Set
 * `withContents` if the change replaces or removes everything at the path.
 */
export function unshared(source: string, path: Path, withContents: boolean): string {
  if (!source.includes('*')) return source;
  const document = parse(source);
  const slots = slotsAlong(document.contents, path);
  const changed = new Set<unknown>(slots.map(({ value }) => value));
  const target = slots[path.length - 1]?.value;
  if (withContents && isNode(target)) visit(target, { Value: (_, node) => void changed.add(node) });

  const aliases: Alias[] = [];
  visit(document, {
    Alias: (_, alias) =>
      void ((changed.has(alias) || changed.has(alias.resolve(document))) && aliases.push(alias)),
  });
  const splices = aliases.map((alias) => {
    const [start, end] = (alias as ParsedNode).range;
    return { start, end, text: inline(valueOf(document, alias, true)) };
  });
  return spliced(source, ...splices);
}
