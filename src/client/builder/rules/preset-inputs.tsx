import { Select } from '@mantine/core';
import type { ReactNode } from 'react';
import { isForPeople, type Entity } from '../../../core/definition/model.ts';
import { isDated } from '../../../core/fields/field-types.ts';
import type { Option } from '../../fields/options.ts';
import { t } from '../../messages/catalogue.ts';
import { optionsOf } from '../controls/key-inputs.tsx';
import { b } from '../messages.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';
import { enteredDates, optionalFields, personFields, timeFields, type Picks } from './presets.ts';

interface PickProps {
  label: string;
  options: Option[];
  value: string | undefined;
  onChange: (value: string) => void;
}

function Pick({ label, options, value, onChange }: PickProps): ReactNode {
  const chosen = options.find((option) => option.value === value);
  useSaveBlocker(chosen ? null : b.rules.needsChoice({ label }));
  return (
    <Select
      label={label}
      data={options}
      data-autofocus={!chosen || undefined}
      placeholder={t.field.choose}
      searchable={options.length > 8}
      allowDeselect={false}
      value={chosen?.value ?? null}
      onChange={(picked) => onChange(picked!)}
    />
  );
}

interface PresetInputsProps {
  preset: 'required' | 'order' | 'future' | 'persons';
  entity: Entity;
  picks: Picks;
  onChange: (picks: Picks) => void;
}

/** The few choices of a named rule, from which its condition follows. */
export function PresetInputs({ preset, entity, picks, onChange }: PresetInputsProps): ReactNode {
  const words = b.rules.picks;
  const pick = (key: 'first' | 'second', label: string, options: Option[]): ReactNode => (
    <Pick
      label={label}
      options={options}
      value={picks[key]}
      onChange={(value) => onChange({ ...picks, [key]: value })}
    />
  );
  if (preset === 'required') return pick('first', words.required, optionsOf(optionalFields(entity)));
  if (preset === 'future') return pick('first', words.future, optionsOf(enteredDates(entity)));
  const first = entity.fields.get(picks.first ?? '');
  if (preset === 'order')
    return (
      <>
        {pick('first', words.later, optionsOf(timeFields(entity)))}
        <Pick
          label={words.order}
          options={(['from', 'after'] as const).map((value) => ({ value, label: words[value] }))}
          value={picks.isStrict ? 'after' : 'from'}
          onChange={(value) => onChange({ ...picks, isStrict: value === 'after' })}
        />
        {pick(
          'second',
          words.earlier,
          optionsOf(
            timeFields(entity).filter((field) => field !== first && isDated(field) === isDated(first!)),
          ),
        )}
      </>
    );
  return (
    <>
      {pick('first', words.person, optionsOf(personFields(entity)))}
      {pick('second', words.mayNot, [
        ...[...entity.actions.values()]
          .filter(isForPeople)
          .map(({ name, label }) => ({ value: `action ${name}`, label: words.run({ action: label }) })),
        ...personFields(entity)
          .filter((field) => field !== first)
          .map(({ name, label }) => ({ value: name, label: words.alsoBe({ field: label }) })),
        { value: 'action update', label: words.edit },
      ])}
    </>
  );
}
