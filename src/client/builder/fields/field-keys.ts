/** A field or an input as its keys in the file, which an editor holds before they are loaded. */
import { CURRENCY_CODE } from '../../../core/definition/measures.ts';
import type { Entity, Field } from '../../../core/definition/model.ts';
import { namesIn, textIn } from '../../../core/editing/document.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import type { FieldSpec, FieldTypeName } from '../../../core/fields/field-spec.ts';
import {
  FIELD_TYPES,
  isDecimal,
  isFile,
  isSetByEngine,
  traitsOf,
  valueKindOf,
  type Typed,
} from '../../../core/fields/field-types.ts';
import { DEFAULT_SCALE } from '../../../core/fields/numbers.ts';
import { choicesIn } from './value-rows.ts';

export interface OptionProps {
  /** The table of the field, or of the action whose input it is. Null for the input of a named query. */
  entity: Entity | null;
  /** What people call it. */
  label: string;
  keys: YamlMap;
  /** Gets the keys that change. One that is undefined goes. */
  onChange: (changed: YamlMap) => void;
  /** An input has fewer keys than a field, and any type of it may take several values. */
  isInput?: boolean;
  /** For a field that exists: how the draft has it. */
  field?: Field;
  /** For a field that records have: how the running app has it. */
  stored?: Field;
  /** Chooses another kind, by its name. */
  onKind?: (name: string) => void;
  /** The start of a formula that was typed in the place of a label. */
  typed?: string;
}

export const typeIn = (keys: YamlMap): Typed => ({ type: keys.type as FieldTypeName });

export const takes = (keys: YamlMap, option: string): boolean =>
  traitsOf(typeIn(keys)).options.includes(option);

export const isComputed = (keys: YamlMap): boolean => keys.formula !== undefined;

export const mayBeUnique = (keys: YamlMap): boolean =>
  !isFile(typeIn(keys)) && !isSetByEngine(typeIn(keys)) && keys.multiple !== true;

/** What the keys say a value is, for the control that takes one. */
export function specIn(keys: YamlMap, label: string, locale: string): FieldSpec {
  const text = (key: string): string | undefined => textIn(keys[key]) || undefined;
  const typed = typeIn(keys);
  return {
    ...typed,
    name: 'value',
    label,
    locale,
    required: false,
    multiple: keys.multiple === true,
    scale: isDecimal(typed) ? Number(text('scale') ?? DEFAULT_SCALE) : undefined,
    shown_places: text('shown_places') === undefined ? undefined : Number(text('shown_places')),
    values: takes(keys, 'values') ? choicesIn(keys.values) : undefined,
    currency: CURRENCY_CODE.exec(text('currency') ?? '')?.[0],
    unit: text('unit'),
    to: text('to'),
    accept: keys.accept ? namesIn(keys.accept) : undefined,
  };
}

const TYPE_OPTIONS = new Set(Object.values(FIELD_TYPES).flatMap(({ options }) => options));
const ONLY_STORED =
  'required unique readonly default initial min max pattern multiple owned tree inverse inverse_label conversation where on_delete fill map'.split(
    ' ',
  );
/** These mean something else for another kind of value. */
const OF_THE_VALUE = ['default', 'initial', 'min', 'max', 'pattern'];
/** These tell one kind of field from another of the same type. */
const OF_THE_KIND = ['currency', 'unit', 'formula', 'copy'];
const OF_THE_TARGET = [
  'to',
  'inverse',
  'inverse_label',
  'owned',
  'tree',
  'where',
  'on_delete',
  'conversation',
];

/** The keys with another kind's, and without those that no longer make sense. What goes is set to undefined. */
export function withKind(keys: YamlMap, preset: YamlMap): YamlMap {
  const [old, fresh] = [typeIn(keys), typeIn(preset)];
  const holdsTheSame =
    valueKindOf(old) === valueKindOf(fresh) &&
    traitsOf(old).keptBy === traitsOf(fresh).keptBy &&
    takes(keys, 'values') === takes(preset, 'values') &&
    keys.to === preset.to;
  const goes = (key: string): boolean =>
    (TYPE_OPTIONS.has(key) && !takes(preset, key)) ||
    OF_THE_KIND.includes(key) ||
    (key === 'default' && old.type !== fresh.type) ||
    (!holdsTheSame && (OF_THE_VALUE.includes(key) || OF_THE_TARGET.includes(key))) ||
    (isComputed(preset) && ONLY_STORED.includes(key)) ||
    (isSetByEngine(fresh) && ['required', 'readonly'].includes(key)) ||
    (key === 'unique' && !mayBeUnique(preset)) ||
    (isFile(fresh) && ['fill', 'map'].includes(key));
  return {
    ...Object.fromEntries(Object.entries(keys).map(([key, value]) => [key, goes(key) ? undefined : value])),
    ...preset,
  };
}

const USUAL_ORDER = (
  'type label to values currency unit scale shown_places pattern multiple owned tree required unique readonly editable formula ' +
  'default initial min max accept max_size inverse inverse_label conversation where on_delete show_when help fill map'
).split(' ');

/** For a new field or input, whose keys are in the order in which they were set. */
export const inUsualOrder = (keys: YamlMap): YamlMap => ({
  ...Object.fromEntries(USUAL_ORDER.map((key) => [key, undefined])),
  ...keys,
});
