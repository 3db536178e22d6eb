/** Changes to YAML as text. Writing a parsed document back would respell what it did not touch: 007 would be 7. */
import { isMap, isPair, isScalar, isSeq, type ParsedNode, type YAMLMap, type YAMLSeq } from 'yaml';
import { endOfLine, insertion, lineBreakOf, refuse, spliced, startOfLine, type Splice } from './splices.ts';
import { block, inline, isEntries, type Entries, type Value } from './write-yaml.ts';
import {
  endOf,
  entriesAlong,
  entryAt,
  isBlock,
  isNothing,
  parse,
  startOf,
  textOf,
  type Entry,
  type Path,
} from './yaml-nodes.ts';

type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;
/** One entry for a map, or one item for a list. */
type Addition = Entries | [Value];

const columnOf = (source: string, at: number): number => at - startOfLine(source, at);
const indentStep = (source: string): string => /^ +(?=\w)/m.exec(source)?.[0] ?? '  ';

function linesAfter(source: string, at: number, column: number, lines: string[]): Splice {
  const lineBreak = lineBreakOf(source);
  const end = endOfLine(source, at);
  // Comments that are indented further belong to what stands above them.
  const comments = new RegExp(`^(\\r?\\n {${column + 1},}#[^\\r\\n]*)*`).exec(source.slice(end))![0];
  const text = lines.map((line) => lineBreak + (line && ' '.repeat(column) + line)).join('');
  return insertion(end + comments.length, text);
}

function addInFlow(source: string, node: Collection, addition: Addition): string {
  const whole = inline(addition);
  const text = whole.slice(1, -1).trim();
  const last = node.items.at(-1);
  if (!last) {
    const start = node.range[0] + 1;
    const end = start + /^( *(?=[\]}]))?/.exec(source.slice(start))![0].length;
    return spliced(source, { start, end, text: whole.slice(1, -1) });
  }
  const [start, end] = [startOf(last), endOf(source, last)];
  const rest = /^ *(,?) *(#.*)?$/.exec(source.slice(end, endOfLine(source, end)));
  const hasOwnLine = rest && source.slice(startOfLine(source, start), start).trim() === '';
  if (!hasOwnLine) return spliced(source, insertion(end, `, ${text}`));
  const line = linesAfter(source, end, columnOf(source, start), [text + rest[1]]);
  return spliced(source, insertion(end, rest[1] ? '' : ','), line);
}

/** The addition takes the style of the one before it, and the blank line above that. */
function addInBlock(source: string, node: Collection, addition: Addition, levels: number): string {
  const last = node.items.at(-1)!;
  const likeLast = levels === 1 && isBlock(isPair(last) ? last.value : last) ? 2 : levels;
  const before = source.slice(0, startOfLine(source, startOf(last)));
  const gap = node.items.length > 1 && /\n *\r?\n$/.test(before) ? [''] : [];
  const lines = [...gap, ...block(addition, likeLast, indentStep(source))];
  const column = columnOf(source, isMap(node) ? startOf(last) : node.range[0]);
  return spliced(source, linesAfter(source, endOf(source, last), column, lines));
}

function replaceValue(source: string, entry: Entry, text: string): string {
  const end = endOf(source, entry);
  const { value } = entry;
  if (value && value.range[0] < value.range[1]) return spliced(source, { start: value.range[0], end, text });
  return spliced(source, insertion(end, `${source[end - 1] === ':' ? '' : ':'} ${text}`));
}

/** How a value that stands on one line is written inside brackets. */
function spelling(source: string, node: ParsedNode): string {
  const written = source.slice(node.range[0], endOf(source, node));
  const needsQuotes = isScalar(node) && !/^(["'].*|[\w.-]+)$/.test(written);
  return needsQuotes ? inline(textOf(node)!) : written;
}

/** Adds to the map or list at the path, and makes whatever is missing on the way there. */
function add(source: string, path: Path, leaf: Addition): string {
  const top = parse(source).contents;
  const found = entriesAlong(top, path);
  const missing = path.slice(found.length);
  const addition = missing.reduceRight<Addition>((inner, key) => ({ [key]: inner }), leaf);
  const levels = missing.length + 1;
  const entry = found.at(-1);
  const node = entry ? entry.value : top;

  if (isEntries(addition) ? isMap(node) : isSeq(node)) {
    const collection = node as Collection;
    return collection.flow
      ? addInFlow(source, collection, addition)
      : addInBlock(source, collection, addition, levels);
  }
  if (entry && isNothing(node)) {
    if (textOf(node) || !isBlock(found.at(-2)?.value ?? top))
      return replaceValue(source, entry, inline(addition));
    const step = indentStep(source);
    const column = columnOf(source, startOf(entry)) + step.length;
    return spliced(source, linesAfter(source, endOf(source, entry), column, block(addition, levels, step)));
  }
  // A single value counts as a list of one.
  if (entry && node && !isEntries(addition) && !isBlock(node))
    return replaceValue(source, entry, `[${spelling(source, node)}, ${inline(addition[0])}]`);
  return refuse(`${path.join('.')} is written in a way that a form cannot add to. Change it in the YAML.`);
}

export const addItem = (source: string, path: Path, item: Value): string => add(source, path, [item]);

export function setEntry(source: string, path: Path, value: Value): string {
  const entry = entryAt(source, path);
  return entry
    ? replaceValue(source, entry, inline(value))
    : add(source, path.slice(0, -1), { [path.at(-1)!]: value });
}

export function removeEntry(source: string, path: Path): string {
  const entry = entryAt(source, path);
  if (!entry) return source;
  const [start, end] = [startOf(entry), endOf(source, entry)];
  const [before, after] = [source.slice(0, start), source.slice(end)];
  const [above, rest] = [/\r?\n *$/.exec(before), /^ *,? *(?=\r?\n|$)/.exec(after)];
  if (above && rest) return before.slice(0, above.index) + after.slice(rest[0].length);
  const comma = /, *$/.exec(before);
  return comma ? before.slice(0, comma.index) + after : before + after.replace(/^ *,? */, '');
}

/** Turns a shorthand such as `note: longtext` into `note: { type: longtext }`, so that it can take more keys. */
export function spellOut(source: string, path: Path, key: string): string {
  const entry = entryAt(source, path);
  if (!entry || !isScalar(entry.value) || isNothing(entry.value)) return source;
  return replaceValue(source, entry, `{ ${key}: ${spelling(source, entry.value)} }`);
}
