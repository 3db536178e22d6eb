import { Select } from '@mantine/core';
import { useMemo, type ReactNode } from 'react';
import { MAX_SCALE } from '../../../core/definition/shapes.ts';
import { textIn } from '../../../core/editing/document.ts';
import { DEFAULT_SCALE } from '../../../core/fields/numbers.ts';
import type { Option } from '../../fields/options.ts';
import { typedSelect } from '../../fields/typed-select.ts';
import { LANGUAGE } from '../../messages/catalogue.ts';
import { TextKey } from '../controls/key-inputs.tsx';
import { b } from '../messages.ts';
import type { OptionProps } from './field-keys.ts';
import classes from './fields.module.css';

const ALL = 'all';

function currencyOptions(present: string): Option[] {
  const names = new Intl.DisplayNames(LANGUAGE, { type: 'currency' });
  return [...new Set([...Intl.supportedValuesOf('currency'), present])].map((value) => ({
    value,
    label: `${value} · ${names.of(value)}`,
    aliases: [value],
  }));
}

function Currency({ keys, onChange }: OptionProps): ReactNode {
  const currency = textIn(keys.currency);
  const options = useMemo(() => currencyOptions(currency), [currency]);
  const choose = (chosen?: string | null): void => void (chosen && onChange({ currency: chosen }));
  return (
    <Select
      {...typedSelect(options, (option) => choose(option?.value))}
      data-key="currency"
      label={b.fields.currency}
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
      {keys.currency !== undefined ? (
        <Currency {...props} />
      ) : (
        <TextKey
          name="unit"
          keys={keys}
          onChange={onChange}
          label={words.unit}
          placeholder={words.unitSample}
        />
      )}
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
