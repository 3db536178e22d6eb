import { ActionIcon } from '@mantine/core';
import { ChevronRight, Menu } from 'lucide-react';
import { createContext, use, type ReactNode } from 'react';
import { Link } from 'wouter';
import { t } from '../messages/catalogue.ts';
import { useApp } from '../model/app.ts';
import type { PageLink } from '../model/navigation.ts';
import { usePageTitle } from '../model/preview.ts';
import classes from './page.module.css';

/** The drawer, and the count of the inbox that it hides. Null where the sidebar is on show. */
export const DrawerContext = createContext<{ open: () => void; pending: number } | null>(null);

interface PageProps {
  title: string;
  /** With a parent, the bar holds a breadcrumb and the page brings its own heading. */
  parent?: PageLink;
  help?: string | null;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, parent, help, actions, children }: PageProps): ReactNode {
  const drawer = use(DrawerContext);
  const app = useApp();
  usePageTitle(title ? `${title} · ${app.name}` : app.name);
  return (
    <>
      <div className={classes.bar} data-screen-only={parent && true}>
        {drawer && (
          <ActionIcon
            aria-label={t.shell.openMenu}
            aria-description={drawer.pending > 0 ? t.inbox.count({ count: drawer.pending }) : undefined}
            onClick={drawer.open}
            ml={-8}
          >
            <Menu size={18} />
            {drawer.pending > 0 && <span className={classes.unread} />}
          </ActionIcon>
        )}
        {parent ? (
          <nav className={classes.trail} aria-label={t.common.breadcrumb}>
            <Link href={parent.href}>{parent.label}</Link>
            <ChevronRight size={14} />
            <span aria-current="page">{title}</span>
          </nav>
        ) : (
          <div className={classes.trail}>
            {title && <h1>{title}</h1>}
            {help && <p title={help}>{help}</p>}
          </div>
        )}
        {actions}
      </div>
      {children}
    </>
  );
}

/** A page's scrolling body, as one column of readable width. */
export function PageBody({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className={classes.scroller}>
      <div className={classes.column}>{children}</div>
    </div>
  );
}

export function Heading({ children }: { children: ReactNode }): ReactNode {
  return <h1 className={classes.heading}>{children}</h1>;
}

interface SectionProps {
  label: string | null;
  count?: string;
  help?: string;
  actions?: ReactNode;
  children: ReactNode;
}

export function Section({ label, count, help, actions, children }: SectionProps): ReactNode {
  return (
    <section className={classes.section}>
      {label && (
        <div className={classes.sectionBar}>
          <h2>{label}</h2>
          <span className={classes.count}>{count}</span>
          {actions && (
            <div className={classes.sectionActions} data-screen-only>
              {actions}
            </div>
          )}
        </div>
      )}
      {help && <p className={classes.help}>{help}</p>}
      {children}
    </section>
  );
}
