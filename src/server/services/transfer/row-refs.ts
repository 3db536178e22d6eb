import { isRef, type Ref } from '../../../core/definition/model.ts';
import { isEmpty } from '../../../core/fields/field-types.ts';
import { sheetWords } from '../../../core/words/topics.ts';
import type { SheetRecord } from '../../../sheets/table/record-reader.ts';
import { keyText } from '../../../sheets/values/cell-reader.ts';
import { quoted, type Oddities } from '../../../sheets/wording.ts';
import type { Caller } from '../../records/actor.ts';
import type { Reader } from '../../records/read/reader.ts';
import type { ImportPlan } from './import-plan.ts';
import { idIn, isTypedText, RecordFinder, surerMatch, WAYS, type Named } from './record-finder.ts';
import { TextIndex } from './text-index.ts';

/** Turns the texts by which a file's rows name other records, in the app or in the file itself, into their ids. */
export class RowRefs {
  readonly refs: Ref[];
  private readonly finders: Map<Ref, RecordFinder>;
  private readonly foundByTitle = new Set<Ref>();
  /** The file's own records: by the ids that it gives them, by their keys and by their titles. */
  private readonly own = { ids: new Map<string, string>(), keys: new TextIndex(), titles: new TextIndex() };

  constructor(
    private readonly caller: Caller,
    private readonly plan: ImportPlan,
  ) {
    this.refs = plan.bindings.map(({ field }) => field).filter(isRef);
    this.finders = new Map(this.refs.map((ref) => [ref, new RecordFinder(caller, ref.target)]));
  }

  get notices(): string[] {
    const words = sheetWords(this.caller.app.locale);
    return [...this.foundByTitle].map(({ label, target }) => words.foundBy(label, target.title?.label ?? ''));
  }

  /** Lets the file's rows refer to this one, which has or will have that id. */
  addOwn({ values }: SheetRecord, id: string): void {
    const { key, title } = this.plan.entity;
    if (typeof values.id === 'string') this.own.ids.set(keyText(values.id), id);
    if (key.name !== 'id' && !isEmpty(values[key.name]))
      this.own.keys.add(id, keyText(String(values[key.name])));
    const text = title && title !== key && isTypedText(title) && values[title.name];
    if (typeof text === 'string') this.own.titles.add(id, text);
  }

  async resolve(reader: Reader, records: SheetRecord[], refs: Ref[], oddities: Oddities): Promise<void> {
    const words = sheetWords(this.caller.app.locale);
    for (const ref of refs) {
      const texts = records.map(({ values }) => values[ref.name]).filter((text) => typeof text === 'string');
      const inFile = new Map(
        ref.target === this.plan.entity ? texts.map((text) => [text, this.findOwn(text)]) : [],
      );
      const inApp = await this.finders.get(ref)!.find(
        reader,
        texts.filter((text) => inFile.get(text)?.way !== 'key'),
      );
      for (const record of records) {
        const text = record.values[ref.name];
        if (typeof text !== 'string') continue;
        const named = this.choose(inFile.get(text), inApp.get(text));
        // The id of a record that the caller may not read is for the write path to judge: it may be there already.
        const id = (record.values[ref.name] = named ? named.id : idIn(text));
        if (id === null) {
          const message = (named ? words.severalTargets : words.noTarget)(
            ref.label,
            ref.target.label,
            quoted(text),
          );
          (record.faults ??= []).push({ field: ref.name, message });
        } else if (named) {
          if (named.way.endsWith('title')) this.foundByTitle.add(ref);
          if (named.way.startsWith('respelled'))
            oddities.note(`${ref.label}: ${words.oddities.respelled}`, record.row);
        }
      }
    }
  }

  private findOwn(text: string): Named | null {
    const id = this.own.ids.get(idIn(text) ?? keyText(text));
    return id
      ? { id, way: 'key' }
      : surerMatch(this.own.keys.find(keyText(text)), this.own.titles.find(text));
  }

  private choose(inFile: Named | null | undefined, inApp: Named | undefined): Named | undefined {
    if (!inFile || !inApp) return inFile ?? inApp;
    const lead = WAYS.indexOf(inApp.way) - WAYS.indexOf(inFile.way);
    if (lead < 0) return inApp;
    // An export's rows mean each other. In another file, a title that is also in the app could mean either.
    const meansOwn = lead > 0 || inFile.way === 'key' || this.plan.table.exact || inFile.id === inApp.id;
    return meansOwn ? inFile : { ...inFile, id: null };
  }
}
