import Big from 'big.js';
import { recordType, variable } from '../expression/build.ts';
import { describeType, typeOfField } from '../expression/types.ts';
import { CHOICE_COLORS, type Choice, type FieldTypeName } from '../fields/field-spec.ts';
import {
  FIELD_TYPE_NAMES,
  FIELD_TYPES,
  isBoolean,
  isDecimal,
  isEmpty,
  isFile,
  isLink,
  isNumeric,
  isSequence,
  isSetByEngine,
  parseFieldValue,
} from '../fields/field-types.ts';
import { bytesIn, FILE_KIND } from '../fields/file.ts';
import { DEFAULT_SCALE } from '../fields/numbers.ts';
import { DEFAULT_SEQUENCE_PATTERN, sequencePatternFault } from '../fields/sequence.ts';
import { compilePattern } from '../fields/patterns.ts';
import { suggest } from '../suggest.ts';
import type { Cursor, Keys } from './cursor.ts';
import { isWellNamed, labelsOf, type Loader } from './loader.ts';
import { CURRENCY_CODE } from './measures.ts';
import type { Entity, Input } from './model.ts';
import { isReservedFieldName, LOWER_SNAKE, sentenceCase } from './names.ts';
import { CHOICE, INPUT, INPUT_TABLE, MAX_SCALE, type FIELD } from './shapes.ts';

export type FieldKeys = Keys<typeof FIELD>;

const TYPE_OPTIONS = new Set(Object.values(FIELD_TYPES).flatMap((type) => type.options));
const MAX_TEXT_LENGTH = 10_000_000;

function readType(cursor: Cursor | undefined): FieldTypeName | undefined {
  const name = cursor?.text();
  if (!cursor || name === undefined) return undefined;
  const meant = FIELD_TYPE_NAMES.find((type) => FIELD_TYPES[type].otherNames?.includes(name));
  const hint = suggest(meant ?? name, FIELD_TYPE_NAMES);
  return (
    FIELD_TYPE_NAMES.find((type) => type === name) ??
    cursor.report('UNKNOWN_NAME', `There is no type "${name}".`, hint)
  );
}

export function readColor(cursor: Cursor | undefined): string | undefined {
  const color = cursor?.text();
  if (color === 'grey') return 'gray';
  return color === undefined || /^#[\da-f]{6}$/i.test(color) ? color : cursor?.oneOf(CHOICE_COLORS, 'colour');
}

function readChoices(cursor: Cursor): Choice[] {
  const choices = new Map<string, Choice>();
  for (const item of cursor.isMap ? cursor.entries() : cursor.items()) {
    const value = cursor.isMap ? item.key : item.text();
    if (value === undefined) continue;
    if (isEmpty(value)) item.report('BAD_VALUE', 'A value cannot be blank.');
    if (choices.has(value)) item.report('DUPLICATE', `"${value}" is listed twice.`, 'Remove one.');
    const keys = !cursor.isMap || item.isEmpty ? {} : item.isMap ? item.keys(CHOICE) : { label: item };
    const label = keys.label?.text() ?? (LOWER_SNAKE.test(value) ? sentenceCase(value) : value);
    choices.set(value, { value, label, color: readColor(keys.color), help: keys.help?.text() });
  }
  if (choices.size === 0)
    cursor.report('BAD_VALUE', 'There must be at least one value.', 'For example: [open, closed]');
  return [...choices.values()];
}

function readBound(cursor: Cursor | undefined, type: FieldTypeName): string | undefined {
  if (!isNumeric({ type })) return cursor?.wholeNumber(MAX_TEXT_LENGTH)?.toString();
  const text = cursor?.text();
  if (text === undefined || /^-?\d+(\.\d+)?$/.test(text)) return text;
  return cursor?.report(
    'BAD_VALUE',
    `"${cursor.key}" is a plain number.`,
    'For a limit that varies, write a check rule.',
  );
}

function readPattern(cursor: Cursor | undefined, type: FieldTypeName): string | undefined {
  const pattern = cursor?.text();
  if (pattern === undefined) return isSequence({ type }) ? DEFAULT_SEQUENCE_PATTERN : undefined;
  if (isSequence({ type })) {
    const fault = sequencePatternFault(pattern);
    const hint = 'Use one counter such as {0000}, and any of {year}, {month} and {day}.';
    return fault ? cursor?.report('BAD_VALUE', fault, hint) : pattern;
  }
  try {
    compilePattern(pattern);
    return pattern;
  } catch (error) {
    const hint = 'Patterns have RE2 syntax, without look-ahead or back-references.';
    return cursor?.report('BAD_VALUE', `The pattern cannot be read (${(error as Error).message}).`, hint);
  }
}

