import { Bell, CircleUser, Plus, Sheet, Users, Zap, type LucideIcon } from 'lucide-react';
import type { AppView } from '../../core/protocol/app-view.ts';
import { t } from '../messages/catalogue.ts';
import { isAdmin } from '../model/app.ts';
import { paths } from '../model/paths.ts';
import { otherTables, type Place } from '../model/places.ts';
import { SCREEN_ICONS } from './screen-icons.ts';

export interface Destination extends Place {
  icon: LucideIcon;
  kind: string;
}

function allDestinations(app: AppView): Destination[] {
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
      label: t.common.newRecord(label),
      href: paths.create(name),
      icon: Plus,
      kind: kinds.create,
    })),
    ...(app.has_notices
      ? [{ label: t.notices.title, href: paths.notices, icon: Bell, kind: kinds.screen }]
      : []),
    ...(app.has_jobs ? [{ label: t.jobs.title, href: paths.jobs, icon: Zap, kind: kinds.settings }] : []),
    ...(isAdmin(app)
      ? [{ label: t.people.title, href: paths.people, icon: Users, kind: kinds.settings }]
      : []),
    ...(app.me
      ? [{ label: t.account.title, href: paths.account, icon: CircleUser, kind: kinds.settings }]
      : []),
  ];
}

/** The places whose label holds every typed word, those that start with the text first. */
export function destinationsFor(app: AppView, typed: string): Destination[] {
  const text = typed.trim().toLowerCase();
  const leads = ({ label }: Place): number => Number(label.toLowerCase().startsWith(text));
  return allDestinations(app)
    .filter(({ label }) => text.split(/\s+/).every((word) => label.toLowerCase().includes(word)))
    .sort((a, b) => leads(b) - leads(a));
}
