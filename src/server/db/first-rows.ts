/** About what a value takes beside its text, in the heap and in JSON. */
export const BYTES_PER_VALUE = 16;
/** Up to this length a text counts a byte for each character, which is near enough and much quicker. */
const SHORT_TEXT = 64;
/** The most bytes by which a short text can be undercounted, since a character takes up to three bytes. */
export const MOST_UNCOUNTED = 2 * SHORT_TEXT;
// eslint-disable-next-line no-control-regex -- JSON spells each of these with six bytes
const ESCAPED = /[\0-\x07\x0b\x0e-\x1f]+/g;

export function bytesOfText(text: string): number {
  if (text.length <= SHORT_TEXT) return text.length;
  return Buffer.byteLength(text) + 5 * (text.length - text.replace(ESCAPED, '').length);
}

/** About how many bytes some values take when they are written out. It stops counting once they pass `most`. */
export function bytesOfValues(values: readonly unknown[], most = Infinity): number {
  let bytes = values.length * BYTES_PER_VALUE;
  for (const value of values) {
    if (typeof value === 'string') bytes += bytesOfText(value);
    else if (typeof value === 'object' && value !== null)
      bytes += bytesOfValues(Object.values(value), most - bytes);
    if (bytes > most) break;
  }
  return bytes;
}

/** A statement's rows, up to and including the one that takes their total size past a limit. */
export interface FirstRows<Row = unknown[]> {
  rows: Row[];
  /** The bytes of each row. */
  sizes: number[];
  /** Whether the limit was passed, so that later rows may be missing. */
  isCut: boolean;
}

export const noRows = <Row>(): FirstRows<Row> => ({ rows: [], sizes: [], isCut: false });

/** Returns a function that adds a row to `found`, and sets `isCut` once the rows exceed `bytes`. */
export function collectInto(found: FirstRows, bytes: number): (row: unknown[]) => void {
  let total = 0;
  return (row) => {
    const size = bytesOfValues(row);
    found.rows.push(row);
    found.sizes.push(size);
    found.isCut = (total += size) > bytes;
  };
}
