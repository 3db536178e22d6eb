import { ActionIcon, Button } from '@mantine/core';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode, Ref } from 'react';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { today } from '../../model/today.ts';
import classes from './calendar.module.css';
import { periodTitle, stepped, type Period } from './period.ts';

interface CalendarBarProps {
  period: Period;
  spans: Period['span'][];
  onPeriod: (period: Period) => void;
  title: Ref<HTMLHeadingElement>;
  children: ReactNode;
}

export function CalendarBar({ period, spans, onPeriod, title, children }: CalendarBarProps): ReactNode {
  const app = useApp();
  return (
    <div className={classes.bar}>
      <div data-repeatable className={classes.steps}>
        <Button variant="default" onClick={() => onPeriod({ ...period, date: today(app) })}>
          {t.calendar.today}
        </Button>
        <ActionIcon
          aria-label={t.calendar.previous[period.span]}
          onClick={() => onPeriod(stepped(period, -1))}
        >
          <ChevronLeft size={16} />
        </ActionIcon>
        <ActionIcon aria-label={t.calendar.next[period.span]} onClick={() => onPeriod(stepped(period, 1))}>
          <ChevronRight size={16} />
        </ActionIcon>
        <h2 ref={title} tabIndex={-1} aria-live="polite">
          {periodTitle(period, app)}
        </h2>
      </div>
      <div className={classes.choices}>
        {children}
        <div role="group" aria-label={t.calendar.view}>
          {spans.map((span) => (
            <Button
              key={span}
              variant="subtle"
              aria-pressed={span === period.span}
              data-active={span === period.span || undefined}
              onClick={() => onPeriod({ ...period, span })}
            >
              {t.calendar.spans[span]}
            </Button>
          ))}
        </div>
      </div>
    </div>
  );
}
