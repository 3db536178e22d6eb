import { CloseButton } from '@mantine/core';
import { useEffect, useRef, type ReactNode } from 'react';
import { t } from '../../messages/catalogue.ts';
import { dismissPanel } from './panel-store.ts';
import classes from './panel.module.css';
import { handOver } from './typed-ahead.ts';

export interface PanelFrameProps {
  title: string;
  hint?: string;
  /** `wide` has room for a diagram or a matrix, and `full` for a preview beside the form. */
  size?: 'wide' | 'full';
  /** The buttons, which stay in sight below the scrolling body. */
  footer?: ReactNode;
  children: ReactNode;
}

/** The title, body and footer of a panel. The control with `data-autofocus` gets the focus, or else the title. */
export function PanelFrame({ title, hint, size, footer, children }: PanelFrameProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const first = frame.current!.querySelector<HTMLElement>('[data-autofocus]');
    (first ?? frame.current!.querySelector('h2'))?.focus();
    handOver(first);
  }, []);
  return (
    <div ref={frame} className={classes.frame} data-size={size}>
      <div className={classes.head}>
        <h2 id="panel-title" tabIndex={-1}>
          {title}
        </h2>
        <CloseButton aria-label={t.common.close} onClick={dismissPanel} />
      </div>
      <div className={classes.body}>
        {hint && <p className={classes.hint}>{hint}</p>}
        {children}
      </div>
      {footer && <div className={classes.foot}>{footer}</div>}
    </div>
  );
}
