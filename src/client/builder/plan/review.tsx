import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DefinitionFile } from '../../../core/protocol/definition.ts';
import { t } from '../../messages/catalogue.ts';
import { PageBody } from '../../ui/page.tsx';
import { EmptyState, Failed, SkeletonRows } from '../../ui/states.tsx';
import { toast } from '../../ui/toasts.tsx';
import classes from '../builder.module.css';
import type { DraftText } from '../use-draft.ts';
import { ApplyButton, Verdict } from './apply-controls.tsx';
import { PlanDetails } from './plan-details.tsx';
import { useApply } from './use-apply.ts';

interface ReviewProps {
  source: string;
  file: DefinitionFile;
  /** Of the file from which the text came. */
  digest: string;
  onAmend?: (source: string) => void;
  /** Goes above the plan. */
  children?: ReactNode;
}

/** What a text would do to the app, and the button that does it, as the body of a page. */
export function Review({ source, file, digest, onAmend, children }: ReviewProps): ReactNode {
  const words = t.definition.plan;
  const applying = useApply(source, file, digest, ({ applied, revision }) =>
    toast(applied ? words.applied({ revision: revision + 1 }) : words.written),
  );
  const { data: plan, error, refetch } = applying.query;
  if (!plan) return error ? <Failed error={error} onRetry={refetch} /> : <SkeletonRows rows={6} />;
  return (
    <>
      <PageBody>
        {children}
        <PlanDetails plan={plan} source={source} file={file} onAmend={onAmend} />
      </PageBody>
      <div className={classes.applyBar}>
        <div>
          <Verdict {...applying} />
        </div>
        <ApplyButton {...applying} />
      </div>
    </>
  );
}

export function DraftPlan({ draft: { text, file, base, edit } }: { draft: DraftText }): ReactNode {
  if (text !== file.applied || text !== file.source)
    return <Review source={text} file={file} digest={base.digest} onAmend={edit} />;
  const words = t.definition.plan;
  return (
    <EmptyState
      icon={CircleCheck}
      title={words.nothing}
      hint={words.nothingHint({ revision: file.revision })}
    />
  );
}
