import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { DefinitionFile } from '../../../core/protocol/definition.ts';
import { t } from '../../messages/catalogue.ts';
import { Age } from '../../ui/age.tsx';
import { PageBody, Section } from '../../ui/page.tsx';
import { Failed, SkeletonRows } from '../../ui/states.tsx';
import { useRevisions, useRevisionText } from '../api.ts';
import classes from '../builder.module.css';
import { ChangeList } from '../plan/change-list.tsx';
import { Review } from '../plan/review.tsx';
import { viewHref } from './view.ts';

function OneRevision({ file, revision }: { file: DefinitionFile; revision: number }): ReactNode {
  const words = t.definition.revisions;
  const { data: source, error, refetch } = useRevisionText(revision);
  if (source === undefined)
    return error ? <Failed error={error} onRetry={refetch} /> : <SkeletonRows rows={6} />;
  const isCurrent = source === file.applied;
  const text = (
    <Section label={words.number({ revision })} help={isCurrent ? words.isCurrent : words.goingBack}>
      <details className={classes.details} open={isCurrent}>
        <summary>{words.wholeText}</summary>
        <pre className={classes.text}>{source}</pre>
      </details>
    </Section>
  );
  if (isCurrent && source === file.source) return <PageBody>{text}</PageBody>;
  return (
    <Review source={source} file={file} digest={file.digest}>
      {text}
    </Review>
  );
}

function AllRevisions({ current }: { current: number }): ReactNode {
  const words = t.definition.revisions;
  const { data: revisions, error, refetch, dataUpdatedAt } = useRevisions();
  if (!revisions) return error ? <Failed error={error} onRetry={refetch} /> : <SkeletonRows rows={6} />;
  return (
    <PageBody>
      {revisions.map(({ revision, applied_at, applied_by, changes }) => (
        <Section
          key={revision}
          label={words.number({ revision })}
          count={revision === current ? words.current : undefined}
          actions={
            <Anchor
              component={Link}
              href={viewHref('revisions', revision)}
              size="sm"
              aria-label={`${words.open}: ${words.number({ revision })}`}
            >
              {words.open}
            </Anchor>
          }
        >
          <p className={classes.quiet}>
            <Age at={applied_at} now={dataUpdatedAt} /> ·{' '}
            {revision === 1 ? words.first : (applied_by ?? words.byCommand)}
          </p>
          {revision > 1 && <ChangeList changes={changes} />}
        </Section>
      ))}
    </PageBody>
  );
}

export function Revisions({ file, chosen }: { file: DefinitionFile; chosen: string | null }): ReactNode {
  if (!/^\d+$/.test(chosen ?? '')) return <AllRevisions current={file.revision} />;
  return <OneRevision key={chosen} file={file} revision={Number(chosen)} />;
}
