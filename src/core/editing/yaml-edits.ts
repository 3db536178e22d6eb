/** Changes to YAML as text. Writing a parsed document back would respell what it did not touch: 007 would be 7. */
import { isMap, isPair, isScalar, isSeq, type ParsedNode } from 'yaml';
import { FILE } from '../definition/shapes.ts';
import { editingMessages } from '../messages/topics.ts';
import { endOfLine, insertion, refuse, spliced, startOfLine } from './splices.ts';
import {
  block,
  canBeBlock,
  inline,
  isYamlMap,
  LINE_WIDTH,
  type YamlMap,
  type YamlValue,
} from './write-yaml.ts';
import { unshared } from './yaml-aliases.ts';
import {
  columnOf,
  endOfSlot,
  indentStep,
  linesAfter,
  startOfSlot,
  startsLine,
  startWithComments,
} from './yaml-layout.ts';
import type { Path } from './path.ts';
import {
  endOf,
  isBlock,
  isNothing,
  parse,
  slotAt,
  slotsAlong,
  slotsOf,
  startOf,
  textOf,
  type Collection,
  type YamlSlot,
} from './yaml-nodes.ts';

/** One entry for a map, or one item for a list. */
type Addition = YamlMap | [YamlValue];

/** How many levels of each section people write in block style. What lies deeper stands on one line. */
const BLOCK_LEVELS: Record<string, number> = { entities: 3, roles: 3, workflows: 2, rules: 2, calls: 2 };

const linesOf = (source: string, value: YamlMap | YamlValue[], levels: number, column: number): string[] =>
  block(value, levels, indentStep(source), LINE_WIDTH - column);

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
  const hasOwnLine = rest && startsLine(source, start);
  if (!hasOwnLine) return spliced(source, insertion(end, `, ${text}`));
  const line = linesAfter(source, end, columnOf(source, start), [text + rest[1]]);
  return spliced(source, insertion(end, rest[1] ? '' : ','), line);
}

/** The addition takes the style of the one before it, and the blank line above that. */
function addInBlock(
  source: string,
  node: Collection,
  addition: Addition,
  levels: number,
  last = slotsOf(node).at(-1)!,
): string {
  const likeLast = levels === 1 && isBlock(last.value) ? 2 : levels;
  const spaced = slotsOf(node)[last.index + 1] ?? last;
  const before = source.slice(0, startOfLine(source, startWithComments(source, spaced)));
  const gap = node.items.length > 1 && /\n *\r?\n$/.test(before) ? [''] : [];
  const column = columnOf(source, startOfSlot(source, last));
  const lines = [...gap, ...linesOf(source, addition, likeLast, column)];
  return spliced(source, linesAfter(source, endOf(source, last.item), column, lines));
}

/** The section that a new one follows: the nearest that the format has before it. */
function sectionBefore(source: string, section: string): YamlSlot | undefined {
  const order = Object.keys(FILE.keys);
  return order
    .slice(0, order.indexOf(section))
    .map((name) => slotAt(source, [name]))
    .findLast(Boolean);
}

