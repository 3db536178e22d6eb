import { fieldOf, isRef, type Entity } from '../../../core/definition/model.ts';
import { isEmpty, isState } from '../../../core/fields/field-types.ts';
import type { Violation } from '../../../core/protocol/problems.ts';
import { MAX_REFUSED } from '../../../core/protocol/constants.ts';
import { WallClock } from '../../../core/values/wall-clock.ts';
import { sheetMessages, type SheetMessages } from '../../../core/messages/topics.ts';
import { isBlank, isUnknown } from '../../../sheets/read/source.ts';
import { readRecords, type SheetRecord } from '../../../sheets/table/record-reader.ts';
import { columnName } from '../../../sheets/table/spelling.ts';
import { AnomalyLog } from '../../../sheets/wording.ts';
import { isOwnId } from '../../records/ids.ts';
import { recordsWith } from '../../records/read/look-up.ts';
import type { Body } from '../../../core/protocol/body.ts';
import type { NewRecord, Writer } from '../../records/write/writer.ts';
import { keepNotes } from '../comments/service.ts';
import type { FileRecords } from './file-records.ts';
import type { ImportPlan } from './import-plan.ts';
import { RowIdentities, type RowIdentity } from './row-identities.ts';
import { RowRefs } from './row-refs.ts';

/**
 * Up to this size, the rules are checked once for all matched rows, so a later row can free a unique value
 * that an earlier one takes.
 */
const ROWS_PER_CHECK = { rows: 50_000, bytes: 32 * 1024 * 1024 };

/** Takes a plan's rows through the write path. A violation's `request` is `firstRequest` plus its row's number. */
export class RowImporter {
  readonly counts = { created: 0, updated: 0, unchanged: 0 };
  /** What is wrong with rows before the write path sees them. */
  readonly faults: Violation[] = [];
  readonly anomalies = new AnomalyLog();
  private readonly identities: RowIdentities;
  private readonly refs: RowRefs;
  private assignedIds: RowIdentity[] | null = null;

  constructor(
    private readonly writer: Writer,
    readonly plan: ImportPlan,
    private readonly firstRequest: number,
    files: ReadonlyMap<Entity, FileRecords>,
  ) {
    this.identities = new RowIdentities(plan);
    this.refs = new RowRefs(writer.caller, plan, files);
  }

  private get messages(): SheetMessages {
    return sheetMessages(this.writer.caller.language);
  }

  get notices(): string[] {
    return [...this.anomalies.notices(this.writer.caller.language), ...this.refs.notices];
  }

  /** Decides each row's id in advance, so that rows which are written earlier can refer to it. */
  async assignIds(file: FileRecords): Promise<void> {
    this.assignedIds = [];
    const matchedRefs = this.plan.match.filter(isRef);
    for await (const records of this.read(new AnomalyLog())) {
      const reader = await this.writer.reader();
      await this.refs.resolve(reader, records, matchedRefs, new AnomalyLog());
      for (const [index, identity] of (await this.identities.of(reader, records)).entries()) {
        this.assignedIds.push(identity);
        if ('id' in identity) file.add(records[index]!, identity.id);
      }
    }
  }

  /** Returns false if it stopped because too many rows were refused. */
  async run(progress: (fraction: number) => void): Promise<boolean> {
    const { table, match } = this.plan;
    const isLarge = table.rows > ROWS_PER_CHECK.rows || table.source.bytes > ROWS_PER_CHECK.bytes;
    let done = 0;
    for await (const records of this.read(this.anomalies)) {
      await this.refs.resolve(await this.writer.reader(), records, this.refs.refs, this.anomalies);
      const identities =
        this.assignedIds?.slice(done, done + records.length) ??
        (await this.identities.of(await this.writer.reader(), records));
      await this.write(records, identities);
      if (match.length === 0 || isLarge) await this.writer.checkpoint();
      this.identities.forgetWritten();
      done += records.length;
      progress(done / Math.max(1, table.rows));
      if (this.faults.length + this.writer.violations.length >= MAX_REFUSED) return false;
    }
    return true;
  }

