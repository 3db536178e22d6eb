/** Works a formula out for every record, and compares each result with the one that the workbook saved. */
import type { Field } from '../../core/definition/model.ts';
import { fieldsRead, type Expression } from '../../core/expression/expression.ts';
import { Overflow, toFieldValue } from '../../core/expression/values.ts';
import type { FieldValue } from '../../core/protocol/records.ts';
import type { DraftColumn } from '../infer/draft.ts';
import { textOf } from '../read/source.ts';
import { quoted } from '../wording.ts';
import type { Agreement } from './agreement.ts';
import { CONTENT, type HeldColumn } from './held-cells.ts';
import type { HeldRecords, HeldSheets, Moment, Values } from './held-records.ts';
import { Obstacle, refuse } from './obstacles.ts';

/** Records, by their index, whose cells do not have the column's formula and keep what they have. */
export interface Exceptions {
  typedOver: number[];
  otherFormula: number[];
  leftEmpty: number[];
  /** The values of the first two kinds. */
  values: Values;
}

/** Records for which the formula gives something else than the workbook, and why. */
export interface Tally {
  values: Values;
  tidied: number[];
  noDate: number[];
  noResult: number[];
  wrong: number[];
}

export interface Views {
  sheets: HeldSheets;
  loaded: HeldRecords;
  asWritten: HeldRecords;
}

export class Proof {
  constructor(
    private readonly views: Views,
    private readonly column: DraftColumn,
    private readonly field: Field,
    private readonly cells: HeldColumn,
    private readonly agrees: Agreement,
    private readonly moment: Moment,
  ) {}

  private resultsIn(records: HeldRecords, expression: Expression): (index: number) => Promise<FieldValue> {
    const evaluate = records.evaluatorOf(expression, this.field.entity, this.moment);
    return async (index) => {
      try {
        return toFieldValue(await evaluate(index), this.field);
      } catch (error) {
        if (error instanceof Overflow) refuse('tooLarge');
        throw error;
      }
    };
  }

  async results(expression: Expression): Promise<Values> {
    const resultAt = this.resultsIn(this.views.loaded, expression);
    const values: Values = [];
    for (let index = 0; index < this.cells.contents.length; index++) values.push(await resultAt(index));
    return values;
  }

  /** A value that was typed stays, even where the formula gives the same today. `from` skips the first records. */
  async exceptions(expression: Expression, from: number, rows: number[]): Promise<Exceptions> {
    const { cells, views } = this;
    const [resultAt, read] = [
      this.resultsIn(views.loaded, expression),
      views.sheets.readerOf(this.column, this.field),
    ];
    const found: Exceptions = { typedOver: [], otherFormula: [], leftEmpty: [], values: [] };
    for (let index = from; index < rows.length; index++) {
      const content = cells.contents[index];
      if (content === CONTENT.commonFormula) continue;
      const [computed, cell] = [await resultAt(index), cells.cellAt(index)];
      if (content === CONTENT.otherFormula && this.agrees(computed, cell)) continue;
      const value = read(cell);
      if (value === undefined)
        throw new Obstacle('typedOtherKind', { row: rows[index], saved: quoted(textOf(cell)) });
      if (value !== null) {
        found.values[index] = value;
        (content === CONTENT.typedValue ? found.typedOver : found.otherFormula).push(index);
      } else if (computed !== null) found.leftEmpty.push(index);
    }
    return found;
  }

  /** `lacksDate` holds for the records in which the formula calculates with an empty date. */
  async tally(expression: Expression, lacksDate: Expression | null): Promise<Tally> {
    const { cells, field, agrees } = this;
    const { loaded, asWritten } = this.views;
    const [resultAt, asWrittenAt] = [
      this.resultsIn(loaded, expression),
      this.resultsIn(asWritten, expression),
    ];
    const lacksDateAt = lacksDate && loaded.evaluatorOf(lacksDate, field.entity, this.moment);
    const ownFields = [...fieldsRead(expression)].filter(({ entity }) => entity === field.entity);
    const tally: Tally = { values: [], tidied: [], noDate: [], noResult: [], wrong: [] };
    for (let index = 0; index < cells.contents.length; index++) {
      const [computed, saved] = [await resultAt(index), cells.valueAt(index)];
      tally.values.push(computed);
      if (typeof saved === 'object' && saved.kind === 'unknown') tally.noResult.push(index);
      else if (agrees(computed, saved)) continue;
      else if (lacksDateAt && (await lacksDateAt(index)) === true) tally.noDate.push(index);
      else {
        // The formula is right if it agrees on the cells as they are written.
        const isTidied =
          agrees(await asWrittenAt(index), saved) ||
          ownFields.some((one) => asWritten.altered.get(one)?.has(index));
        (isTidied ? tally.tidied : tally.wrong).push(index);
      }
    }
    return tally;
  }
}
