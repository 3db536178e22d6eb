import { Button } from '@mantine/core';
import { LogIn, LogOut, ScrollText, ShieldAlert, UserCog, X, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useSearch } from 'wouter/use-browser-location';
import { formatDatetime } from '../../core/format/dates.ts';
import type { AccessEntry, AccessKind } from '../../core/protocol/access-log.ts';
import { CHANGE_KINDS, SIGN_IN_KINDS } from '../../core/protocol/constants.ts';
import type { AppView } from '../../core/protocol/app-view.ts';
import { useAccessLog } from '../api/accounts.ts';
import { useTitle } from '../api/queries.ts';
import { t } from '../messages/catalogue.ts';
import { named, useApp } from '../model/app.ts';
import { paths } from '../model/paths.ts';
import { Page } from '../ui/page.tsx';
import { RowList } from '../ui/row-list.tsx';
import { EmptyState } from '../ui/states.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { Tag } from '../ui/tag.tsx';
import { JobRow } from './jobs/job-row.tsx';

const VIEWS = { all: [], signIns: SIGN_IN_KINDS, failed: ['sign_in_failed'], changes: CHANGE_KINDS } as const;
const VIEW_NAMES = Object.keys(VIEWS) as (keyof typeof VIEWS)[];

const LOOKS: Partial<Record<AccessKind, { icon: LucideIcon; color: string }>> = {
  sign_in: { icon: LogIn, color: 'green' },
  sign_in_failed: { icon: ShieldAlert, color: 'red' },
  sign_out: { icon: LogOut, color: 'gray' },
};
const CHANGE = { icon: UserCog, color: 'indigo' };

const hrefOf = (view: string, user: string | null): string =>
  `${paths.accessLog}?${new URLSearchParams({ view, ...(user && { user }) })}`;

function factsOf(app: AppView, { at, person, by, address, detail }: AccessEntry): ReactNode[] {
  const messages = t.accessLog;
  const { method, second_factor, reason, email, old_email, roles, old_roles, mailed, token, until } = detail;
  const labelled = (names?: string[]): string | undefined =>
    names && (names.map((name) => named(app.roles, name)?.label ?? name).join(', ') || t.people.noRoles);
  const change = (old?: string, fresh?: string): string | undefined => (old ? `${old} → ${fresh}` : fresh);
  return [
    formatDatetime(app, at),
    reason && messages.reasons[reason],
    person && change(old_email, email),
    change(labelled(old_roles), labelled(roles)),
    token,
    detail.screen,
    until && messages.until({ time: formatDatetime(app, until) }),
    mailed !== undefined && (mailed ? messages.mailed : messages.copied),
    method && messages.methods[method],
    second_factor && messages.factors[second_factor],
    by && by.id !== person?.id && messages.by({ name: by.name }),
    address,
  ];
}

export function AccessLogPage(): ReactNode {
  const app = useApp();
  const messages = t.accessLog;
  const search = new URLSearchParams(useSearch());
  const view = VIEW_NAMES.find((name) => name === search.get('view')) ?? 'all';
  const user = search.get('user');
  const name = useTitle('user', user);
  const log = useAccessLog(VIEWS[view], user);
  const everyone = user && (
    <Button
      component={Link}
      href={hrefOf(view, null)}
      variant="default"
      title={messages.everyone}
      rightSection={<X size={14} />}
    >
      {name ?? messages.everyone}
    </Button>
  );
  return (
    <Page title={messages.title} actions={everyone}>
      <Tabs
        label={messages.title}
        tabs={VIEW_NAMES.map((other) => ({
          label: messages.views[other],
          href: hrefOf(other, user),
          current: other === view,
        }))}
      />
      <RowList
        plainRows
        label={messages.title}
        query={log}
        items={log.data}
        empty={<EmptyState icon={ScrollText} title={messages.none} hint={messages.noneHint} />}
      >
        {(entry) => {
          const { icon, color } = LOOKS[entry.kind] ?? CHANGE;
          return (
            <JobRow
              key={entry.id}
              icon={icon}
              title={entry.person?.name ?? entry.detail.email ?? messages.unknown}
              tags={<Tag color={color}>{messages.kinds[entry.kind]}</Tag>}
              facts={factsOf(app, entry)}
            />
          );
        }}
      </RowList>
    </Page>
  );
}
