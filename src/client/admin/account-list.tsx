import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import classes from './admin.module.css';

interface AccountItemProps {
  icon: LucideIcon;
  title: string;
  facts: string;
  /** What can be done with it. */
  children?: ReactNode;
}

/** A framed list of what belongs to an account: tokens, sign-ins, sign-in methods. Without items it does not show. */
export function AccountList({ children }: { children: ReactNode }): ReactNode {
  return <ul className={classes.items}>{children}</ul>;
}

export function AccountItem({ icon: Icon, title, facts, children }: AccountItemProps): ReactNode {
  return (
    <li>
      <Icon size={15} />
      <div className={classes.who}>
        <strong>{title}</strong>
        <p>{facts}</p>
      </div>
      <div className={classes.itemActions}>{children}</div>
    </li>
  );
}
