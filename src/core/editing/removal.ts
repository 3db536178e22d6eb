/**
 * Removes a part of the file with all that cannot stand without it. The loader finds the uses: once the part is gone,
 * each of them is a fault.
 */
import { loadDefinition } from '../definition/load-definition.ts';
import type { Limits } from '../limits.ts';
import { asList, valueIn, withValue } from './document.ts';
import { offsetsIn, refuse } from './splices.ts';
import { readDocument, writeDocument } from './write-document.ts';
import { isYamlMap, type YamlValue } from './write-yaml.ts';
import { fits, type Path } from './path.ts';
import { parse, pathAt } from './yaml-nodes.ts';

/** The things that people add and remove as a whole, the innermost first. */
const PARTS = [
  ...['workflows.*.*.do.*', 'workflows.*.*.input.*'],
  ...['entities.*.fields.*', 'entities.*.define.*', 'roles.*.grants.*', 'screens.*.tiles.*'],
  ...['workflows.*.*', 'rules.*.*'],
  ...['entities.*', 'workflows.*', 'rules.*', 'roles.*', 'screens.*', 'calls.*', 'errors.*', 'constants.*'],
];

/**
 * Keys that can be removed alone. Removing any other key removes its whole part: a grant must never outlive
 * its `where`.
 */
const OPTIONAL_KEYS = new Set(
  'title key initial default fill map columns card sort color field error message except includes per'.split(
    ' ',
  ),
);

/** Lists of names that stay valid when one name is removed. */
const NAME_LISTS = new Set(
  'columns card sort fields except includes can from on roles comments history'.split(' '),
);

const isPart = (path: Path): boolean =>
  fits(path, ...PARTS) || (path[0] === 'workflows' && path.at(-2) === 'do' && path.length > 4);

/** The path of the field, rule, grant, step or other part within which this path lies. */
export function partOf(path: Path): Path {
  return isPart(path) || path.length < 2 ? path : partOf(path.slice(0, -1));
}

/** The smallest part to remove so that the fault at this path goes away, and its replacement, if any. */
function remedyFor(document: YamlValue, path: Path): { path: Path; value?: YamlValue } {
  const part = partOf(path);
  const [key, member] = path.slice(part.length);
  const keyPath = [...part, key!];
  if (key === undefined) return { path: part };
  const held = valueIn(document, keyPath);
  const count = isYamlMap(held) ? Object.keys(held).length : asList(held).length;
  const isEntryOf = ['set', 'values', 'input', 'sections', 'body', 'returns', 'map'].includes(String(key));
  if (key === 'sections' && path.length > part.length + 2) return { path };
  if (member !== undefined && count > 1 && (isEntryOf || NAME_LISTS.has(String(key))))
    return { path: [...keyPath, member] };
  // Without the key, everyone would read them.
  if (key === 'comments' || key === 'history') return { path: keyPath, value: false };
  const isOptional = OPTIONAL_KEYS.has(String(key)) && !(key === 'message' && part.at(-2) === 'do');
  const isLayout = part[0] === 'screens' && (key === 'to' || key === 'fields');
  return { path: isOptional || isLayout || (key === 'where' && part[2] === 'fields') ? keyPath : part };
}

/** A part that was removed because it used something that was removed. */
export interface RemovedUse {
  /** Within `document`. */
  path: Path;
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
  let document = readDocument(source);
  for (let text = source; ; text = writeDocument(text, document)) {
    const { problems } = loadDefinition(text, limits);
    if (problems.length === 0) return { source: text, uses };
    const [top, offsetOf] = [parse(text).contents, offsetsIn(text)];
    const before = document;
    let last: Path | undefined;
    // From the end of the file, so that the positions of earlier items hold.
    for (const problem of problems.toReversed()) {
      const remedy = remedyFor(before, pathAt(text, top, offsetOf(problem)));
      // One fault in a part may be the cause of the others, so the rest wait for the next round.
      const isSamePart = last && partOf(last).every((step, at) => step === remedy.path[at]);
      const isSpared = spared && remedy.path.every((step, at) => step === spared[at]);
      if (remedy.path.length < 2 || isSamePart || isSpared) continue;
      document = withValue(document, remedy.path, remedy.value);
      uses.push({ path: (last = remedy.path), document: before });
    }
    if (document === before) return refuse(...new Set(problems.map(({ message }) => message)));
  }
}
