import { Button } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Download, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'wouter';
import { t } from '../messages/catalogue.ts';
import { useApp } from '../model/app.ts';
import { paths } from '../model/paths.ts';
import { Page, PageBody, Section } from '../ui/page.tsx';
import { SearchBox } from '../ui/search-box.tsx';
import { EmptyState, Failed, SkeletonRows } from '../ui/states.tsx';
import { Tag } from '../ui/tag.tsx';
import { Fold, Members } from './members.tsx';
import { operationsOf, type OpenApi, type ApiOperation } from './openapi.ts';
import { OperationDetails } from './operation-details.tsx';
import classes from './reference.module.css';
import { call, urlOf } from '../api/call.ts';

const METHOD_COLORS: Record<string, string> = { GET: 'blue', POST: 'green', DELETE: 'red' };

function Line({ operation: { method, path, summary } }: { operation: ApiOperation }): ReactNode {
  return (
    <span className={classes.line}>
      <Tag color={METHOD_COLORS[method] ?? 'orange'}>{method}</Tag>
      <code>{path}</code>
      <span>{summary}</span>
    </span>
  );
}

function Operations({ api, search }: { api: OpenApi; search: string }): ReactNode {
  const words = search.toLowerCase().split(/\s+/);
  const found = operationsOf(api).filter(({ method, path, summary, tags }) =>
    words.every((word) => [method, path, summary, ...tags].join(' ').toLowerCase().includes(word)),
  );
  if (found.length === 0) return <EmptyState icon={SearchX} title={t.reference.nothing} />;
  return [...new Set(found.flatMap(({ tags }) => tags))].map((tag) => (
    <Section key={tag} label={tag}>
      <div className={classes.group}>
        {found
          .filter(({ tags }) => tags.includes(tag))
          .map((operation) => (
            <Fold key={operation.operationId} summary={<Line operation={operation} />}>
              <OperationDetails api={api} operation={operation} />
            </Fold>
          ))}
      </div>
    </Section>
  ));
}

export function ReferencePage(): ReactNode {
  const app = useApp();
  const [parameters, setParameters] = useSearchParams();
  const search = parameters.get('search') ?? '';
  const {
    data: api,
    error,
    refetch,
  } = useQuery({
    queryKey: ['openapi', app.revision, app.me],
    queryFn: async () => (await call('GET /openapi.json')) as unknown as OpenApi,
  });
  const download = (
    <Button
      component="a"
      href={urlOf('GET /openapi.json')}
      download
      variant="default"
      leftSection={<Download size={15} />}
    >
      OpenAPI
    </Button>
  );
  return (
    <Page title={t.reference.title} actions={download}>
      <PageBody>
        <div className={classes.introduction}>
          <p>
            {t.reference.introduction} {app.me && <Link href={paths.account}>{t.reference.makeToken}</Link>}
          </p>
          <p>
            {t.reference.agents} <code>{location.origin + urlOf('POST /mcp')}</code>
          </p>
          <SearchBox
            value={search}
            onChange={(text) => setParameters(text ? { search: text } : {}, { replace: true })}
          />
        </div>
        {error && <Failed error={error} onRetry={refetch} />}
        {!api && !error && <SkeletonRows rows={8} />}
        {api && <Operations api={api} search={search} />}
        {api && !search && (
          <Section label={t.reference.refusals} help={t.reference.refusalsHint}>
            <Members api={api} of={api.components.schemas.Problem} />
          </Section>
        )}
      </PageBody>
    </Page>
  );
}
