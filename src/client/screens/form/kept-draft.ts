import type { AppView } from '../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { forgetUnanswered, keepUnanswered, unansweredOf } from '../../api/idempotency.ts';
import type { FieldConflict } from '../../model/merge.ts';
import { isReadable } from '../../model/values.ts';
import { keep, recall } from '../../ui/tab-storage.ts';
import type { FormDraft } from './draft.ts';
import { editKey, planToContinue, type FormPlan } from './form-plan.ts';
import { afterSaving, rebaseDraft } from './rebase.ts';
import { reshaped, type FormShape } from './reshape.ts';
import { submissionOf } from './submission.ts';

/** A draft as the tab keeps it. */
export interface StoredDraft extends FormDraft {
  shape?: FormShape;
  /** The form was left while a save had no reply, so on return the person may want to enter a different record. */
  wasLeft?: boolean;
  /** The record that an earlier state of this draft created, if later edits cannot be applied to it. */
  sentAs?: RecordJson;
}

export interface DraftState {
  /** The form's plan, or that for editing the record which the form has already created. */
  plan: FormPlan;
  draft: StoredDraft;
  dirty: boolean;
  /** The values that both the person and someone else have changed. */
  conflicts: FieldConflict[];
}

function differ(plan: FormPlan, one: FormDraft, other: FormDraft): boolean {
  const [a, b] = [one, other].map((draft) => {
    const { body, faults } = submissionOf(plan, draft);
    return JSON.stringify([body, [...faults]]);
  });
  return a !== b;
}

const storageKey = (app: AppView, planKey: string): string => `draft:${app.me?.id}:${planKey}`;

/**
 * One form's draft. It is stored in the tab and not in the form, since a save may be answered after the form
 * has unmounted.
 */
export class KeptDraft {
  readonly key: string;

  constructor(
    private readonly app: AppView,
    private readonly plan: FormPlan,
  ) {
    this.key = storageKey(app, plan.key);
  }

  keyOfRecord(id: string): string {
    return storageKey(this.app, editKey(this.app, this.plan.entity, id));
  }

  /** Translates a draft to the app's current field names. */
  private present(draft: StoredDraft): StoredDraft {
    const { shape } = this.plan;
    if (!draft.shape || draft.shape.revision === shape.revision) return { ...draft, shape };
    const carried = reshaped(this.app, draft, draft.shape, shape);
    return { ...draft, ...carried, lines: { ...this.plan.start.lines, ...carried.lines }, shape };
  }

  stateOf(stored: StoredDraft | null, isUnanswered: boolean): DraftState {
    const held = this.present(stored ?? this.plan.start);
    const { saved, base } = held.record;
    const plan = saved && !this.plan.id ? planToContinue(this.plan, base) : this.plan;
    // Until a save is answered, nobody can tell its changes from other people's, and its new lines would show twice.
    const { draft, conflicts } =
      stored && isUnanswered ? { draft: held, conflicts: [] } : rebaseDraft(plan, held);
    return { plan, draft, conflicts, dirty: stored !== null && differ(plan, draft, plan.start) };
  }

  get state(): DraftState {
    return this.stateOf(recall(this.key), unansweredOf(this.key) !== null);
  }

  update(change: (draft: StoredDraft) => StoredDraft): void {
    keep(this.key, change(this.state.draft));
  }

  forget(): void {
    keep(this.key, null);
    forgetUnanswered(this.key);
  }

  /**
   * Handles the reply to a save. What has been entered since is kept, as a change to the saved record if
   * possible.
   */
  settle(sentThen: StoredDraft, saved: RecordJson): void {
    const stored = recall<StoredDraft>(this.key);
    if (!stored) return;
    const { plan, draft } = this.stateOf(stored, true);
    const sent = this.present(sentThen);
    const mayEdit = isReadable(saved) && plan.entity.can.update && !draft.wasLeft;
    if (plan.id ? isReadable(saved) : mayEdit)
      keep(this.key, { ...afterSaving(plan, draft, sent, saved), shape: plan.shape });
    else if (!plan.id && differ(plan, draft, sent))
      keep(this.key, { ...draft, wasLeft: false, sentAs: saved });
    else this.forget();
  }

  /**
   * Call this when the form is left. If the draft has edits to a record that was just created, it moves to
   * that record, which is returned.
   */
  putAside(): RecordJson | null {
    const { draft, dirty } = this.state;
    if (!dirty) this.forget();
    if (!dirty || this.plan.id || !draft.record.saved) return null;
    // The form for a new record must be blank again, so the draft goes to the page of the record that it made.
    const key = this.keyOfRecord(draft.record.key);
    const unanswered = unansweredOf(this.key);
    keep(key, draft);
    if (unanswered) keepUnanswered(key, unanswered);
    this.forget();
    return draft.record.base;
  }
}
