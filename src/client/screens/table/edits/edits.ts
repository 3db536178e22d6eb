import type { AppView, EntityView } from '../../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../../core/protocol/records.ts';
import { hasCode, violationsOf } from '../../../api/http.ts';
import { refreshRecords } from '../../../api/query-client.ts';
import { recordPath, recordsApi, type RecordBody } from '../../../api/records.ts';
import type { Entry } from '../../../fields/field-ui.ts';
import { t } from '../../../messages/catalogue.ts';
import { isReadable, own, versionOf } from '../../../model/values.ts';
import { toast, toastFailure } from '../../../ui/toasts.tsx';
import { Store } from '../store.ts';
import { changesAfter, currentName, entryAt, isNew, reviewed, type RowDraft } from './drafts.ts';
import { UndoHistory } from './history.ts';
import { keepDrafts, readDrafts } from './kept-drafts.ts';
import {
  withOneConfirmation,
  savedEarlier,
  sendWrites,
  type WriteOutcome,
  type RowWrite,
} from './send-writes.ts';

const MOST_TRIES = 4;
/** Storing thousands of drafts is too slow to do after each row of a paste that is saved row by row. */
const ANNOUNCE_AFTER_MS = 250;

export interface CellEdit {
  record: RecordJson;
  field: string;
  entry: Entry;
  /** What the cell showed when the person began to change it. */
  seen: Entry;
  /** Set if the person has seen someone else's change, and has chosen to overwrite it. */
  overrules?: boolean;
}

/** The queue of one entity's unsaved changes. It outlives the page that shows it, so that none is lost. */
export class Edits extends Store {
  readonly history = new UndoHistory();
  /** The drafts that could not be saved. */
  stuck: RowDraft[] = [];
  /** New rows, saved or not, that no list has shown yet. */
  added: RecordJson[] = [];
  /** How many rows are being saved. */
  saving = 0;
  /** Resolves when the writes asked for so far are done. */
  settled: Promise<void> = Promise.resolve();
  private readonly drafts = new Map<string, RowDraft>();
  private readonly newest = new Map<string, RecordJson>();
  private readonly createdAs = new Map<string, string>();
  private readonly lookups = new Set<Promise<void>>();
  private announcing: ReturnType<typeof setTimeout> | undefined;
  private shown: string[] = [];

  constructor(
    private app: AppView,
    public entity: EntityView,
    readonly storageKey: string,
  ) {
    super();
    for (const draft of readDrafts(storageKey)) this.keep(draft);
    this.changed();
    addEventListener('beforeunload', (event) => this.drafts.size > 0 && event.preventDefault());
    addEventListener('pagehide', () => this.announcing !== undefined && this.changed());
  }

  /**
   * Sets the app, the entity and the displayed columns. Replies to writes include these columns, so that a
   * row updates at once.
   */
  serve(app: AppView, entity: EntityView, paths: string[]): void {
    this.app = app;
    this.entity = entity;
    this.shown = paths;
    for (const draft of [...this.drafts.values()]) this.keep(draft);
    this.changed();
  }

  /** What a reply must hold for its record to stand in for a row, after a write of these fields. */
  replyFields(written: string[]): string {
    return [...new Set(['version', ...this.shown, ...written])].join(',');
  }

  idOf({ id }: RecordJson): string {
    return this.createdAs.get(id) ?? id;
  }

  /** A list may lag behind the reply to a write. */
  latest(record: RecordJson): RecordJson {
    const known = this.newest.get(this.idOf(record));
    return known && (versionOf(known) ?? 0) > (versionOf(record) ?? -1) ? known : record;
  }

  /** Whether the last write made the record unreadable for this person. */
  isUnreadable(record: RecordJson): boolean {
    const known = this.newest.get(this.idOf(record));
    return known !== undefined && !isReadable(known);
  }

  draftOf(record: RecordJson): RowDraft | undefined {
    return this.drafts.get(this.idOf(record));
  }

  entryAt(record: RecordJson, path: string): Entry {
    return entryAt(this.latest(record), this.draftOf(record), path);
  }

