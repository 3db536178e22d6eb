import type { RecordJson } from '../../../../core/protocol/records.ts';
import { isUnanswered } from '../../../api/http.ts';
import { recordPath } from '../../../api/records.ts';
import { valueOf } from '../../../fields/checks.ts';
import { t } from '../../../messages/catalogue.ts';
import { named } from '../../../model/app.ts';
import type { Side } from '../../../model/merge.ts';
import { toastFailure } from '../../../ui/toasts.tsx';
import { isNew, type RowDraft } from './drafts.ts';
import type { CellEdit, Edits } from './edits.ts';
import type { UndoResult, UndoStep } from './history.ts';
import type { WriteOutcome } from './send-writes.ts';
import { writeEach } from './write-each.ts';

// Each function here changes records, and adds an undo step to the history.

/**
 * Moves records to the trash or restores them, and reports those that failed. `trashed` holds the ones now in
 * the trash.
 */
async function setTrashed(
  edits: Edits,
  records: RecordJson[],
  trashed: Set<RecordJson>,
  back: boolean,
): Promise<UndoResult> {
  const moving = records.filter((record) => trashed.has(record) === back);
  const written = await writeEach(edits, moving, (record) => {
    const path = recordPath(edits.entity.name, edits.idOf(record));
    return back ? { method: 'POST', path: `${path}/restore` } : { method: 'DELETE', path };
  });
  const refusals: Error[] = [];
  for (const [record, { outcome }] of written) {
    if (outcome instanceof Error) refusals.push(outcome);
    else if (back) trashed.delete(record);
    else trashed.add(record);
  }
  if (!refusals[0]) return 'done';
  toastFailure(new Error(t.edits.notTakenBack({ count: refusals.length, reason: refusals[0].message })));
  return refusals.some(isUnanswered) ? 'unanswered' : 'incomplete';
}

export function deletionStep(edits: Edits, records: RecordJson[]): UndoStep | null {
  const trashed = new Set(records);
  const move = (back: boolean) => (): Promise<UndoResult> =>
    edits.enqueue(() => setTrashed(edits, records, trashed, back));
  return records.length > 0 ? { undo: move(true), redo: move(false) } : null;
}

function reversed(edits: Edits, edit: CellEdit): CellEdit {
  const field = named(edits.entity.fields, edit.field);
  const seen = field ? { ...edit.entry, value: valueOf(field, edit.entry) } : edit.entry;
  return { ...edit, entry: edit.seen, seen, overrules: false };
}

async function putBack(edits: Edits, changes: CellEdit[]): Promise<UndoResult> {
  const possible = changes.filter(({ record }) => !edits.isUnreadable(record));
  const outcomes = await edits.put(possible);
  const refused = [...outcomes.values()].some((outcome) => outcome instanceof Error);
  return refused || possible.length < changes.length ? 'incomplete' : 'done';
}

async function worstOf(parts: Promise<UndoResult>[]): Promise<UndoResult> {
  const results = await Promise.all(parts.map((part) => part.catch((): UndoResult => 'unanswered')));
  return results.includes('unanswered')
    ? 'unanswered'
    : (results.find((result) => result !== 'done') ?? 'done');
}

/** Undoing removes the rows that the changes added, whether or not they have been saved by then. */
export function changeStep(edits: Edits, changes: CellEdit[]): UndoStep | null {
  const added = new Set(
    changes
      .map(({ record }) => record)
      .filter((record) => isNew(edits.latest(record)) && !edits.draftOf(record)),
  );
  const saved = (): RecordJson[] => [...added].filter((record) => !isNew(edits.latest(record)));
  const trashed = new Set<RecordJson>();

  async function takeAway(): Promise<UndoResult> {
    // A row whose reply was lost may be saved after all.
    if (added.size > 0) await edits.settleUnanswered();
    edits.discard([...added]);
    return setTrashed(edits, saved(), trashed, false);
  }

  async function bringBack(): Promise<UndoResult> {
    const result = await setTrashed(edits, saved(), trashed, true);
    edits.addAgain(saved().filter((record) => !trashed.has(record)));
    return result;
  }

  if (changes.length === 0) return null;
  return {
    undo: () =>
      worstOf([
        putBack(
          edits,
          changes.filter(({ record }) => !added.has(record)).map((edit) => reversed(edits, edit)),
        ),
        edits.enqueue(takeAway),
      ]),
    redo: () =>
      worstOf([
        edits.enqueue(bringBack),
        putBack(
          edits,
          changes.filter(({ record }) => !added.has(record) || isNew(edits.latest(record))),
        ),
      ]),
  };
}

export function changeCells(edits: Edits, changes: CellEdit[]): Promise<Map<RecordJson, WriteOutcome>> {
  const step = changeStep(edits, changes);
  if (step) edits.history.add(step);
  return edits.put(changes);
}

export function discardDrafts(edits: Edits, drafts: RowDraft[]): void {
  function discard(): void {
    edits.discard(drafts.map(({ record }) => record));
    // Without a connection, the next save finds out instead.
    void edits.enqueue(() => edits.settleUnanswered().catch(() => {}));
  }
  const atOnce = (run: () => void) => (): Promise<UndoResult> => {
    run();
    return Promise.resolve('done');
  };
  edits.history.add({ undo: atOnce(() => edits.restore(drafts)), redo: atOnce(discard) });
  discard();
}

/** Settles the fields of a draft that someone else has changed too. */
export function choose(edits: Edits, { record, changes }: RowDraft, side: Side): void {
  const chosen = Object.entries(changes).flatMap(([field, { entry, theirs }]): CellEdit[] =>
    theirs ? [{ record, field, entry: side === 'mine' ? entry : theirs, seen: theirs, overrules: true }] : [],
  );
  void changeCells(edits, chosen);
}
