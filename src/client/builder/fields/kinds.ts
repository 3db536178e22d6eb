/** The kinds of field that people choose from: every type, and some that are a type with certain keys. */
import countryToCurrency from 'country-to-currency';
import { Banknote, ListTree, Percent, UserRound, type LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import { declaredFields, type App, type Entity } from '../../../core/definition/model.ts';
import { sentenceCase, USER } from '../../../core/definition/names.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import type { FieldTypeName } from '../../../core/fields/field-spec.ts';
import type { ValueKind } from '../../../core/fields/field-type.ts';
import { FIELD_TYPE_NAMES, isDecimal, isSetByEngine, valueKindOf } from '../../../core/fields/field-types.ts';
import { DEFAULT_SCALE } from '../../../core/fields/numbers.ts';
import { formatFieldValue } from '../../../core/format/field-value.ts';
import { FIELD_UIS } from '../../fields/registry.tsx';
import { today } from '../../model/today.ts';
import { b } from '../messages.ts';
import { specIn, typeIn, type OptionProps } from './field-keys.ts';

export interface FieldKind {
  name: string;
  label: string;
  icon: LucideIcon;
  /** What a value of it looks like. Without it, one is made from the keys. */
  sample?: string;
  /** The keys that choosing it sets, given those that the field has. */
  preset: (app: App, keys: YamlMap) => YamlMap;
  /** Whether a field in the file is of this kind. Of several that say so, the last in `FIELD_KINDS` counts. */
  matches: (keys: YamlMap, entity: Entity | null) => boolean;
  /** Its own controls, which stand above those of its type. */
  Options?: ComponentType<OptionProps>;
}

const WORDS: Record<string, { label: string; sample?: string } | undefined> = b.fields.kinds;

function ofType(type: FieldTypeName): FieldKind {
  return {
    name: type,
    label: sentenceCase(type),
    // eslint-disable-next-line ninefold/no-field-type-names -- These are only its words, and a type without any is called by its name.
    ...WORDS[type],
    icon: FIELD_UIS[type].icon,
    preset: () => ({ type }),
    matches: (keys) => keys.type === type,
  };
}

/** The currency that the app uses already, or else that of its country. */
export function likelyCurrency({ entities, locale }: App): string {
  const used = [...entities.values()].flatMap(declaredFields).find(({ currency }) => currency);
  const country = new Intl.Locale(locale).maximize().region ?? '';
  return used?.currency ?? (countryToCurrency as Record<string, string | undefined>)[country] ?? 'USD';
}

/** Undefined where the currency has the usual two places. */
export function placesOf(currency: string): number | undefined {
  const { maximumFractionDigits } = new Intl.NumberFormat('en', {
    style: 'currency',
    currency,
  }).resolvedOptions();
  return maximumFractionDigits === DEFAULT_SCALE ? undefined : maximumFractionDigits;
}

const MONEY: FieldKind = {
  name: 'money',
  ...b.fields.kinds.money,
  icon: Banknote,
  preset(app, keys) {
    const currency = likelyCurrency(app);
    return {
      type: 'decimal',
      currency,
      ...(!(keys.type && isDecimal(typeIn(keys))) && { scale: placesOf(currency) }),
    };
  },
  matches: (keys) => keys.currency !== undefined,
};

const PERCENT: FieldKind = {
  name: 'percent',
  ...b.fields.kinds.percent,
  icon: Percent,
  preset: () => ({ type: 'decimal', unit: '%' }),
  matches: (keys) => keys.unit === '%',
};

const PERSON: FieldKind = {
  name: 'person',
  ...b.fields.kinds.person,
  icon: UserRound,
  preset: () => ({ type: 'ref', to: USER }),
  matches: (keys) => keys.to === USER,
};

/** No field, but another table whose records belong to this one's. Only a new field can be this. */
export const LINES: FieldKind = {
  name: 'lines',
  ...b.fields.kinds.lines,
  icon: ListTree,
  preset: () => ({ type: 'text' }),
  matches: () => false,
};

/** The kinds whose values people enter. */
export const STORED_KINDS = [...FIELD_TYPE_NAMES.map(ofType), MONEY, PERCENT, PERSON];

export const inputKinds = (app: App): FieldKind[] =>
  STORED_KINDS.filter(({ preset }) => !isSetByEngine(typeIn(preset(app, {}))));

/** In the order of their words, which has the like ones together. A kind with no words there comes last. */
export function inPickerOrder(kinds: FieldKind[]): FieldKind[] {
  const order = Object.keys(WORDS);
  const rank = ({ name }: FieldKind): number => (order.includes(name) ? order.indexOf(name) : order.length);
  return kinds.toSorted((one, other) => rank(one) - rank(other));
}

export function sampleOf({ sample, preset }: FieldKind, app: App): string {
  if (sample !== undefined) return sample;
  const spec = specIn(preset(app, {}), '', app.locale);
  const values: Partial<Record<ValueKind, string>> = {
    number: spec.scale === undefined ? '42' : spec.unit ? '12.5' : '1250',
    date: today(app),
    time: '09:30:00',
    datetime: `${today(app)}T09:30:00Z`,
  };
  const value = values[valueKindOf(spec)];
  return value ? formatFieldValue(value, spec, { locale: app.locale, timezone: 'UTC' }) : '';
}
