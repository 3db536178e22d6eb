import { hashOf } from '../../../sheets/table/distinct-values.ts';
import { looseText } from '../../../sheets/values/cell-reader.ts';
import { newId } from '../../records/ids.ts';

const ID_LENGTH = newId().length;

/** An id such as `001A0000006Vm9r` was made by a program, in which another letter case is another record. */
const GENERATED_ID = /^(?=.*\d)(?=.*[a-z])(?=.*[a-z\d][A-Z])[A-Za-z\d]{14,}$/;

/** One spelling for texts that differ only in letter case, spacing or a final dot. */
export function foldedText(text: string): string {
  return GENERATED_ID.test(text.trim()) ? text.trim() : looseText(text);
}

export interface TextMatch {
  /** Null when several records have the text. */
  id: string | null;
  /** False when they have it only in another spelling. */
  exact: boolean;
}

/**
 * Finds records by a text, in its exact spelling or else in another. No index of the database does that, and hashes
 * hold a million records in 50 MB.
 */
export class TextIndex {
  private readonly exact: number[] = [];
  private readonly folded: number[] = [];
  private ids = Buffer.alloc(1024 * ID_LENGTH);
  /** The records' positions, in the order of their folded hashes and then their exact ones. */
  private order: Uint32Array | null = null;

  add(id: string, text: string, folded = foldedText(text)): void {
    const offset = this.exact.length * ID_LENGTH;
    if (offset === this.ids.length) this.ids = Buffer.concat([this.ids], 2 * offset);
    this.ids.write(id, offset, ID_LENGTH, 'latin1');
    this.exact.push(hashOf(text));
    this.folded.push(hashOf(folded));
    this.order = null;
  }

  find(text: string, folded = foldedText(text)): TextMatch | null {
    const [exactHash, foldedHash] = [hashOf(text), hashOf(folded)];
    for (const exact of [true, false]) {
      const [only, other] = this.firstTwo(
        (record) => this.folded[record]! - foldedHash || (exact ? this.exact[record]! - exactHash : 0),
      );
      if (only === undefined) continue;
      const id = this.ids.toString('latin1', only * ID_LENGTH, (only + 1) * ID_LENGTH);
      return { id: other === undefined ? id : null, exact };
    }
    return null;
  }

  /** The first two records for which `compare` gives 0. */
  private firstTwo(compare: (record: number) => number): number[] {
    const { exact, folded } = this;
    const order = (this.order ??= Uint32Array.from(exact.keys()).sort(
      (a, b) => folded[a]! - folded[b]! || exact[a]! - exact[b]!,
    ));
    let [low, high] = [0, order.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (compare(order[middle]!) < 0) low = middle + 1;
      else high = middle;
    }
    return [...order.subarray(low, low + 2)].filter((record) => compare(record) === 0);
  }
}
