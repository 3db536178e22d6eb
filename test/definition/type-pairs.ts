import { stringify } from 'yaml';
import { FIELD_TYPE_NAMES } from '../../src/core/fields/field-types.ts';
import { ok, type Client } from '../support/client.ts';

const CHOICES = ['1', 'z', 'a, b', 'Ann', 'Twin'];

/** Every type of field, and more than one of those whose options change what they hold. */
export const KINDS: Record<string, Record<string, unknown>> = {
  ...Object.fromEntries(FIELD_TYPE_NAMES.map((type) => [type, { type }])),
  tenths: { type: 'decimal', scale: 1 },
  choice: { type: 'choice', values: CHOICES },
  choices: { type: 'choice', values: CHOICES, multiple: true },
  state: { type: 'state', values: CHOICES },
  sequence: { type: 'sequence', editable: true },
  ref: { type: 'ref', to: 'named' },
  untitled: { type: 'ref', to: 'untitled' },
  keyed: { type: 'ref', to: 'keyed' },
  files: { type: 'file', multiple: true },
};

/** The entity `to_K` has a field `from_J` for each kind J. `kindOf` says which kind the field has in this definition. */
export function pairsSource(kindOf: (from: string, to: string) => string): string {
  const kinds = Object.keys(KINDS);
  const pairs = kinds.map((to) => [
    `to_${to}`,
    { fields: Object.fromEntries(kinds.map((from) => [`from_${from}`, KINDS[kindOf(from, to)]])) },
  ]);
  const targets = {
    named: { fields: { name: 'text' } },
    untitled: { fields: { size: 'integer' } },
    keyed: { key: 'code', fields: { name: 'text', code: { type: 'integer', unique: true } } },
  };
  const app = { name: 'Test', timezone: 'Europe/Berlin' };
  return stringify(
    { format: 1, app, entities: { ...targets, ...Object.fromEntries(pairs) } },
    { aliasDuplicateObjects: false },
  );
}

/** Makes the records that refs point to. For each, it gives the one text that names it alone, if there is one. */
export async function createTargets(admin: Client): Promise<Record<string, Map<string, string | null>>> {
  const made = async (entity: string, records: [object, string | null][]) => {
    const names = new Map<string, string | null>();
    for (const [values, name] of records) names.set((await admin.create(entity, values)).id, name);
    return names;
  };
  return {
    ref: await made('named', [
      [{ name: 'Ann' }, 'Ann'],
      [{ name: 'Twin' }, null],
      [{ name: 'Twin' }, null],
      [{}, null],
      [{ name: '1' }, '1'],
    ]),
    untitled: await made('untitled', [[{ size: 1 }, null]]),
    keyed: await made('keyed', [
      [{ name: 'Ann', code: 7 }, 'Ann'],
      [{ code: 1 }, '1'],
    ]),
  };
}

/** Values of each kind, some of which other kinds can hold and some of which they cannot. */
export async function samplesOfKinds(admin: Client, targets: Awaited<ReturnType<typeof createTargets>>) {
  const upload = async (name: string) => ok(await admin.post(`/files?name=${name}`, 'bytes'), 201).id;
  const [one, two] = [await upload('1'), await upload('Ann')];
  return {
    text: ['1', '2.25', '007', '2026-03-01', '09:30:00', 'Twin'],
    longtext: ['z', '1', 'Ann', 'Twin'],
    email: ['ann@example.com'],
    url: ['https://example.com/1'],
    phone: ['+4917012345678', '(123)', '123'],
    integer: [0, 1, 7, -3, 2 ** 53 - 1],
    decimal: ['1', '2.25', '-0.1', '9999999999999999.5'],
    tenths: ['1', '2.5', '99999999999999999'],
    boolean: [true, false],
    date: ['2026-03-01', '2025-10-26'],
    time: ['09:30:00', '00:00:00'],
    datetime: ['2026-02-28T23:00:00Z', '2026-03-01T00:00:00Z', '2026-03-01T09:30:00.5Z'],
    recurrence: ['FREQ=DAILY', 'FREQ=MONTHLY;BYDAY=-1FR'],
    choice: CHOICES,
    choices: [['1'], ['1', 'z'], ['z', 'a, b'], ['Twin']],
    state: [],
    sequence: ['1', 'z', '007'],
    file: [one, two],
    files: [[one], [one, two]],
    ...Object.fromEntries(Object.entries(targets).map(([kind, names]) => [kind, [...names.keys()]])),
  };
}
