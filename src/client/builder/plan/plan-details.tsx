import { useMemo, type ReactNode } from 'react';
import type { DefinitionFile } from '../../../core/protocol/definition.ts';
import type { Finding, Plan } from '../../../core/protocol/plan.ts';
import { t } from '../../messages/catalogue.ts';
import { Fold } from '../controls/fold.tsx';
import { loadDraft } from '../definition.ts';
import { Remedies } from '../remedies/remedies.tsx';
import { PlanReport } from './plan-report.tsx';
import { TextDiff } from './text-diff.tsx';

interface PlanDetailsProps {
  plan: Plan;
  source: string;
  file: DefinitionFile;
  /** Takes the text with a remedy for what blocks the plan. Without it, none is offered. */
  onAmend?: (source: string) => void;
}

export function PlanDetails({ plan, source, file, onAmend }: PlanDetailsProps): ReactNode {
  const isUnchanged = plan.verdict === 'unchanged';
  const draft = useMemo(() => loadDraft(source, file), [source, file]);
  const remedyOf = (finding: Finding): ReactNode =>
    onAmend &&
    draft && <Remedies key={JSON.stringify(finding)} finding={finding} draft={draft} onAmend={onAmend} />;
  return (
    <>
      {!isUnchanged && <PlanReport plan={plan} remedyOf={remedyOf} />}
      <Fold label={t.definition.plan.text} open={isUnchanged}>
        <TextDiff before={isUnchanged ? file.source : file.applied} after={source} />
      </Fold>
    </>
  );
}
