/** Updates a YAML text to match some data, by changing only the parts that differ. */
import { diffArrays } from 'diff';
import { isCollection } from 'yaml';
import { withoutStaleComments } from './inferred-comments.ts';
import { lineBreakOf, spliced, startOfLine, type Splice } from './splices.ts';
import { givenEntries, inline, isYamlMap, type YamlMap, type YamlValue } from './write-yaml.ts';
import { isShared, valueOf } from './yaml-aliases.ts';
import { endOfSlot } from './yaml-layout.ts';
import { addItem, moveEntry, needsBlock, removeEntry, setEntry } from './yaml-edits.ts';
import type { Path } from './path.ts';
import { endOf, parse, slotAt, startOf } from './yaml-nodes.ts';

export const isSameValue = (a: YamlValue, b: YamlValue): boolean => inline(a) === inline(b);

export function readDocument(source: string): YamlValue {
  const document = parse(source);
  return valueOf(document, document.contents);
}

/** Adds before it removes, so that a map is never left empty on the way, which would change its style. */
function writeMap(source: string, path: Path, old: YamlMap, fresh: YamlMap): string {
  const [oldKeys, entries] = [Object.keys(old), givenEntries(fresh)];
  const wanted = entries.map(([key]) => key);
  let text = source;
  for (const [key, value] of entries)
    text = oldKeys.includes(key)
      ? write(text, [...path, key], old[key]!, value)
      : setEntry(text, [...path, key], value);
  for (const key of oldKeys) if (!wanted.includes(key)) text = removeEntry(text, [...path, key]);
  // A new section is written where the format has it.
  if (path.length === 0) return text;

  // An object lists keys that are digits first, so its order is not always the file's.
  const named = wanted.filter((key) => !/^\d+$/.test(key));
  const present = [...new Set([...oldKeys, ...named])].filter((key) => named.includes(key));
  for (const [position, key] of named.entries()) {
    if (present[position] === key) continue;
    text = moveEntry(text, [...path, key], slotAt(text, [...path, present[position]!])!.index);
    present.splice(position, 0, ...present.splice(present.indexOf(key), 1));
  }
  return text;
}

/** Which of the items shares most of its entries with this one. */
function closestTo(item: YamlValue, items: YamlValue[]): number {
  const entries = isYamlMap(item) ? givenEntries(item) : [];
  const shared = items.map(
    (other) =>
      entries.filter(([key, value]) => isYamlMap(other) && isSameValue(other[key] ?? null, value)).length,
  );
  return shared.indexOf(Math.max(...shared));
}

/** An item that takes the position of a removed one is treated as an edit of it. */
function writeList(source: string, path: Path, old: YamlValue[], fresh: YamlValue[]): string {
  let [text, position, length] = [source, 0, old.length];
  let gone: YamlValue[] = [];
  const removeGone = (kept = 0): void => {
    for (; gone.length > kept; gone.shift(), length--) text = removeEntry(text, [...path, position]);
  };
  for (const { value: items, added, removed } of diffArrays(old, fresh, { comparator: isSameValue })) {
    if (removed) gone = [...gone, ...items];
    else if (!added) {
      removeGone();
      position += items.length;
    } else
      for (const [index, item] of items.entries()) {
        const spare = gone.length - (items.length - index);
        if (spare > 0) removeGone(gone.length - closestTo(item, gone.slice(0, spare + 1)));
        text =
          gone.length > 0
            ? write(text, [...path, position], gone.shift()!, item)
            : moveEntry(addItem(text, path, item), [...path, length++], position);
        position++;
      }
  }
  removeGone();
  return text;
}

/** Whether brackets on one line would run past its width. */
function outgrowsItsLine(source: string, path: Path, old: YamlValue, fresh: YamlValue): boolean {
  const slot = slotAt(source, path);
  if (!slot || !isCollection(slot.value) || !slot.value.flow) return false;
  const isOneLine = !source.slice(slot.value.range[0], endOf(source, slot.value)).includes('\n');
  return isOneLine && needsBlock(source, slot, fresh) && !needsBlock(source, slot, old);
}

function write(source: string, path: Path, old: YamlValue, fresh: YamlValue): string {
  if (isSameValue(old, fresh)) return source;
  if (outgrowsItsLine(source, path, old, fresh)) return setEntry(source, path, fresh);
  if (isYamlMap(fresh) && (isYamlMap(old) || (old === null && givenEntries(fresh).length > 0)))
    return writeMap(source, path, old ?? {}, fresh);
  if (Array.isArray(old) && Array.isArray(fresh)) return writeList(source, path, old, fresh);
  return setEntry(source, path, fresh);
}

/**
 * Rewrites each changed member of a section, such as a table or a role, in a text of its own. Every single change
 * parses its text anew, which would be slow with the whole file. Also gives what the file then holds.
 */
function writeMembers(source: string, old: YamlMap, fresh: YamlMap): [string, YamlMap] {
  const held = { ...old };
  const members = givenEntries(old).flatMap(([section, was]) => {
    const is = fresh[section];
    if (!isYamlMap(was) || !isYamlMap(is)) return [];
    return givenEntries(was).flatMap(([name, before]) => {
      const after = Object.hasOwn(is, name) ? is[name] : undefined;
      const slot = after !== undefined && !isSameValue(before, after) && slotAt(source, [section, name]);
      if (!slot || slot.parent.flow || slot.parent.anchor || isShared(slot.value)) return [];
      held[section] = { ...(held[section] as YamlMap), [name]: after };
      const [start, end] = [startOfLine(source, startOf(slot.item)), endOfSlot(source, slot)];
      return { section, name, before, after, start, end };
    });
  });
  const lineBreak = lineBreakOf(source);
  const splices = members.map(({ section, name, before, after, start, end }): Splice => {
    const head = `${section}:${lineBreak}`;
    const text = write(head + source.slice(start, end) + lineBreak, [section, name], before, after);
    return { start, end, text: text.slice(head.length, -lineBreak.length) };
  });
  return [spliced(source, ...splices), held];
}

export function writeDocument(given: string, document: YamlValue): string {
  const old = readDocument(given);
  const source = withoutStaleComments(given, old, document);
  if (!isYamlMap(old) || !isYamlMap(document)) return write(source, [], old, document);
  const [text, held] = writeMembers(source, old, document);
  return write(text, [], held, document);
}