  /** Takes the changes into their rows' drafts, and saves each row that can be. */
  put(edits: CellEdit[]): Promise<Map<RecordJson, WriteOutcome>> {
    for (const { record, field, entry, seen, overrules } of edits) {
      const changes = this.draftOf(record)?.changes;
      const held = overrules ? undefined : own(changes, field);
      const was = held?.was ?? seen;
      this.keep({
        record: this.latest(record),
        changes: { ...changes, [field]: { entry, was } },
        problems: [],
      });
    }
    return this.save(edits.map(({ record }) => record));
  }

  /** Saves drafts as they stand. */
  save(records: RecordJson[]): Promise<Map<RecordJson, WriteOutcome>> {
    for (const record of records) {
      const draft = this.draftOf(record);
      if (draft) this.keep({ ...draft, problems: [] });
    }
    this.changed();
    return this.enqueue(() => withOneConfirmation(records, (some, confirm) => this.attempt(some, confirm)));
  }

  /** The edit's entry is a name that is being looked up. Saves wait for `found`, which then takes its place. */
  awaitLookup(edit: CellEdit, found: Promise<Entry>): void {
    const lookup: Promise<void> = found.then((entry) => {
      const draft = this.draftOf(edit.record);
      const field = currentName(this.app, this.entity, edit.field);
      const change = own(draft?.changes, field);
      if (draft && change?.entry === edit.entry)
        this.keep({ ...draft, changes: { ...draft.changes, [field]: { ...change, entry } } });
      // The undo history holds the same object, and so gets the entry too.
      edit.entry = entry;
      this.lookups.delete(lookup);
      this.changed();
    });
    this.lookups.add(lookup);
  }

  /** Puts drafts back as they were, and saves them. */
  restore(drafts: RowDraft[]): void {
    for (const draft of drafts) this.keep(draft);
    void this.save(drafts.map(({ record }) => record));
  }

  discard(records: RecordJson[]): void {
    const ids = new Set(records.map((record) => this.idOf(record)));
    for (const id of ids) this.drafts.delete(id);
    this.changed();
  }

  /** Shows rows again that were added here and have been restored from the trash. */
  addAgain(records: RecordJson[]): void {
    this.added = [...new Set([...this.added, ...records])];
    this.changed();
  }

  /** A list has been loaded since these new rows were saved, and shows them in their place. */
  listed(records: RecordJson[]): void {
    const known = new Set(records);
    if (known.size === 0) return;
    this.added = this.added.filter((record) => !known.has(record));
    this.changed();
  }

  /** Writes go one after the other, so that each starts from the version that the last one left. */
  enqueue<Result>(write: () => Promise<Result>): Promise<Result> {
    const result = this.settled.then(write);
    const settled: Promise<void> = result.catch(toastFailure).then(() => {
      if (this.settled === settled) void refreshRecords();
    });
    this.settled = settled;
    return result;
  }

  /** Takes note of records as the server has just given them. */
  remember(records: RecordJson[]): void {
    for (const record of records) this.know(record);
    this.changed();
  }

  /** Handles the batch whose reply was lost, if it was applied. Fails while that cannot be determined. */
  async settleUnanswered(): Promise<void> {
    const saved = await savedEarlier<RowDraft>(this.storageKey);
    const discarded = saved.filter(([sent]) => !this.draftOf(sent.record)).length;
    for (const [sent, record] of saved) if (record) this.settle(sent, record);
    if (saved.length > 0) this.changed();
    if (discarded > 0) toast(t.edits.savedAfterAll({ count: discarded }));
  }

  protected override changed(): void {
    clearTimeout(this.announcing);
    this.announcing = undefined;
    const drafts = [...this.drafts.values()];
    this.stuck = drafts.filter(({ problems }) => problems.length > 0);
    this.saving = drafts.length - this.stuck.length;
    const rows = drafts.map(({ record }) => record).filter(isNew);
    const unsaved = new Map(rows.map((record) => [record.id, record]));
    const kept = this.added.filter(({ id }) => unsaved.delete(id) || this.createdAs.has(id));
    if (unsaved.size > 0 || kept.length < this.added.length) this.added = [...kept, ...unsaved.values()];
    keepDrafts(this.storageKey, drafts);
    super.changed();
  }

