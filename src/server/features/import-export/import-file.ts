import { Refusal, type Violation } from '../../../core/protocol/problems.ts';
import { MAX_REFUSED } from '../../../core/protocol/constants.ts';
import type { ImportResult, RefusedRow } from '../../../core/protocol/import-export.ts';
import { sheetMessages } from '../../../core/messages/topics.ts';
import { textOf, type SheetCell } from '../../../sheets/read/source.ts';
import { columnLabels } from '../../../sheets/table/column-mapping.ts';
import type { Actor } from '../../records/actor.ts';
import type { Records } from '../../records/records.ts';
import type { IdempotencyKey } from '../../records/write/idempotency.ts';
import type { Writer } from '../../records/write/writer.ts';
import { FileRecords } from './file-records.ts';
import { inImportOrder, refsOf } from './import-order.ts';
import type { ImportPlan } from './import-plan.ts';
import { RowImporter } from './import-rows.ts';

/** After this many new records, the database's statistics are worth refreshing. */
const MANY_RECORDS = 1000;

/** Each file has this many numbers for its rows, by which the write path's violations are told apart. */
const REQUESTS_PER_FILE = 2 ** 32;

class ImportRolledBack extends Error {}

export interface ImportRun {
  dryRun?: boolean;
  /** Accepts warnings. */
  confirm?: boolean;
  progress: (fraction: number) => void;
  key?: IdempotencyKey;
}

/**
 * Drops the violations about cells that could not be read. Those cells were left out of their records, and
 * are reported already.
 */
function withoutFollowOnErrors(faults: Violation[], violations: readonly Violation[]): Violation[] {
  const faulty = new Set(faults.flatMap(({ request, field }) => [`${request}`, `${request} ${field}`]));
  const isEcho = ({ request, field, code }: Violation): boolean =>
    faulty.has(`${request} ${field}`) ||
    (faulty.has(`${request}`) && !['BAD_VALUE', 'REQUIRED', 'READ_ONLY', 'NOT_UNIQUE'].includes(code));
  return [...faults, ...violations.filter((violation) => !isEcho(violation))];
}

async function refusedRows({ table, mapping }: ImportPlan, violations: Violation[]): Promise<RefusedRow[]> {
  const first = violations.toSorted((a, b) => (a.request ?? 0) - (b.request ?? 0)).slice(0, MAX_REFUSED);
  const cellsByRow = new Map<number | undefined, SheetCell[][]>(first.map(({ request }) => [request, []]));
  for await (const rows of table.records()) {
    for (const { number, cells } of rows) cellsByRow.get(number)?.push(cells);
    if ((rows.at(-1)?.number ?? 0) >= (first.at(-1)?.request ?? 0)) break;
  }
  const labels = columnLabels(table.columns);
  return first.map(({ request, field, code, message }) => {
    const index = mapping.findIndex((mapped) => mapped !== null && mapped.name === field);
    const column = table.columns[index];
    // A row of a cross-tab gives several records, and the violation does not say which of them it is about.
    const [text = '', other] = new Set(
      cellsByRow.get(request)?.map((cells) => textOf(cells[column?.position ?? -1])),
    );
    const value = column && other === undefined ? text : null;
    return { row: request ?? 0, column: labels[index] ?? null, field, value, code, message };
  });
}

/** The violations of the file at this index, each with its row number as `request`. */
function ofFile(index: number, violations: readonly Violation[]): Violation[] {
  return violations
    .filter(({ request = 0 }) => Math.floor(request / REQUESTS_PER_FILE) === index)
    .map((violation) => ({ ...violation, request: (violation.request ?? 0) % REQUESTS_PER_FILE }));
}

/**
 * Imports several files in one transaction: all rows or none. Rules are checked at the end, so tables that
 * depend on each other, such as invoices and their lines, can go in together. Returns a result for each plan.
 */
export async function importFiles(
  records: Records,
  actor: Actor,
  plans: ImportPlan[],
  { dryRun = false, confirm, progress, key }: ImportRun,
): Promise<ImportResult[]> {
  const problems = plans.flatMap((plan) => plan.problems);
  if (problems.length > 0) throw new Refusal('INVALID', problems.map(({ message }) => message).join('\n'));
  let importers: RowImporter[] = [];
  let violations: readonly Violation[] = [];
  let denied: Violation[] = [];
  let warnings: Violation[] = [];
  const resultOf = ({ plan, counts, notices }: RowImporter): ImportResult => ({
    saved: !dryRun,
    ...counts,
    rows: plan.table.rows,
    refused: [],
    warned: [],
    notices: [...plan.notices, ...notices],
  });

  async function load(writer: Writer): Promise<ImportResult[]> {
    const targets = new Set(plans.flatMap(refsOf).map(({ target }) => target));
    const referred = plans.map(({ entity }) => entity).filter((entity) => targets.has(entity));
    const files = new Map(referred.map((entity) => [entity, new FileRecords(entity)]));
    violations = writer.violations;
    importers = plans.map((plan, index) => new RowImporter(writer, plan, index * REQUESTS_PER_FILE, files));
    const inOrder = inImportOrder(plans).map((plan) => importers[plans.indexOf(plan)]!);
    for (const importer of inOrder) {
      const file = files.get(importer.plan.entity);
      if (file) await importer.assignIds(file);
    }
    for (const [index, importer] of inOrder.entries()) {
      if (!(await importer.run((fraction) => progress((index + fraction) / plans.length))))
        throw new ImportRolledBack();
    }
    await writer.finish();
    if (importers.some(({ faults }) => faults.length > 0)) throw new ImportRolledBack();
    return importers.map(resultOf);
  }

  try {
    const results = await records.write(
      actor,
      (writer) => writer.withIdempotencyKey(dryRun ? undefined : key, () => load(writer)),
      { alone: true, dryRun, confirm },
    );
    if (results.some(({ saved, created }) => saved && created >= MANY_RECORDS)) await records.analyse();
    return results;
  } catch (error) {
    if (error instanceof Refusal && error.code === 'NEEDS_CONFIRMATION') {
      warnings = error.violations;
    } else if (error instanceof Refusal && error.request !== undefined) {
      denied = [
        { code: error.code, field: null, message: error.messageIn(actor.language), request: error.request },
      ];
    } else if (!(
      error instanceof ImportRolledBack ||
      (error instanceof Refusal && error.violations === violations)
    )) {
      throw error;
    }
  }

  const messages = sheetMessages(records.caller(actor).language);
  const faults = importers.flatMap((importer) => importer.faults);
  const reasons = [...withoutFollowOnErrors(faults, violations), ...denied];
  const stopped = denied.length > 0 || reasons.length >= MAX_REFUSED;
  const results: ImportResult[] = [];
  for (const [index, importer] of importers.entries()) {
    const result = { ...resultOf(importer), saved: false, created: 0, updated: 0, unchanged: 0 };
    const listed = ofFile(index, reasons.length > 0 ? reasons : warnings);
    result[reasons.length > 0 ? 'refused' : 'warned'] = await refusedRows(importer.plan, listed);
    if (stopped) result.notices.push(messages.stoppedEarly);
    else if (listed.length > MAX_REFUSED) result.notices.push(messages.firstWarnings({ count: MAX_REFUSED }));
    results.push(result);
  }
  return results;
}
