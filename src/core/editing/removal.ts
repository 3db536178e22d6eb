/**
 * Removes a part of the file with all that cannot stand without it. The loader finds the uses: once the part is gone,
 * each of them is a fault.
 */
import { loadDefinition } from '../definition/load-definition.ts';
import { ADMIN } from '../definition/names.ts';
import type { DefinitionProblem } from '../definition/problems.ts';
import type { Limits } from '../limits.ts';
import { asList, valueIn, withValue } from './document.ts';
import { FaultyEdit } from './draft.ts';
import { offsetsIn } from './splices.ts';
import { readDocument, writeDocument } from './write-document.ts';
import { isYamlMap, type YamlValue } from './write-yaml.ts';
import { fits, type Path } from './path.ts';
import {
  withoutComparison,
  withoutPlaceholder,
  withoutValue,
  type Direction,
  type Remainder,
} from './prune.ts';
import { PrunedDefines, type PrunedDefine } from './pruned-defines.ts';
import { parse, pathAt, slotAt } from './yaml-nodes.ts';

/** The things that people add and remove as a whole, the innermost first. */
const PARTS = [
  ...['workflows.*.*.do.*', 'workflows.*.*.input.*.columns.*', 'workflows.*.*.input.*'],
  ...[
    'entities.*.fields.*',
    'entities.*.define.*',
    'roles.*.grants.*',
    'screens.*.tiles.*',
    'screens.*.colors.*',
  ],
  ...['workflows.*.*', 'rules.*.*'],
  ...['entities.*', 'workflows.*', 'rules.*', 'roles.*', 'screens.*', 'calls.*', 'errors.*', 'constants.*'],
];

/**
 * Keys that can be removed alone. Removing any other key removes its whole part: a grant must never outlive
 * its `where`.
 */
const OPTIONAL_KEYS = new Set(
  'title key currency unit initial default fill map columns rows series filters card sort color field error message except includes warn show_when'.split(
    ' ',
  ),
);

/** Lists of names that stay valid when one name is removed. */
const NAME_LISTS = new Set(
  'entity columns rows card cells sort fields except includes can from on roles comments history'.split(' '),
);

const isPart = (path: Path): boolean =>
  fits(path, ...PARTS) || (path[0] === 'workflows' && path.at(-2) === 'do' && path.length > 4);

/** The path of the field, rule, grant, step or other part within which this path lies. */
export function partOf(path: Path): Path {
  return isPart(path) || path.length < 2 ? path : partOf(path.slice(0, -1));
}

interface Remedy {
  path: Path;
  /** What takes its place. */
  value?: YamlValue;
  /** Set where it is a named condition that loses a clause. */
  define?: PrunedDefine;
}

/** The smallest part to remove so that the fault at this path goes away, and its replacement, if any. */
function remedyFor(document: YamlValue, path: Path): Remedy {
  const part = partOf(path);
  const [key, member] = path.slice(part.length);
  const keyPath = [...part, key!];
  if (key === undefined) return { path: part };
  const held = valueIn(document, keyPath);
  const count = isYamlMap(held) ? Object.keys(held).length : asList(held).length;
  const isEntryOf = ['set', 'values', 'input', 'sections', 'filters', 'body', 'returns', 'map'].includes(
    String(key),
  );
  if ((key === 'sections' || key === 'filters') && path.length > part.length + 2) return { path };
  if (key === 'conversation') return { path: member === 'text' ? keyPath : path };
  // The notice then leads to the action's own record.
  if (key === 'record' && valueIn(document, [...part, 'notify']) !== undefined) return { path: keyPath };
  if (member !== undefined && count > 1 && (isEntryOf || NAME_LISTS.has(String(key))))
    return { path: [...keyPath, member] };
  // Without the key, everyone would read them.
  if (key === 'comments' || key === 'history') return { path: keyPath, value: false };
  if (key === 'roles') return { path: keyPath, value: [ADMIN] };
  const isOptional = OPTIONAL_KEYS.has(String(key)) && !(key === 'message' && part.at(-2) === 'do');
  const layoutKeys = [
    'to',
    'fields',
    'hours',
    ...(valueIn(document, [...part, 'type']) === 'calendar' ? ['by'] : []),
  ];
  const isLayout = part[0] === 'screens' && layoutKeys.includes(String(key));
  return { path: isOptional || isLayout || (key === 'where' && part[2] === 'fields') ? keyPath : part };
}

/** A condition that says who may do what, or when something happens. One way to meet it can go, and the others stay. */
const NARROWED = ['where', 'when', 'if', 'lock', 'comments', 'history'];
/** A rule keeps those of its demands that can still be tested. */
const LOOSENED = ['check', 'always'];

/** The ways in which the condition at the path may change, the better first. */
function directionsFor(document: YamlValue, path: Path): Direction[] {
  const key = String(path.at(-1));
  // Nothing may get out of reach because a part of its condition goes.
  if (key === 'show_when') return ['loosen'];
  // A figure with half of its condition would be wrong without looking it.
  const isFigure =
    path[2] === 'tiles' ||
    (path[0] === 'screens' && valueIn(document, [...partOf(path), 'type']) === 'pivot');
  if (partOf(path).length !== path.length - 1 || isFigure) return [];
  if (key === 'where' && path[0] === 'screens') return ['narrow', 'loosen'];
  return NARROWED.includes(key) ? ['narrow'] : LOOSENED.includes(key) ? ['loosen'] : [];
}

