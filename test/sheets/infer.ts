import { expect } from 'vitest';
import { loadDefinition } from '../../src/core/definition/load-definition.ts';
import { parseFieldValue } from '../../src/core/fields/field-types.ts';
import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import type { Corrections } from '../../src/core/protocol/proposal.ts';
import { storedColumns } from '../../src/sheets/formulas/stored-columns.ts';
import { appYaml } from '../../src/sheets/infer/app-yaml.ts';
import { propose } from '../../src/sheets/infer/propose.ts';
import { profileFiles } from '../../src/sheets/infer/profile-files.ts';
import { listFiles } from '../../src/sheets/read/open-file.ts';
import { readRecords } from '../../src/sheets/table/record-reader.ts';
import { WallClock } from '../../src/core/values/wall-clock.ts';
import { AnomalyLog } from '../../src/sheets/wording.ts';
import { folderOf } from './files.ts';

type Files = Parameters<typeof folderOf>[0];
type Options = Corrections & { encoding?: string; headerRow?: number };

/** Infers an app and, where nothing stands in the way, checks that its definition loads and takes every cell. */
export async function infer(files: Files, options: Options = {}) {
  const limits = DEFAULT_LIMITS;
  const filesProfile = await profileFiles((await listFiles([folderOf(files)])).files, { limits, ...options });
  const { proposal, tables } = await propose(
    filesProfile,
    { name: 'Test', timezone: 'UTC', ...options },
    limits,
  );
  const rows: Record<string, unknown[][]> = {};
  const anomalies = new AnomalyLog();
  if (proposal.problems.length === 0) {
    const { app, problems } = loadDefinition(appYaml(proposal));
    expect(problems).toEqual([]);
    for (const draft of tables) {
      const [{ entity }, { table, columns }] = [draft, storedColumns(draft)];
      const { fields } = app.entities.get(entity);
      const bindings = columns.map((one) => ({ ...one, field: fields.get(one.field) }));
      rows[entity] = [];
      for await (const records of readRecords(table, bindings, {
        clock: new WallClock(proposal.timezone),
        anomalies,
      })) {
        for (const { values, faults } of records) {
          const parsed = bindings.map(({ field }) =>
            field.type === 'ref'
              ? { ok: true, value: values[field.name] }
              : parseFieldValue(field, values[field.name]),
          );
          expect([...(faults ?? []), ...parsed.filter(({ ok }) => !ok)]).toEqual([]);
          rows[entity].push(parsed.map(({ value }) => value));
        }
      }
    }
  }
  const notices = [
    ...proposal.notices,
    ...proposal.tables.flatMap((table) => table.notices),
    ...anomalies.notices(),
  ];
  return { proposal, rows, notices: notices.join('\n') };
}

/** The same for one table. */
export async function inferOne(content: string | Uint8Array, options: Options = {}, name = 'things.csv') {
  const { proposal, rows, notices } = await infer({ [name]: content }, options);
  const table = proposal.tables.find(({ include }) => include);
  return {
    table,
    notices,
    problems: proposal.problems,
    headers: table.columns.map(({ header }) => header),
    types: table.columns.map(({ type }) => type),
    rows: rows[table.entity],
  };
}

/** Lines of CSV for the numbers from 1 to `count`. */
export function lines(header: string, count: number, line: (n: number) => string) {
  return [header, ...Array.from({ length: count }, (_, index) => line(index + 1)), ''].join('\n');
}
