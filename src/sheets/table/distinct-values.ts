/** 53 bits of hash, which a double holds exactly. Among a million values, one column in 20,000 has a collision. */
export function hashOf(text: string): number {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code, 0x85ebca6b);
    high ^= high >>> 15;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** Below this many values, growing the array is cheaper than sorting it to remove repeats. */
const SORT_FROM = 2 ** 20;

/** A set of texts in 8 bytes each, so that a million rows of keys fit in memory. */
export class DistinctValues {
  private hashes = new Float64Array(64);
  private length = 0;
  private tidy = true;

  add(text: string): void {
    if (this.length === this.hashes.length) {
      const kept = this.length < SORT_FROM ? this.hashes : this.sorted();
      if (kept.length > this.hashes.length / 2) {
        this.hashes = new Float64Array(this.hashes.length * 2);
        this.hashes.set(kept);
      }
    }
    this.hashes[this.length++] = hashOf(text);
    this.tidy = false;
  }

  get size(): number {
    return this.sorted().length;
  }

  has(text: string): boolean {
    return this.indexOf(text) >= 0;
  }

  /** A number below `size` that is this value's alone, or -1. It holds until the next `add`. */
  indexOf(text: string): number {
    return this.indexOfHash(hashOf(text));
  }

  /** How many of these values the other set lacks, counted no further than `enough`. */
  countMissingFrom(other: DistinctValues, enough = Infinity): number {
    let missing = 0;
    for (const hash of this.sorted()) if (other.indexOfHash(hash) < 0 && ++missing >= enough) break;
    return missing;
  }

  private indexOfHash(hash: number): number {
    if (!this.tidy) this.sorted();
    let [low, high] = [0, this.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.hashes[middle] ?? 0) < hash) low = middle + 1;
      else high = middle;
    }
    return low < this.length && this.hashes[low] === hash ? low : -1;
  }

  private sorted(): Float64Array {
    if (!this.tidy) {
      const all = this.hashes.subarray(0, this.length).sort();
      this.length = 0;
      for (const hash of all)
        if (this.length === 0 || hash !== all[this.length - 1]) all[this.length++] = hash;
      this.tidy = true;
    }
    return this.hashes.subarray(0, this.length);
  }
}
