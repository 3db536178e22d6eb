import { ActionIcon } from '@mantine/core';
import { Calendar, CalendarClock, Clock } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { canonicalDate, canonicalTime } from '../../core/fields/times.ts';
import * as dates from '../../core/format/dates.ts';
import { t } from '../messages/catalogue.ts';
import { useApp } from '../model/app.ts';
import { asText, type ControlProps, type FieldUi } from './field-ui.ts';
import classes from './fields.module.css';
import { comparisons, EMPTINESS, type Operator, type OperatorName } from './operators.ts';
import { TypedInput } from './typed-input.tsx';

/** Opens the device's own calendar. Its text box stays hidden, since that follows the browser's locale. */
function CalendarButton({
  date,
  onPick,
}: {
  date: string;
  onPick: (date: string | null) => void;
}): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <input
        ref={picker}
        type="date"
        className={classes.picker}
        tabIndex={-1}
        aria-hidden
        value={date}
        onChange={(event) => onPick(canonicalDate(event.currentTarget.value))}
      />
      <ActionIcon
        size={26}
        tabIndex={-1}
        aria-label={t.field.calendar}
        onClick={() => picker.current?.showPicker()}
      >
        <Calendar size={14} />
      </ActionIcon>
    </>
  );
}

function DateControl(control: ControlProps): ReactNode {
  const app = useApp();
  const date = asText(control.entry.value);
  return (
    <TypedInput
      control={control}
      write={(value) => dates.dateForTyping(app, value)}
      input={{
        placeholder: dates.datePattern(app, t.field.dateParts),
        rightSection: <CalendarButton date={date} onPick={(value) => control.onChange({ value })} />,
      }}
    />
  );
}

function TimeControl(control: ControlProps): ReactNode {
  return (
    <TypedInput control={control} write={dates.timeForTyping} input={{ placeholder: t.field.timeParts }} />
  );
}

function DatetimeControl(control: ControlProps): ReactNode {
  const app = useApp();
  const held = control.entry.value === null ? null : dates.wallClock(app, asText(control.entry.value));
  const pick = (date: string | null): void =>
    control.onChange({ value: date && dates.instantAt(app, date, held?.time ?? '09:00:00') });
  return (
    <TypedInput
      control={control}
      write={(instant) => dates.datetimeForTyping(app, instant)}
      input={{
        placeholder: `${dates.datePattern(app, t.field.dateParts)} ${t.field.timeParts}`,
        rightSection: <CalendarButton date={held?.date ?? ''} onPick={pick} />,
      }}
    />
  );
}

function ordered(
  maker: string,
  canonical: (text: string) => string | null,
  signs: Parameters<typeof comparisons>[1],
): Operator[] {
  return [
    ...comparisons((value) => canonical(asText(value)) && `${maker}(${JSON.stringify(value)})`, signs),
    ...EMPTINESS,
  ];
}

/** People filter moments by their day, which starts and ends on the app's clock. */
function byDay(name: OperatorName, write: (path: string, start: string, end: string) => string): Operator {
  return {
    name,
    operand: { type: 'date' },
    expression(path, value, region) {
      const day = canonicalDate(asText(value));
      if (day === null) return null;
      const edge = (later: number): string => `datetime("${dates.instantAt(region, day, undefined, later)}")`;
      return write(path, edge(0), edge(1));
    },
  };
}

export const date: FieldUi = {
  icon: Calendar,
  width: 145,
  Control: DateControl,
  operators: () =>
    ordered('date', canonicalDate, { is: '==', before: '<', after: '>', from: '>=', until: '<=' }),
};

export const time: FieldUi = {
  icon: Clock,
  width: 100,
  Control: TimeControl,
  operators: () => ordered('time', canonicalTime, { is: '==', before: '<', after: '>' }),
};

export const datetime: FieldUi = {
  icon: CalendarClock,
  width: 185,
  wide: true,
  Control: DatetimeControl,
  operators: () => [
    byDay('is', (path, start, end) => `${path} >= ${start} && ${path} < ${end}`),
    byDay('before', (path, start) => `${path} < ${start}`),
    byDay('after', (path, _, end) => `${path} >= ${end}`),
    byDay('from', (path, start) => `${path} >= ${start}`),
    byDay('until', (path, _, end) => `${path} < ${end}`),
    ...EMPTINESS,
  ],
};
