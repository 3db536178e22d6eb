import type { Entity, Ref } from '../../../core/definition/model.ts';
import { idsIn } from '../../../core/fields/ref.ts';
import { sheetMessages } from '../../../core/messages/topics.ts';
import { onlyName, possibleNames, splitNames } from '../../../core/values/name-lists.ts';
import type { SheetRecord } from '../../../sheets/table/record-reader.ts';
import { quoted, type AnomalyLog } from '../../../sheets/wording.ts';
import type { Caller } from '../../records/actor.ts';
import type { Reader } from '../../records/read/reader.ts';
import type { FileRecords } from './file-records.ts';
import { refsOf } from './import-order.ts';
import type { ImportPlan } from './import-plan.ts';
import { idIn, RecordFinder, MATCH_KINDS, type RecordMatch } from './record-finder.ts';

/** Turns the texts by which a file's rows name other records, in the app or in the files of the same import, into their ids. */
export class RowRefs {
  readonly refs: Ref[];
  private readonly finders: Map<Ref, RecordFinder>;
  private readonly foundByTitle = new Set<Ref>();

  constructor(
    private readonly caller: Caller,
    private readonly plan: ImportPlan,
    private readonly files: ReadonlyMap<Entity, FileRecords>,
  ) {
    this.refs = refsOf(plan);
    this.finders = new Map(this.refs.map((ref) => [ref, new RecordFinder(caller, ref.target)]));
  }

  get notices(): string[] {
    const messages = sheetMessages(this.caller.language);
    return [...this.foundByTitle].map(({ label, target }) =>
      messages.foundBy({ field: label, title: target.title?.label ?? '' }),
    );
  }

  async resolve(reader: Reader, records: SheetRecord[], refs: Ref[], anomalies: AnomalyLog): Promise<void> {
    for (const ref of refs) {
      const cells = records.map(({ values }) => values[ref.name]).filter((text) => typeof text === 'string');
      const texts = ref.multiple
        ? [...new Set(cells)].flatMap(possibleNames)
        : [...cells, ...cells.flatMap((cell) => onlyName(cell) ?? [])];
      const file = this.files.get(ref.target);
      const inFile = new Map(texts.map((text) => [text, file?.find(text)]));
      const inApp = await this.finders.get(ref)!.find(
        reader,
        texts.filter((text) => inFile.get(text)?.matchKind !== 'key'),
      );
      const matchOf = (text: string): RecordMatch | undefined =>
        this.choose(inFile.get(text), inApp.get(text));
      for (const record of records) {
        const cell = record.values[ref.name];
        if (typeof cell !== 'string') continue;
        const names = ref.multiple
          ? splitNames(cell, (name) => matchOf(name) !== undefined)
          : [matchOf(cell) ? cell : (onlyName(cell) ?? cell)];
        const ids = names.map((name) => this.idOf(ref, record, name, matchOf(name), anomalies));
        record.values[ref.name] = ref.multiple ? idsIn(ids) : ids[0]!;
      }
    }
  }

  /** Null, with a fault on the row, if the text names no record or several. */
  private idOf(
    ref: Ref,
    record: SheetRecord,
    text: string,
    named: RecordMatch | undefined,
    anomalies: AnomalyLog,
  ): string | null {
    // An id that the caller may not read is passed on to the write path, since the record may already
    // have that value.
    const id = named ? named.id : idIn(text);
    const messages = sheetMessages(this.caller.language);
    if (id === null) {
      const message = (named ? messages.severalTargets : messages.noTarget)({
        field: ref.label,
        target: ref.target.label,
        cell: quoted(text),
      });
      (record.faults ??= []).push({ field: ref.name, message });
    } else if (named) {
      if (named.matchKind.endsWith('title')) this.foundByTitle.add(ref);
      if (named.matchKind.startsWith('respelled'))
        anomalies.note(`${ref.label}: ${messages.anomalies.respelled}`, record.row);
    }
    return id;
  }

  private choose(
    inFile: RecordMatch | null | undefined,
    inApp: RecordMatch | undefined,
  ): RecordMatch | undefined {
    if (!inFile || !inApp) return inFile ?? inApp;
    const lead = MATCH_KINDS.indexOf(inApp.matchKind) - MATCH_KINDS.indexOf(inFile.matchKind);
    if (lead < 0) return inApp;
    // In an export, a title means the file's own row. In any other file, a title that is also in the app is
    // ambiguous.
    const meansOwn =
      lead > 0 || inFile.matchKind === 'key' || this.plan.table.exact || inFile.id === inApp.id;
    return meansOwn ? inFile : { ...inFile, id: null };
  }
}
