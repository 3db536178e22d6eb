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
  /** The draft under the newest plan, for what goes on after a reply. */
  kept: RefObject<KeptDraft>;
}

/** The keys of the drafts that a form on the page shows. */
const onShow = new Set<string>();
/** By a draft's key, what takes away the toast that says that it is kept. */
const reminders = new Map<string, () => void>();

function withdrawReminder(key: string): void {
  reminders.get(key)?.();
  reminders.delete(key);
}

function remindOf(kept: KeptDraft, formAddress: string): void {
  if (onShow.has(kept.key)) return;
  const { plan, dirty } = kept.state;
  const created = kept.putAside();
  if (!dirty || location.href === formAddress) return;
  const address = created ? paths.edit(plan.entity.name, created.id) : formAddress;
  const key = created ? kept.keyOfRecord(created.id) : kept.key;
  withdrawReminder(key);
  if (!onShow.has(key))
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
    onShow.add(key);
    withdrawReminder(key);
    return () => {
      onShow.delete(key);
      if (unansweredOf(key)) draft().update((held) => ({ ...held, wasLeft: true }));
      // Leaving a field in place saves it, and then there is nothing to keep.
      void settled().then(() => remindOf(draft(), here));
    };
  }, [key, saving]);

  // With its changes taken back there is nothing to try again, and the page can show what the server really has.
  useEffect(() => {
    if (plan.id && isUnanswered && !dirty && !saving.current) forgetUnanswered(key);
  });

  useWindowEvent('beforeunload', (event) => dirty && event.preventDefault());

  return { ...state, restored, kept };
}
