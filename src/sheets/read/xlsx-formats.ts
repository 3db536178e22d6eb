import Big from 'big.js';
import { format, getFormatDateInfo, getFormatFromId, getFormatInfo, isValidFormat } from 'numfmt';
import type { Cell } from './source.ts';
import type { XlsxArchive } from './xlsx-archive.ts';

/** Turns a stored number into the cell that its format makes of it. */
export type NumberReader = (value: number) => Cell;

export interface CellStyle {
  readNumber: NumberReader;
  /** True for a cell typed with an apostrophe in front. */
  literal: boolean;
}

const DAY_MS = 86_400_000;
const EPOCH_1900 = Date.UTC(1899, 11, 30);
const EPOCH_1904 = Date.UTC(1904, 0, 1);
const LAST_SERIAL = 2_957_003;
/** Excel believes in 29 February 1900, which puts the days before it off by one. */
const PHANTOM_LEAP_DAY = 60;
/** Postcodes, part numbers and phone numbers: `00000`, `000\-0000`, `"INV-"0000`. */
const CODE_FORMAT = /^(?:"[^"]*"|\\.|[ (-])*0(?:"[^"]*"|\\.|[ )-])*0(?:0|"[^"]*"|\\.|[ -])*$/;

function plainNumber(value: number, symbol: string): Cell {
  if (Number.isSafeInteger(value)) return { kind: 'number', text: String(value), symbol };
  // A spreadsheet keeps 15 digits; the rest is the noise of binary fractions.
  return { kind: 'number', text: new Big(value.toPrecision(15)).toFixed(), symbol };
}

function dateReader(pattern: string, date1904: boolean): NumberReader {
  const timeOnly = getFormatDateInfo(pattern).type === 'time';
  const step = /s\.0/i.test(pattern) ? 1 : 1000;
  return (serial) => {
    const elapsed = Math.round((serial * DAY_MS) / step) * step;
    if (serial < 0 || serial > LAST_SERIAL) return plainNumber(serial, '');
    const leap = !date1904 && serial < PHANTOM_LEAP_DAY ? DAY_MS : 0;
    const iso = new Date((date1904 ? EPOCH_1904 : EPOCH_1900) + leap + elapsed).toISOString();
    const clock = iso.slice(11, 23).replace('.000', '');
    if (elapsed < DAY_MS && (timeOnly || !date1904)) return clock;
    if (timeOnly && /\[[hms]/i.test(pattern)) return format('[h]:mm:ss', serial);
    return clock === '00:00:00' ? iso.slice(0, 10) : `${iso.slice(0, 10)} ${clock}`;
  };
}

function numberReader(pattern: string, date1904: boolean): NumberReader {
  if (!isValidFormat(pattern)) return (value) => plainNumber(value, '');
  const { isDate, isPercent } = getFormatInfo(pattern);
  if (isDate) return dateReader(pattern, date1904);
  if (CODE_FORMAT.test(pattern)) {
    return (value) =>
      Number.isSafeInteger(value) && value >= 0 ? format(pattern, value) : plainNumber(value, '');
  }
  const currency =
    /\[\$([^\]-]+)/.exec(pattern)?.[1] ?? /\p{Sc}/u.exec(pattern.replace(/\[.*?\]|_./g, ''))?.[0];
  const symbol = isPercent ? '%' : (currency?.trim() ?? '');
  return (value) => plainNumber(value, symbol);
}

export const GENERAL_STYLE: CellStyle = { readNumber: (value) => plainNumber(value, ''), literal: false };

/** The workbook's cell styles, in the order by which cells refer to them. */
export async function readStyles(
  archive: XlsxArchive,
  part: string,
  date1904: boolean,
): Promise<CellStyle[]> {
  const patterns = new Map<number, string>();
  const styles: CellStyle[] = [];
  let section = '';
  await archive.parse(part, {
    open(tag, { numFmtId, formatCode, quotePrefix }) {
      const id = Number(numFmtId ?? 0);
      if (tag === 'numFmts' || tag === 'cellXfs') section = tag;
      if (tag === 'numFmt' && section === 'numFmts') patterns.set(id, formatCode ?? 'General');
      if (tag !== 'xf' || section !== 'cellXfs') return;
      // The built-in currency formats show the reader's own currency, whatever it is.
      const pattern = patterns.get(id) ?? getFormatFromId(id).replaceAll('$', '');
      styles.push({
        readNumber: numberReader(pattern, date1904),
        literal: quotePrefix === '1' || quotePrefix === 'true',
      });
    },
    close(tag) {
      if (tag === section) section = '';
    },
  });
  return styles;
}
