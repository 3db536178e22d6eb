import { Chip, Group, Input, NativeSelect, NumberInput, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import {
  FREQUENCIES,
  isPlainRecurrence,
  readRecurrence,
  WEEKDAYS,
  writeRecurrence,
  type Recurrence,
} from '../../core/fields/recurrence.ts';
import { formatRecurrence, weekdayName } from '../../core/format/recurrence.ts';
import { LANGUAGE, t } from '../messages/catalogue.ts';
import { useApp } from '../model/app.ts';
import { FormDialog, QUESTION_LAYER } from '../ui/form-dialog.tsx';

interface PartProps {
  rule: Recurrence;
  onChange: (parts: Partial<Recurrence>) => void;
}

function Weekdays({ rule, onChange }: PartProps): ReactNode {
  const label = t.recurrence.on;
  return (
    <Input.Wrapper label={label} labelElement="div" description={t.recurrence.sameWeekday}>
      <Chip.Group
        multiple
        value={rule.BYDAY?.split(',') ?? []}
        onChange={(days) =>
          onChange({ BYDAY: WEEKDAYS.filter((day) => days.includes(day)).join() || undefined })
        }
      >
        <Group gap={4} my={6} grow wrap="nowrap" role="group" aria-label={label}>
          {WEEKDAYS.map((day) => (
            <Chip
              key={day}
              value={day}
              size="xs"
              icon={null}
              styles={{ label: { width: '100%', height: 28, justifyContent: 'center', paddingInline: 0 } }}
              aria-label={weekdayName(day, LANGUAGE)}
            >
              {weekdayName(day, LANGUAGE, 'short')}
            </Chip>
          ))}
        </Group>
      </Chip.Group>
    </Input.Wrapper>
  );
}

const PLACES = { '1': 'nth1', '2': 'nth2', '3': 'nth3', '4': 'nth4', '-1': 'last' };
const DATES = Array.from({ length: 31 }, (_, index) => String(index + 1));

function DayOfMonth({ rule: { BYDAY, BYMONTHDAY }, onChange }: PartProps): ReactNode {
  const words = t.recurrence;
  const [place, weekday] = [BYDAY?.slice(0, -2), BYDAY?.slice(-2) ?? 'MO'];
  const ways = [
    { value: 'same', label: words.sameDate },
    { value: 'date', label: words.fixedDate },
    ...Object.entries(PLACES).map(([value, name]) => ({ value, label: words.place({ place: name }) })),
  ];
  const choose = (way: string): void =>
    onChange({
      BYMONTHDAY: way === 'date' ? '1' : undefined,
      BYDAY: way in PLACES ? way + weekday : undefined,
    });
  return (
    <Group grow align="end" gap="xs">
      <NativeSelect
        label={words.on}
        data={ways}
        value={place ?? (BYMONTHDAY ? 'date' : 'same')}
        onChange={({ target }) => choose(target.value)}
      />
      {BYDAY && (
        <NativeSelect
          aria-label={words.weekday}
          data={WEEKDAYS.map((value) => ({ value, label: weekdayName(value, LANGUAGE) }))}
          value={weekday}
          onChange={({ target }) => onChange({ BYDAY: place! + target.value })}
        />
      )}
      {BYMONTHDAY && (
        <NativeSelect
          aria-label={words.dayOfMonth}
          data={[...DATES, { value: '-1', label: words.lastDay }]}
          value={BYMONTHDAY}
          onChange={({ target }) => onChange({ BYMONTHDAY: target.value })}
        />
      )}
    </Group>
  );
}

interface RecurrenceDialogProps {
  title: string;
  rule: string;
  onSave: (rule: string) => void;
  onClose: () => void;
}

export function RecurrenceDialog({ title, rule: text, onSave, onClose }: RecurrenceDialogProps): ReactNode {
  const app = useApp();
  const words = t.recurrence;
  const [rule, setRule] = useState((): Recurrence => {
    const given = readRecurrence(text);
    return given && isPlainRecurrence(given) ? given : { FREQ: given?.FREQ ?? 'WEEKLY' };
  });
  const change = (parts: Partial<Recurrence>): void => setRule({ ...rule, ...parts });
  const valid = readRecurrence(writeRecurrence(rule));
  const whole = { min: 1, allowDecimal: false, allowNegative: false, clampBehavior: 'strict' } as const;
  return (
    <FormDialog
      title={title}
      submitLabel={words.done}
      zIndex={QUESTION_LAYER}
      keepsText
      onClose={onClose}
      onSubmit={() => {
        if (valid) onSave(writeRecurrence(valid));
        onClose();
      }}
    >
      <Group grow align="end" gap="xs">
        <NumberInput
          {...whole}
          data-autofocus
          label={words.every}
          max={1000}
          value={rule.INTERVAL ?? 1}
          onChange={(count) => change({ INTERVAL: String(count) })}
        />
        <NativeSelect
          aria-label={words.period}
          data={FREQUENCIES.map((unit) => ({
            value: unit,
            label: words.unit({ unit, count: Number(rule.INTERVAL || 1) }),
          }))}
          value={rule.FREQ}
          onChange={({ target }) =>
            change({ FREQ: target.value as Recurrence['FREQ'], BYDAY: undefined, BYMONTHDAY: undefined })
          }
        />
      </Group>
      {rule.FREQ === 'WEEKLY' && <Weekdays rule={rule} onChange={change} />}
      {rule.FREQ === 'MONTHLY' && <DayOfMonth rule={rule} onChange={change} />}
      <NumberInput
        {...whole}
        label={words.times}
        placeholder={words.noLimit}
        max={10_000}
        value={rule.COUNT ?? ''}
        onChange={(count) => change({ COUNT: String(count), UNTIL: undefined })}
      />
      <Text size="sm" fw={500} role="status">
        {valid && formatRecurrence(app, valid, LANGUAGE)}
      </Text>
    </FormDialog>
  );
}
