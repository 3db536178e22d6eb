import { expect } from 'vitest';
import { infer } from './infer.ts';

export const csvOf = (rows: unknown[][]) =>
  rows
    .map((cells) => cells.map((cell) => `"${String(cell ?? '').replaceAll('"', '""')}"`).join(','))
    .join('\n');

/** Each row of the sheet's table, by header, as following its links gives it. A value of its own comes first. */
export function joined({ proposal: { tables }, rows }: Awaited<ReturnType<typeof infer>>) {
  const byKey = new Map();
  const recordOf = (table, key) => {
    if (!byKey.has(table))
      byKey.set(table, new Map(rows[table.entity].map((values) => [String(values[0]), values])));
    expect(byKey.get(table).size).toBe(table.rows);
    return byKey.get(table).get(String(key));
  };
  const join = (table, values) => {
    const [record, own] = [{}, {}];
    table.columns.forEach(({ header, label, link }, at) => {
      const value = values?.[at] ?? null;
      const target = link && tables[link.table];
      if (label.endsWith('(if different)')) {
        if (value !== null) own[header] = value === '(empty)' ? null : value;
      } else if (target?.split_from !== undefined && target.columns[0].header === header)
        Object.assign(record, join(target, value === null ? null : recordOf(target, value)));
      else record[header] = value;
    });
    return { ...record, ...own };
  };
  return rows[tables[0].entity].map((values) => join(tables[0], values));
}

/** A value's type may differ between the two, where an added column mixes numbers with "(empty)". */
const asTexts = (records: object[]) =>
  records.map((record) =>
    Object.fromEntries(
      Object.entries(record).map(([header, value]) => [header, value === null ? null : String(value)]),
    ),
  );

export async function expectJoinsBack(
  files: Record<string, string>,
  split: Awaited<ReturnType<typeof infer>>,
) {
  expect(split.proposal.problems).toEqual([]);
  expect(asTexts(joined(split))).toEqual(asTexts(joined(await infer(files))));
}
