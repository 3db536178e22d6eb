import {
  isForPeople,
  ownedLists,
  storedFields,
  type Entity,
  type List,
} from '../../../core/definition/model.ts';
import { asText, self } from '../../../core/expression/build.ts';
import { INTEGER } from '../../../core/expression/types.ts';
import { isFile } from '../../../core/fields/field-types.ts';
import { idsIn, looksLikeId } from '../../../core/fields/ref.ts';
import { tooLarge } from '../../../core/limits.ts';
import type { FieldChanges, HistoryEntry, HistoryPage, LineChange } from '../../../core/protocol/records.ts';
import { shortened } from '../../../core/shortened.ts';
import { recordPages, selectRecords } from '../../db/entities/select.ts';
import { bytesOfValues } from '../../db/first-rows.ts';
import { historyBefore, historyOfLines, type HistoryRow } from '../../db/stores/history.ts';
import { isOwnId } from '../ids.ts';
import { mayReadPart, withReadable } from './audiences.ts';
import { decodeCursor, encodeCursor } from './cursor.ts';
import { LONGEST_TITLE, titlesOf } from './fetch.ts';
import { describeFiles } from './files.ts';
import { pageSize } from './list.ts';
import { withoutHiddenPastLinks } from './past-links.ts';
import { inPresentNames, type PastEntry } from './past-names.ts';
import { notFound, type Reader } from './reader.ts';

/** A past value is shown only if the caller may read its field on this record now. */
function visibleChanges({ changes, retyped }: PastEntry, visible: Set<string>): FieldChanges {
  const shown = Object.entries(changes).filter(([name]) => visible.has(name));
  return Object.fromEntries(
    shown.map(([name, [before, after]]) => [
      name,
      { old: before, new: after, ...(retyped.includes(name) && { retyped: true as const }) },
    ]),
  );
}

/** Returns as many history entries as fit a page together with their lines' entries, but at least one. */
async function withLines(
  { caller: { limits }, connection }: Reader,
  rows: HistoryRow[],
): Promise<{ rows: HistoryRow[]; ofLines: HistoryRow[] }> {
  const { recordId, version: to } = rows[0]!;
  const range = { from: rows.at(-1)!.version, to, bytes: limits.pageBytes };
  const found = await historyOfLines(connection, recordId, range);
  if (!found.isCut) return { rows, ofLines: found.rows };
  const incomplete = found.rows.at(-1)!.parent!.version;
  if (incomplete < to) {
    return {
      rows: rows.filter(({ version }) => version > incomplete),
      ofLines: found.rows.filter(({ parent }) => parent!.version > incomplete),
    };
  }
  const alone = await historyOfLines(connection, recordId, { from: to, to, bytes: limits.workBytes });
  if (alone.isCut) throw tooLarge(limits, 'workBytes');
  return { rows: rows.slice(0, 1), ofLines: alone.rows };
}

/** By id, the names of the fields that the caller may read on each of these lines, and its title. */
async function readableLines(
  { caller, connection }: Reader,
  { via }: List,
  ids: string[],
): Promise<Map<string, { visible: Set<string>; title: string | null }>> {
  const { entity } = via;
  const fields = storedFields(entity).filter((field) => field !== via);
  const query = { entity, ids, fields, trash: 'too' as const, extras: [asText(self(entity))] };
  const lines = new Map<string, { visible: Set<string>; title: string | null }>();
  for await (const page of recordPages(connection, caller.view, query, caller.limits.pageBytes)) {
    for (const { row, extras } of page) {
      const title = extras[0] as string | null;
      lines.set(row.id as string, {
        visible: new Set(Object.keys(row)),
        title: title && shortened(title, LONGEST_TITLE),
      });
    }
  }
  return lines;
}

async function lineChanges(
  reader: Reader,
  lists: List[],
  rows: HistoryRow[],
): Promise<Map<number, LineChange[]>> {
  const byVersion = new Map<number, LineChange[]>();
  const logged = await inPresentNames(reader, rows);
  for (const list of lists) {
    const ofList = await withoutHiddenPastLinks(
      reader,
      list.via.entity,
      logged.filter((row) => row.entity === list.via.entity.name),
    );
    const ids = [...new Set(ofList.map((row) => row.recordId))];
    const lines = await readableLines(
      reader,
      list,
      await withReadable(reader, 'history', list.via.entity, ids),
    );
    for (const row of ofList) {
      const line = lines.get(row.recordId);
      const changes = line && visibleChanges(row, line.visible);
      if (!line || !changes || (row.kind === 'update' && Object.keys(changes).length === 0)) continue;
      const ofVersion = byVersion.get(row.parent!.version) ?? [];
      ofVersion.push({
        list: list.name,
        id: row.recordId,
        title: line.title,
        kind: row.kind,
        changes,
      });
      byVersion.set(row.parent!.version, ofVersion);
    }
  }
  return byVersion;
}

