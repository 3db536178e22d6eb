import type { HistoryEntry, HistoryPage, RecordJson } from '../../core/protocol/records.ts';
import { t } from '../messages/catalogue.ts';
import type { FieldConflict, Versions } from '../model/merge.ts';
import { cellAt, own, versionOf } from '../model/values.ts';
import { recordsApi } from './records.ts';

const MOST_PAGES = 5;

/** The history entries between two versions, newest first. It stops early if the history cannot be read. */
async function changesBetween({ entity, base, latest }: Versions): Promise<HistoryEntry[]> {
  const [from, to] = [versionOf(base) ?? 0, versionOf(latest) ?? 0];
  const entries: HistoryEntry[] = [];
  let after: string | null = null;
  for (let pages = 0; pages < MOST_PAGES; pages++) {
    const page: HistoryPage | null = await recordsApi.history(entity.name, base.id, after).catch(() => null);
    entries.push(...(page?.items ?? []));
    after = page?.next ?? null;
    if (after === null || entries.some(({ version }) => version <= from)) break;
  }
  return entries.filter(({ version }) => version > from && version <= to);
}

function touches({ changes, lines }: HistoryEntry, fieldConflict: FieldConflict): boolean {
  const ofLine = lines.filter(({ id }) => id === fieldConflict.line?.record.id);
  if (fieldConflict.kind === 'line') return ofLine.length > 0;
  const changed = fieldConflict.line ? ofLine.map((line) => line.changes) : [changes];
  return changed.some((fields) => own(fields, fieldConflict.field));
}

/** The last editor is the author only where there has been no other edit. */
function onlyEditor(base: RecordJson, latest: RecordJson): string | null | undefined {
  return versionOf(latest) === (versionOf(base) ?? 0) + 1 ? cellAt(latest, 'updated_by')?.title : undefined;
}

/** Who made the other change in each conflict, by the conflict's key. */
export async function authorsOf(
  versions: Versions,
  conflicts: FieldConflict[],
): Promise<Map<string, string>> {
  const entries = await changesBetween(versions);
  function authorOf(fieldConflict: FieldConflict): string {
    const entry = entries.find((candidate) => touches(candidate, fieldConflict));
    if (entry?.by === null) return t.history.system;
    const name = entry ? own(entry.titles, entry.by ?? '') : onlyEditor(versions.base, versions.latest);
    return name ?? t.history.someone;
  }
  return new Map(conflicts.map((fieldConflict) => [fieldConflict.key, authorOf(fieldConflict)]));
}
