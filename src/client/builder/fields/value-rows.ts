/** The values of a choice or a status as the rows of their editor, and back. */
import { LOWER_SNAKE, sentenceCase } from '../../../core/definition/names.ts';
import { asList, textIn } from '../../../core/editing/document.ts';
import { newName } from '../../../core/editing/new-name.ts';
import { givenEntries, isYamlMap, type YamlMap, type YamlValue } from '../../../core/editing/write-yaml.ts';
import type { Choice } from '../../../core/fields/field-spec.ts';

export interface ValueRow {
  id: number;
  /** What records hold, which stays when the label changes. A new row has none yet: it follows from the label. */
  value?: string;
  label: string;
  color?: string;
  help?: string;
}

let lastId = 0;

export const newRow = (label = '', value?: string): ValueRow => ({ id: ++lastId, label, value });

const impliedLabel = (value: string): string => (LOWER_SNAKE.test(value) ? sentenceCase(value) : value);

const keysOf = (entry: YamlValue | undefined): YamlMap =>
  isYamlMap(entry) ? entry : { label: textIn(entry) || undefined };

export function choicesIn(values: YamlValue | undefined): Choice[] {
  const entries = isYamlMap(values)
    ? Object.entries(values)
    : asList(values).map((value): [string, undefined] => [
        typeof value === 'string' ? value : textIn(value),
        undefined,
      ]);
  return entries.map(([value, entry]) => {
    const { label, color, help } = keysOf(entry);
    return {
      value,
      label: textIn(label) || impliedLabel(value),
      color: textIn(color) || undefined,
      help: textIn(help) || undefined,
    };
  });
}

export const rowsIn = (values: YamlValue | undefined): ValueRow[] =>
  choicesIn(values).map((choice) => ({ ...newRow(), ...choice }));

/** Each row's value. A new one is spelt like the others: as a code name, or as its own label. */
export function valuesOf(rows: ValueRow[]): string[] {
  const held = rows.flatMap(({ value }) => value ?? []);
  const usesNames = held.length === 0 || held.some((value) => LOWER_SNAKE.test(value));
  const taken = new Set(held);
  return rows.map(({ value, label }) => {
    if (value !== undefined) return value;
    const typed = label.trim();
    const name = newName(typed, 'value', () => false);
    const wanted = usesNames && impliedLabel(name) === typed ? name : typed;
    const free = taken.has(wanted) ? newName(typed, 'value', (other) => taken.has(other)) : wanted;
    taken.add(free);
    return free;
  });
}

export const isFilledIn = ({ value, label }: ValueRow): boolean => value !== undefined || label.trim() !== '';

/** A plain list for as long as that says it all. An entry that has not changed stays as it is `written`. */
export function valuesToWrite(given: ValueRow[], written: YamlValue | undefined): YamlValue {
  const rows = given.filter(isFilledIn);
  const values = valuesOf(rows);
  const before = new Map(choicesIn(written).map((choice) => [choice.value, choice]));
  const entries = rows.map(({ label: typed, color, help }, index): [string, YamlValue] => {
    const value = values[index]!;
    const [old, label] = [before.get(value), typed.trim() || impliedLabel(value)];
    const entry = isYamlMap(written) ? written[value] : undefined;
    if (entry !== undefined && old?.label === label && old.color === color && old.help === help)
      return [value, entry];
    return [
      value,
      { ...keysOf(entry), label: label === impliedLabel(value) ? undefined : label, color, help },
    ];
  });
  const isPlain = entries.every(([, entry]) => isYamlMap(entry) && givenEntries(entry).length === 0);
  return isPlain && !isYamlMap(written) ? values : Object.fromEntries(entries);
}
