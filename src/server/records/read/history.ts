import {
  isForPeople,
  ownedLists,
  storedFields,
  type Entity,
  type List,
  type Row,
} from '../../../core/definition/model.ts';
import { asText, self } from '../../../core/expression/build.ts';
import { INTEGER } from '../../../core/expression/types.ts';
import { looksLikeId } from '../../../core/fields/ref.ts';
import type { FieldChanges, HistoryEntry, HistoryPage, LineChange } from '../../../core/protocol/records.ts';
import { selectRecords } from '../../db/entities/select.ts';
import { historyBefore, historyOfLines, type HistoryRow } from '../../db/stores/history.ts';
import { decodeCursor, encodeCursor } from './cursor.ts';
import { titlesOf } from './fetch.ts';
import { describeFiles, isFile } from './files.ts';
import { pageSize } from './list.ts';
import { inPresentNames, type PastEntry } from './past-names.ts';
import { notFound, type Reader } from './reader.ts';

/** A past value is as readable as its field is now, on this record. */
function visibleChanges({ changes, retyped }: PastEntry, visible: Row): FieldChanges {
  const shown = Object.entries(changes).filter(([name]) => Object.hasOwn(visible, name));
  return Object.fromEntries(
    shown.map(([name, [before, after]]) => [
      name,
      { old: before, new: after, ...(retyped.includes(name) && { retyped: true as const }) },
    ]),
  );
}

async function lineChanges(
  reader: Reader,
  lists: List[],
  rows: HistoryRow[],
): Promise<Map<number, LineChange[]>> {
  const byVersion = new Map<number, LineChange[]>();
  const [newest, oldest] = [rows.at(0), rows.at(-1)];
  if (!newest || !oldest || lists.length === 0) return byVersion;
  const logged = await inPresentNames(
    reader.connection,
    await historyOfLines(reader.connection, newest.recordId, oldest.version, newest.version),
  );
  for (const list of lists) {
    const { entity } = list.via;
    const ofList = logged.filter((row) => row.entity === entity.name);
    const ids = [...new Set(ofList.map((row) => row.recordId))];
    const fields = storedFields(entity).filter((field) => field !== list.via);
    const query = { entity, ids, fields, trash: 'too' as const, extras: [asText(self(entity))] };
    const lines = new Map(
      (await selectRecords(reader.connection, reader.caller.view, query)).map((line) => [line.row.id, line]),
    );
    for (const row of ofList) {
      const line = lines.get(row.recordId);
      const changes = line && visibleChanges(row, line.row);
      if (!line || !changes || (row.kind === 'update' && Object.keys(changes).length === 0)) continue;
      const ofVersion = byVersion.get(row.parent!.version) ?? [];
      ofVersion.push({
        list: list.name,
        id: row.recordId,
        title: line.extras[0] as string | null,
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
        [change.old, change.new].forEach((id) => change.retyped || want(owner.fields.get(name)?.target, id));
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

  const entries: HistoryEntry[] = [];
  const [position] = page.after ? decodeCursor(page.after, 'history', [INTEGER]) : [];
  let before = Math.trunc(Number(position ?? Number.MAX_SAFE_INTEGER));
  while (entries.length <= limit && before > 1) {
    const rows = await inPresentNames(connection, await historyBefore(connection, id, before, limit + 1));
    const lines = await lineChanges(reader, record.lists, rows);
    for (const row of rows) {
      const { at, kind, version } = row;
      const mayKnowWho = Object.hasOwn(record.row, kind === 'create' ? 'created_by' : 'updated_by');
      const entry = { changes: visibleChanges(row, record.row), lines: lines.get(version) ?? [], titles: {} };
      if (kind === 'update' && Object.keys(entry.changes).length + entry.lines.length === 0) continue;
      const action = entity.actions.get(row.action ?? '');
      entries.push({
        at,
        ...(mayKnowWho && { by: row.userId }),
        kind,
        action: row.action ?? kind,
        label: action?.label,
        ...(action && !isForPeople(action) && { automatic: true as const }),
        version,
        ...entry,
      });
    }
    before = rows.at(-1)?.version ?? 0;
  }
  const items = entries.slice(0, limit);
  await addTitles(reader, entity, items);
  const files = items.flatMap(({ changes, lines }) => [
    ...filesIn(entity, changes),
    ...lines.flatMap((line) => filesIn(entity.lists.get(line.list)!.via.entity, line.changes)),
  ]);
  await describeFiles(reader, files);
  return { items, next: entries.length > limit ? encodeCursor('history', [items.at(-1)!.version]) : null };
}
