/** Says whether the results of a proof show a column's formula to be right. */
import { sheetFormulaMessages } from '../../core/messages/topics.ts';
import type { DraftColumn } from '../infer/draft.ts';
import { textOf } from '../read/source.ts';
import { quoted } from '../wording.ts';
import type { HeldColumn } from './held-cells.ts';
import { Obstacle } from './obstacles.ts';
import type { Exceptions, Tally } from './proof.ts';

interface Results {
  tally: Tally;
  exceptions: Exceptions;
}

/** How many of the rows have the formula, and the result that it gives. */
export function agreeingRows({ tally, exceptions }: Results, rows: number[]): number {
  const { typedOver, otherFormula, leftEmpty } = exceptions;
  const odd = [typedOver, otherFormula, leftEmpty, tally.tidied, tally.noDate, tally.noResult, tally.wrong];
  return rows.length - new Set(odd.flat()).size;
}

/** Null if the results prove the formula. */
export function obstacleOf(
  { tally, exceptions }: Results,
  agree: number,
  { column, cells, rows }: { column: DraftColumn; cells: HeldColumn; rows: number[] },
): Obstacle | null {
  const excused = [...tally.tidied, ...tally.noDate];
  // A formula that is excused more often than it agrees has not been shown to be right.
  const wrong = tally.wrong.length > 0 || agree > 0 ? tally.wrong : excused;
  const [index] = wrong.length === 0 && tally.tidied.length > agree ? tally.tidied : wrong;
  if (index !== undefined) {
    const shown = (text: string): string =>
      text === '' ? sheetFormulaMessages(column.column).nothing : quoted(text);
    const [saved, computed] = [
      textOf(cells.cellAt(index)),
      String(tally.values[index] ?? '').replace(/^(-?\d+)(?:(\.\d*[1-9])|\.)0+$/, '$1$2'),
    ].map(shown);
    return new Obstacle('disagrees', {
      count: wrong.length || tally.tidied.length,
      row: rows[index],
      saved,
      computed,
    });
  }
  if (exceptions.leftEmpty.length * 2 > rows.length) return new Obstacle('mostlyTyped');
  return agree === 0 ? new Obstacle('noResults') : null;
}
