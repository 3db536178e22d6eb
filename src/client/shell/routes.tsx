import { Inbox } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { Redirect, Route, Switch, useLocation } from 'wouter';
import type { EntityView } from '../../core/protocol/app-view.ts';
import { t } from '../messages/catalogue.ts';
import { isAdmin, mayImport, named, useApp } from '../model/app.ts';
import { entityFormerlyNamed } from '../model/lineage.ts';
import { paths } from '../model/paths.ts';
import { otherTables, pageOf } from '../model/navigation.ts';
import { LoadingPage, NotFoundPage } from '../screens/placeholders.tsx';
import { ScreenPage } from '../screens/screen-page.tsx';
import { TableScreen } from '../screens/table/table-screen.tsx';
import { deferred } from '../ui/deferred.tsx';
import { Page } from '../ui/page.tsx';
import { EmptyState } from '../ui/states.tsx';
import { CrashBoundary } from './crash-boundary.tsx';

const loading = (): ReactNode => <LoadingPage />;
const RecordScreen = deferred(
  async () => (await import('../screens/record/record-screen.tsx')).RecordScreen,
  loading,
);
const CreateScreen = deferred(
  async () => (await import('../screens/form/form-screens.tsx')).CreateScreen,
  loading,
);
const EditScreen = deferred(
  async () => (await import('../screens/form/form-screens.tsx')).EditScreen,
  loading,
);
const ImportScreen = deferred(
  async () => (await import('../screens/import/import-screen.tsx')).ImportScreen,
  loading,
);
const PeoplePage = deferred(async () => (await import('../admin/people-page.tsx')).PeoplePage, loading);
const AccessLogPage = deferred(
  async () => (await import('../admin/access-log-page.tsx')).AccessLogPage,
  loading,
);
const InboxPage = deferred(async () => (await import('../screens/inbox/inbox-page.tsx')).InboxPage, loading);
const TrashPage = deferred(async () => (await import('../screens/trash/trash-page.tsx')).TrashPage, loading);
const JobsPage = deferred(async () => (await import('../admin/jobs/jobs-page.tsx')).JobsPage, loading);
const DefinitionPage = deferred(
  async () => (await import('../builder/page/definition-page.tsx')).DefinitionPage,
  loading,
);
const HandbookPage = deferred(
  async () => (await import('../admin/handbook/handbook-page.tsx')).HandbookPage,
  loading,
);
const ReferencePage = deferred(
  async () => (await import('../reference/reference-page.tsx')).ReferencePage,
  loading,
);
const FirstTable = deferred(
  async () => (await import('../builder/tables/first-table.tsx')).FirstTable,
  loading,
);
const AccountPage = deferred(async () => (await import('../admin/account-page.tsx')).AccountPage, loading);

export function Routes(): ReactNode {
  const app = useApp();
  const [path] = useLocation();
  const screen = app.screens.find((candidate) => candidate.path === path);

  // A page's script is fetched once the person reaches for a link, and not before.
  useEffect(() => {
    const listening = new AbortController();
    function fetchAhead({ target }: Event): void {
      if (!(target instanceof Element) || !target.closest('a, [role=gridcell]')) return;
      [RecordScreen, EditScreen].forEach((next) => next.preload());
      listening.abort();
    }
    for (const name of ['pointermove', 'pointerdown', 'keyup'])
      addEventListener(name, fetchAhead, { signal: listening.signal });
    return () => listening.abort();
  }, []);

  function about(
    name: string,
    needs: keyof EntityView['can'],
    show: (entity: EntityView) => ReactNode,
  ): ReactNode {
    const entity = named(app.entities, name);
    const renamed = !entity && entityFormerlyNamed(app, name);
    if (renamed)
      return <Redirect to={path.replace(`/r/${name}`, `/r/${renamed.name}`) + location.search} replace />;
    return entity?.can[needs] ? show(entity) : <NotFoundPage />;
  }

  return (
    <CrashBoundary key={pageOf(path)} revision={app.revision}>
      <Switch>
        {screen && (
          <Route>
            <ScreenPage screen={screen} />
          </Route>
        )}
        <Route path={paths.home} component={Home} />
        {isAdmin(app) && (
          <Route path={paths.people}>
            {about('user', 'read', (entity) => (
              <PeoplePage entity={entity} />
            ))}
          </Route>
        )}
        {isAdmin(app) && (
          <Route path={paths.accessLog}>
            <AccessLogPage />
          </Route>
        )}
        {app.me && (
          <Route path={paths.inbox}>
            <InboxPage view="waiting" />
          </Route>
        )}
        <Route path={paths.trash}>
          <TrashPage />
        </Route>
        {app.me && (
          <Route path={paths.notices}>
            <InboxPage view="notices" />
          </Route>
        )}
        {isAdmin(app) && (
          <Route path={`${paths.definition}/*?`}>
            <DefinitionPage />
          </Route>
        )}
        {isAdmin(app) && (
          <Route path={`${paths.handbook}/*?`}>
            <HandbookPage />
          </Route>
        )}
        {app.has_jobs && (
          <Route path={paths.jobs}>
            <JobsPage />
          </Route>
        )}
        {app.me && (
          <Route path={paths.account}>
            <AccountPage me={app.me} />
          </Route>
        )}
        <Route path={paths.reference}>
          <ReferencePage />
        </Route>
        <Route path="/r/:name">
          {({ name }) => about(name, 'read', (entity) => <TableScreen entity={entity} />)}
        </Route>
        <Route path="/r/:name/new">
          {({ name }) => about(name, 'create', (entity) => <CreateScreen entity={entity} />)}
        </Route>
        <Route path="/r/:name/import">
          {({ name }) => {
            const entity = named(app.entities, name);
            return entity && mayImport(app, entity) ? <ImportScreen entity={entity} /> : <NotFoundPage />;
          }}
        </Route>
        <Route path="/r/:name/:id">
          {({ name, id }) => about(name, 'read', (entity) => <RecordScreen entity={entity} id={id} />)}
        </Route>
        <Route path="/r/:name/:id/edit">
          {({ name, id }) => about(name, 'read', (entity) => <EditScreen entity={entity} id={id} />)}
        </Route>
        <Route component={NotFoundPage} />
      </Switch>
    </CrashBoundary>
  );
}

function Home(): ReactNode {
  const app = useApp();
  const first = app.screens[0]?.path ?? otherTables(app)[0]?.href;
  if (first) return <Redirect to={first} replace />;
  if (isAdmin(app)) return <FirstTable />;
  return (
    <Page title={app.name}>
      <EmptyState icon={Inbox} title={t.failure.noScreens} hint={t.failure.noScreensHint} />
    </Page>
  );
}
