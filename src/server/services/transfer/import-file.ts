import { Refusal, type Violation } from '../../../core/protocol/problems.ts';
import { MAX_REFUSED, type ImportResult, type RefusedRow } from '../../../core/protocol/transfer.ts';
import { sheetWords } from '../../../core/words/topics.ts';
import { textOf, type Cell } from '../../../sheets/read/source.ts';
import { columnLabels } from '../../../sheets/table/column-mapping.ts';
import type { Actor } from '../../records/actor.ts';
import type { Instance } from '../instance.ts';
import type { Records } from '../../records/records.ts';
import { withIdempotencyKey, type IdempotencyKey } from '../../records/write/idempotency.ts';
import type { Writer } from '../../records/write/writer.ts';
import type { ImportPlan } from './import-plan.ts';
import { RowImporter } from './import-rows.ts';

/** After this many new records, the database's statistics are worth refreshing. */
const MANY_RECORDS = 1000;

class TakenBack extends Error {}

export interface ImportRun {
  dryRun?: boolean;
  /** Accepts warnings. */
  confirm?: boolean;
  progress: (fraction: number) => void;
  key?: IdempotencyKey;
}

/** A cell that could not be read was left out of its record, and what the write path says of that is only an echo. */
function withoutEchoes(faults: Violation[], violations: readonly Violation[]): Violation[] {
  const faulty = new Set(faults.flatMap(({ request, field }) => [`${request}`, `${request} ${field}`]));
  const isEcho = ({ request, field, code }: Violation): boolean =>
    faulty.has(`${request} ${field}`) ||
    (faulty.has(`${request}`) && !['BAD_VALUE', 'REQUIRED', 'READ_ONLY', 'NOT_UNIQUE'].includes(code));
  return [...faults, ...violations.filter((violation) => !isEcho(violation))];
}

async function refusedRows({ table, mapping }: ImportPlan, violations: Violation[]): Promise<RefusedRow[]> {
  const first = violations.toSorted((a, b) => (a.request ?? 0) - (b.request ?? 0)).slice(0, MAX_REFUSED);
  const cellsByRow = new Map<number | undefined, Cell[]>(first.map(({ request }) => [request, []]));
  for await (const rows of table.records()) {
    for (const { number, cells } of rows) if (cellsByRow.has(number)) cellsByRow.set(number, cells);
    if ((rows.at(-1)?.number ?? 0) >= (first.at(-1)?.request ?? 0)) break;
  }
  const labels = columnLabels(table.columns);
  return first.map(({ request, field, code, message }) => {
    const index = mapping.findIndex((mapped) => mapped !== null && mapped.name === field);
    const column = table.columns[index];
    const value = column ? textOf(cellsByRow.get(request)?.[column.position]) : null;
    return { row: request ?? 0, column: labels[index] ?? null, field, value, code, message };
  });
}

/** Runs a plan as one transaction of the actor's: all of its rows, or none. */
export async function importFile(
  instance: Instance,
  records: Records,
  actor: Actor,
  plan: ImportPlan,
  { dryRun = false, confirm, progress, key }: ImportRun,
): Promise<ImportResult> {
  if (plan.problems.length > 0)
    throw new Refusal('INVALID', plan.problems.map(({ message }) => message).join('\n'));
  const run: { importer?: RowImporter; denied: Violation[]; warnings: Violation[] } = {
    denied: [],
    warnings: [],
  };
  const load = async (writer: Writer): Promise<ImportResult> => {
    const importer = (run.importer = new RowImporter(writer, plan));
    if (await importer.run(progress)) await writer.finish();
    if (importer.faults.length + importer.violations.length > 0) throw new TakenBack();
    const notices = [...plan.notices, ...importer.notices];
    return { saved: !dryRun, ...importer.counts, rows: plan.table.rows, refused: [], warned: [], notices };
  };
  try {
    const result = await records.write(
      actor,
      async (writer) =>
        withIdempotencyKey((await writer.reader()).connection, dryRun ? undefined : key, () => load(writer)),
      { alone: true, dryRun, confirm },
    );
    if (result.saved && result.created >= MANY_RECORDS) await instance.analyse();
    return result;
  } catch (error) {
    if (error instanceof Refusal && error.code === 'NEEDS_CONFIRMATION') {
      run.warnings = error.violations;
    } else if (error instanceof Refusal && error.request !== undefined) {
      run.denied.push({ code: error.code, field: null, message: error.message, request: error.request });
    } else if (!(
      error instanceof TakenBack ||
      (error instanceof Refusal && error.violations === run.importer?.violations)
    )) {
      throw error;
    }
  }

  const { faults, violations, notices } = run.importer!;
  const reasons = [...withoutEchoes(faults, violations), ...run.denied];
  const words = sheetWords(records.app.locale);
  const summary = { rows: plan.table.rows, refused: [], warned: [], notices: [...plan.notices, ...notices] };
  const unsaved = { saved: false, created: 0, updated: 0, unchanged: 0, ...summary };
  if (reasons.length > 0) {
    const stopped = run.denied.length > 0 || reasons.length >= MAX_REFUSED;
    if (stopped) summary.notices.push(words.stoppedEarly);
    return { ...unsaved, refused: await refusedRows(plan, reasons) };
  }
  if (run.warnings.length > MAX_REFUSED) summary.notices.push(words.firstWarnings(MAX_REFUSED));
  return { ...unsaved, warned: await refusedRows(plan, run.warnings) };
}
