import { fieldOf, isRef, type Ref } from '../../../core/definition/model.ts';
import { isEmpty } from '../../../core/fields/field-types.ts';
import type { Violation } from '../../../core/protocol/problems.ts';
import { MAX_REFUSED } from '../../../core/protocol/transfer.ts';
import { sheetWords, type SheetWords } from '../../../core/words/topics.ts';
import { readRecords, type SheetRecord } from '../../../sheets/table/record-reader.ts';
import { keyText } from '../../../sheets/values/cell-reader.ts';
import { WallClock } from '../../../core/values/wall-clock.ts';
import { Oddities, quoted } from '../../../sheets/wording.ts';
import { isOwnId } from '../../records/ids.ts';
import { recordsWith } from '../../records/read/look-up.ts';
import type { Body } from '../../records/write/plan.ts';
import type { NewRecord, Writer } from '../../records/write/writer.ts';
import type { ImportPlan } from './import-plan.ts';
import { RecordFinder } from './record-finder.ts';
import { RowIdentities, type Identity } from './row-identities.ts';

/** Up to this many matched rows are judged together, so that a later one can free a value that an earlier one takes. */
const JUDGED_TOGETHER = 50_000;

/** Takes a plan's rows through the write path. A violation's `request` is its row's number. */
export class RowImporter {
  readonly counts = { created: 0, updated: 0, unchanged: 0 };
  /** What is wrong with rows before the write path sees them. */
  readonly faults: Violation[] = [];
  readonly oddities = new Oddities();
  private readonly identities: RowIdentities;
  private readonly finders: Map<Ref, RecordFinder>;
  /** The file's own records, by each text with which another of its rows may name them. */
  private readonly ownRecords = new Map<string, string>();

  constructor(
    private readonly writer: Writer,
    private readonly plan: ImportPlan,
  ) {
    this.identities = new RowIdentities(plan);
    const refs = plan.bindings.map(({ field }) => field).filter(isRef);
    this.finders = new Map(refs.map((ref) => [ref, new RecordFinder(writer.caller, ref.target)]));
  }

  private get words(): SheetWords {
    return sheetWords(this.writer.caller.app.locale);
  }

  get violations(): readonly Violation[] {
    return this.writer.violations;
  }

  get notices(): string[] {
    const byTitle = [...this.finders].filter(([, finder]) => finder.usedTitles);
    return [
      ...this.oddities.notices(this.writer.caller.app.locale),
      ...byTitle.map(([{ label, target }]) => this.words.foundBy(label, target.title?.label ?? '')),
    ];
  }

  /** False when it gave up, with too many rows refused. */
  async run(progress: (fraction: number) => void): Promise<boolean> {
    const { table, entity, match } = this.plan;
    const refersWithin = [...this.finders.keys()].some(({ target }) => target === entity);
    const foreseen = refersWithin ? await this.identifyAll() : null;
    let done = 0;
    for await (const records of this.read(this.oddities)) {
      const identities =
        foreseen?.slice(done, done + records.length) ??
        (await this.identities.of(await this.writer.reader(), records));
      await this.resolveRefs(records);
      await this.write(records, identities);
      if (!match || table.rows > JUDGED_TOGETHER) await this.writer.checkpoint();
      this.identities.forgetWritten();
      done += records.length;
      progress(done / Math.max(1, table.rows));
      if (this.faults.length + this.violations.length >= MAX_REFUSED) return false;
    }
    return true;
  }

  private read(oddities: Oddities): AsyncIterable<SheetRecord[]> {
    const clock = new WallClock(this.writer.caller.app.timezone);
    return readRecords(this.plan.table, this.plan.bindings, { clock, oddities });
  }

  /** A row may refer to a later one, whose id must then be known beforehand. */
  private async identifyAll(): Promise<Identity[]> {
    const all: Identity[] = [];
    for await (const records of this.read(new Oddities())) {
      for (const [index, identity] of (
        await this.identities.of(await this.writer.reader(), records)
      ).entries()) {
        all.push(identity);
        const { id, [this.plan.entity.key.name]: key } = records[index]?.values ?? {};
        for (const name of 'id' in identity ? [id, key] : []) {
          if (!isEmpty(name) && 'id' in identity) this.ownRecords.set(keyText(String(name)), identity.id);
        }
      }
    }
    return all;
  }

  private async resolveRefs(records: SheetRecord[]): Promise<void> {
    for (const [ref, finder] of this.finders) {
      const own = (text: string): string | undefined =>
        ref.target === this.plan.entity ? this.ownRecords.get(keyText(text)) : undefined;
      const texts = records.map(({ values }) => values[ref.name]).filter((text) => typeof text === 'string');
      const found = await finder.find(
        await this.writer.reader(),
        texts.filter((text) => own(text) === undefined),
      );
      for (const record of records) {
        const text = record.values[ref.name];
        if (typeof text !== 'string') continue;
        // The id of a record that the caller may not read is for the write path to judge: it may be there already.
        const id = own(text) ?? found.get(text) ?? (isOwnId(text) ? text : null);
        record.values[ref.name] = id;
        if (id !== null) continue;
        const message = this.words.noTarget(ref.label, ref.target.label, quoted(text));
        (record.faults ??= []).push({ field: ref.name, message });
      }
    }
  }

  /** A blank cell leaves a new record its default, unless the row is an exported record, which is whole. */
  private bodyOf({ values, faults }: SheetRecord, isNew: boolean): Body {
    const body: Body = {};
    for (const { field } of this.plan.bindings) {
      const value = values[field.name];
      if (field.name === 'id' || faults?.some((fault) => fault.field === field.name)) continue;
      const isFilledIn = field.system || field.required || field.type === 'state' || !isOwnId(values.id);
      const isGiven = isEmpty(value)
        ? !isFilledIn
        : !(field.type === 'state' && value === field.values?.[0]?.value);
      if (!isNew || isGiven) body[field.name] = value;
    }
    return body;
  }

  private async write(records: SheetRecord[], identities: Identity[]): Promise<void> {
    const { entity, match, historical } = this.plan;
    const added: NewRecord[] = [];
    const matched: (NewRecord & { id: string; version: number })[] = [];
    records.forEach((record, index) => {
      const [request, identity] = [record.row, identities[index]!];
      for (const fault of record.faults ?? []) this.faults.push({ code: 'BAD_VALUE', ...fault, request });
      if ('fault' in identity) {
        this.faults.push({
          code: 'NOT_UNIQUE',
          field: match?.name ?? null,
          message: identity.fault,
          request,
        });
        return;
      }
      const { id, version } = identity;
      const body = this.bodyOf(record, version === undefined);
      if (version === undefined) added.push({ id, body, request });
      else matched.push({ id, version, body, request });
      if (version === undefined && !isEmpty(record.values.id) && record.values.id !== id) {
        this.oddities.note(this.words.oddities.newId, request);
      }
    });

    // New records come first, since a matched one may refer to one of them.
    if (added.length > 0) await this.writer.createAll(entity, added, { historical, forwardRefs: true });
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
