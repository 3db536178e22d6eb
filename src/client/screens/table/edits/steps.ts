import type { RecordJson } from '../../../../core/protocol/records.ts';
import { valueOf } from '../../../fields/checks.ts';
import { t } from '../../../messages/catalogue.ts';
import { named } from '../../../model/app.ts';
import type { Side } from '../../../model/merge.ts';
import { toastFailure } from '../../../ui/toasts.tsx';
import { isNew, type Draft } from './drafts.ts';
import type { CellEdit, Edits } from './edits.ts';
import { recordPath, writeEach, type Outcome } from './send-writes.ts';

// Each of these changes records, and leaves a step in the history that takes the change back.

/** Moves records to the trash or back, and tells of those that would not go. */
async function shelve(edits: Edits, records: RecordJson[], back: boolean): Promise<void> {
  const outcomes = await writeEach(records, (record) => {
    const path = recordPath(edits.entity.name, edits.idOf(record));
    return back ? { method: 'POST', path: `${path}/restore` } : { method: 'DELETE', path };
  });
  const refusals = [...outcomes.values()].filter((outcome) => outcome instanceof Error);
  if (refusals[0]) toastFailure(new Error(t.edits.notTakenBack(refusals.length, refusals[0].message)));
}

export function noteDeleted(edits: Edits, records: RecordJson[]): void {
  const move = (back: boolean) => (): void => void edits.inTurn(() => shelve(edits, records, back));
  if (records.length > 0) edits.history.add({ undo: move(true), redo: move(false) });
}

function reversed(edits: Edits, edit: CellEdit): CellEdit {
  const field = named(edits.entity.fields, edit.field);
  const seen = field ? { ...edit.entry, value: valueOf(field, edit.entry) } : edit.entry;
  return { ...edit, entry: edit.seen, seen, overrules: false };
}

/** Rows that the changes add are taken away whole, whether or not they have been saved by then. */
export function noteChanged(edits: Edits, changes: CellEdit[], added: RecordJson[] = []): void {
  const isAdded = new Set(added);
  const inPlace = changes.filter(({ record }) => !isAdded.has(record));
  const saved = (): RecordJson[] => added.filter((record) => !isNew(edits.latest(record)));
  if (changes.length === 0) return;
  edits.history.add({
    undo() {
      void edits.put(inPlace.map((edit) => reversed(edits, edit)));
      void edits.inTurn(async () => {
        edits.discard(added);
        await shelve(edits, saved(), false);
      });
    },
    redo() {
      void edits.inTurn(() => shelve(edits, saved(), true));
      void edits.put(changes.filter(({ record }) => !isAdded.has(record) || isNew(edits.latest(record))));
    },
  });
}

export function changeCells(edits: Edits, changes: CellEdit[]): Promise<Map<string, Outcome>> {
  const rows = [...new Set(changes.map(({ record }) => record))];
  noteChanged(
    edits,
    changes,
    rows.filter((record) => isNew(edits.latest(record)) && !edits.draftOf(record)),
  );
  return edits.put(changes);
}

export function discardDrafts(edits: Edits, drafts: Draft[]): void {
  const redo = (): void => edits.discard(drafts.map(({ record }) => record));
  edits.history.add({ undo: () => edits.restore(drafts), redo });
  redo();
}

/** Settles the fields of a draft that someone else has changed too. */
export function choose(edits: Edits, { record, changes }: Draft, side: Side): void {
  const chosen = Object.entries(changes).flatMap(([field, { entry, theirs }]): CellEdit[] =>
    theirs ? [{ record, field, entry: side === 'mine' ? entry : theirs, seen: theirs, overrules: true }] : [],
  );
  void changeCells(edits, chosen);
}
