import { MultiSelect, Select } from '@mantine/core';
import { CircleChevronDown, CircleDot } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { isState } from '../../core/fields/field-types.ts';
import { t } from '../messages/catalogue.ts';
import type { Field } from '../model/app.ts';
import { Tag, Tags } from '../ui/tag.tsx';
import { colorOf } from './choice-colors.ts';
import { asList, asText, type ControlProps, type Entry, type FieldUi, type ViewProps } from './field-ui.ts';
import { matchesAmong, optionsOf, typedEntry } from './options.ts';
import { Picker } from './picker.tsx';
import { typedSelect } from './typed-select.ts';
import { usePicker } from './use-picker.ts';

const SEARCH_FROM = 8;

function labelOf(field: Field, value: string): string {
  return field.values?.find((choice) => choice.value === value)?.label ?? value;
}

function ChoiceView({ field, cell }: ViewProps): ReactNode {
  return (
    <Tags>
      {asList(cell.value).map((value) => (
        <Tag key={value} color={colorOf(field, value)} dot={isState(field)}>
          {labelOf(field, value)}
        </Tag>
      ))}
    </Tags>
  );
}

function LongChoice(control: ControlProps): ReactNode {
  const { field, entry } = control;
  const state = usePicker(control, (text) => Promise.resolve(matchesAmong(optionsOf(field), text)));
  return (
    <Picker
      {...control}
      current
      state={state}
      label={labelOf(field, asText(entry.value))}
      placeholder={t.field.choose}
      matches={matchesAmong(optionsOf(field), state.search)}
    />
  );
}

function SeveralChoices({ field, entry, frame, onChange, inPanel }: ControlProps): ReactNode {
  const options = optionsOf(field);
  const [typed, setTyped] = useState<string | null>(null);
  function change(changed: Entry): void {
    setTyped(null);
    onChange(changed);
  }
  const typing = typedSelect(options, (_, text, leaving) =>
    change(typedEntry(field, text, matchesAmong(options, text), leaving, entry)),
  );
  return (
    <MultiSelect
      {...frame}
      {...typing}
      data={options}
      error={frame.error ?? entry.fault}
      searchable={options.length >= SEARCH_FROM}
      searchValue={typed ?? entry.typed ?? ''}
      nothingFoundMessage={t.field.noMatch}
      placeholder={asList(entry.value).length > 0 ? undefined : t.field.choose}
      comboboxProps={{ withinPortal: !inPanel }}
      value={asList(entry.value)}
      onInput={({ currentTarget }) => {
        setTyped(currentTarget.value);
        if (entry.fault) onChange({ value: entry.value });
      }}
      onChange={(value) => change({ value })}
    />
  );
}

function ChoiceControl(control: ControlProps): ReactNode {
  const { field, entry, frame, onChange, inPanel } = control;
  const options = optionsOf(field);
  if (field.multiple) return <SeveralChoices {...control} />;
  if (options.length >= SEARCH_FROM) return <LongChoice {...control} />;
  return (
    <Select
      {...frame}
      data={options}
      placeholder={t.field.choose}
      comboboxProps={{ withinPortal: !inPanel }}
      clearable={!field.required}
      allowDeselect={!field.required}
      clearButtonProps={{ 'aria-label': t.field.clear({ label: field.label }) }}
      value={asText(entry.value) || null}
      onChange={(value) => onChange({ value })}
    />
  );
}

export const choice: FieldUi = {
  icon: CircleChevronDown,
  width: 170,
  View: ChoiceView,
  Control: ChoiceControl,
};

export const state: FieldUi = { ...choice, icon: CircleDot };
