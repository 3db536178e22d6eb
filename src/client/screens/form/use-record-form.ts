import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import type { FieldView } from '../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { hasCode, violationsOf } from '../../api/http.ts';
import { reloadRecord } from '../../api/queries.ts';
import { recordsApi } from '../../api/records.ts';
import { differs } from '../../fields/checks.ts';
import { NO_ENTRY, type ControlProps } from '../../fields/field-ui.ts';
import { textOf } from '../../fields/registry.tsx';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { cellAt, linesOf, own, versionOf } from '../../model/values.ts';
import { entryOf, rebased, withEntry, type Draft, type Row, type RowAddress } from './draft.ts';
import type { FormPlan } from './form-plan.ts';
import { refScope } from './ref-scope.ts';
import { spotOf, submissionOf, type Marks, type Submission } from './submission.ts';
import { useDraft } from './use-draft.ts';

export interface RecordForm extends ReturnType<typeof useDraft> {
  plan: FormPlan;
  submission: Submission;
  control: (at: RowAddress, row: Row, field: FieldView) => ControlProps;
  /** To be called when the focus leaves a control, from when on its fault shows. */
  leave: (spot: string) => void;
  marks: Marks;
  /** Reasons for the last refusal that have no spot in the form. */
  messages: string[];
  /** Counts the attempts to save that came to nothing. */
  setbacks: number;
  conflicted: boolean;
  saving: boolean;
  save: () => void;
}

interface Setback {
  count: number;
  marks: Marks;
  messages: string[];
  /** After a conflict, the version that the person had been editing. */
  before?: RecordJson;
}

function sortViolations(error: Error, { spots }: Submission): Pick<Setback, 'marks' | 'messages'> {
  const marks: Marks = new Map();
  const messages: string[] = [];
  for (const { field, message } of violationsOf(error)) {
    // A line's field that has no cell shows on its line.
    const spot = field === null ? undefined : (spots.get(field) ?? spots.get(field.replace(/\.[^.]+$/, '')));
    if (spot === undefined) messages.push(message);
    else marks.set(spot, marks.has(spot) ? `${marks.get(spot)} ${message}` : message);
  }
  return { marks, messages };
}

export function useRecordForm(plan: FormPlan, onSaved: (record: RecordJson) => void): RecordForm {
  const app = useApp();
  const kept = useDraft(plan);
  const { draft, update } = kept;
  const [setback, setSetback] = useState<Setback>({ count: 0, marks: new Map(), messages: [] });
  const [left, setLeft] = useState<ReadonlySet<string>>(new Set());
  const submission = submissionOf(plan, draft);
  const entity = plan.entity.name;

  function fail(why: Partial<Setback>): void {
    setSetback(({ count }) => ({ count: count + 1, marks: new Map(), messages: [], ...why }));
  }

  async function takeInTheirs(id: string, before: RecordJson): Promise<void> {
    const { record } = await reloadRecord(entity, id);
    update((held: Draft) => rebased(held, record));
    fail({ before });
  }

  const write = useMutation({
    mutationFn: ({ body }: Submission) =>
      recordsApi.save({ entity, id: plan.id, version: versionOf(draft.record.base), body }),
    onSuccess(record) {
      kept.forget();
      onSaved(record);
    },
    async onError(error, sent) {
      const refuse = (cause: Error): void => fail(sortViolations(cause, sent));
      if (hasCode(error, 'STALE_VERSION') && plan.id)
        await takeInTheirs(plan.id, draft.record.base).catch(refuse);
      else if (hasCode(error, 'UNAUTHENTICATED') || hasCode(error, 'CALLED_OFF'))
        setSetback({ ...setback, messages: [] });
      else refuse(error);
    },
  });

  /** What the other person put into a field that both changed. */
  function theirs(at: RowAddress, row: Row, field: FieldView): string | undefined {
    const before = at
      ? linesOf(setback.before ?? null, at.list)?.find(({ id }) => id === at.key)
      : setback.before;
    const now = cellAt(row.base, field.name);
    if (!before || !now || !own(row.edits, field.name) || !differs(field, now, cellAt(before, field.name)))
      return undefined;
    return t.form.theirs(textOf(field, now, app) || t.field.empty);
  }

  const marks = new Map([...setback.marks, ...[...submission.faults].filter(([spot]) => left.has(spot))]);

  return {
    ...kept,
    plan,
    submission,
    control: (at, row, field) => ({
      field,
      entry: entryOf(row, field.name) ?? NO_ENTRY,
      frame: {
        error: marks.get(spotOf(at, field.name)),
        description: theirs(at, row, field) ?? (at ? undefined : field.help),
      },
      scope: field.limited ? refScope(plan, draft, at, row, field) : undefined,
      onChange(entry) {
        update((held) => withEntry(held, at, field.name, entry));
        // Tidying a value on leaving its control does not answer a refusal.
        if (!differs(field, entry, entryOf(row, field.name))) return;
        const answered = [spotOf(at, field.name), spotOf(at)];
        setSetback((held) => ({
          ...held,
          marks: new Map([...held.marks].filter(([spot]) => !answered.includes(spot))),
        }));
      },
    }),
    leave: (spot) => setLeft((held) => new Set(held).add(spot)),
    marks,
    messages: setback.messages,
    setbacks: setback.count,
    conflicted: setback.before !== undefined,
    saving: write.isPending,
    save() {
      if (write.isPending) return;
      setLeft(new Set([...left, ...submission.faults.keys()]));
      if (submission.faults.size > 0) fail({ marks: setback.marks });
      else if (plan.id && !kept.dirty) onSaved(draft.record.base);
      else write.mutate(submission);
    },
  };
}
