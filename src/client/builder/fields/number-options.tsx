import { Autocomplete, Select } from '@mantine/core';
import { useMemo, type ReactNode } from 'react';
import { canMeasure, CURRENCY_CODE, OWN_FIELD } from '../../../core/definition/measures.ts';
import { declaredFields, type Entity, type Field } from '../../../core/definition/model.ts';
import { MAX_SCALE } from '../../../core/definition/shapes.ts';
import { textIn } from '../../../core/editing/document.ts';
import { DEFAULT_SCALE } from '../../../core/fields/numbers.ts';
import type { Option } from '../../fields/options.ts';
import { typedSelect } from '../../fields/typed-select.ts';
import { LANGUAGE } from '../../messages/catalogue.ts';
import { b } from '../messages.ts';
import type { OptionProps } from './field-keys.ts';
import classes from './fields.module.css';

const ALL = 'all';

function currencyOptions(present: string): Option[] {
  const names = new Intl.DisplayNames(LANGUAGE, { type: 'currency' });
  return [...new Set([...Intl.supportedValuesOf('currency'), present])]
    .filter((code) => CURRENCY_CODE.test(code))
    .map((value) => ({
      value,
      label: `${value} · ${names.of(value)}`,
      aliases: [value],
    }));
}

/** The fields, here or one link away, that could give each record its own currency or unit. */
function fieldOptions({ entity, field: own, isInput }: OptionProps): Option[] {
  const fitting = (owner: Entity | null | undefined): Field[] =>
    owner ? declaredFields(owner).filter((field) => field !== own && canMeasure(field)) : [];
  return fitting(isInput ? null : entity)
    .flatMap((field) => [[field], ...fitting(field.target).map((inner) => [field, inner])])
    .map((path) => ({
      value: path.map(({ name }) => name).join('.'),
      label: b.fields.takenFrom({ field: path.map(({ label }) => label).join(' › ') }),
    }));
}

const withoutSelf = (text: string): string =>
  text.startsWith(OWN_FIELD) ? text.slice(OWN_FIELD.length) : text;

function Unit(props: OptionProps): ReactNode {
  const { keys, onChange } = props;
  const fields = fieldOptions(props);
  const unit = textIn(keys.unit);
  const taken = fields.find(({ value }) => value === withoutSelf(unit));

  /** The words for a field are one piece, so that no part of them is left behind as a unit. */
  function unitOf(text: string): string {
    const picked = fields.find(({ label }) => label === text);
    if (picked) return picked.value;
    if (!taken) return text;
    if (text.startsWith(taken.label)) return unit + text.slice(taken.label.length);
    return text.length === taken.label.length - 1 ? '' : text;
  }

  return (
    <Autocomplete
      data-key="unit"
      label={b.fields.unit}
      placeholder={b.fields.unitSample}
      data={fields.map(({ label }) => label)}
      filter={taken && (({ options }) => options)}
      value={taken?.label ?? (keys.unit as string | undefined) ?? ''}
      onFocus={({ currentTarget }) => currentTarget.select()}
      onChange={(text) => onChange({ unit: unitOf(text) || undefined })}
    />
  );
}

function Currency(props: OptionProps): ReactNode {
  const { keys, onChange } = props;
  const currency = withoutSelf(textIn(keys.currency));
  const codes = useMemo(() => currencyOptions(currency), [currency]);
  const fields = fieldOptions(props);
  const isListed = [...fields, ...codes].some(({ value }) => value === currency);
  const options = [...fields, ...(isListed ? [] : [{ value: currency, label: currency }]), ...codes];
  const choose = (chosen?: string | null): void => void (chosen && onChange({ currency: chosen }));
  return (
    <Select
      {...typedSelect(options, (option) => choose(option?.value))}
      data-key="currency"
      label={b.fields.currency}
      description={fields.length > 0 && b.fields.currencyHint}
      searchable
      allowDeselect={false}
      data={options}
      value={currency}
      onFocus={({ currentTarget }) => currentTarget.select()}
      onChange={choose}
    />
  );
}

export function NumberOptions(props: OptionProps): ReactNode {
  const { keys, onChange } = props;
  const words = b.fields;
  const [scale, shown] = [Number(textIn(keys.scale) || DEFAULT_SCALE), textIn(keys.shown_places)];
  return (
    <div className={classes.pair}>
      {keys.currency !== undefined ? <Currency {...props} /> : <Unit {...props} />}
      <Select
        data-key="scale"
        label={words.scale}
        allowDeselect={false}
        data={Array.from({ length: MAX_SCALE + 1 }, (_, places) => String(places))}
        value={String(scale)}
        onChange={(places) => onChange({ scale: Number(places) === DEFAULT_SCALE ? undefined : places })}
      />
      {(scale > DEFAULT_SCALE || keys.shown_places !== undefined) && (
        <Select
          data-key="shown_places"
          label={words.shownPlaces}
          description={words.shownPlacesHint}
          allowDeselect={false}
          data={[
            { value: ALL, label: words.allPlaces },
            ...Array.from({ length: scale }, (_, places) => String(places)),
          ]}
          value={Number(shown || scale) < scale ? shown : ALL}
          onChange={(places) => onChange({ shown_places: places === ALL ? undefined : places })}
        />
      )}
    </div>
  );
}