/** Where an entry's colon or an item's dash ends, and the comment that follows it if the value starts below. */
function leadOf(source: string, slot: YamlSlot): { end: number; comment: string } {
  const { item } = slot;
  const end = isPair(item) ? source.indexOf(':', item.key.range[1]) + 1 : startOfSlot(source, slot) + 1;
  return { end, comment: /^ *(?:&\S+)?( +#[^\r\n]*)/.exec(source.slice(end))?.[1] ?? '' };
}

function replaceInline(source: string, slot: YamlSlot, text: string): string {
  const end = endOf(source, slot.item);
  const { value } = slot;
  if (isBlock(value)) {
    const lead = leadOf(source, slot);
    return spliced(source, { start: lead.end, end, text: ` ${text}${lead.comment}` });
  }
  if (value && value.range[0] < value.range[1]) return spliced(source, { start: value.range[0], end, text });
  return spliced(source, insertion(end, `${':-'.includes(source[end - 1]!) ? '' : ':'} ${text}`));
}

function replaceWithBlock(source: string, slot: YamlSlot, value: YamlMap | YamlValue[]): string {
  const [lead, end] = [leadOf(source, slot), endOf(source, slot.item)];
  const start = startOfSlot(source, slot);
  const column = columnOf(source, start) + (isPair(slot.item) ? indentStep(source).length : 2);
  const lines = linesOf(source, value, 1, column);
  const [first, below] = isPair(slot.item) ? ['', lines] : [` ${lines[0]!}`, lines.slice(1)];
  const comment = isBlock(slot.value) ? lead.comment : '';
  const emptied = spliced(source, { start: lead.end, end: Math.max(end, lead.end), text: first + comment });
  return spliced(emptied, linesAfter(emptied, start, column, below));
}

/** Whether the value would run past the line's width where it stands, and has the room to become a block. */
export function needsBlock(source: string, slot: YamlSlot, value: YamlValue): value is YamlMap | YamlValue[] {
  if (slot.parent.flow || !canBeBlock(value)) return false;
  return columnOf(source, leadOf(source, slot).end) + 1 + inline(value).length > LINE_WIDTH;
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
  const found = slotsAlong(top, path);
  const missing = path.slice(found.length);
  const addition = missing.reduceRight<Addition>((inner, key) => ({ [key]: inner }), leaf);
  const section = String(path[0] ?? Object.keys(leaf)[0]);
  const levels = Math.max(missing.length, (BLOCK_LEVELS[section] ?? 1) - found.length) + 1;
  const slot = found.at(-1);
  const node = slot ? slot.value : top;

  if (isYamlMap(addition) ? isMap(node) : isSeq(node)) {
    const collection = node as Collection;
    if (!collection.flow) {
      const before = slot ? undefined : sectionBefore(source, section);
      return addInBlock(source, collection, addition, levels, before);
    }
    // Empty brackets are no choice of style, so they give way where people write a block.
    const opens = slot && !slot.parent.flow && isPair(slot.item) && canBeBlock(addition);
    if (opens && collection.items.length === 0 && found.length <= (BLOCK_LEVELS[section] ?? 1)) {
      const start = source.slice(0, collection.range[0]).trimEnd().length;
      return add(spliced(source, { start, end: endOf(source, collection), text: '' }), path, leaf);
    }
    return addInFlow(source, collection, addition);
  }
  if (slot && isNothing(node)) {
    if (textOf(node) || slot.parent.flow || !isPair(slot.item))
      return replaceInline(source, slot, inline(addition));
    const column = columnOf(source, startOf(slot.item)) + indentStep(source).length;
    const lines = linesOf(source, addition, levels, column);
    return spliced(source, linesAfter(source, endOf(source, slot.item), column, lines));
  }
  // A single value counts as a list of one.
  if (slot && node && !isYamlMap(addition) && !isBlock(node))
    return replaceInline(source, slot, `[${spelling(source, node)}, ${inline(addition[0])}]`);
  return refuse(editingMessages().gone({ name: String(path.at(-1)) }));
}

/** Leaves aliases as they are, so that every place which shares the map or list gets the addition. */
export const addShared = (source: string, path: Path, addition: Addition): string =>
  add(source, path, addition);

export const addItem = (source: string, path: Path, item: YamlValue): string =>
  add(unshared(source, path, false), path, [item]);

export function setEntry(given: string, path: Path, value: YamlValue): string {
  const source = unshared(given, path, true);
  const slot = slotAt(source, path);
  if (!slot) return add(source, path.slice(0, -1), { [path.at(-1)!]: value });
  return needsBlock(source, slot, value) || (isBlock(slot.value) && isYamlMap(value) && canBeBlock(value))
    ? replaceWithBlock(source, slot, value)
    : replaceInline(source, slot, inline(value));
}

function removeInFlow(source: string, { item }: YamlSlot): string {
  const [before, after] = [source.slice(0, startOf(item)), source.slice(endOf(source, item))];
  const [above, rest] = [/\r?\n *$/.exec(before), /^ *,? *(?=\r?\n|$)/.exec(after)];
  if (above && rest) return before.slice(0, above.index) + after.slice(rest[0].length);
  const comma = /, *$/.exec(before);
  return comma ? before.slice(0, comma.index) + after : before + after.replace(/^ *,? */, '');
}

/** The comments above the slot go with it, unless they open a group that goes on below it. */
function removeInBlock(source: string, slot: YamlSlot): string {
  const next = slotsOf(slot.parent)[slot.index + 1];
  const top = startWithComments(source, slot);
  const opensGroup = next && (slot.index === 0 || /\n *\r?\n *$/.test(source.slice(0, top)));
  const start = opensGroup ? startOfSlot(source, slot) : top;
  // The first key of a list's item shares its line with the dash.
  if (next && (slot.index === 0 || !startsLine(source, start)))
    return spliced(source, { start, end: startWithComments(source, next), text: '' });
  const [before, after] = [source.slice(0, start), source.slice(endOfSlot(source, slot))];
  const keepsGap = next !== undefined && !/^\r?\n *\r?\n/.test(after);
  return before.replace(keepsGap ? /\r?\n *$/ : /(\r?\n *)+$/, '') + after;
}

export function removeEntry(given: string, path: Path): string {
  const source = unshared(given, path, true);
  const slot = slotAt(source, path);
  if (!slot) return given;
  if (slot.parent.items.length === 1)
    return replaceInline(source, slotAt(source, path.slice(0, -1))!, isMap(slot.parent) ? '{}' : '[]');
  return slot.parent.flow ? removeInFlow(source, slot) : removeInBlock(source, slot);
}

/** Moves an entry or an item to another position among its siblings, with its comments. */
export function moveEntry(given: string, path: Path, to: number): string {
  if (slotAt(given, path)?.index === to) return given;
  // An alias must follow its anchor, which a move could undo.
  const source = unshared(given, path.slice(0, -1), true);
  const { parent, index } =
    slotAt(source, path) ?? refuse(editingMessages().gone({ name: String(path.at(-1)) }));
  const spans = slotsOf(parent).map((slot) => ({
    start: startWithComments(source, slot),
    end: endOfSlot(source, slot),
  }));
  const texts = spans.map(({ start, end }) => source.slice(start, end));
  texts.splice(to, 0, ...texts.splice(index, 1));
  return spliced(source, ...spans.map((span, position) => ({ ...span, text: texts[position]! })));
}

/** Turns a shorthand such as `note: longtext` into `note: { type: longtext }`, so that it can take more keys. */
export function spellOut(given: string, path: Path, key: string): string {
  const source = unshared(given, path, false);
  const slot = slotAt(source, path);
  if (!slot || !isScalar(slot.value) || isNothing(slot.value)) return source;
  return replaceInline(source, slot, `{ ${key}: ${spelling(source, slot.value)} }`);
}
