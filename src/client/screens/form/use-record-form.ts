import { useEffect, useRef, useState } from 'react';
import type { FieldView } from '../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { hasCode, SavedEarlier, violationsOf } from '../../api/http.ts';
import { noteSaved } from '../../api/queries.ts';
import { recordsApi } from '../../api/records.ts';
import { saveChanges } from '../../api/save-changes.ts';
import { differs } from '../../fields/checks.ts';
import { NO_ENTRY, type ControlProps } from '../../fields/field-ui.ts';
import { textOf } from '../../fields/registry.tsx';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { useAfterInput } from '../../ui/unfinished-input.ts';
import { entryOf, withEntry, type FormDraft, type DraftRow, type RowAddress } from './draft.ts';
import type { FormPlan } from './form-plan.ts';
import type { DraftState, StoredDraft } from './kept-draft.ts';
import { measureSource } from './measure-source.ts';
import { refScope } from './ref-scope.ts';
import { errorKeyOf, submissionOf, type FormErrors, type Submission } from './submission.ts';
import { useDraftInitials } from './use-draft-initials.ts';
import { useDraft } from './use-draft.ts';
import { useShown, type Shown } from './use-shown.ts';

export interface RecordForm extends DraftState {
  /** Whether the draft is one from an earlier visit. */
  restored: boolean;
  update: (change: (draft: FormDraft) => FormDraft) => void;
  forget: () => void;
  submission: Submission;
  shown: Shown;
  control: (at: RowAddress, row: DraftRow, field: FieldView) => ControlProps;
  /** Call this when the focus leaves a control. Its error shows from then on. */
  leave: (errorKey: string) => void;
  marks: FormErrors;
  /** Reasons for the last refusal that belong to no control in the form. */
  messages: string[];
  /** Counts the failed attempts to save. */
  failedSaves: number;
  saving: boolean;
  save: () => void;
  /** Saves, or joins a save that is running. Returns the record, or null if it was not saved. */
  submit: () => Promise<RecordJson | null>;
}

interface SaveFailure {
  count: number;
  marks: FormErrors;
  messages: string[];
}

const NO_FAILURE: SaveFailure = { count: 0, marks: new Map(), messages: [] };

function sortViolations(error: Error, { errorKeys }: Submission): Pick<SaveFailure, 'marks' | 'messages'> {
  const marks: FormErrors = new Map();
  const messages: string[] = [];
  for (const { field, message } of violationsOf(error)) {
    // A line's field that has no cell shows on its line.
    const errorKey =
      field === null ? undefined : (errorKeys.get(field) ?? errorKeys.get(field.replace(/\.[^.]+$/, '')));
    if (errorKey === undefined) messages.push(message);
    else marks.set(errorKey, marks.has(errorKey) ? `${marks.get(errorKey)} ${message}` : message);
  }
  return { marks, messages };
}

