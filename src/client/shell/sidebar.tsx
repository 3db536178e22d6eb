import { useLocalStorage } from '@mantine/hooks';
import { ChevronRight, Inbox, LogIn, Plus, Search, Sheet, Trash2, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import type { InboxCounts } from '../api/inbox.ts';
import { ScreenEditor } from '../builder/editors.tsx';
import { openPanel } from '../builder/panel/panel-store.ts';
import { usePreload } from '../builder/screens/triggers.tsx';
import { t } from '../messages/catalogue.ts';
import { isAdmin, named, restorable, useApp } from '../model/app.ts';
import { paths } from '../model/paths.ts';
import { otherTables, pageOf, tableFor } from '../model/navigation.ts';
import { deferred } from '../ui/deferred.tsx';
import { AppMark } from '../ui/tag.tsx';
import { AccountMenu } from './account-menu.tsx';
import { ArrangedEntries } from './arranged-entries.tsx';
import { adminPages } from './destinations.ts';
import { MenuSections, type MenuEntry } from './menu-sections.tsx';
import { SCREEN_ICONS } from './screen-icons.ts';
import classes from './sidebar.module.css';

const NewTable = deferred(async () => (await import('../builder/tables/new-table.tsx')).NewTable);

/** The menu entry that the open page belongs under: a record belongs under the table that leads to it. */
function useCurrentEntry(): string {
  const app = useApp();
  const [path] = useLocation();
  const entity = named(app.entities, /^\/r\/(\w+)\/./.exec(path)?.[1]);
  return entity ? tableFor(app, entity).href.replace(/\?.*/, '') : pageOf(path);
}

interface AddEntryProps {
  label: string;
  editor: { preload: () => void };
  onClick: () => void;
}

function AddEntry({ label, editor, onClick }: AddEntryProps): ReactNode {
  return (
    <button className={classes.add} onClick={onClick} {...usePreload(editor)}>
      <Plus size={15} />
      <span>{label}</span>
    </button>
  );
}

interface SidebarProps {
  counts: InboxCounts;
  onJump: () => void;
  onLeave: () => void;
}

export function Sidebar({ counts, onJump, onLeave }: SidebarProps): ReactNode {
  const app = useApp();
  const current = useCurrentEntry();
  // The inbox opens on whatever is new in it.
  const inbox = counts.waiting === 0 && counts.unread > 0 ? paths.notices : paths.inbox;
  const inInbox = (href: string): boolean => href === paths.inbox || href === paths.notices;
  const tables = otherTables(app);
  const [unfolded, setUnfolded] = useLocalStorage({
    key: 'all-tables-open',
    defaultValue: app.screens.length === 0,
    getInitialValueInEffect: false,
  });

  const entry = (Icon: LucideIcon, label: string, href: string, count = 0): ReactNode => (
    <Link
      key={inInbox(href) ? paths.inbox : href}
      href={href}
      className={classes.entry}
      aria-current={href === current || (inInbox(href) && inInbox(current)) ? 'page' : undefined}
      onClick={onLeave}
    >
      <Icon size={15} />
      <span>{label}</span>
      {count > 0 && (
        <b role="img" aria-label={t.inbox.count({ count })} className={classes.count}>
          {count > 99 ? '99+' : count}
        </b>
      )}
    </Link>
  );

  const listed = (list: 'screens' | 'tables', entries: MenuEntry[]): ReactNode =>
    isAdmin(app) ? (
      <ArrangedEntries list={list} entries={entries} onLeave={onLeave} />
    ) : (
      <MenuSections entries={entries}>{({ link }) => link}</MenuSections>
    );

  function add(editor: ReactNode): void {
    onLeave();
    openPanel(editor);
  }

  return (
    <nav data-screen-only className={classes.sidebar} aria-label={t.shell.navigation}>
      <Link href={paths.home} className={classes.app}>
        <AppMark name={app.name} />
        <span>{app.name}</span>
      </Link>
      <button className={classes.entry} onClick={onJump}>
        <Search size={15} />
        <span>{t.shell.jump}</span>
        <kbd>{t.shell.jumpKeys({ apple: /Mac|iP/.test(navigator.userAgent) })}</kbd>
      </button>
      {app.me && entry(Inbox, t.inbox.title, inbox, counts.waiting + counts.unread)}
      <div className={classes.entries}>
        {listed(
          'screens',
          app.screens.map(({ name, label, section, type, path }) => ({
            name,
            label,
            section,
            isCurrent: path === current,
            link: entry(SCREEN_ICONS[type], label, path),
          })),
        )}
        {isAdmin(app) && (
          <div className={classes.adding}>
            <AddEntry label={t.build.addTable} editor={NewTable} onClick={() => add(<NewTable />)} />
            <AddEntry
              label={t.build.addScreen}
              editor={ScreenEditor}
              onClick={() => add(<ScreenEditor path={['screens']} />)}
            />
          </div>
        )}
        {tables.length > 0 && (
          <button className={classes.group} aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
            {t.shell.allTables}
            <ChevronRight size={13} />
          </button>
        )}
        {listed(
          'tables',
          tables
            .filter(({ href }) => unfolded || href === current)
            .map(({ name, label, href }) => ({ name, label, link: entry(Sheet, label, href) })),
        )}
      </div>
      {restorable(app).length > 0 && entry(Trash2, t.trash.title, paths.trash)}
      {adminPages(app).map(({ icon, label, href }) => entry(icon, label, href))}
      {app.me ? <AccountMenu me={app.me} /> : entry(LogIn, t.auth.signIn, paths.signIn)}
    </nav>
  );
}