/** On a field, any other text may name a field, which `loadMeasures` judges. */
export function readCurrency(cursor: Cursor | undefined, isOnField: boolean): string | undefined {
  const code = cursor?.text();
  if (code === undefined || CURRENCY_CODE.test(code)) return code;
  if (isOnField && typeof cursor?.scalar === 'string') return undefined;
  return cursor?.report(
    'BAD_VALUE',
    `"${code}" is not a currency code.`,
    'Use three capitals, such as EUR or USD.',
  );
}

function readFileKinds(cursor: Cursor | undefined): string[] | undefined {
  return cursor?.items().flatMap((item) =>
    (
      item
        .text()
        ?.toLowerCase()
        .split(/\s*,\s*/) ?? []
    ).flatMap((written) => {
      const kind = /^\w+$/.test(written) && written !== 'image' ? `.${written}` : written;
      return FILE_KIND.test(kind)
        ? kind
        : (item.report(
            'BAD_VALUE',
            `"${written}" is not a kind of file.`,
            'Write it like .pdf or image/*.',
          ) ?? []);
    }),
  );
}

function readFileSize(cursor: Cursor | undefined): number | undefined {
  const text = cursor?.text();
  if (text === undefined) return undefined;
  return (
    bytesIn(text) ?? cursor?.report('BAD_VALUE', `"${text}" is not a size.`, 'Write it like 500 KB or 10 MB.')
  );
}

function readDefault(cursor: Cursor, input: Input): Input['default'] {
  if (isFile(input)) return cursor.report('CONFLICT', 'A file has no default.', 'Remove it.');
  if (isLink(input))
    return cursor.report('CONFLICT', 'A ref has no literal default.', 'Use "initial", as in initial: me');
  const literal = (item: Cursor): unknown => (isBoolean(input) ? item.scalar : item.text());
  if (cursor.scalar === null) return undefined;
  const parsed = parseFieldValue(input, input.multiple ? cursor.items().map(literal) : literal(cursor));
  if (parsed.ok) return parsed.value;
  const hint =
    cursor.scalar === 'today' || cursor.scalar === 'now' ? 'For an expression, use "initial".' : undefined;
  return cursor.report('BAD_VALUE', `The default does not fit: ${parsed.message}`, hint);
}

/** Reads what fields and actions' inputs have in common. Gives nothing when the type or target is unknown. */
export function loadInput(
  loader: Loader,
  cursor: Cursor,
  given: FieldKeys,
  isOnField = true,
): Input | undefined {
  const type = readType(given.type);
  if (!type) return undefined;
  const options = [...FIELD_TYPES[type].options, ...(isOnField ? [] : ['multiple'])];
  const keys = Object.fromEntries(
    Object.entries(given).filter(([key, value]) => {
      if (!TYPE_OPTIONS.has(key) || options.includes(key)) return true;
      const hint = options.length > 0 ? `Its options are ${options.join(', ')}.` : 'Remove it.';
      return value.reportKey('UNKNOWN_KEY', `"${key}" is not an option of the type ${type}.`, hint);
    }),
  ) as FieldKeys;

  const needed = FIELD_TYPES[type].requiredOption;
  if (needed && !keys[needed]) {
    return cursor.reportKey(
      'MISSING_KEY',
      `A ${type} needs "${needed}".`,
      `Write { type: ${type}, ${needed}: … }.`,
    );
  }
  const { label, help } = labelsOf(cursor.key, keys);
  const target = loader.entity(keys.to);
  const input: Input = {
    name: cursor.key,
    label,
    help: help ?? undefined,
    locale: loader.app.locale,
    type,
    required: keys.required?.flag() ?? false,
    min: readBound(keys.min, type),
    max: readBound(keys.max, type),
    pattern: readPattern(keys.pattern, type),
    scale: isDecimal({ type }) ? (keys.scale?.wholeNumber(MAX_SCALE) ?? DEFAULT_SCALE) : undefined,
    shown_places: keys.shown_places?.wholeNumber(MAX_SCALE),
    currency: readCurrency(keys.currency, isOnField),
    unit: keys.unit?.text(),
    values: keys.values && readChoices(keys.values),
    multiple: keys.multiple?.flag(),
    editable: keys.editable?.flag(),
    accept: readFileKinds(keys.accept),
    max_size: readFileSize(keys.max_size),
    to: target?.name,
    target,
  };
  if (input.min && input.max && new Big(input.min).gt(input.max))
    keys.min?.report('CONFLICT', '"min" is above "max".');
  if (keys.currency) keys.unit?.reportKey('CONFLICT', 'Give "currency" or "unit", not both.');
  if (keys.default) keys.initial?.reportKey('CONFLICT', 'Give "default" or "initial", not both.');
  if (keys.default) input.default = readDefault(keys.default, input);
  return isLink(input) && !target ? undefined : input;
}

