import { mkdirSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { loadDefinition } from '../../../core/definition/load-definition.ts';
import { fieldOf, type App } from '../../../core/definition/model.ts';
import { sentenceCase } from '../../../core/definition/names.ts';
import { sheetMessages } from '../../../core/messages/topics.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import type { BlankRequest } from '../../../core/protocol/setup.ts';
import { currentZoneName } from '../../../core/time-zones.ts';
import { storedColumns } from '../../../sheets/formulas/stored-columns.ts';
import { appYaml, blankYaml } from '../../../sheets/infer/app-yaml.ts';
import { refsOf, type DraftTable } from '../../../sheets/infer/draft.ts';
import { PlannedIds } from '../../../sheets/infer/planned-ids.ts';
import { commentIn } from '../../../sheets/infer/record-notes.ts';
import { addedValue } from '../../../sheets/infer/unmatched.ts';
import type { Inference } from '../../../sheets/infer/propose.ts';
import { sourceName } from '../../../sheets/read/source.ts';
import { readRecords } from '../../../sheets/table/record-reader.ts';
import { WallClock } from '../../../core/values/wall-clock.ts';
import { AnomalyLog } from '../../../sheets/wording.ts';
import { newId } from '../../records/ids.ts';
import type { Writer } from '../../records/write/writer.ts';
import { keepNotes } from '../comments/service.ts';
import { requireNoApp, writeNewApp } from './examples.ts';
import { Instance } from '../../instance.ts';
import type { Settings } from '../../settings.ts';

export function appNameOf(folder: string): string {
  const name = basename(resolve(folder)).trim() || 'App';
  return /^[a-z\d_-]+$/.test(name) ? sentenceCase(name.replaceAll('-', '_')) || 'App' : name;
}

/** The zone's current name. Without one, the machine's. */
export function requireTimezone(name?: string): string {
  try {
    return currentZoneName(name);
  } catch {
    throw new Refusal(
      'BAD_REQUEST',
      `"${name?.slice(0, 100)}" is not a time zone. Give a name such as Europe/Berlin.`,
    );
  }
}

/** The tag in its usual spelling; undefined if there is no such locale. It also takes a shell's `en_GB.UTF-8`. */
export function knownLocale(tag: string | undefined): string | undefined {
  try {
    return Intl.NumberFormat.supportedLocalesOf(tag?.replace(/[.@].*/, '').replaceAll('_', '-'))[0];
  } catch {
    return undefined;
  }
}

export function requireLocale(tag: string | undefined): string | undefined {
  const locale = knownLocale(tag);
  if (locale || tag === undefined) return locale;
  throw new Refusal(
    'BAD_REQUEST',
    `"${tag.slice(0, 100)}" is not a locale. Give a tag such as en-GB or de-DE.`,
  );
}

function refuse(problems: { message: string }[]): never {
  throw new Refusal('INVALID', problems.map(({ message }) => message).join('\n'));
}

function definitionOf(source: string, { limits }: Settings): App {
  const { app, problems } = loadDefinition(source, limits);
  return app ?? refuse(problems);
}

/** Stores the definition together with the records that `fill` makes, and only then writes app.yaml. */
async function createApp(
  folder: string,
  settings: Settings,
  app: App,
  fill: (writer: Writer) => Promise<void>,
): Promise<Instance> {
  mkdirSync(folder, { recursive: true });
  const instance = await Instance.open(folder, settings);
  try {
    await instance.definitions.create(app, fill);
    writeNewApp(folder, app.source);
    await instance.analyse();
    return instance;
  } catch (error) {
    await instance.close();
    throw error;
  }
}

export function createBlank(folder: string, settings: Settings, request: BlankRequest): Promise<Instance> {
  requireNoApp(folder);
  const source = blankYaml({
    name: request.name,
    timezone: requireTimezone(request.timezone),
    locale: requireLocale(request.locale) ?? 'en-US',
  });
  return createApp(folder, settings, definitionOf(source, settings), () => Promise.resolve());
}

const MOST_LINES_AHEAD = 100_000;

/**
 * Adding a line edits its owner, so lines are loaded first. The owner then starts with a single entry in its
 * history.
 */
function loadsBeforeOwner({ owner, table }: DraftTable): boolean {
  return owner !== null && table.rows <= MOST_LINES_AHEAD;
}

/** Otherwise targets come first where they can, since a ref to a record that is yet to come is held in memory. */
function inLoadingOrder(tables: DraftTable[]): DraftTable[] {
  const [entered, order] = [new Set<DraftTable>(), [] as DraftTable[]];
  const visit = (draft: DraftTable): void => {
    if (entered.has(draft)) return;
    entered.add(draft);
    for (const ref of refsOf(draft))
      if (ref.target && !(ref === draft.owner && loadsBeforeOwner(draft))) visit(ref.target.parent);
    tables.filter((lines) => loadsBeforeOwner(lines) && lines.owner?.target?.parent === draft).forEach(visit);
    order.push(draft);
  };
  tables.filter((draft) => !loadsBeforeOwner(draft)).forEach(visit);
  return order;
}

async function loadTable(
  writer: Writer,
  draft: DraftTable,
  planned: PlannedIds,
  progress: (bytes: number) => void,
): Promise<string[]> {
  const { app } = writer.caller;
  const entity = app.entities.get(draft.entity)!;
  const source = sourceName(draft.table.source);
  const { table, columns } = storedColumns(draft);
  const bindings = columns.map((one) => ({ ...one, field: fieldOf(entity, one.field) }));
  const refs = refsOf(draft);
  const anomalies = new AnomalyLog();
  const refusal = (row: number | undefined, message: string): Refusal =>
    new Refusal(
      'INVALID',
      sheetMessages(draft.table.source).remarks.inRow({ source, row: row ?? '', message }),
    );

  let loaded = 0;
  for await (const records of readRecords(table, bindings, {
    clock: new WallClock(app.timezone),
    anomalies,
    progress,
  })) {
    const batch = records.map(({ row, values, faults }) => {
      if (faults?.[0]) throw refusal(row, faults[0].message);
      for (const ref of refs) {
        const written = values[ref.field];
        if (typeof written === 'string') values[ref.field] = planned.linkedBy(ref, written);
      }
      return { id: planned.at(draft, loaded++), body: values, request: row };
    });
    // Rows that break a rule of their workbook are loaded all the same.
    const ids = await writer.createAll(entity, batch, { forwardRefs: true, historical: true });
    for (const [index, { cells }] of draft.notes ? records.entries() : [])
      if (commentIn(draft, cells)) await keepNotes(writer, ids[index]!, commentIn(draft, cells));
    await writer.checkpoint();
    if (writer.violations[0]) throw refusal(writer.violations[0].request, writer.violations[0].message);
  }
  const added = planned.addedTo(draft).map(({ id, texts }) => ({
    id,
    body: Object.fromEntries(texts.map(([column, text]) => [column.field, addedValue(column, text)])),
  }));
  if (added.length > 0) await writer.createAll(entity, added, { forwardRefs: true });
  return anomalies.notices(draft.table.source).map((notice) => `${source}: ${notice}`);
}

/** Makes the proposed app with all of its rows, or nothing. The notices are those that only loading brings up. */
export async function createFromSheets(
  folder: string,
  settings: Settings,
  { proposal, tables }: Inference,
  progress: (fraction: number) => void,
): Promise<{ instance: Instance; notices: string[] }> {
  requireNoApp(folder);
  if (proposal.problems.length > 0) refuse(proposal.problems);
  const app = definitionOf(appYaml(proposal, tables[0]?.table.source.language), settings);
  const total = tables.reduce((sum, { table }) => sum + table.source.bytes, 0);
  const notices: string[] = [];
  const instance = await createApp(folder, settings, app, async (writer) => {
    writer.skipFormulaCheck();
    const planned = await PlannedIds.of(tables, newId);
    let done = 0;
    for (const draft of inLoadingOrder(tables)) {
      notices.push(...(await loadTable(writer, draft, planned, (bytes) => progress((done + bytes) / total))));
      done += draft.table.source.bytes;
    }
  });
  return { instance, notices };
}
