import { CircleAlert, Info, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import classes from './notice.module.css';

const ICONS = { info: Info, warning: TriangleAlert, danger: CircleAlert };

interface NoticeProps {
  tone?: keyof typeof ICONS;
  icon?: LucideIcon;
  title?: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function Notice({ tone = 'info', icon, title, action, children }: NoticeProps): ReactNode {
  const Icon = icon ?? ICONS[tone];
  return (
    <div className={classes.notice} data-tone={tone} role={tone === 'info' ? 'status' : 'alert'}>
      <Icon size={15} />
      <div>
        {title && <strong>{title}</strong>}
        {children}
      </div>
      {action}
    </div>
  );
}

/** Why something was refused. Shows nothing without a reason. */
export function Refused({ title, messages }: { title?: string; messages: string[] }): ReactNode {
  if (messages.length === 0) return null;
  return (
    <Notice tone="danger" title={title}>
      {[...new Set(messages)].map((message) => (
        <p key={message}>{message}</p>
      ))}
    </Notice>
  );
}
