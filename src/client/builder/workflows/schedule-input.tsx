import { Select, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import {
  LAST_DAY,
  MINUTE_INTERVALS,
  nextRun,
  parseSchedule,
  printSchedule,
  type Schedule,
} from '../../../core/definition/schedule.ts';
import { LANGUAGE } from '../../messages/catalogue.ts';
import classes from '../controls/layout.module.css';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';

export const USUAL_SCHEDULE = printSchedule({ kind: 'daily', time: '08:00' });

const numbersTo = (last: number): string[] => Array.from({ length: last }, (_, at) => String(at + 1));

/** 1 January 2024 was a Monday. */
const weekdayName = (day: string): string =>
  new Date(2024, 0, Number(day)).toLocaleDateString(LANGUAGE, { weekday: 'long' });

function scheduleOfKind(kind: Schedule['kind'], before: Schedule | null): Schedule {
  const time = before && 'time' in before ? before.time : '08:00';
  if (kind === 'hourly') return { kind };
  if (kind === 'minutes') return { kind, count: '15' };
  return kind === 'daily' || kind === 'weekdays' ? { kind, time } : { kind, day: '1', time };
}

/** When a timer runs. A schedule that is none of the common ones is edited as its text. */
export function ScheduleInput({
  value,
  onChange,
}: {
  value: string;
  onChange: (cron: string) => void;
}): ReactNode {
  const { locale, timezone } = useDefinition().app;
  const messages = b.workflows.schedule;
  const [now] = useState(() => new Date());
  // It is held apart from the text, so that a time may be half typed and a text may pass for a common one.
  const [schedule, setSchedule] = useState(() => parseSchedule(value));
  const lacksTime = schedule !== null && 'time' in schedule && schedule.time === '';
  const next = lacksTime ? null : nextRun(value, now, timezone);
  const fault = next ? null : lacksTime ? messages.needsTime : messages.never;
  useSaveBlocker(fault);

  function change(changed: Schedule | null): void {
    setSchedule(changed);
    if (changed && !('time' in changed && changed.time === '')) onChange(printSchedule(changed));
  }

  const select = (
    label: string,
    values: string[],
    labelOf: (value: string) => string,
    chosen: string,
    pick: (value: string) => void,
  ): ReactNode => (
    <Select
      label={label}
      allowDeselect={false}
      data={values.map((one) => ({ value: one, label: labelOf(one) }))}
      value={chosen}
      onChange={(one) => pick(one!)}
    />
  );
  const monthDay = (day: string): string => (day === LAST_DAY ? messages.lastDay : day);
  return (
    <div data-key="every" className={classes.group}>
      <div className={classes.columns}>
        {select(
          messages.label,
          Object.keys(messages.kinds),
          (kind) => messages.kinds[kind as keyof typeof messages.kinds],
          schedule?.kind ?? 'text',
          (kind) => change(kind === 'text' ? null : scheduleOfKind(kind as Schedule['kind'], schedule)),
        )}
        {schedule?.kind === 'minutes' &&
          select(messages.minutes, MINUTE_INTERVALS, String, schedule.count, (count) =>
            change({ ...schedule, count }),
          )}
        {schedule?.kind === 'weekly' &&
          select(messages.day, numbersTo(7), weekdayName, schedule.day, (day) =>
            change({ ...schedule, day }),
          )}
        {schedule?.kind === 'monthly' &&
          select(messages.day, [...numbersTo(31), LAST_DAY], monthDay, schedule.day, (day) =>
            change({ ...schedule, day }),
          )}
        {schedule && 'time' in schedule && (
          <TextInput
            type="time"
            label={messages.time}
            error={fault}
            value={schedule.time}
            onChange={({ target }) => change({ ...schedule, time: target.value })}
          />
        )}
      </div>
      {!schedule && (
        <TextInput
          label={messages.text}
          description={messages.textHint}
          error={fault}
          spellCheck={false}
          value={value}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
      <p role="status" className={classes.hint}>
        {next &&
          messages.next({
            time: next.toLocaleString(locale, { dateStyle: 'full', timeStyle: 'short', timeZone: timezone }),
            timezone,
          })}
        {schedule?.kind === 'monthly' && Number(schedule.day) > 28 && ` ${messages.skipsMonths}`}
      </p>
    </div>
  );
}
