/** Gives a resolved formula its meaning in the app, through the same translation as a formula typed in the builder. */
import type { Field } from '../../core/definition/model.ts';
import type { FieldSpec } from '../../core/fields/field-spec.ts';
import { FormulaFault, orFault } from '../../core/formulas/faults.ts';
import type { Formula } from '../../core/formulas/formula.ts';
import { translateFor } from '../../core/formulas/translate.ts';
import type { FormulaContext, Value } from '../../core/formulas/values.ts';
import { SECONDS_IN } from '../../core/values/duration-text.ts';
import type { DraftColumn, DraftTable } from '../infer/draft.ts';
import { durationUnit } from '../infer/duration-column.ts';
import type { Constants } from './constants.ts';
import type { AppModel } from './model.ts';

const SECONDS_A_DAY = 86_400;
const MOST_NEW_VALUES = 50;

/** How many of its unit a column of durations has in a day, which is what a spreadsheet counts in. */
export function perDayOf(column: DraftColumn | undefined): number | undefined {
  const unit = column && durationUnit(column);
  return unit ? SECONDS_A_DAY / SECONDS_IN[unit] : undefined;
}

export class Translator {
  /** What each carried formula gave, by which an error or a "" reaches the formulas that read it. */
  readonly results = new Map<Field, Value>();
  /** For a field that holds what was typed over a formula, that formula's column. */
  readonly typedOver = new Map<Field, DraftColumn>();

  constructor(
    private readonly model: AppModel,
    private readonly constants: Constants,
  ) {}

  private contextOf(table: DraftTable | null): FormulaContext {
    const { model } = this;
    // The translation works on copies of the fields.
    const original = (spec: FieldSpec): Field =>
      (spec as Partial<Field>).entity?.fields.get(spec.name) as Field;
    return {
      locale: model.app.locale,
      functionNames: {},
      vocabulary: model.vocabularyOf(table, this.constants.members),
      limits: model.limits,
      emptyIsZero: true,
      workbook: {
        resultOf: (spec) => this.results.get(original(spec)),
        perDay: (spec) =>
          spec.unit
            ? perDayOf(model.columns.get(original(spec)) ?? this.typedOver.get(original(spec)))
            : undefined,
      },
    };
  }

  /**
   * A formula may name a value that no row has yet. The choice gains it, unless the workbook has a list of what is
   * allowed. False if there is no such choice.
   */
  private admit({ details: { name, others } }: FormulaFault): boolean {
    const { columns, readAsText } = this.model;
    const choices = [...columns].filter(
      ([field]) =>
        !readAsText.has(field) && field.values?.map(({ label }) => label).join() === others?.join(),
    );
    for (const [field, column] of choices) {
      const isListed = column.parent.table.source.validations?.some(({ type }) => type === 'list');
      if (isListed || !name || name !== name.trim() || /[*?]/.test(name)) readAsText.add(field);
      else {
        field.values!.push({ value: name, label: name });
        (column.namedValues ??= []).push(name);
      }
    }
    return others !== undefined && choices.length > 0;
  }

  /** With `field`, the result is converted to what that holds. Throws a `FormulaFault`. */
  translate(formula: Formula, table: DraftTable | null, field?: Field): Value {
    for (let tries = 0; ; tries++) {
      const value = orFault(() => translateFor(formula, this.contextOf(table), field && { field }));
      if (!(value instanceof FormulaFault)) {
        this.model.readAsText.clear();
        return value;
      }
      if (value.code !== 'unknownValue' || tries > MOST_NEW_VALUES || !this.admit(value)) throw value;
    }
  }
}
