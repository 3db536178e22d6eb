import {
  Bell,
  BookOpen,
  CircleUser,
  FileText,
  Inbox,
  PencilRuler,
  Plus,
  ScrollText,
  Search,
  Sheet,
  Trash2,
  Users,
  Zap,
  type LucideIcon,
} from 'lucide-react';
import type { AppView } from '../../core/protocol/app-view.ts';
import { fold, includesLoosely } from '../../core/text/fold.ts';
import type { Found } from '../api/search.ts';
import { t } from '../messages/catalogue.ts';
import { isAdmin, named, restorable } from '../model/app.ts';
import { paths } from '../model/paths.ts';
import { otherTables, type PageLink } from '../model/navigation.ts';
import { describeRecords } from '../model/descriptions.ts';
import { SCREEN_ICONS } from './screen-icons.ts';

export interface JumpTarget extends PageLink {
  icon: LucideIcon;
  kind: string;
  /** What tells a record from others of its name. */
  detail?: string;
  /** Whether the text is the record's key, or another of its codes. */
  isCode?: boolean;
}

/** The pages with which an admin looks after the app. */
export function adminPages(app: AppView): (PageLink & { icon: LucideIcon })[] {
  if (!isAdmin(app)) return [];
  return [
    ...(app.has_jobs ? [{ label: t.jobs.title, href: paths.jobs, icon: Zap }] : []),
    { label: t.shell.handbook, href: paths.handbook, icon: BookOpen },
    { label: t.shell.definition, href: paths.definition, icon: PencilRuler },
    { label: t.people.title, href: paths.people, icon: Users },
    { label: t.accessLog.title, href: paths.accessLog, icon: ScrollText },
  ];
}

function allDestinations(app: AppView): JumpTarget[] {
  const { kinds } = t.shell;
  const creatable = app.entities.filter(
    ({ can, owned_by, name }) => can.create && !owned_by && name !== 'user',
  );
  return [
    ...app.screens.map(({ label, path, type }) => ({
      label,
      href: path,
      icon: SCREEN_ICONS[type],
      kind: kinds.screen,
    })),
    ...otherTables(app).map((place) => ({ ...place, icon: Sheet, kind: kinds.table })),
    ...creatable.map(({ label, name }) => ({
      label: t.common.newRecord({ label }),
      href: paths.create(name),
      icon: Plus,
      kind: kinds.create,
    })),
    ...(app.me ? [{ label: t.inbox.title, href: paths.inbox, icon: Inbox, kind: kinds.screen }] : []),
    ...(restorable(app).length > 0
      ? [{ label: t.trash.title, href: paths.trash, icon: Trash2, kind: kinds.screen }]
      : []),
    ...(app.me ? [{ label: t.notices.title, href: paths.notices, icon: Bell, kind: kinds.screen }] : []),
    ...adminPages(app).map((page) => ({ ...page, kind: kinds.settings })),
    ...(app.me && !app.viewed_by
      ? [{ label: t.account.title, href: paths.account, icon: CircleUser, kind: kinds.settings }]
      : []),
  ];
}

/** The places whose label holds every typed word, those that start with the text first. */
export function destinationsFor(app: AppView, typed: string): JumpTarget[] {
  const text = fold(typed);
  const leads = ({ label }: PageLink): number => Number(fold(label).startsWith(text));
  return allDestinations(app)
    .filter(({ label }) => typed.split(/\s+/).every((word) => includesLoosely(label, word, app.locale)))
    .sort((a, b) => leads(b) - leads(a));
}

/** The records that a search found, and the way to the rest of an entity that has more. */
export function recordsFound(app: AppView, { groups, search }: Found): JumpTarget[] {
  return groups.flatMap(({ entity: name, items, more }) => {
    const entity = named(app.entities, name);
    if (!entity) return [];
    const descriptions = describeRecords(
      app,
      entity,
      items.map(({ record }) => record!),
    );
    const records = items.map(({ id, by_code }, index) => ({
      ...descriptions[index]!,
      isCode: by_code,
      href: paths.record(name, id),
      icon: FileText,
      kind: entity.label,
    }));
    const href = `${paths.table(name)}?${new URLSearchParams({ search })}`;
    const rest = {
      label: t.shell.allMatches({ plural: entity.plural }),
      href,
      icon: Search,
      kind: t.shell.kinds.table,
    };
    return more ? [...records, rest] : records;
  });
}
