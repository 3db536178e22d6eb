import Big from 'big.js';
import { accept, reject, type FieldSpec, type Parsed } from '../../core/fields/field-spec.ts';
import { emptyValue } from '../../core/fields/field-types.ts';
import type { FieldValue } from '../../core/protocol/records.ts';
import type { DateOrder, DecimalMark } from '../../core/protocol/transfer.ts';
import { sheetWords } from '../../core/words/topics.ts';
import { textOf, type Cell } from '../read/source.ts';
import { readBoolean } from '../../core/values/boolean-text.ts';
import { readClock, readCompactDate, readDate } from '../../core/values/date-text.ts';
import { currencyOf, localSign, readNumber, withoutFloatNoise } from '../../core/values/number-text.ts';
import { offsetText, type WallClock } from '../../core/values/wall-clock.ts';

/** How one column spells its values. Null stands for "not settled": a cell that depends on it is refused. */
export interface Spelling {
  decimal: DecimalMark | null;
  dates: DateOrder | null;
  /** The texts that stand for an empty cell. */
  markers: ReadonlySet<string>;
}

/**
 * Gives a cell's value as a caller of the API would send it, for the write path to judge: so a cell that makes no
 * sense is passed on as its text. For a ref it is the text by which the cell names its target.
 */
export type CellReader = (cell: Cell) => Parsed;

export interface ReaderContext {
  clock: WallClock;
  /** Told of a value that could not be kept exactly as written. */
  adjusted: (what: string) => void;
}

type Translate = (cell: Cell, text: string) => FieldValue | CellFault;

class CellFault {
  constructor(readonly message: string) {}
}

/** The spelling by which keys and the refs to them are compared. Some exports write the id 7 as `7.0`. */
export function keyText(text: string): string {
  const trimmed = text.trim();
  return /[^ -~]|\.0+$/.test(trimmed) ? trimmed.normalize('NFC').replace(/^(\d+)\.0+$/, '$1') : trimmed;
}

/** One spelling for what people type in several: `Acme Inc.`, `ACME inc`. */
export function looseText(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/\.$/, '');
}

function numberTranslator(field: FieldSpec, { decimal }: Spelling, context: ReaderContext): Translate {
  const words = sheetWords(field.locale);
  const own = field.currency ?? field.unit;
  const signs = [own, field.currency && localSign(field.currency)];
  return (cell, text) => {
    // A field that is declared a number has no use for zeros in front.
    const number = readNumber(cell) ?? readNumber(text.replace(/^0+(?=\d)/, ''));
    if (number === null) return text;
    if (decimal === null && number.point !== null && number.comma !== null && number.point !== number.comma) {
      return new CellFault(words.cell.either(number.point, number.comma));
    }
    const plain = decimal === null ? (number.point ?? number.comma) : number[decimal];
    if (plain === null) return new CellFault(words.cell.otherMark(decimal ?? 'point'));

    const stored = typeof cell !== 'string' && cell.kind === 'number';
    if (stored && number.symbol === '%')
      return field.unit === '%' ? new Big(plain).times(100).toFixed() : plain;
    if (
      number.symbol !== '' &&
      own !== undefined &&
      !signs.includes(number.symbol) &&
      currencyOf(number.symbol) !== own
    )
      return new CellFault(words.cell.otherUnit(own));
    if (number.symbol !== '' && own === undefined && !stored)
      context.adjusted(words.signDropped(number.symbol));

    const quiet = withoutFloatNoise(plain);
    if (quiet === plain || plain.length - plain.indexOf('.') - 1 <= (field.scale ?? 0)) return plain;
    context.adjusted(words.oddities.noise);
    return quiet;
  };
}

