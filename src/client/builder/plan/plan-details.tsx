import type { ReactNode } from 'react';
import type { DefinitionFile } from '../../../core/protocol/definition.ts';
import type { Plan } from '../../../core/protocol/plan.ts';
import { t } from '../../messages/catalogue.ts';
import { Fold } from '../controls/fold.tsx';
import { PlanReport } from './plan-report.tsx';
import { TextDiff } from './text-diff.tsx';

interface PlanDetailsProps {
  plan: Plan;
  source: string;
  file: DefinitionFile;
  /** Takes the text with a remedy for what blocks the plan. Without it, none is offered. */
  onAmend?: (source: string) => void;
}

export function PlanDetails({ plan, source, file }: PlanDetailsProps): ReactNode {
  const isUnchanged = plan.verdict === 'unchanged';
  return (
    <>
      {!isUnchanged && <PlanReport plan={plan} />}
      <Fold label={t.definition.plan.text} open={isUnchanged}>
        <TextDiff before={isUnchanged ? file.source : file.applied} after={source} />
      </Fold>
    </>
  );
}
