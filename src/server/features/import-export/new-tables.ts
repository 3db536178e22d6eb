/** Tables that a running app gains from spreadsheets: what they would be, and their rows once they are in the definition. */
import { fieldOf, type App, type Entity, type Field } from '../../../core/definition/model.ts';
import { sheetMessages } from '../../../core/messages/topics.ts';
import type { RefusedRow } from '../../../core/protocol/import-export.ts';
import type { FilledTables, TablesRequest } from '../../../core/protocol/new-tables.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import type { Progress } from '../../../core/protocol/progress.ts';
import { storedColumns } from '../../../sheets/formulas/stored-columns.ts';
import { refsOf, type DraftTable } from '../../../sheets/infer/draft.ts';
import { PlannedIds } from '../../../sheets/infer/planned-ids.ts';
import { profileFiles } from '../../../sheets/infer/profile-files.ts';
import { propose, type Inference } from '../../../sheets/infer/propose.ts';
import { commentIn } from '../../../sheets/infer/record-notes.ts';
import { isBlank, textOf, type SheetCell, type SheetRow } from '../../../sheets/read/source.ts';
import { ColumnProfile } from '../../../sheets/table/column-profile.ts';
import type { Binding } from '../../../sheets/table/record-reader.ts';
import type { SheetTable } from '../../../sheets/table/table.ts';
import { tableOfRows } from '../../../sheets/table/table-of-rows.ts';
import { quoted } from '../../../sheets/wording.ts';
import type { Actor } from '../../records/actor.ts';
import { newId } from '../../records/ids.ts';
import type { Records } from '../../records/records.ts';
import type { SharedUploads } from '../uploads/service.ts';
import { readExisting } from './existing-tables.ts';
import { importFiles, type ImportRun } from './import-file.ts';
import type { ImportPlan } from './import-plan.ts';

const AS_WRITTEN = { decimal: 'point', dates: null, markers: new Set<string>() } as const;

export async function inferTables(
  records: Records,
  actor: Actor,
  uploads: SharedUploads,
  request: TablesRequest,
  report: (progress: Progress) => void,
): Promise<Inference> {
  const { app, limits, revision } = records;
  const { language } = records.caller(actor);
  const { encoding, header_row: headerRow, corrections } = request;
  const owner = actor.me!.id;
  const entities = request.existing.map((name) => records.entity(actor, name));
  const files = [];
  for (const id of request.uploads) files.push({ ...(await uploads.get(owner, id)), language });
  const progress = (fraction: number): void => report({ stage: 'reading', fraction });
  const reading = profileFiles.bind(null, files, { limits, encoding, headerRow, progress });
  const { profile, existing, notices } = await uploads.copies.remembering(
    owner,
    [request.uploads, encoding, headerRow, request.existing, revision, language],
    async () => ({
      profile: await reading(),
      ...(await records.read(actor, (reader) => readExisting(reader, entities))),
    }),
  );
  const stated = { ...corrections, name: app.name, timezone: app.timezone, locale: app.locale, language };
  return propose({ ...profile, notices: [...profile.notices, ...notices] }, stated, limits, existing, [
    ...app.constants.keys(),
  ]);
}

function planOf(entity: Entity, table: SheetTable, bindings: Binding<Field>[]): ImportPlan {
  const mapping = table.columns.map((one) => bindings.find(({ column }) => column === one)?.field ?? null);
  return { entity, table, mapping, bindings, match: [], historical: false, problems: [], notices: [] };
}

