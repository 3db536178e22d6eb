import { useWindowEvent } from '@mantine/hooks';
import { useEffect, useLayoutEffect, useRef, useState, type RefObject } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { forgetUnanswered, unansweredOf, useIsUnanswered } from '../../api/idempotency.ts';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { paths } from '../../model/paths.ts';
import { useKept } from '../../ui/tab-storage.ts';
import { toast } from '../../ui/toasts.tsx';
import type { FormPlan } from './form-plan.ts';
import { KeptDraft, type DraftState, type StoredDraft } from './kept-draft.ts';

interface DraftInUse extends DraftState {
  /** Whether the draft is one from an earlier visit. */
  restored: boolean;
  /** The draft under the newest plan, for code that runs after a reply. */
  kept: RefObject<KeptDraft>;
}

/** The keys of the drafts that a form on the page shows. */
const displayed = new Set<string>();
/** By a draft's key, the function that dismisses its "draft kept" toast. */
const reminders = new Map<string, () => void>();

function withdrawReminder(key: string): void {
  reminders.get(key)?.();
  reminders.delete(key);
}

function remindOf(kept: KeptDraft, formAddress: string): void {
  if (displayed.has(kept.key)) return;
  const { plan, dirty } = kept.state;
  const created = kept.putAside();
  if (!dirty || location.href === formAddress) return;
  const address = created ? paths.edit(plan.entity.name, created.id) : formAddress;
  const key = created ? kept.keyOfRecord(created.id) : kept.key;
  withdrawReminder(key);
  if (!displayed.has(key))
    reminders.set(key, toast(t.form.kept, { label: t.form.resume, run: () => navigate(address) }));
}

/**
 * What is typed is kept in the tab until it is saved or discarded, through Back, a reload or a wrong click. `saving`
 * holds the save that is under way, if any.
 */
export function useDraft(plan: FormPlan, saving: RefObject<Promise<unknown> | null>): DraftInUse {
  const current = new KeptDraft(useApp(), plan);
  const { key } = current;
  const isUnanswered = useIsUnanswered(key);
  const state = current.stateOf(useKept<StoredDraft>(key), isUnanswered);
  const { dirty } = state;
  const [restored, setRestored] = useState(dirty);
  if (restored && !dirty) setRestored(false);

  const kept = useRef(current);
  useLayoutEffect(() => void (kept.current = current));

  useEffect(() => {
    const here = location.href;
    const settled = (): Promise<unknown> => Promise.resolve(saving.current);
    const draft = (): KeptDraft => kept.current;
    if (!draft().state.dirty && !unansweredOf(key)) draft().forget();
    displayed.add(key);
    withdrawReminder(key);
    return () => {
      displayed.delete(key);
      if (unansweredOf(key)) draft().update((held) => ({ ...held, wasLeft: true }));
      // Leaving a field in place saves it, and then there is nothing to keep.
      void settled().then(() => remindOf(draft(), here));
    };
  }, [key, saving]);

  // If the changes are undone, there is nothing to retry, and the page can show what the server has.
  useEffect(() => {
    if (plan.id && isUnanswered && !dirty && !saving.current) forgetUnanswered(key);
  });

  useWindowEvent('beforeunload', (event) => dirty && event.preventDefault());

  return { ...state, restored, kept };
}
