import type { EntityView } from '../../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../../core/protocol/records.ts';
import { hasCode, request, violationsOf } from '../../../api/http.ts';
import { refreshRecords } from '../../../api/query-client.ts';
import type { Entry } from '../../../fields/field-ui.ts';
import { own, versionOf } from '../../../model/values.ts';
import { toastFailure } from '../../../ui/toasts.tsx';
import { Store } from '../store.ts';
import { changesAfter, entryAt, isNew, reviewed, type Draft } from './drafts.ts';
import { History } from './history.ts';
import { keepDrafts, readDrafts } from './kept-drafts.ts';
import { askingOnce, recordPath, sendWrites, type Outcome, type RowWrite } from './send-writes.ts';

const MOST_TRIES = 4;

export interface CellEdit {
  record: RecordJson;
  field: string;
  entry: Entry;
  /** What the cell showed when the person began to change it. */
  seen: Entry;
  /** Set where the person has seen someone else's change, and has chosen. */
  overrules?: boolean;
}

/** One entity's changes on their way to the server. It outlives the page that shows it, so that none is lost. */
export class Edits extends Store {
  readonly history = new History();
  /** The drafts that could not be saved. */
  stuck: Draft[] = [];
  /** New rows, saved or not, that no list has shown yet. */
  added: RecordJson[] = [];
  /** How many rows are on their way. */
  saving = 0;
  /** Resolves when the writes asked for so far are done. */
  settled: Promise<void> = Promise.resolve();
  private readonly drafts = new Map<string, Draft>();
  private readonly newest = new Map<string, RecordJson>();
  private readonly createdAs = new Map<string, string>();

  private readonly reserved = new Set<RecordJson>();
  private shown: string[] = [];

  constructor(
    public entity: EntityView,
    private readonly storageKey: string,
  ) {
    super();
    for (const draft of readDrafts(storageKey)) this.keep(draft);
    this.changed();
    addEventListener('beforeunload', (event) => this.drafts.size > 0 && event.preventDefault());
  }

  /** Replies to writes hold these columns, so that a row can show at once what the save made of it. */
  serve(entity: EntityView, paths: string[]): void {
    this.entity = entity;
    this.shown = paths;
  }

  idOf({ id }: RecordJson): string {
    return this.createdAs.get(id) ?? id;
  }

  /** A list may lag behind the reply to a write. */
  latest(record: RecordJson): RecordJson {
    const known = this.newest.get(this.idOf(record));
    return known && (versionOf(known) ?? 0) > (versionOf(record) ?? -1) ? known : record;
  }

  draftOf(record: RecordJson): Draft | undefined {
    return this.drafts.get(this.idOf(record));
  }

  entryAt(record: RecordJson, path: string): Entry {
    return entryAt(this.latest(record), this.draftOf(record), path);
  }

