import type { AppView, EntityView } from '../../core/protocol/app-view.ts';
import { t } from '../messages/catalogue.ts';
import { isAdmin } from './app.ts';
import { paths } from './paths.ts';

export interface PageLink {
  label: string;
  href: string;
}

const lastTables = new Map<string, PageLink>();

export function rememberTable(entity: string, place: PageLink): void {
  lastTables.delete(entity);
  lastTables.set(entity, place);
}

/** The entity whose table was open last. */
export function lastEntity(): string | undefined {
  return [...lastTables.keys()].at(-1);
}

/** Where a record's page leads back to: the table of its kind that was open last, filters and all. */
export function tableFor(app: AppView, entity: EntityView): PageLink {
  const last = lastTables.get(entity.name);
  if (last) return last;
  if (entity.name === 'user' && isAdmin(app)) return { label: t.people.title, href: paths.people };
  const screen = app.screens.find(
    (candidate) => candidate.type === 'table' && candidate.entity === entity.name,
  );
  if (screen) return { label: screen.label, href: screen.path };
  return entity.can.read
    ? { label: entity.plural, href: paths.table(entity.name) }
    : { label: app.name, href: paths.home };
}

/** The page that a path belongs to, for those whose views have paths of their own below it. */
export function pageOf(path: string): string {
  return [paths.definition, paths.handbook].find((page) => path.startsWith(`${page}/`)) ?? path;
}

/** The readable entities that no screen already offers under the same name. */
export function otherTables(app: AppView): (PageLink & { name: string })[] {
  const offered = (entity: EntityView): boolean =>
    app.screens.some(
      (screen) => screen.type === 'table' && screen.entity === entity.name && screen.label === entity.plural,
    ) ||
    (entity.name === 'user' && isAdmin(app));
  return app.entities
    .filter((entity) => entity.can.read && !offered(entity))
    .map((entity) => ({ name: entity.name, label: entity.plural, href: paths.table(entity.name) }));
}
