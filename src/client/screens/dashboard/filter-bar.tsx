import { Button, Select } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { isBoolean, isDated, isLink } from '../../../core/fields/field-types.ts';
import type { FilterView } from '../../../core/protocol/screens.ts';
import { asText, type Entry } from '../../fields/field-ui.ts';
import type { Option } from '../../fields/options.ts';
import { RefPicker } from '../../fields/ref-picker.tsx';
import { Control } from '../../fields/registry.tsx';
import { typedSingleSelect } from '../../fields/typed-select.ts';
import { reportWords } from '../../messages/catalogue.ts';
import { useApp, type Field } from '../../model/app.ts';
import { today } from '../../model/today.ts';
import { TALL_LIST } from '../../ui/theme.ts';
import type { UrlState } from '../listing/use-url-state.ts';
import classes from './dashboard.module.css';
import { fieldOfFilter, parameterOf } from './filters.ts';
import { daysOf, isNamedPeriod, NAMED_PERIODS, type NamedPeriod } from './periods.ts';

const words = reportWords.filters;
/** No choice has a space as its value. */
const ALL = ' ';
const BETWEEN = '..';
const FEW = 12;

interface InputProps {
  field: Field;
  /** As it stands in the address. Empty lets all through. */
  text: string;
  onChange: (text: string, options?: { replace: boolean }) => void;
}

function OneOf({
  field,
  text,
  onChange,
  all,
  options,
}: InputProps & { all: string; options: Option[] }): ReactNode {
  const offered = [{ value: ALL, label: all }, ...options];
  return (
    <Select
      {...typedSingleSelect(offered, text || ALL, (value) => onChange(value === ALL ? '' : value))}
      aria-label={field.label}
      searchable={offered.length > FEW}
      allowDeselect={false}
      styles={TALL_LIST}
    />
  );
}

function ValueInput({ field, text, onChange }: InputProps): ReactNode {
  // The address holds the value alone. Half-typed text and a ref's title are held here for as long as they go with it.
  const [held, setHeld] = useState<Entry>();
  const textOf = ({ fault, value }: Entry): string => (fault ? '' : asText(value));
  const entry = held && textOf(held) === text ? held : { value: text || null };
  const control = {
    field,
    entry,
    frame: { 'aria-label': field.label, error: entry.fault },
    onChange(changed: Entry) {
      setHeld(changed);
      if (textOf(changed) !== text) onChange(textOf(changed));
    },
  };
  return (
    <div>{isLink(field) ? <RefPicker {...control} placeholder={words.all} /> : <Control {...control} />}</div>
  );
}

function PeriodInput({ field, text, onChange }: InputProps): ReactNode {
  const days = daysOf(text, today(useApp()));
  const chosen = isNamedPeriod(text) ? text : days ? BETWEEN : '';
  const named = (Object.keys(NAMED_PERIODS) as NamedPeriod[]).map((value) => ({
    value,
    label: words.periods[value],
  }));
  return (
    <>
      <OneOf
        field={field}
        text={chosen}
        all={words.always}
        options={[...named, { value: BETWEEN, label: words.between }]}
        onChange={(value) => onChange(value === BETWEEN ? (days ?? ['', '']).join(BETWEEN) : value)}
      />
      {chosen === BETWEEN &&
        [words.from, words.until].map((label, side) => (
          <ValueInput
            key={side}
            field={{ ...field, label: label(field) }}
            text={days![side]!}
            onChange={(day) => onChange(days!.with(side, day).join(BETWEEN), { replace: true })}
          />
        ))}
    </>
  );
}

function FilterInput(props: InputProps): ReactNode {
  const { field } = props;
  if (isDated(field)) return <PeriodInput {...props} />;
  if (isLink(field)) return <ValueInput {...props} />;
  const options = isBoolean(field)
    ? (['yes', 'no'] as const).map((value) => ({ value, label: reportWords[value] }))
    : (field.values ?? []).map(({ value, label }) => ({ value, label }));
  return <OneOf {...props} all={words.all} options={options} />;
}

export function FilterBar({ filters, address }: { filters: FilterView[]; address: UrlState }): ReactNode {
  const app = useApp();
  const set = filters.map(parameterOf).filter((name) => address.params.get(name));
  return (
    <div className={classes.filters}>
      {filters.map((filter) => {
        const [name, field] = [parameterOf(filter), fieldOfFilter(app, filter)];
        return (
          field && (
            <div key={name} className={classes.filter}>
              <span aria-hidden>{filter.label}</span>
              <FilterInput
                field={field}
                text={address.params.get(name) ?? ''}
                onChange={(text, options) => address.change({ [name]: text }, options)}
              />
            </div>
          )
        );
      })}
      {set.length > 0 && (
        <Button
          variant="subtle"
          data-screen-only
          onClick={() => address.change(Object.fromEntries(set.map((name) => [name, ''])))}
        >
          {words.clear}
        </Button>
      )}
    </div>
  );
}
