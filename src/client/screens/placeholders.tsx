import { Button } from '@mantine/core';
import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { hasCode } from '../api/http.ts';
import { t } from '../messages/catalogue.ts';
import { useApp } from '../model/app.ts';
import { paths } from '../model/paths.ts';
import { Page, PageBody } from '../ui/page.tsx';
import { EmptyState, Failed, SkeletonRows } from '../ui/states.tsx';

export function LoadingPage(): ReactNode {
  return (
    <Page title="">
      <PageBody>
        <SkeletonRows rows={6} columns={2} />
      </PageBody>
    </Page>
  );
}

export function NotFoundPage(): ReactNode {
  const app = useApp();
  return (
    <Page title={app.name}>
      <EmptyState icon={SearchX} title={t.failure.notFound} hint={t.failure.notFoundHint}>
        <Button component={Link} href={app.me ? paths.home : paths.signIn} variant="default">
          {app.me ? t.failure.home : t.auth.signIn}
        </Button>
      </EmptyState>
    </Page>
  );
}

/** Stands in for a page whose data has not come. */
export function PendingPage({ error, onRetry }: { error: Error | null; onRetry: () => unknown }): ReactNode {
  const app = useApp();
  if (!error) return <LoadingPage />;
  if (hasCode(error, 'NOT_FOUND')) return <NotFoundPage />;
  return (
    <Page title={app.name}>
      <Failed error={error} onRetry={onRetry} />
    </Page>
  );
}
