import { Button } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { App } from '../../../core/definition/model.ts';
import type { RemovedUse } from '../../../core/editing/removal.ts';
import { Failed, SkeletonRows } from '../../ui/states.tsx';
import { toast, type Offer } from '../../ui/toasts.tsx';
import { useDefinitionFile } from '../api.ts';
import { loadDraft } from '../definition.ts';
import { keepDraft, readKeptDraft } from '../kept-draft.ts';
import { b } from '../messages.ts';
import { DraftNotices } from '../page/draft-notices.tsx';
import { ApplyButton, Verdict } from '../plan/apply-controls.tsx';
import { PlanDetails } from '../plan/plan-details.tsx';
import { RemovedUses } from '../plan/removed-uses.tsx';
import { useApply } from '../plan/use-apply.ts';
import { useDraft } from '../use-draft.ts';
import { PanelFrame } from './panel-frame.tsx';
import { closePanel } from './panel-store.ts';
import classes from './panel.module.css';

export interface PlannedChange {
  source: string;
  /** Of the file from which the text came. */
  digest: string;
  /** For a removal: what goes with it. */
  uses?: RemovedUse[];
  done?: string;
  nextStep?: Offer;
  onApplied?: (app: App) => void;
}

interface PlanPanelProps extends PlannedChange {
  title: string;
  summary?: ReactNode;
  onBack?: () => void;
  /** Set where the text was not made from the draft, and so must neither replace nor end it. */
  isBesideDraft?: boolean;
}

/** What a panel's change would do, with the ways on: apply it, keep it in the draft, or go back to the form. */
export function PlanPanel(props: PlanPanelProps): ReactNode {
  const { title, digest, uses = [], done = b.panel.saved, onApplied, onBack } = props;
  const file = useDefinitionFile().data!;
  const draft = useDraft(file);
  const [source, amend] = useState(props.source);
  const [base] = useState(() => readKeptDraft()?.base ?? { source: file.source, digest });
  const applying = useApply(source, file, digest, () => {
    if (!props.isBesideDraft) keepDraft(null);
    toast(done, props.nextStep);
    closePanel();
    onApplied?.(loadDraft(source, file)!.app);
  });

  function keep(): void {
    keepDraft({ text: source, base });
    toast(b.panel.inDraft);
    closePanel();
  }

  const footer = (
    <>
      <Verdict {...applying} />
      {onBack && (
        <Button variant="subtle" className={classes.apart} onClick={onBack}>
          {b.panel.back}
        </Button>
      )}
      {!props.isBesideDraft && (
        <Button variant="default" onClick={keep}>
          {b.panel.keepInDraft}
        </Button>
      )}
      <ApplyButton {...applying} />
    </>
  );
  const { data: plan, error, refetch } = applying.query;
  const isOutdated = digest !== file.digest && !draft.isStale && !applying.isBusy;
  return (
    <PanelFrame title={title} hint={isOutdated ? b.panel.outdatedPlan : b.panel.planHint} footer={footer}>
      {!applying.isBusy && !props.isBesideDraft && <DraftNotices draft={draft} />}
      {props.summary}
      <RemovedUses uses={uses} />
      {plan && <PlanDetails plan={plan} source={source} file={file} onAmend={amend} />}
      {!plan && (error ? <Failed error={error} onRetry={refetch} /> : <SkeletonRows rows={6} />)}
    </PanelFrame>
  );
}
