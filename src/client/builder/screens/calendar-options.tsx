/** The options that a calendar and a timeline have besides their start. */
import type { ReactNode } from 'react';
import { parseHours } from '../../../core/definition/load-hours.ts';
import { textIn } from '../../../core/editing/document.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import { isPicked } from '../../../core/fields/field-types.ts';
import { formatTime } from '../../../core/format/dates.ts';
import type { Option } from '../../fields/options.ts';
import { useApp } from '../../model/app.ts';
import { b } from '../messages.ts';
import { Pick } from './pick.tsx';
import { fieldOptions, hasTimes, kindOf, type ScreenFormProps } from './screen-form.ts';
import classes from './screens.module.css';

const MIDNIGHT = '24:00';
const USUAL_END = '18:00';
const HALF_HOURS = Array.from(
  { length: 49 },
  (_, index) => `${String(index >> 1).padStart(2, '0')}:${index % 2 ? '30' : '00'}`,
);

function Hours({ value, onChange }: { value: string; onChange: (hours?: string) => void }): ReactNode {
  const app = useApp();
  const words = b.screens.listing;
  const hours = parseHours(value);
  const times = [...new Set([...HALF_HOURS, ...Object.values(hours ?? {})])].sort();
  const option = (time: string): Option => ({
    value: time,
    label: time === MIDNIGHT ? words.midnight : formatTime(app, `${time}:00`),
  });
  const endAfter = (start: string): string =>
    [hours?.to, USUAL_END].find((end) => end && end > start) ?? MIDNIGHT;
  return (
    <div className={classes.pair} data-key="hours">
      <Pick
        label={words.hoursFrom}
        none={words.wholeDay}
        options={times.slice(0, -1).map(option)}
        value={hours?.from ?? ''}
        onChange={(start) => onChange(start ? `${start}-${endAfter(start)}` : undefined)}
      />
      {hours && (
        <Pick
          label={words.hoursTo}
          options={times.filter((time) => time > hours.from).map(option)}
          value={hours.to}
          onChange={(end) => onChange(`${hours.from}-${end}`)}
        />
      )}
    </div>
  );
}

export function CalendarOptions({ form, onChange }: ScreenFormProps): ReactNode {
  const { entity, keys } = form;
  const words = b.screens.listing;
  const change = (changed: YamlMap): void => onChange({ keys: { ...keys, ...changed } });
  const start = entity.fields.get(textIn(keys.from));
  const isTimeline = kindOf(form) === 'timeline';
  return (
    <>
      <Pick
        data-key="to"
        label={words.to}
        none={words.noEnd}
        options={fieldOptions(
          entity,
          (field) => field.name === keys.to || (field !== start && field.type === (start?.type ?? 'date')),
        )}
        value={textIn(keys.to)}
        onChange={(to) => change({ to: to || undefined })}
      />
      <Pick
        data-key="by"
        label={isTimeline ? words.rowFor : words.by}
        none={isTimeline ? undefined : words.noColumns}
        options={fieldOptions(entity, isPicked)}
        value={textIn(keys.by)}
        onChange={(by) => change({ by: by || undefined })}
      />
      {hasTimes(start) && <Hours value={textIn(keys.hours)} onChange={(hours) => change({ hours })} />}
      <Pick
        data-key="color"
        label={words.color}
        none={words.oneColor}
        options={fieldOptions(entity, isPicked)}
        value={textIn(keys.color)}
        onChange={(color) => change({ color: color || undefined })}
      />
    </>
  );
}
