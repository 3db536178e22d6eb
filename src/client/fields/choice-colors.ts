import type { Field } from '../model/app.ts';

// Red and green are kept out of the rotation, where they would seem to mean something.
const ROTATION = ['blue', 'violet', 'orange', 'cyan', 'pink', 'yellow', 'indigo', 'teal', 'purple', 'lime'];

const BY_MEANING: [RegExp, string][] = [
  [/^(draft|archived|inactive|expired|closed|cancell?ed)$/i, 'gray'],
  [/^(rejected|declined|denied|failed|blocked|overdue|lost|urgent)$/i, 'red'],
  [/^(approved|accepted|confirmed|active|resolved|won)$/i, 'green'],
  [/^(paid|done|complete|completed|delivered)$/i, 'teal'],
  [/^(escalated|waiting|pending|on_hold)$/i, 'orange'],
  [/^(submitted|open|new)$/i, 'blue'],
];

/** The app's colour for a value, or else a default that stays the same for that value. */
export function colorOf(field: Pick<Field, 'values'>, value: string): string | undefined {
  const values = field.values ?? [];
  const index = values.findIndex((choice) => choice.value === value);
  return (
    values[index]?.color ??
    BY_MEANING.find(([words]) => words.test(value))?.[1] ??
    ROTATION[index % ROTATION.length]
  );
}
