import { useMutation } from '@tanstack/react-query';
import { useRef, useState } from 'react';
import type { FieldView } from '../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { hasCode, violationsOf } from '../../api/http.ts';
import { recordsApi } from '../../api/records.ts';
import { saveChanges } from '../../api/save-changes.ts';
import { differs } from '../../fields/checks.ts';
import { NO_ENTRY, type ControlProps } from '../../fields/field-ui.ts';
import { textOf } from '../../fields/registry.tsx';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { entryOf, withEntry, type Draft, type Row, type RowAddress } from './draft.ts';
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
  saving: boolean;
  save: () => void;
  /** Saves, or joins the save that is under way. Gives the record, or null if nothing came of it. */
  submit: () => Promise<RecordJson | null>;
}

interface Setback {
  count: number;
  marks: Marks;
  messages: string[];
}

const NO_SETBACK: Setback = { count: 0, marks: new Map(), messages: [] };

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
  const [setback, setSetback] = useState(NO_SETBACK);
  const [left, setLeft] = useState<ReadonlySet<string>>(new Set());
  const submission = submissionOf(plan, draft);
  const underWay = useRef<Promise<RecordJson | null>>(null);

  // A refusal is over once the changes that met it are saved or taken back.
  if (plan.id && !kept.dirty && setback !== NO_SETBACK) setSetback(NO_SETBACK);

  function fail(why: Partial<Setback>): void {
    setSetback(({ count }) => ({ count: count + 1, marks: new Map(), messages: [], ...why }));
  }

  const write = useMutation({
    mutationFn: ({ body, draft: { record } }: Submission & { draft: Draft }) =>
      plan.id
        ? saveChanges(app, plan.entity, record.base, body)
        : recordsApi.save({ entity: plan.entity.name, body }),
    onSuccess(record, sent) {
      kept.settle(sent.draft, record);
      setSetback(NO_SETBACK);
      setLeft(new Set());
      onSaved(record);
    },
    onError(error, sent) {
      if (hasCode(error, 'UNAUTHENTICATED') || hasCode(error, 'CALLED_OFF'))
        setSetback({ ...setback, messages: [] });
      else fail(sortViolations(error, sent));
    },
  });

  async function attempt(): Promise<RecordJson | null> {
    setLeft(new Set([...left, ...submission.faults.keys()]));
    if (submission.faults.size > 0) {
      fail({ marks: setback.marks });
      return null;
    }
    if (!plan.id || kept.dirty) return write.mutateAsync({ ...submission, draft }).catch(() => null);
    onSaved(draft.record.base);
    return draft.record.base;
  }

  const submit: RecordForm['submit'] = () =>
    (underWay.current ??= attempt().finally(() => (underWay.current = null)));

  /** What someone else has meanwhile put into a field that the person changed too. */
  function theirs(at: RowAddress, field: FieldView): string | undefined {
    const clash = kept.clashes.find(
      (one) => one.kind === 'field' && one.field === field.name && one.line?.record.id === at?.key,
    );
    return clash?.kind === 'field'
      ? t.form.theirs(textOf(field, clash.theirs, app) || t.field.empty)
      : undefined;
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
        description: theirs(at, field) ?? (at ? undefined : field.help),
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
    saving: write.isPending,
    save: () => void submit(),
    submit,
  };
}
