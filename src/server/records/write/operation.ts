import { isStored, type Action, type Entity, type Row } from '../../../core/definition/model.ts';
import { emptyValue, sameValueOf } from '../../../core/fields/field-types.ts';
import { aboutLimit, tooLarge, type Limits } from '../../../core/limits.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import type { ChangeKind } from '../../../core/protocol/records.ts';
import { refusalMessages } from '../../../core/messages/topics.ts';
import type { HistoryRow } from '../../db/stores/history.ts';
import { bytesOfRow, type RowChange } from './record-sizes.ts';
import type { Cause, RequestLocation, Transaction, WrittenRecord } from './transaction.ts';

const EVENTS: Record<ChangeKind, string[]> = {
  create: ['create', 'change'],
  update: ['update', 'change'],
  action: ['change'],
  restore: ['change'],
  delete: ['delete'],
};

function changesOf({ entity, before, after, kind }: RowChange): HistoryRow['changes'] {
  const changes: HistoryRow['changes'] = {};
  for (const field of kind === 'delete' || kind === 'restore' ? [] : entity.fields.values()) {
    if (field.system || !isStored(field)) continue;
    const [was, is] = [before?.[field.name] ?? emptyValue(field), after[field.name] ?? emptyValue(field)];
    if (!sameValueOf(field, was, is)) changes[field.name] = [was, is];
  }
  return changes;
}

export function runaway(
  { chain }: Cause,
  limits: Limits,
  limit: 'actionDepth' | 'actionWrites' | 'replyRecords',
): Refusal {
  return new Refusal(
    'TOO_LARGE',
    (locale) =>
      `${refusalMessages(locale).runaway[limit]}: ${chain.join(' → ')}. ${aboutLimit(limits, limit, locale)}`,
  );
}

/**
 * The writes of one request or one action, and the only code that changes rows. However often it touches a record, that
 * record gets one new version and one entry in its history; touching a line touches its parent.
 */
export class WriteOperation {
  private readonly touched = new Map<string, RowChange>();

  constructor(
    readonly transaction: Transaction,
    /** An import of past records: it may give states, sequences and `created_*`, and skips locks, checks and triggers. */
    readonly historical = false,
    /** For an action: which, on which record, and what led to it. */
    readonly running: { action: Action; id: string; cause: Cause } | null = null,
  ) {}

  private get stamp(): Row {
    const { evalContext, actor } = this.transaction.caller;
    return { updated_at: evalContext.now, updated_by: actor.me?.id ?? null };
  }

  /** Counts a write, a notice or a call against the limits for one action with all that it sets off, and for one request. */
  spend(): void {
    const { limits } = this.transaction.caller;
    const cause = this.running?.cause;
    if (!cause) return;
    if (++cause.spent.writes > limits.actionWrites) throw runaway(cause, limits, 'actionWrites');
    if (++this.transaction.actionWrites > Math.max(limits.requestWrites, limits.actionWrites))
      throw tooLarge(limits, 'requestWrites');
  }

  /** Call this before a new line is written, so that its parent's `old` is still whole. */
  async touchParent(entity: Entity, row: Row, { request }: RequestLocation): Promise<RowChange | null> {
    const via = entity.ownedBy?.via;
    const id = via && row[via.name];
    if (!via || typeof id !== 'string') return null;
    const known = this.touched.get(id);
    if (known) return known;
    // An import may give a line before its parent.
    const exists = (await this.transaction.unitOfWork.unrestrictedRow(via.target, id)) !== null;
    return exists ? this.touch(via.target, id, 'update', { path: null, request }) : null;
  }

  async create(entity: Entity, values: Row, place: RequestLocation): Promise<WrittenRecord> {
    const { stamp, historical } = this;
    const parent = entity.ownedBy && (await this.touchParent(entity, values, place));
    const row: Row = {
      version: 1,
      created_at: stamp.updated_at!,
      created_by: stamp.updated_by!,
      ...stamp,
      ...values,
    };
    const id = row.id as string;
    this.spend();
    this.transaction.meter.countRow(bytesOfRow(row));
    this.transaction.unitOfWork.insert(entity, row);
    this.touched.set(id, { entity, before: null, after: row, kind: 'create', parent });
    const written = {
      entity,
      old: null,
      events: EVENTS.create,
      path: place.path,
      request: place.request,
      historical,
    };
    this.transaction.written.set(id, written);
    if (!historical) this.transaction.announce(entity, id, EVENTS.create, this.running?.cause);
    return written;
  }

  /**
   * Notes these events on a record, for its rules and triggers. The first call for a record also saves its
   * `old` row.
   */
  async note(entity: Entity, id: string, events: string[], place: RequestLocation): Promise<WrittenRecord> {
    const { unitOfWork, written } = this.transaction;
    let record = written.get(id);
    if (!record) {
      const fields = [...entity.remembered];
      const [formulas] =
        fields.length > 0
          ? await unitOfWork.selectUnrestricted({ entity, ids: [id], fields, trash: 'too' })
          : [];
      const old = { ...(await unitOfWork.unrestrictedRow(entity, id)), ...formulas };
      written.set(id, (record = { entity, old, events: [], path: null, historical: this.historical }));
    }
    if (place.path !== null || record.path === null)
      Object.assign(record, { path: place.path, request: place.request });
    // A record that was created in this transaction gets no `update` event.
    const applicable = record.old ? events : events.filter((event) => event !== 'update');
    record.events = [...new Set([...record.events, ...applicable])];
    if (!this.historical) this.transaction.announce(entity, id, applicable, this.running?.cause);
    return record;
  }

  /** Gives the record its new version, with these values. A change by the record's own action is no `update`. */
  async touch(
    entity: Entity,
    id: string,
    how: ChangeKind,
    place: RequestLocation,
    values: Row = {},
  ): Promise<RowChange> {
    const { unitOfWork } = this.transaction;
    const kind = how === 'update' && id === this.running?.id ? 'action' : how;
    const before = (await unitOfWork.unrestrictedRow(entity, id))!;
    const known = this.touched.get(id);
    const parent = known ? known.parent : await this.touchParent(entity, before, place);
    const record = await this.note(entity, id, EVENTS[kind], place);
    if (kind === 'delete') record.deleted = true;
    if (kind === 'restore') Object.assign(record, { deleted: false, restored: true });

    this.spend();
    const changed = known ? values : { ...values, ...this.stamp, version: (before.version as number) + 1 };
    if (Object.keys(changed).length > 0) await unitOfWork.update(entity, id, changed);
    const touched = known ?? { entity, before, after: before, kind, parent };
    touched.after = { ...touched.after, ...changed };
    if (kind === 'delete') touched.kind = kind;
    this.touched.set(id, touched);
    return touched;
  }

  /** Writes the history entries so far. A record that is changed after this gets another version. */
  writeHistory(): void {
    this.transaction.sizes.note(this.touched.values());
    for (const [recordId, touched] of this.touched) {
      const { entity, after, kind, parent } = touched;
      this.transaction.unitOfWork.log({
        recordId,
        version: after.version as number,
        entity: entity.name,
        at: after.updated_at as string,
        userId: after.updated_by as string | null,
        kind,
        action: kind === 'action' ? this.running!.action.name : null,
        changes: changesOf(touched),
        revision: this.transaction.options.revision,
        parent: parent && { id: parent.after.id as string, version: parent.after.version as number },
      });
    }
    this.touched.clear();
  }
}
