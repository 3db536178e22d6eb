/** Updates a YAML text to match some data, by changing only the parts that differ. */
import { diffArrays } from 'diff';
import { isCollection } from 'yaml';
import { givenEntries, inline, isYamlMap, type YamlMap, type YamlValue } from './write-yaml.ts';
import { valueOf } from './yaml-aliases.ts';
import { addItem, moveEntry, needsBlock, removeEntry, setEntry } from './yaml-edits.ts';
import type { Path } from './path.ts';
import { endOf, parse, slotAt } from './yaml-nodes.ts';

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

/** An item that takes the position of a removed one is treated as an edit of it. */
function writeList(source: string, path: Path, old: YamlValue[], fresh: YamlValue[]): string {
  let [text, position, length] = [source, 0, old.length];
  let gone: YamlValue[] = [];
  const removeGone = (): void => {
    for (; gone.length > 0; gone.pop(), length--) text = removeEntry(text, [...path, position]);
  };
  for (const { value: items, added, removed } of diffArrays(old, fresh, { comparator: isSameValue })) {
    if (removed) gone = [...gone, ...items];
    else if (!added) {
      removeGone();
      position += items.length;
    } else
      for (const item of items) {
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

export const writeDocument = (source: string, document: YamlValue): string =>
  write(source, [], readDocument(source), document);
