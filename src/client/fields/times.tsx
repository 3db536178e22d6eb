import { ActionIcon } from '@mantine/core';
import { Calendar, CalendarClock, Clock } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { canonicalDate } from '../../core/fields/times.ts';
import * as dates from '../../core/format/dates.ts';
import { t } from '../messages/catalogue.ts';
import { useApp } from '../model/app.ts';
import { asText, type ControlProps, type FieldUi } from './field-ui.ts';
import classes from './fields.module.css';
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

export const date: FieldUi = {
  icon: Calendar,
  width: 145,
  Control: DateControl,
};

export const time: FieldUi = {
  icon: Clock,
  width: 100,
  Control: TimeControl,
};

export const datetime: FieldUi = {
  icon: CalendarClock,
  width: 185,
  wide: true,
  Control: DatetimeControl,
};
