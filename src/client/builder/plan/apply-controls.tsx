import { Checkbox } from '@mantine/core';
import type { ReactNode } from 'react';
import { planMessages } from '../../../core/messages/topics.ts';
import { keepsAll } from '../../../core/migration/only-adds.ts';
import { t } from '../../messages/catalogue.ts';
import { BusyButton } from '../../ui/busy-button.tsx';
import { Refused } from '../../ui/notice.tsx';
import type { Applying } from './use-apply.ts';

/** Whether the plan can be applied, and the tick that a loss needs. */
export function Verdict({ query, isLossAccepted, acceptLoss, refusals }: Applying): ReactNode {
  const words = t.definition.plan;
  const verdict = query.data?.verdict;
  const skipsBackup = verdict === 'ready' && keepsAll(query.data!.changes);
  return (
    <>
      <Refused title={words.refused} messages={refusals} />
      {verdict === 'loses_data' ? (
        <Checkbox
          label={words.acceptLoss}
          description={words.verdicts[verdict]}
          checked={isLossAccepted}
          onChange={(event) => acceptLoss(event.currentTarget.checked)}
        />
      ) : (
        <p role="status">
          {skipsBackup ? planMessages().report.onlyAdds : verdict && words.verdicts[verdict]}
        </p>
      )}
    </>
  );
}

export function ApplyButton({ query, canApply, isBusy, apply }: Applying): ReactNode {
  return (
    <BusyButton
      color={query.data?.verdict === 'loses_data' ? 'red' : undefined}
      disabled={!canApply}
      loading={isBusy || query.isFetching}
      onClick={apply}
    >
      {t.definition.plan.apply}
    </BusyButton>
  );
}
