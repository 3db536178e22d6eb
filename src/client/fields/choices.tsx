import { MultiSelect, Select } from '@mantine/core';
import { CircleChevronDown, CircleDot } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '../messages/catalogue.ts';
import type { Field } from '../model/app.ts';
import { Tag, Tags } from '../ui/tag.tsx';
import { colorOf } from './choice-colors.ts';
import { asList, asText, type ControlProps, type FieldUi, type ViewProps } from './field-ui.ts';
import { EMPTINESS, withoutValue, type Operator, type OperatorName } from './operators.ts';

const SEARCH_FROM = 8;

function labelOf(field: Field, value: string): string {
  return field.values?.find((choice) => choice.value === value)?.label ?? value;
}

function ChoiceView({ field, cell }: ViewProps): ReactNode {
  return (
    <Tags>
      {asList(cell.value).map((value) => (
        <Tag key={value} color={colorOf(field, value)} dot={field.type === 'state'}>
          {labelOf(field, value)}
        </Tag>
      ))}
    </Tags>
  );
}

function ChoiceControl({ field, entry, frame, onChange, inPanel }: ControlProps): ReactNode {
  const data = (field.values ?? []).map(({ value, label }) => ({ value, label }));
  const shared = {
    ...frame,
    data,
    searchable: data.length >= SEARCH_FROM,
    nothingFoundMessage: t.field.noMatch,
    placeholder: asList(entry.value).length > 0 ? undefined : t.field.choose,
    comboboxProps: { withinPortal: !inPanel },
  } as const;
  if (field.multiple) {
    return <MultiSelect {...shared} value={asList(entry.value)} onChange={(value) => onChange({ value })} />;
  }
  return (
    <Select
      {...shared}
      clearable={!field.required}
      allowDeselect={!field.required}
      clearButtonProps={{ 'aria-label': t.field.clear(field.label) }}
      value={asText(entry.value) || null}
      onChange={(value) => onChange({ value })}
    />
  );
}

function ofSeveral(name: OperatorName, write: (path: string, literals: string[]) => string): Operator {
  return {
    name,
    operand: { multiple: true },
    expression: (path, value) =>
      write(
        path,
        asList(value).map((item) => JSON.stringify(item)),
      ),
  };
}

const held = (path: string, literals: string[]): string[] => literals.map((item) => `${item} in ${path}`);

const OF_ONE = [
  ofSeveral('any', (path, literals) => `${path} in [${literals.join(', ')}]`),
  ofSeveral('none', (path, literals) => `!(${path} in [${literals.join(', ')}])`),
];

const OF_MANY = [
  ofSeveral('has_any', (path, literals) => held(path, literals).join(' || ')),
  ofSeveral('has_all', (path, literals) => held(path, literals).join(' && ')),
  ofSeveral('has_none', (path, literals) => `!(${held(path, literals).join(' || ')})`),
  withoutValue('empty', (path) => `!(${path}.size() > 0)`),
  withoutValue('filled', (path) => `${path}.size() > 0`),
];

export const choice: FieldUi = {
  icon: CircleChevronDown,
  width: 170,
  text: (cell, field) =>
    asList(cell.value)
      .map((value) => labelOf(field, value))
      .join(', '),
  View: ChoiceView,
  Control: ChoiceControl,
  operators: (field) => (field.multiple ? OF_MANY : [...OF_ONE, ...EMPTINESS]),
};

export const state: FieldUi = { ...choice, icon: CircleDot, operators: () => OF_ONE };