/** Reads `initial` and `where`, which can be checked only once all fields are known. */
export function loadInputExpressions(
  loader: Loader,
  input: Input,
  entity: Entity | null,
  keys: FieldKeys,
): void {
  input.initial = loader.expression(
    keys.initial,
    { entity, place: '"initial"', names: ['me'], calendars: true },
    typeOfField(input),
  );
  if (!input.target) return;
  const items = new Map([['it', variable('it', recordType(input.target))]]);
  input.where =
    loader.condition(keys.where, { entity, place: 'a ref\'s "where"', names: ['me'], items }) ?? undefined;
}

/** Whether the name means something on a record of the entity already, so that a column cannot have it. */
export const isMemberName = ({ fields, lists, defines }: Entity, name: string): boolean =>
  fields.has(name) || lists.has(name) || defines.has(name) || isReservedFieldName(name);

/** `earlier` are the action's inputs so far. */
function loadInputTable(loader: Loader, entity: Entity, cursor: Cursor, earlier: Input[]): Input | undefined {
  const keys = cursor.keys(INPUT_TABLE);
  const rows = loader.expression(keys.rows, { entity, place: '"rows"', names: ['me'], calendars: true });
  if (!rows || !isWellNamed(cursor, 'an input')) return undefined;
  const { type } = rows;
  if (type.kind !== 'list' || type.of.kind !== 'record')
    return keys.rows?.report(
      'TYPE_MISMATCH',
      `"rows" needs a list of records, but this is ${describeType(type)}.`,
    );
  const target = type.of.entity;
  for (const column of keys.columns?.entries() ?? []) {
    const { key } = column;
    if (
      isMemberName(target, key) ||
      earlier.some((one) => one.target === target && one.table?.columns.has(key))
    )
      column.reportKey(
        'DUPLICATE',
        `Steps read a column like a field of its row, and ${target.name} has "${key}" already.`,
        `Choose another name, such as "new_${key}", and keep the word as its label.`,
      );
  }
  const { label, help } = labelsOf(cursor.key, keys);
  return {
    name: cursor.key,
    label,
    help: help ?? undefined,
    locale: loader.app.locale,
    type: 'ref',
    multiple: true,
    required: keys.required?.flag() ?? false,
    to: target.name,
    target,
    table: { rows, columns: loadInputs(loader, target, keys.columns, false) },
  };
}

/** The inputs of an action, the columns of a table, or the inputs of a named query, which has no entity. */
export function loadInputs(
  loader: Loader,
  entity: Entity | null,
  section: Cursor | undefined,
  takesTables = true,
): Map<string, Input> {
  const inputs = new Map<string, Input>();
  const conditions = new Map<Input, Cursor>();
  for (const cursor of section?.entries() ?? []) {
    if (entity && takesTables && cursor.isMap && (cursor.at('rows') ?? cursor.at('columns'))) {
      const table = loadInputTable(loader, entity, cursor, [...inputs.values()]);
      if (table) inputs.set(table.name, table);
      else loader.faulty.add(`${entity.name}.input.${cursor.key}`);
      continue;
    }
    const keys: FieldKeys = cursor.isMap ? cursor.keys(INPUT) : { type: cursor };
    const input = loadInput(loader, cursor, keys, false);
    if (input && isSetByEngine(input)) {
      keys.type?.report('CONFLICT', `An input cannot be a ${input.type}.`, 'Use choice or text.');
    }
    if (isWellNamed(cursor, 'an input') && input) {
      loadInputExpressions(loader, input, entity, keys);
      inputs.set(input.name, input);
      if (keys.show_when) conditions.set(input, keys.show_when);
    } else loader.faulty.add(`${entity?.name}.input.${cursor.key}`);
  }
  // A condition may read an input that stands further down.
  for (const [input, cursor] of conditions) {
    if (!takesTables) cursor.reportKey('CONFLICT', 'A table always shows all of its columns.', 'Remove it.');
    else if (entity) input.showWhen = loader.displayCondition(cursor, entity, inputs) ?? undefined;
    else cursor.reportKey('CONFLICT', 'No form asks for the input of a named query.', 'Remove it.');
  }
  return inputs;
}