/** `onSaved` is told whether the form is finished: still open, with nothing entered since the save was sent. */
export function useRecordForm(
  opened: FormPlan,
  onSaved: (record: RecordJson, isFinished: boolean) => void,
  { inPlace = false } = {},
): RecordForm {
  const app = useApp();
  const underWay = useRef<Promise<RecordJson | null>>(null);
  const { kept, ...state } = useDraft(opened, underWay);
  const { plan } = state;
  const shown = useShown(plan, state.draft, inPlace);
  const draft = useDraftInitials(plan, state.draft, shown.leftOut);
  const submission = submissionOf(plan, state.draft, shown.leftOut);
  const [saveFailure, setSaveFailure] = useState(NO_FAILURE);
  const [left, setLeft] = useState<ReadonlySet<string>>(new Set());
  const [saving, setSaving] = useState(false);
  const isOpen = useRef(true);
  useEffect(() => {
    isOpen.current = true;
    return () => void (isOpen.current = false);
  }, []);

  // A refusal is cleared once the refused changes are saved or undone.
  if (plan.id && !state.dirty && saveFailure !== NO_FAILURE) setSaveFailure(NO_FAILURE);

  const update: RecordForm['update'] = (change) => kept.current.update(change);

  function fail(why: Partial<SaveFailure>): null {
    setSaveFailure(({ count }) => ({ count: count + 1, marks: new Map(), messages: [], ...why }));
    return null;
  }

  function takeIn(sent: StoredDraft, record: RecordJson): void {
    kept.current.settle(sent, record);
    noteSaved(plan.entity.name, record);
    setSaveFailure(NO_FAILURE);
    setLeft(new Set());
    shown.conceal();
  }

  function finish(record: RecordJson): RecordJson {
    onSaved(record, isOpen.current && !kept.current.state.dirty);
    return record;
  }

  async function send(
    { plan: { id, entity }, draft: sent }: DraftState,
    sending: Submission,
    revealAt: (errors: FormErrors) => void,
  ): Promise<RecordJson | null> {
    const name = { name: kept.current.key, note: sent };
    try {
      const record = await (id
        ? saveChanges(app, entity, sent.record.base, sending.body, name)
        : recordsApi.save({ entity: entity.name, body: sending.body, draft: name }));
      takeIn(sent, record);
      return finish(record);
    } catch (error) {
      if (error instanceof SavedEarlier)
        return sendTheRest(error.note as StoredDraft, error.reply as RecordJson);
      if (!hasCode(error, 'UNAUTHENTICATED') && !hasCode(error, 'CALLED_OFF')) {
        const why = sortViolations(error as Error, sending);
        revealAt(why.marks);
        return fail(why);
      }
      setSaveFailure((held) => ({ ...held, messages: [] }));
      return null;
    }
  }

  async function sendTheRest(sent: StoredDraft, record: RecordJson): Promise<RecordJson | null> {
    takeIn(sent, record);
    const rest = kept.current.state;
    if (rest.draft.sentAs) return fail({});
    return rest.dirty ? attempt() : finish(record);
  }

  async function attempt(): Promise<RecordJson | null> {
    const now = kept.current.state;
    if (shown.settled) setSaving(true);
    const { hidden, leftOut } = shown.settled ? await shown.settled(now.plan, now.draft) : shown;
    setSaving(false);
    const sending = submissionOf(now.plan, now.draft, inPlace ? [] : leftOut);
    // Nobody can put right what they cannot see.
    const revealAt = (errors: FormErrors): void =>
      shown.reveal(hidden.filter((name) => [...errors.keys()].some((key) => key.split('/')[0] === name)));
    revealAt(sending.faults);
    setLeft((held) => new Set([...held, ...sending.faults.keys()]));
    if (sending.faults.size > 0) return fail({ marks: saveFailure.marks });
    if (now.plan.id && !now.dirty) return finish(now.draft.record.base);
    // Even a form into which nothing was typed is kept from here on, so that its reply finds it.
    kept.current.update((held) => ({ ...held, sentAs: undefined }));
    setSaving(true);
    return send(now, sending, revealAt).finally(() => setSaving(false));
  }

  const attemptAfterInput = useAfterInput(attempt);
  const submit: RecordForm['submit'] = () =>
    (underWay.current ??= attemptAfterInput()
      .then((record) => record ?? null)
      .finally(() => (underWay.current = null)));

  /** What someone else has meanwhile put into a field that the person changed too. */
  function theirs(at: RowAddress, field: FieldView): string | undefined {
    const fieldConflict = state.conflicts.find(
      (one) => one.kind === 'field' && one.field === field.name && one.line?.record.id === at?.key,
    );
    return fieldConflict?.kind === 'field'
      ? t.form.theirs({ value: textOf(field, fieldConflict.theirs, app) || t.field.empty })
      : undefined;
  }

  const marks = new Map([
    ...saveFailure.marks,
    ...[...submission.faults].filter(([errorKey]) => left.has(errorKey)),
  ]);

  return {
    ...state,
    draft,
    update,
    forget: () => kept.current.forget(),
    submission,
    shown,
    control: (at, row, field) => ({
      field,
      entry: entryOf(row, field.name) ?? NO_ENTRY,
      frame: {
        error: marks.get(errorKeyOf(at, field.name)),
        description: theirs(at, field) ?? (at ? undefined : field.help),
      },
      scope: field.limited ? refScope(plan, draft, at, row, field) : undefined,
      measure: measureSource(plan, draft, at, row, field),
      onChange(entry) {
        update((held) => withEntry(held, at, field.name, entry));
        // Reformatting a value on leaving its control does not clear its error.
        if (!differs(field, entry, entryOf(row, field.name))) return;
        const answered = [errorKeyOf(at, field.name), errorKeyOf(at)];
        setSaveFailure((held) => ({
          ...held,
          marks: new Map([...held.marks].filter(([errorKey]) => !answered.includes(errorKey))),
        }));
      },
    }),
    leave: (errorKey) => setLeft((held) => new Set(held).add(errorKey)),
    marks,
    messages: saveFailure.messages,
    failedSaves: saveFailure.count,
    saving,
    save: () => void submit(),
    submit,
  };
}