  private read(anomalies: AnomalyLog): AsyncIterable<SheetRecord[]> {
    const clock = new WallClock(this.writer.caller.app.timezone);
    return readRecords(this.plan.table, this.plan.bindings, { clock, anomalies });
  }

  /** The columns whose cells in this row could be read. The id is no value to write. */
  private readable({ faults }: SheetRecord): ImportPlan['bindings'] {
    return this.plan.bindings.filter(
      ({ field }) => field.name !== 'id' && !faults?.some((fault) => fault.field === field.name),
    );
  }

  /** A blank cell leaves a new record its default, unless the row is an exported record, which is whole. */
  private newBody(record: SheetRecord): Body {
    const { values } = record;
    const body: Body = {};
    for (const { field } of this.readable(record)) {
      const value = values[field.name];
      const isFilledIn = field.system || field.required || isState(field) || !isOwnId(values.id);
      const isGiven = isEmpty(value) ? !isFilledIn : !(isState(field) && value === field.values?.[0]?.value);
      if (isGiven) body[field.name] = value;
    }
    return body;
  }

  /**
   * A matched record keeps its own spelling of the matched fields, and any value for which the row has an
   * unknown cell.
   */
  private changes(record: SheetRecord): Body {
    const body: Body = {};
    for (const { column, field } of this.readable(record)) {
      const cell = record.cells[column.position];
      // A copy of a sheet often lacks its links and notes, so a blank there does not mean that they should be
      // removed.
      if (this.plan.match.includes(field) || (column.holds && isBlank(cell))) continue;
      if (!isUnknown(cell)) body[field.name] = record.values[field.name];
      else this.anomalies.note(`${columnName(column)}: ${this.messages.anomalies.keptValue}`, record.row);
    }
    return body;
  }

  private async write(records: SheetRecord[], identities: RowIdentity[]): Promise<void> {
    const { entity, match, historical, commentIn } = this.plan;
    const added: (NewRecord & { comment?: string })[] = [];
    const matched: (NewRecord & { id: string; version: number })[] = [];
    records.forEach((record, index) => {
      const [request, identity] = [this.firstRequest + record.row, identities[index]!];
      for (const fault of record.faults ?? []) this.faults.push({ code: 'BAD_VALUE', ...fault, request });
      if ('fault' in identity) {
        this.faults.push({
          code: identity.code,
          field: match[0]?.name ?? null,
          message: identity.fault,
          request,
        });
        return;
      }
      const { id, version, respelled } = identity;
      const body = version === undefined ? this.newBody(record) : this.changes(record);
      if (respelled) this.anomalies.note(this.messages.anomalies.respelledMatch, record.row);
      if (version === undefined) added.push({ id, body, request, comment: commentIn?.(record.cells) });
      else matched.push({ id, version, body, request });
      if (version === undefined && !isEmpty(record.values.id) && record.values.id !== id) {
        this.anomalies.note(this.messages.anomalies.newId, record.row);
      }
    });

    // New records come first, since a matched one may refer to one of them.
    const ids =
      added.length > 0 ? await this.writer.createAll(entity, added, { historical, forwardRefs: true }) : [];
    for (const [index, { comment }] of added.entries())
      if (comment) await keepNotes(this.writer, ids[index]!, comment);
    this.counts.created += added.length;
    for (const { id, body, request } of matched)
      await this.writer.update(entity, id, body, { request, historical, forwardRefs: true });
    const after = await recordsWith(
      await this.writer.reader(),
      fieldOf(entity, 'id'),
      matched.map(({ id }) => id),
    );
    const unchanged = matched.filter(({ id, version }) => after.get(id)?.[0]?.version === version).length;
    this.counts.unchanged += unchanged;
    this.counts.updated += matched.length - unchanged;
  }
}