/** The sheet as an export would have it: with an id for each record, and ids in place of the cells that link. */
function planOfSheet(app: App, draft: DraftTable, ids: PlannedIds): ImportPlan {
  const { table, columns } = storedColumns(draft);
  const entity = app.entities.get(draft.entity);
  const isInApp = draft.columns.every(
    ({ field, target }) =>
      entity?.fields.has(field) && entity.fields.get(field)!.target?.name === target?.parent.entity,
  );
  if (!entity || !isInApp)
    throw new Refusal('WRONG_STATE', (language) =>
      sheetMessages(language).problems.notAdded({ table: quoted(draft.entity) }),
    );

  const position = Math.max(...table.columns.map((column) => column.position + 1), table.width ?? 0);
  const idColumn = { position, header: '', unit: '', profile: new ColumnProfile() };
  const refs = refsOf(draft);
  const added = ids.addedTo(draft);
  const withId = (cells: SheetCell[], id = ''): SheetCell[] =>
    Array.from({ length: position + 1 }, (_, at) => (at === position ? id : (cells[at] ?? '')));

  async function* records(): AsyncGenerator<SheetRow[]> {
    let [record, last] = [0, 0];
    for await (const rows of table.records()) {
      yield rows.map((row) => {
        const cells = withId(row.cells, ids.at(draft, record++));
        for (const ref of refs) {
          const cell = cells[ref.column.position];
          const isEmpty = isBlank(cell) || (typeof cell === 'string' && ref.markers.has(cell.trim()));
          if (!isEmpty)
            cells[ref.column.position] = [ids.linkedBy(ref, textOf(cell)) ?? []].flat().join('; ');
        }
        last = row.number;
        return { ...row, cells };
      });
    }
    if (added.length === 0) return;
    yield added.map(({ id, texts }) => {
      const cells = withId([], id);
      for (const [{ column }, text] of texts) cells[column.position] = text;
      return { number: ++last, cells };
    });
  }

  const plan = planOf(entity, { ...table, rows: table.rows + added.length, records }, [
    ...columns.map((one) => ({ ...one, field: fieldOf(entity, one.field) })),
    { column: idColumn, field: fieldOf(entity, 'id'), spelling: AS_WRITTEN },
  ]);
  return { ...plan, historical: true, commentIn: (cells) => commentIn(draft, cells) };
}

/** The records that mending adds to a table that the app had before, in a plan for each field that names some. */
function plansOfAdditions(
  app: App,
  draft: DraftTable,
  ids: PlannedIds,
): (ImportPlan & { texts: string[] })[] {
  const entity = app.entities.get(draft.entity)!;
  return draft.columns.flatMap((target) => {
    const rows = ids
      .addedTo(draft)
      .flatMap(({ id, texts }) => texts.flatMap(([column, text]) => (column === target ? [[id, text]] : [])));
    if (rows.length === 0) return [];
    const table = tableOfRows(draft.table.source, ['', target.column.header], rows);
    const fields = ['id', draft.existing!.addsBy[target.id]!].map((name) => fieldOf(entity, name));
    const bindings = fields.map((field, at) => ({ column: table.columns[at]!, field, spelling: AS_WRITTEN }));
    return [{ ...planOf(entity, table, bindings), texts: rows.map(([, text]) => text!) }];
  });
}

/** Ends the transaction that would have added the tables. */
export class RowsRefused extends Error {
  constructor(readonly result: FilledTables) {
    super();
  }
}

/** Imports the rows of all the proposed tables, and the records that mending adds, or throws `RowsRefused`. */
export async function fillTables(
  records: Records,
  actor: Actor,
  { proposal, tables }: Inference,
  run: ImportRun,
): Promise<FilledTables> {
  if (proposal.problems.length > 0)
    throw new Refusal('INVALID', proposal.problems.map(({ message }) => message).join('\n'));
  const { app } = records;
  const ids = await PlannedIds.of(tables, newId);
  const additions = ids.targets.flatMap((draft) => (draft.existing ? plansOfAdditions(app, draft, ids) : []));
  const plans = [...tables.map((draft) => planOfSheet(app, draft, ids)), ...additions];
  const results = await importFiles(records, actor, plans, run);
  const items = results.map((result, index) => {
    const { entity } = plans[index]!;
    const texts = additions[index - tables.length]?.texts;
    if (!texts) return { ...result, plural: entity.plural };
    // An added record stands in no row of a file, so it is known by its text.
    const named = (row: RefusedRow): RefusedRow => ({ ...row, value: texts[row.row - 1] ?? null });
    return {
      ...result,
      refused: result.refused.map(named),
      warned: result.warned.map(named),
      plural: entity.plural,
    };
  });
  if (!items.every(({ saved }) => saved)) throw new RowsRefused({ items });
  return { items };
}