const isMessage = (path: Path): boolean => path.at(-1) === 'message' || fits(path, 'errors.*');

/** The remedy that keeps most of the expression or message at the path, where there is one. `at` is the fault's position in it. */
function pruning(
  document: YamlValue,
  path: Path,
  text: string,
  at: number,
  { message }: DefinitionProblem,
): Remedy | undefined {
  const key = String(path.at(-1));
  const kept = (value: Remainder | undefined): Remedy | undefined =>
    typeof value === 'string' ? { path, value } : undefined;
  if (isMessage(path)) return kept(withoutPlaceholder(text, at));
  const isOwnKey = partOf(path).length === path.length - 1;
  const lost = /^"([^]*)" is not one of the values/.exec(message)?.[1];
  const exact = lost === undefined ? undefined : withoutValue(text, at, lost);
  if (typeof exact === 'string') return kept(exact);
  if (exact !== undefined) {
    if (key === 'show_when') return { path };
    if (!isOwnKey || key === 'formula' || (exact && key === 'lock')) return { path, value: exact };
    return exact && ['where', 'when', 'if'].includes(key) ? { path } : undefined;
  }
  return directionsFor(document, path)
    .map((direction) => kept(withoutComparison(text, at, direction)))
    .find(Boolean);
}

/** The position in a value that an offset in the file stands for. Quotes, escapes and folded lines lie between the two. */
function positionIn(source: string, path: Path, value: string, offset: number): number {
  const start = slotAt(source, path)?.value?.range[0] ?? offset;
  let at = /["']/.test(source.charAt(start)) ? start : start - 1;
  for (const { 0: character, index } of value.matchAll(/\S/gu)) {
    at = Math.max(at, source.indexOf(character, at + 1));
    if (at >= offset) return index;
  }
  return -1;
}

function remedyOf(
  source: string,
  document: YamlValue,
  problem: DefinitionProblem,
  offset: number,
  defines: PrunedDefines,
): Remedy {
  const path = pathAt(source, parse(source).contents, offset);
  const held = valueIn(document, path);
  if (typeof held !== 'string') return remedyFor(document, path);
  const at = positionIn(source, path, held, offset);
  const followed = defines.follow(document, path, held, at, directionsFor(document, path));
  const pruned =
    followed === undefined ? pruning(document, path, held, at, problem) : { path, value: followed };
  if (pruned && pruned.value !== held) return pruned;
  const define = fits(path, 'entities.*.define.*') ? defines.prune(document, path, held, at) : undefined;
  return define && define.after !== held ? { path, value: define.after, define } : remedyFor(document, path);
}

/** A part that was removed because it used something that was removed. */
export interface RemovedUse {
  /** Within `document`. */
  path: Path;
  /** Whether something took its place, so that it has only changed. */
  isChanged: boolean;
  /** The file as it was just before, in which positions in lists still hold. */
  document: YamlValue;
}

export interface Removal {
  source: string;
  uses: RemovedUse[];
}

export function removeWithUses(source: string, path: Path, limits: Limits): Removal {
  const without = writeDocument(source, withValue(readDocument(source), path, undefined));
  return removeBrokenUses(without, limits);
}

/** Removes all that has a fault, but never the part that is `spared`. */
export function removeBrokenUses(source: string, limits: Limits, spared?: Path): Removal {
  const uses: RemovedUse[] = [];
  const defines = new PrunedDefines();
  let document = readDocument(source);
  for (let text = source; ; text = writeDocument(text, document)) {
    const { problems } = loadDefinition(text, limits);
    if (problems.length === 0)
      return { source: defines.isEmpty ? text : writeDocument(source, defines.restore(document)), uses };
    // A circle is the fault of the edit that closed it, and not of the other parts on it.
    if (problems.some(({ code }) => code === 'CYCLE')) throw new FaultyEdit(text, problems);
    const offsetOf = offsetsIn(text);
    const before = document;
    let last: Path | undefined;
    // From the end of the file, so that the positions of earlier items hold.
    const remedies = problems
      .toReversed()
      .map((problem) => remedyOf(text, before, problem, offsetOf(problem), defines));
    // Messages wait to the end, since what shows them may go too.
    const pressing = remedies.filter(({ path }) => !isMessage(path));
    for (const remedy of pressing.length > 0 ? pressing : remedies) {
      // One fault in a part may be the cause of the others, so the rest wait for the next round.
      const isSamePart = last && partOf(last).every((step, at) => step === remedy.path[at]);
      const isSpared = spared && remedy.path.every((step, at) => step === spared[at]);
      if (remedy.path.length < 2 || isSamePart || isSpared) continue;
      document = remedy.define
        ? defines.declare(document, remedy.define)
        : withValue(document, remedy.path, remedy.value);
      last = remedy.path;
      uses.push({ path: defines.restore(last), isChanged: remedy.value !== undefined, document: before });
    }
    if (document === before) throw new FaultyEdit(text, problems);
  }
}