  /** Takes the changes into their rows' drafts, and saves each row that can be. */
  put(edits: CellEdit[]): Promise<Map<string, Outcome>> {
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

  /** Saves drafts as they stand. The outcomes are by the id that each record had then. */
  save(records: RecordJson[]): Promise<Map<string, Outcome>> {
    for (const record of records) {
      const draft = this.draftOf(record);
      if (draft) this.keep({ ...draft, problems: [] });
    }
    this.changed();
    return this.inTurn(() => {
      const ids = [...new Set(records.map((record) => this.idOf(record)))];
      return askingOnce(ids, (some, confirm) => this.attempt(some, confirm));
    });
  }

  /** Gives a new row its place while its first value is still being looked up. */
  async reserve(record: RecordJson, until: Promise<void>): Promise<void> {
    this.reserved.add(record);
    this.changed();
    await until;
    this.reserved.delete(record);
    this.changed();
  }

  /** Puts drafts back as they were, and saves them. */
  restore(drafts: Draft[]): void {
    for (const draft of drafts) this.keep(draft);
    void this.save(drafts.map(({ record }) => record));
  }

  discard(records: RecordJson[]): void {
    const ids = new Set(records.map((record) => this.idOf(record)));
    for (const id of ids) this.drafts.delete(id);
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
  inTurn<Result>(write: () => Promise<Result>): Promise<Result> {
    const result = this.settled.then(write);
    const settled: Promise<void> = result.catch(toastFailure).then(() => {
      if (this.settled === settled) void refreshRecords();
    });
    this.settled = settled;
    return result;
  }

  remember(record: RecordJson): void {
    this.newest.set(record.id, record);
  }

  protected override changed(): void {
    const drafts = [...this.drafts.values()];
    this.stuck = drafts.filter(({ problems }) => problems.length > 0);
    this.saving = drafts.length - this.stuck.length;
    const rows = [...drafts.map(({ record }) => record), ...this.reserved].filter(isNew);
    const unsaved = new Map(rows.map((record) => [record.id, record]));
    const kept = this.added.filter(({ id }) => unsaved.delete(id) || this.createdAs.has(id));
    if (unsaved.size > 0 || kept.length < this.added.length) this.added = [...kept, ...unsaved.values()];
    keepDrafts(this.storageKey, drafts);
    super.changed();
  }

  private keep({ record, changes, problems }: Draft): void {
    if (Object.keys(changes).length > 0) this.drafts.set(this.idOf(record), { record, changes, problems });
    else this.drafts.delete(this.idOf(record));
  }

  /** Sends what is fit to send. A row that someone else changed meanwhile is read again, and judged anew. */
  private async attempt(ids: string[], confirm: boolean, tries = 1): Promise<Map<string, Outcome>> {
    const outcomes = new Map<string, Outcome>();
    const sent = ids.flatMap((id) => {
      const draft = this.drafts.get(id);
      if (!draft) return [];
      const next = reviewed(this.entity, draft, this.latest(draft.record));
      this.keep(next);
      if (next.problems[0]) outcomes.set(id, new Error(next.problems[0].message));
      return next.problems.length === 0 && this.drafts.has(id) ? [next] : [];
    });
    this.changed();
    const fields = [
      ...new Set(['version', ...this.shown, ...sent.flatMap(({ body }) => Object.keys(body))]),
    ].join(',');
    const writes = sent.map(({ record, body }): RowWrite =>
      isNew(record)
        ? { method: 'POST', path: `/records/${this.entity.name}`, body }
        : {
            method: 'PATCH',
            path: recordPath(this.entity.name, record.id),
            body,
            version: versionOf(record),
          },
    );
    const replies = await sendWrites(writes, { confirm, fields });
    const stale: string[] = [];
    for (const [index, draft] of sent.entries()) {
      const { id } = draft.record;
      let outcome = replies[index] ?? null;
      if (hasCode(outcome, 'STALE_VERSION') && tries < MOST_TRIES) outcome = await this.reread(id, fields);
      if (outcome === null) stale.push(id);
      else this.settle(draft, outcome);
      outcomes.set(id, outcome);
    }
    this.changed();
    return stale.length > 0
      ? new Map([...outcomes, ...(await this.attempt(stale, confirm, tries + 1))])
      : outcomes;
  }

  private async reread(id: string, fields: string): Promise<Error | null> {
    try {
      this.remember(
        await request('GET', recordPath(this.entity.name, id), { query: { fields, titles: true } }),
      );
      return null;
    } catch (error) {
      return error as Error;
    }
  }

  private settle(sent: Draft, outcome: RecordJson | Error): void {
    const draft = this.drafts.get(sent.record.id);
    if (outcome instanceof Error) {
      if (draft) this.keep({ ...draft, problems: violationsOf(outcome) });
      return;
    }
    this.drafts.delete(sent.record.id);
    if (isNew(sent.record)) this.createdAs.set(sent.record.id, outcome.id);
    this.remember(outcome);
    if (draft) this.keep({ record: outcome, changes: changesAfter(draft, sent, outcome), problems: [] });
  }
}