function filesIn(entity: Entity, changes: FieldChanges): [object, string][] {
  const ofFiles = Object.entries(changes).filter(
    ([name, { retyped }]) => !retyped && isFile(entity.fields.get(name)),
  );
  return ofFiles.flatMap(([, change]) => Object.keys(change).map((side): [object, string] => [change, side]));
}

async function addTitles(reader: Reader, entity: Entity, entries: HistoryEntry[]): Promise<void> {
  const wanted = new Map<Entity, { id: string; entry: HistoryEntry }[]>();
  for (const entry of entries) {
    const want = (target: Entity | undefined, id: unknown): void => {
      if (!target || typeof id !== 'string') return;
      if (!wanted.has(target)) wanted.set(target, []);
      wanted.get(target)?.push({ id, entry });
    };
    const wantRefs = (owner: Entity, changes: FieldChanges): void => {
      for (const [name, change] of Object.entries(changes))
        for (const id of [change.old, change.new].flatMap(idsIn))
          if (!change.retyped || isOwnId(id)) want(owner.fields.get(name)?.target, id);
    };
    want(reader.caller.app.user, entry.by);
    wantRefs(entity, entry.changes);
    for (const line of entry.lines) wantRefs(entity.lists.get(line.list)!.via.entity, line.changes);
  }
  for (const [target, uses] of wanted) {
    const titles = await titlesOf(
      reader,
      target,
      uses.map(({ id }) => id),
      'too',
    );
    for (const { id, entry } of uses) entry.titles[id] = titles[id] ?? null;
  }
}

/** A record's history, newest first. An edit that touched only what the caller may not read is left out. */
export async function historyOf(
  reader: Reader,
  entity: Entity,
  id: string,
  page: { limit?: number; after?: string },
): Promise<HistoryPage> {
  const { caller, connection } = reader;
  const limit = pageSize(caller, page.limit);
  const query = {
    entity,
    ids: looksLikeId(id) ? [id] : [],
    fields: storedFields(entity),
    lists: ownedLists(entity),
  };
  const [record] = await selectRecords(connection, caller.view, query);
  if (!record) throw notFound(caller, entity);
  if (!(await mayReadPart(reader, 'history', entity, id)))
    throw caller.forbidden(caller.messages.mayNotReadPart({ part: 'history', label: entity.label }));

  const entries: HistoryEntry[] = [];
  const [position] = page.after ? decodeCursor(page.after, 'history', [INTEGER]) : [];
  let before = Math.trunc(Number(position ?? Number.MAX_SAFE_INTEGER));
  const visible = new Set(Object.keys(record.row));
  const { pageBytes } = caller.limits;
  // Only what the caller is shown counts, or a short page would tell of a large value that is hidden.
  let [bytes, fitting] = [0, 0];
  while (entries.length === fitting && before > 1) {
    const own = await historyBefore(connection, id, before, { limit: limit + 1, bytes: pageBytes });
    const { rows, ofLines } =
      own.length > 0 && record.lists.length > 0 ? await withLines(reader, own) : { rows: own, ofLines: [] };
    const lines = await lineChanges(reader, record.lists, ofLines);
    for (const row of await withoutHiddenPastLinks(reader, entity, await inPresentNames(reader, rows))) {
      const { at, version } = row;
      // An action's name reveals the record's state. If the state is hidden, the entry is shown as a plain
      // edit.
      const ran = entity.actions.get(row.action ?? '');
      const revealsState = ran?.state && (ran.from ?? ran.to) && !visible.has(ran.state.name);
      const [kind, name, action] = revealsState ? (['update'] as const) : [row.kind, row.action, ran];
      const mayKnowWho = visible.has(kind === 'create' ? 'created_by' : 'updated_by');
      const entry = { changes: visibleChanges(row, visible), lines: lines.get(version) ?? [], titles: {} };
      if (kind === 'update' && Object.keys(entry.changes).length + entry.lines.length === 0) continue;
      entries.push({
        at,
        ...(mayKnowWho && { by: row.userId }),
        kind,
        action: name ?? kind,
        label: action?.label,
        ...(action && !isForPeople(action) && { automatic: true as const }),
        version,
        ...entry,
      });
      bytes += bytesOfValues([entry]);
      if (entries.length === 1 || (entries.length <= limit && bytes <= pageBytes)) fitting++;
    }
    before = rows.at(-1)?.version ?? 0;
  }
  const items = entries.slice(0, fitting);
  await addTitles(reader, entity, items);
  const files = items.flatMap(({ changes, lines }) => [
    ...filesIn(entity, changes),
    ...lines.flatMap((line) => filesIn(entity.lists.get(line.list)!.via.entity, line.changes)),
  ]);
  await describeFiles(reader, files);
  return { items, next: entries.length > fitting ? encodeCursor('history', [items.at(-1)!.version]) : null };
}
