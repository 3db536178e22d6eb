import { useWindowEvent } from '@mantine/hooks';
import { useEffect, useState } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { toast } from '../../ui/toasts.tsx';
import type { Draft } from './draft.ts';
import type { FormPlan } from './form-plan.ts';
import { submissionOf } from './submission.ts';

interface KeptDraft {
  draft: Draft;
  dirty: boolean;
  /** Whether the draft is one from an earlier visit. */
  restored: boolean;
  update: (change: (draft: Draft) => Draft) => void;
  forget: () => void;
}

function read(key: string): Draft | null {
  return JSON.parse(sessionStorage.getItem(key) ?? 'null') as Draft | null;
}

function keep(key: string, draft: Draft): void {
  try {
    sessionStorage.setItem(key, JSON.stringify(draft));
  } catch {
    // The tab's storage is full. The form works on, and closing the tab still asks first.
  }
}

function isDirty(plan: FormPlan, draft: Draft): boolean {
  const { body, faults } = submissionOf(plan, draft);
  const start = submissionOf(plan, plan.start);
  return JSON.stringify([body, [...faults]]) !== JSON.stringify([start.body, [...start.faults]]);
}

/** What is typed is kept in the tab until it is saved or discarded, through Back, a reload or a wrong click. */
export function useDraft(plan: FormPlan): KeptDraft {
  const key = `draft:${useApp().me?.id}:${plan.key}`;
  const [earlier, setEarlier] = useState(() => read(key));
  // Until the first edit there is no draft, and the form follows the record as it is reloaded.
  const [edited, setEdited] = useState(earlier);
  const dirty = edited !== null && isDirty(plan, edited);

  useEffect(() => {
    if (edited && dirty) keep(key, edited);
    else sessionStorage.removeItem(key);
  }, [key, edited, dirty]);

  useEffect(() => {
    const here = location.href;
    return () => {
      if (location.href !== here && read(key))
        toast(t.form.kept, { label: t.form.resume, run: () => navigate(here) });
    };
  }, [key]);

  useWindowEvent('beforeunload', (event) => dirty && event.preventDefault());

  return {
    draft: edited ?? plan.start,
    dirty,
    restored: earlier !== null && dirty,
    update: (change) => setEdited((held) => change(held ?? plan.start)),
    forget() {
      sessionStorage.removeItem(key);
      setEarlier(null);
      setEdited(null);
    },
  };
}
