import { Checkbox } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { CircleCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { AppliedEdit, DefinitionFile } from '../../../core/protocol/definition.ts';
import type { Plan } from '../../../core/protocol/plan.ts';
import { violationsOf } from '../../api/http.ts';
import { refreshSession } from '../../api/session.ts';
import { t } from '../../messages/catalogue.ts';
import { BusyButton } from '../../ui/busy-button.tsx';
import { Refused } from '../../ui/notice.tsx';
import { PageBody, Section } from '../../ui/page.tsx';
import { EmptyState, Failed, SkeletonRows } from '../../ui/states.tsx';
import { toast, toastFailure } from '../../ui/toasts.tsx';
import { applyDefinition, refreshDefinition, usePlan } from '../api.ts';
import classes from '../builder.module.css';
import { PlanReport } from './plan-report.tsx';
import { TextDiff } from './text-diff.tsx';
import type { DraftText } from '../use-draft.ts';

interface ReviewProps {
  source: string;
  file: DefinitionFile;
  /** Of the file from which the text came. */
  digest: string;
  /** Goes above the plan. */
  children?: ReactNode;
}

function announce({ applied, revision, kept, unwritten }: AppliedEdit): void {
  const words = t.definition.plan;
  toast(applied ? words.applied({ revision: revision + 1 }) : words.written);
  if (kept) toast(words.kept({ path: kept }));
  if (unwritten) toastFailure(new Error(words.unwritten({ cause: unwritten })));
}

/** What a text would do to the app, and the button that does it. */
export function Review({ source, file, digest, children }: ReviewProps): ReactNode {
  const words = t.definition.plan;
  const { data: plan, error, refetch, isFetching } = usePlan(source, file.revision);
  // The tick is for the losses of one plan, and not for those of the next.
  const [accepted, setAccepted] = useState<Plan | null>(null);
  const apply = useMutation({
    mutationFn: (approved: Plan) =>
      applyDefinition({ source, digest, approved, allow_data_loss: accepted === approved }),
    onSuccess: (outcome) => (announce(outcome), refreshSession()),
    onError: () => Promise.all([refreshDefinition(), refetch()]),
  });
  if (!plan) return error ? <Failed error={error} onRetry={refetch} /> : <SkeletonRows rows={6} />;

  const { verdict } = plan;
  const isHeldBack =
    verdict === 'blocked' ||
    digest !== file.digest ||
    !file.writable ||
    (verdict === 'loses_data' && accepted !== plan);
  return (
    <>
      <PageBody>
        {children}
        {verdict !== 'unchanged' && <PlanReport plan={plan} />}
        <Section label={words.text}>
          <TextDiff before={verdict === 'unchanged' ? file.source : file.applied} after={source} />
        </Section>
      </PageBody>
      <div className={classes.notices}>
        <Refused title={words.refused} messages={violationsOf(apply.error).map(({ message }) => message)} />
      </div>
      <div className={classes.applyBar}>
        {verdict === 'loses_data' ? (
          <Checkbox
            label={words.acceptLoss}
            description={words.verdicts[verdict]}
            checked={accepted === plan}
            onChange={(event) => setAccepted(event.currentTarget.checked ? plan : null)}
          />
        ) : (
          <p role="status">{words.verdicts[verdict]}</p>
        )}
        <BusyButton
          color={verdict === 'loses_data' ? 'red' : undefined}
          disabled={isHeldBack}
          loading={apply.isPending || isFetching}
          onClick={() => apply.mutate(plan)}
        >
          {words.apply}
        </BusyButton>
      </div>
    </>
  );
}

export function DraftPlan({ draft: { text, file, base } }: { draft: DraftText }): ReactNode {
  if (text !== file.applied || text !== file.source)
    return <Review source={text} file={file} digest={base.digest} />;
  const words = t.definition.plan;
  return (
    <EmptyState
      icon={CircleCheck}
      title={words.nothing}
      hint={words.nothingHint({ revision: file.revision })}
    />
  );
}
