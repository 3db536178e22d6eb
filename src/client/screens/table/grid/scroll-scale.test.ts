import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { followScroll, offsetsAt, MAX_ELEMENT_HEIGHT, type Offsets } from './scroll-scale.ts';

const VIEW = 700;
const mostOf = (rows: number) => ({
  list: rows * 36 - VIEW,
  element: Math.min(rows * 36, MAX_ELEMENT_HEIGHT) - VIEW,
});

/** As a browser does it: the element stops at its ends. */
function scroll(last: Offsets, by: number, most: Offsets) {
  return followScroll(last, Math.max(0, Math.min(most.element, last.element + by)), most, 2 * VIEW);
}

describe('a list that is taller than an element can be', () => {
  const lists = fc.constantFrom(50, 111_111, 111_200, 1_000_000, 50_000_000).map(mostOf);

  it('is covered from its first pixel to its last by the scroll bar', () => {
    const most = mostOf(1_000_000);
    const end = scroll(offsetsAt(0, most), MAX_ELEMENT_HEIGHT, most);
    expect(end).toEqual(most);
    expect(scroll(end, -most.element / 2, most).list).toBe(most.list / 2);
    expect(scroll(end, -MAX_ELEMENT_HEIGHT, most)).toEqual({ list: 0, element: 0 });
  });

  it('moves pixel for pixel under the wheel, all the way to either end', () => {
    const start = fc.integer({ min: 0, max: 300_000 });
    const step = fc.integer({ min: 100, max: VIEW });
    fc.assert(
      fc.property(lists, start, step, fc.boolean(), (most, distance, size, down) => {
        const [end, by] = down ? [most.list, size] : [0, -size];
        let at = offsetsAt(down ? most.list - distance : distance, most);
        while (at.list !== end) {
          const wanted = Math.max(0, Math.min(most.list, at.list + by));
          at = scroll(at, by, most);
          if (at.list !== wanted) return false;
        }
        return at.element === (down ? most.element : 0);
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});