  private know(record: RecordJson): void {
    const version = versionOf(record) ?? Infinity;
    if (version >= (versionOf(this.newest.get(record.id) ?? null) ?? 0)) this.newest.set(record.id, record);
  }

  private keep({ record, changes, problems }: RowDraft): void {
    const named = Object.entries(changes).map(
      ([name, change]) => [currentName(this.app, this.entity, name), change] as const,
    );
    if (named.length > 0)
      this.drafts.set(this.idOf(record), { record, changes: Object.fromEntries(named), problems });
    else this.drafts.delete(this.idOf(record));
  }

  /** Sends the drafts that are valid. A row that someone else changed meanwhile is read and checked again. */
  private async attempt(
    records: RecordJson[],
    confirm: boolean,
    tries = 1,
  ): Promise<Map<RecordJson, WriteOutcome>> {
    const outcomes = new Map<RecordJson, WriteOutcome>();
    try {
      await this.settleUnanswered();
    } catch (error) {
      for (const record of records) {
        this.refuse(record, error as Error);
        outcomes.set(record, error as Error);
      }
      this.changed();
      return outcomes;
    }
    while (this.lookups.size > 0) await Promise.all(this.lookups);

    const sent = new Map<RowDraft & { body: RecordBody }, RecordJson>();
    for (const record of new Map(records.map((one) => [this.idOf(one), one])).values()) {
      const draft = this.draftOf(record);
      if (!draft) continue;
      const next = reviewed(this.entity, draft, this.latest(draft.record));
      this.keep(next);
      if (next.problems[0]) outcomes.set(record, new Error(next.problems[0].message));
      else if (this.draftOf(record)) sent.set(next, record);
    }
    this.changed();

    const fields = this.replyFields([...sent.keys()].flatMap(({ body }) => Object.keys(body)));
    const stale: RecordJson[] = [];
    await sendWrites([...sent.keys()], {
      name: this.storageKey,
      confirm,
      fields,
      writeOf: ({ record, body }) => this.writeOf(record, body),
      // Each batch is settled at once, so that a reload during a long paste finds only the unsaved rows as drafts.
      onOutcomes: (batch) => {
        for (const [draft, outcome] of batch) {
          const record = sent.get(draft) ?? draft.record;
          outcomes.set(record, outcome);
          if (hasCode(outcome, 'STALE_VERSION') && tries < MOST_TRIES) stale.push(record);
          else if (outcome instanceof Error) this.refuse(record, outcome);
          else if (outcome) this.settle(draft, outcome);
        }
        this.announcing ??= setTimeout(() => this.changed(), ANNOUNCE_AFTER_MS);
      },
    });

    this.changed();
    const again: RecordJson[] = [];
    for (const record of stale) {
      const failure = await this.reread(this.idOf(record), fields);
      outcomes.set(record, failure);
      if (failure) this.refuse(record, failure);
      else again.push(record);
    }
    this.changed();
    return again.length > 0
      ? new Map([...outcomes, ...(await this.attempt(again, confirm, tries + 1))])
      : outcomes;
  }

  private writeOf(record: RecordJson, body: RecordBody): RowWrite {
    const { name } = this.entity;
    return isNew(record)
      ? { method: 'POST', path: `/records/${name}`, body }
      : { method: 'PATCH', path: recordPath(name, record.id), body, version: versionOf(record) };
  }

  private async reread(id: string, fields: string): Promise<Error | null> {
    try {
      this.know(await recordsApi.get(this.entity.name, id, fields));
      return null;
    } catch (error) {
      return error as Error;
    }
  }

  private refuse(record: RecordJson, error: Error): void {
    const draft = this.draftOf(record);
    if (draft) this.keep({ ...draft, problems: violationsOf(error) });
  }

  private settle(sent: RowDraft, outcome: RecordJson): void {
    const draft = this.drafts.get(sent.record.id);
    this.drafts.delete(sent.record.id);
    if (isNew(sent.record)) this.createdAs.set(sent.record.id, outcome.id);
    this.know(outcome);
    if (draft) this.keep({ ...draft, record: outcome, changes: changesAfter(draft, sent, outcome) });
  }
}
