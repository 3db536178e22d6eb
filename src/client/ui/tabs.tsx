import type { ReactNode } from 'react';
import { Link } from 'wouter';
import classes from './tabs.module.css';

interface Tab {
  label: string;
  href: string;
  current: boolean;
  count?: number;
}

/** The views of one page, each at its own address. */
export function Tabs({ label, tabs }: { label: string; tabs: Tab[] }): ReactNode {
  return (
    <nav className={classes.tabs} aria-label={label}>
      {tabs.map(({ label, href, current, count = 0 }) => (
        <Link key={href} href={href} aria-current={current ? 'page' : undefined}>
          {label} {count > 0 && <b>{count}</b>}
        </Link>
      ))}
    </nav>
  );
}
