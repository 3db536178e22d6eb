import { ownedLists, type Entity, type Row } from '../../../core/definition/model.ts';
import { tooLarge, type Limits } from '../../../core/limits.ts';
import type { ChangeKind } from '../../../core/protocol/records.ts';
import type { Connection } from '../../db/database.ts';
import { anyLargerThan } from '../../db/entities/sizes.ts';
import { bytesOfValues } from '../../db/first-rows.ts';

/** A record's own fields may grow by this much without its lines being measured, which spares most edits a query. */
const SLIGHT_GROWTH = 1024;
const MEASURED_AT_ONCE = 50_000;

export interface RowChange {
  entity: Entity;
  before: Row | null;
  after: Row;
  kind: ChangeKind;
  /** For a line, the change of the record that it belongs to. */
  parent: RowChange | null;
}

export const bytesOfRow = (row: Row | null): number => (row ? bytesOfValues(Object.values(row)) : 0);

const rootOf = (change: RowChange): RowChange => (change.parent ? rootOf(change.parent) : change);

function growthOf({ before, after, kind }: RowChange): number {
  if (kind === 'delete') return -bytesOfRow(before);
  return bytesOfRow(after) - (kind === 'restore' ? 0 : bytesOfRow(before));
}

/**
 * Keeps a record, with its lines, small enough to be read in one reply. Only growth is refused, so a record that is
 * already too large can still be changed and made smaller.
 */
export class RecordSizes {
  /** Records with lines that have grown, and must be measured in the database. */
  private readonly grown = new Map<Entity, Set<string>>();

  constructor(private readonly limits: Limits) {}

  /** Takes the changes of one operation, and refuses what is plainly too large. */
  note(changes: Iterable<RowChange>): void {
    const { recordBytes, replyRecords } = this.limits;
    const byRoot = new Map<RowChange, { bytes: number; rows: number }>();
    for (const change of changes) {
      const root = rootOf(change);
      const growth = byRoot.get(root) ?? { bytes: 0, rows: 0 };
      growth.bytes += growthOf(change);
      growth.rows++;
      byRoot.set(root, growth);
    }
    for (const [{ entity, before, after, kind }, { bytes, rows }] of byRoot) {
      // What comes back from the trash is no larger than it was.
      if (bytes <= 0 || kind === 'restore') continue;
      if (before && bytesOfRow(after) > recordBytes) throw tooLarge(this.limits, 'recordBytes');
      const isInDoubt = before
        ? rows > 1 || bytes > SLIGHT_GROWTH
        : bytes > recordBytes || rows > replyRecords;
      if (!isInDoubt) continue;
      if (!before || ownedLists(entity).length > 0)
        this.grown.set(entity, (this.grown.get(entity) ?? new Set<string>()).add(after.id as string));
    }
  }

  /**
   * During an import, records are measured only once many have grown, since the same ones may grow again and
   * again.
   */
  async measure(connection: Connection, when: 'so far' | 'at the end'): Promise<void> {
    const most = { bytes: this.limits.recordBytes, rows: this.limits.replyRecords };
    for (const [entity, ids] of this.grown) {
      if (when === 'so far' && ids.size < MEASURED_AT_ONCE) continue;
      if (await anyLargerThan(connection, entity, [...ids], most)) throw tooLarge(this.limits, 'recordBytes');
      this.grown.delete(entity);
    }
  }
}
