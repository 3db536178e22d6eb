import { useWindowEvent } from '@mantine/hooks';
import { useEffect, useState } from 'react';
import { navigate } from 'wouter/use-browser-location';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import type { Clash } from '../../model/merge.ts';
import { isReadable } from '../../model/values.ts';
import { keep, recall } from '../../ui/tab-storage.ts';
import { toast } from '../../ui/toasts.tsx';
import type { Draft } from './draft.ts';
import type { FormPlan } from './form-plan.ts';
import { afterSaving, followed } from './rebase.ts';
import { submissionOf } from './submission.ts';

interface KeptDraft {
  draft: Draft;
  dirty: boolean;
  /** Whether the draft is one from an earlier visit. */
  restored: boolean;
  update: (change: (draft: Draft) => Draft) => void;
  /** What others have saved meanwhile, and the person has changed too. */
  clashes: Clash[];
  /** To be called once `sent` has been saved. */
  settle: (sent: Draft, saved: RecordJson) => void;
  forget: () => void;
}

function isDirty(plan: FormPlan, draft: Draft): boolean {
  const { body, faults } = submissionOf(plan, draft);
  const start = submissionOf(plan, plan.start);
  return JSON.stringify([body, [...faults]]) !== JSON.stringify([start.body, [...start.faults]]);
}

/** What is typed is kept in the tab until it is saved or discarded, through Back, a reload or a wrong click. */
export function useDraft(plan: FormPlan): KeptDraft {
  const key = `draft:${useApp().me?.id}:${plan.key}`;
  const [earlier, setEarlier] = useState(() => recall<Draft>(key));
  const [edited, setEdited] = useState(earlier);
  const { draft, clashes } = followed(plan, edited ?? plan.start);
  const dirty = edited !== null && isDirty(plan, draft);

  useEffect(() => keep(key, dirty ? edited : null), [key, edited, dirty]);

  useEffect(() => {
    const here = location.href;
    return () => {
      if (location.href !== here && recall(key))
        toast(t.form.kept, { label: t.form.resume, run: () => navigate(here) });
    };
  }, [key]);

  useWindowEvent('beforeunload', (event) => dirty && event.preventDefault());

  const update: KeptDraft['update'] = (change) =>
    setEdited((held) => change(followed(plan, held ?? plan.start).draft));

  function forget(): void {
    keep(key, null);
    setEarlier(null);
    setEdited(null);
  }

  return {
    draft,
    dirty,
    restored: earlier !== null && dirty,
    update,
    clashes,
    settle(sent, saved) {
      if (!plan.id || !isReadable(saved)) return forget();
      keep(key, null);
      setEarlier(null);
      setEdited((held) => afterSaving(plan, held ?? sent, sent, saved));
    },
    forget,
  };
}