function dateTranslator(
  field: FieldSpec,
  { dates }: Spelling,
  { clock, adjusted }: ReaderContext,
): Translate {
  const words = sheetWords(field.locale);
  return (_cell, text) => {
    const date = readDate(text) ?? readDate(readCompactDate(text) ?? '');
    if (date === null) return field.type === 'date' ? text : new CellFault(words.cell.noMoment);
    if (dates === null && date.dmy !== null && date.mdy !== null && date.dmy !== date.mdy) {
      return new CellFault(words.cell.either(date.dmy, date.mdy));
    }
    const day = dates === null ? (date.dmy ?? date.mdy) : date[dates];
    if (day === null) return new CellFault(words.cell.otherOrder(dates === 'dmy'));
    const time = date.clock ?? '00:00:00';
    if (field.type === 'date') return time === '00:00:00' ? day : new CellFault(words.cell.hasTime);

    if (time.length > 12) adjusted(words.oddities.cutTime);
    const written = `${day}T${time.slice(0, 12)}`;
    if (date.offset !== null) return written + date.offset;
    const shown = Date.parse(`${written}Z`);
    const instant = clock.instantOf(shown);
    if (instant + clock.offsetAt(instant) !== shown) {
      adjusted(words.skippedTime(clock.timezone));
    }
    const offset = offsetText(shown - instant);
    return offset === null ? new Date(instant).toISOString() : written + offset;
  };
}

function listItems(text: string): string[] {
  try {
    const list: unknown = JSON.parse(text);
    if (Array.isArray(list)) return list.map(String);
  } catch {
    // Then it is a list as people type one.
  }
  const separator = [';', '\n', '|', ','].find((mark) => text.includes(mark)) ?? ';';
  return text.split(separator).filter((item) => item.trim() !== '');
}

function choiceTranslator(field: FieldSpec): Translate {
  const choices = field.values ?? [];
  const loose = (text: string): string => text.trim().normalize('NFKC').toLowerCase();
  const exact = new Map(choices.map(({ value, label }) => [label, value]));
  for (const { value } of choices) exact.set(value, value);
  const find = (text: string): string | undefined => {
    const known = exact.get(text) ?? exact.get(text.trim().normalize('NFC'));
    if (known !== undefined) return known;
    const near = choices.filter(({ value, label }) => [loose(value), loose(label)].includes(loose(text)));
    return near.length === 1 ? near[0]?.value : undefined;
  };
  return (_cell, text) => {
    const whole = find(text);
    if (!field.multiple) return whole ?? text;
    return whole === undefined ? listItems(text).map((item) => find(item) ?? item) : [whole];
  };
}

function translator(field: FieldSpec, spelling: Spelling, context: ReaderContext): Translate {
  switch (field.type) {
    case 'integer':
    case 'decimal':
      return numberTranslator(field, spelling, context);
    case 'date':
    case 'datetime':
      return dateTranslator(field, spelling, context);
    case 'time':
      return (_cell, text) => readClock(text) ?? text;
    case 'boolean':
      return (_cell, text) => readBoolean(text) ?? text;
    case 'choice':
    case 'state':
      return choiceTranslator(field);
    default:
      return (cell) => textOf(cell);
  }
}

const PLAIN_INTEGER = /^-?[1-9]\d{0,14}$/;
const REMEMBERED_CELLS = 10_000;
const REPEATING_TYPES = ['date', 'time', 'boolean', 'choice', 'state'];

/** Where a few values repeat, looking one up is far quicker than reading it. */
function remembering(read: (cell: Cell) => Parsed): (cell: Cell) => Parsed {
  const remembered = new Map<Cell, Parsed>();
  return (cell) => {
    if (typeof cell !== 'string') return read(cell);
    let parsed = remembered.get(cell);
    if (parsed) return parsed;
    parsed = read(cell);
    if (remembered.size < REMEMBERED_CELLS) remembered.set(cell, parsed);
    return parsed;
  };
}

export function cellReader(field: FieldSpec, spelling: Spelling, context: ReaderContext): CellReader {
  const translate = translator(field, spelling, context);
  const empty = accept(emptyValue(field));
  const { markers } = spelling;
  const read = (cell: Cell): Parsed => {
    const text = textOf(cell).trim();
    if (text === '' || (markers.size > 0 && typeof cell === 'string' && markers.has(text))) return empty;

    if (field.type === 'integer' && PLAIN_INTEGER.test(text)) return accept(Number(text));
    const value = translate(cell, text);
    return value instanceof CellFault ? reject(`${field.label} ${value.message}.`) : accept(value);
  };
  return REPEATING_TYPES.includes(field.type) ? remembering(read) : read;
}
