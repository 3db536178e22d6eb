/** The file as plain data: reading a part of it, and making the data with a part changed. */
import type { App } from '../definition/model.ts';
import { fits, type Path } from './path.ts';
import { givenEntries, isYamlMap, type YamlMap, type YamlValue } from './write-yaml.ts';

/** The key that a single value stands for where a map could be written: `note: longtext`. */
function shorthandKey(path: Path): string | undefined {
  const inputs = ['workflows.*.*.input.*', 'workflows.*.*.input.*.columns.*', 'calls.*.input.*'];
  if (fits(path, 'entities.*.fields.*', ...inputs)) return 'type';
  if (
    path.at(-2) === 'values' &&
    shorthandKey(path.slice(0, -2)) === 'type' &&
    typeof path.at(-1) === 'string'
  )
    return 'label';
  return fits(path, 'constants.*') ? 'value' : fits(path, 'errors.*') ? 'message' : undefined;
}

/** What is left out of the file once its last member has gone. */
const DROPPED_WHEN_EMPTY = [
  ...['screens', 'workflows', 'rules', 'roles', 'calls', 'errors', 'constants'],
  ...['rules.*', 'workflows.*', 'roles.*.grants', 'entities.*.define', 'entities.*.fields.*.map'],
  ...['workflows.*.*.input', 'workflows.*.*.input.*.columns', 'workflows.*.*.do', 'calls.*.input'],
];

/** A single value counts as a list of one, wherever the format takes a list. */
export const asList = (value: YamlValue | undefined): YamlValue[] =>
  Array.isArray(value) ? value : value === undefined || value === null ? [] : [value];

/** The names under a key such as `can` or `columns`. */
export const namesIn = (value: YamlValue | undefined): string[] =>
  asList(value).filter((item) => typeof item === 'string');

/** An expression or other text as it is written; empty where there is none. */
export const textIn = (value: YamlValue | undefined): string =>
  typeof value === 'object' || value === undefined ? '' : String(value).trim();

function spelledOut(value: YamlValue | undefined, path: Path): YamlMap {
  const key = shorthandKey(path);
  return isYamlMap(value) ? value : key && value !== undefined && value !== null ? { [key]: value } : {};
}

function memberOf(value: YamlValue | undefined, path: Path, step: Path[number]): YamlValue | undefined {
  if (typeof step === 'number') return asList(value)[step];
  const entries = spelledOut(value, path);
  return Object.hasOwn(entries, step) ? entries[step] : undefined;
}

export function valueIn(document: YamlValue, path: Path): YamlValue | undefined {
  return path.reduce<YamlValue | undefined>(
    (value, step, at) => memberOf(value, path.slice(0, at), step),
    document,
  );
}

/** What is written at the path. Numbers come as their digits. */
export const valueAt = (app: App, path: Path): YamlValue | undefined => valueIn(app.document, path);

/** The keys of the part at the path, with a shorthand spelled out. Empty where nothing is written. */
export const keysAt = (app: App, path: Path): YamlMap => spelledOut(valueAt(app, path), path);

/** The keys of each item of a list, such as an entity's rules. */
export const itemsAt = (app: App, path: Path): YamlMap[] => asList(valueAt(app, path)).filter(isYamlMap);

/** Uses the shorthand form for a value that is new or was a shorthand before, if it still can. */
function shortened(value: YamlValue, old: YamlValue | undefined, path: Path): YamlValue {
  if (!isYamlMap(value)) return value;
  const entries = givenEntries(value).map(([key, inner]): [string, YamlValue] => [
    key,
    shortened(inner, memberOf(old, path, key), [...path, key]),
  ]);
  const [only] = entries;
  return !isYamlMap(old) && entries.length === 1 && only![0] === shorthandKey(path)
    ? only![1]
    : Object.fromEntries(entries);
}

function changed(
  old: YamlValue | undefined,
  at: Path,
  rest: Path,
  value: YamlValue | undefined,
): YamlValue | undefined {
  const [step, ...deeper] = rest;
  if (step === undefined) return value === undefined ? undefined : shortened(value, old, at);
  const member = memberOf(old, at, step);
  const fresh = changed(member, [...at, step], deeper, value);
  if (fresh === member) return old;
  const whole =
    typeof step === 'number'
      ? asList(old).toSpliced(step, 1, ...(fresh === undefined ? [] : [fresh]))
      : Object.fromEntries(givenEntries({ ...spelledOut(old, at), [step]: fresh }));
  if (Object.keys(whole).length === 0 && fits(at, ...DROPPED_WHEN_EMPTY)) return undefined;
  return Array.isArray(whole) || isYamlMap(old) ? whole : shortened(whole, old, at);
}

/** The document with another value at the path, or with none. A position past the end of a list adds to it. */
export const withValue = (document: YamlValue, path: Path, value: YamlValue | undefined): YamlValue =>
  changed(document, [], path, value)!;
