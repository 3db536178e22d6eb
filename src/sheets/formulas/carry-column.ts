/** Makes one column's formula the formula of its field, if the workbook's own results prove it right. */
import type { Field } from '../../core/definition/model.ts';
import { usesVariable, type Expression } from '../../core/expression/expression.ts';
import { isDated, isNumeric, valueKindOf } from '../../core/fields/field-types.ts';
import { lacksDate } from '../../core/formulas/failures.ts';
import { FormulaFault, orFault } from '../../core/formulas/faults.ts';
import type { Formula } from '../../core/formulas/formula.ts';
import { fill, printTree, treeOf } from '../../core/formulas/tree.ts';
import type { Value } from '../../core/formulas/values.ts';
import { sheetFormulaMessages } from '../../core/messages/topics.ts';
import type { ProposedColumn } from '../../core/protocol/proposal.ts';
import { hasAny, setOf } from '../header-words.ts';
import { refsOf, type DraftColumn } from '../infer/draft.ts';
import { columnName } from '../table/spelling.ts';
import { agreementFor, savedNumber } from './agreement.ts';
import { pathOf } from './constants.ts';
import { literalOf } from './fixed-cells.ts';
import { CONTENT, type HeldColumn } from './held-cells.ts';
import type { Moment } from './held-records.ts';
import type { FormulaColumn } from './hints.ts';
import { Obstacle, orObstacle, refuse } from './obstacles.ts';
import { Proof, type Exceptions, type Tally, type Views } from './proof.ts';
import { positionOf } from './places.ts';
import { callOf, flagOf, originOf, Resolver, type Origin, type Surroundings } from './resolver.ts';
import { resultKeys, withPlainResults, type ResultKeys } from './result-field.ts';
import { broughtForward, totalAfterTypedValue, onlyInRow, RowAbove, type FirstCell } from './row-above.ts';
import { parseAt, wholeSheet } from './syntax.ts';
import { perDayOf, type Translator } from './translator.ts';
import { agreeingRows, obstacleOf } from './verdict.ts';
import type { Days } from './days.ts';

/** Rows of the sheet whose cells are not what the formula gives, by the reason. */
export type OddRows = Record<
  'typedOver' | 'otherFormula' | 'leftEmpty' | 'tidied' | 'noDate' | 'noResult',
  number[]
>;

export interface Carried {
  carried: true;
  expression: string;
  keys: ResultKeys;
  agree: number;
  odd: OddRows;
  /** The fields that hold what was typed over it, and that say where it stays empty. */
  typedField?: string;
  emptyField?: string;
  /** For a running total that was typed over, the field that has it as if it were not. */
  plainTotal?: { field: string; expression: string };
  /** The day as of which it was proved, if it reads the clock. */
  asOf?: string;
  /** Set where it only copies a linked record's value. */
  origin?: Origin;
}

export interface NotCarried {
  carried: false;
  obstacle: Obstacle;
  agree: number;
}

/** What the columns of one proposal share. */
export interface Carrying extends Surroundings {
  views: Views;
  translator: Translator;
  days: Days;
  describe(column: DraftColumn): ProposedColumn;
  claimName(column: DraftColumn, wish: string): string;
  /** Gives the result of the same work for an earlier proposal, if that differed only in its names. */
  remembered<Result>(key: string, work: () => Promise<Result>): Promise<Result>;
}

interface Attempt {
  plainTotal: Carried['plainTotal'];
  value: Value;
  text: string;
  expression: Expression;
  keys: ResultKeys;
  exceptions: Exceptions;
  tally: Tally;
  moment: Moment;
}

const OPENING_WORDS = setOf('opening start starting beginning initial anfang anfangsbestand');

const NO_KEYS = {
  scale: undefined,
  places: undefined,
  currency: undefined,
  unit: undefined,
  values: undefined,
};

export class ColumnCarrier {
  private readonly field: Field;
  private readonly plain: ProposedColumn;
  private readonly helperNames = new Map<string, string>();
  private tallies = 0;
  private isRunning = false;

  constructor(
    private readonly app: Carrying,
    private readonly column: DraftColumn,
    private readonly cells: HeldColumn,
    private readonly rows: number[],
  ) {
    this.field = app.views.sheets.model.fieldOf(column);
    this.plain = app.describe(column);
  }

  private async firstCellOf(column: DraftColumn): Promise<FirstCell | null> {
    const { app } = this;
    const cells = await app.views.sheets.cellsOf(column);
    const at = { row: this.rows[0]!, position: positionOf(column) };
    const [content, cell, { source }] = [cells.contents[0], cells.cellAt(0), column.parent.table];
    if (content === CONTENT.commonFormula) return null;
    if (content === CONTENT.nothing) return { isEmpty: true };
    if (cells.firstFormula)
      return { tree: onlyInRow(parseAt(cells.firstFormula, source, app.sheets, at), column, at.row) };
    const { labels } = sheetFormulaMessages(app.views.sheets.model.app.locale);
    const name = columnName(column.column);
    const label = hasAny(column.words, OPENING_WORDS) ? name : labels.opening({ label: name });
    const isPlain = Number.isNaN(savedNumber(cell)) || [0, 1].includes(savedNumber(cell));
    return {
      value: async () =>
        isPlain
          ? literalOf(cell)
          : app.constants.formulaFor(wholeSheet(source, app.sheets), at, cell, { label }),
    };
  }

  /** A percentage, a duration, a date or a time is what the cells' format makes of a number. */
  private translate(formula: Formula): Value {
    const { app, column, plain } = this;
    const natural = app.translator.translate(formula, column.parent);
    const isMeasured = isNumeric(plain) && (plain.unit === '%' || perDayOf(column) !== undefined);
    const isMoment = isDated(plain) || valueKindOf(plain) === 'time';
    const converts = isMeasured
      ? natural.kind === 'number' || natural.kind === 'time'
      : isMoment && natural.kind === 'number';
    if (!converts) return natural;
    const target = { ...this.field, type: plain.type, scale: plain.scale, unit: plain.unit };
    const converted = orFault(() => app.translator.translate(formula, column.parent, target));
    return converted instanceof FormulaFault ? natural : converted;
  }

  private helper(suffix: string, keys: Pick<Field, 'type'>, values: Exceptions['values']): Field {
    const { app, column, helperNames } = this;
    const { sheets } = app.views;
    if (!helperNames.has(suffix)) helperNames.set(suffix, app.claimName(column, `${column.field}_${suffix}`));
    const field = sheets.model.addField(column.parent, { ...keys, name: helperNames.get(suffix)! });
    sheets.computed.set(field, { values, differing: new Set() });
    app.translator.typedOver.set(field, column);
    return field;
  }

  /** The formula that gives way to what the exceptions keep. `total` has a running total as if it had none. */
  private withExceptions(
    formula: Formula,
    keys: ResultKeys,
    { values, leftEmpty }: Exceptions,
    total: Field | null,
  ): Value {
    const typed = values.length > 0 && this.helper('typed', keys, values);
    const usual = typed && total ? totalAfterTypedValue(total.name, typed.name) : formula;
    const value = this.translate(typed ? callOf('IFBLANK', pathOf(typed.name), usual) : usual);
    if (leftEmpty.length === 0) return value;
    const ticks: boolean[] = [];
    for (const index of leftEmpty) ticks[index] = true;
    const { name } = this.helper('left_empty', { type: 'boolean' }, ticks);
    return { ...value, tree: fill('_1 ? null : _2', treeOf('id', name), value.tree), mayBeEmpty: true };
  }

  private async attempt(formula: Formula, from: number, resolver: Resolver): Promise<Attempt> {
    const { app, column, field, cells } = this;
    const { sheets } = app.views;
    const check = (value: Value): Expression =>
      sheets.model.check(printTree(value.tree), column.parent, field);
    const bare = this.translate(formula);
    const hasTyped = cells.contents.some(
      (content, index) => index >= from && content !== CONTENT.commonFormula,
    );
    const keys = resultKeys(bare, column, this.plain, { isRead: app.hints.read.has(column), hasTyped });
    Object.assign(field, NO_KEYS, keys);
    const factor = keys.unit === '%' ? 100 : ((keys.unit ? perDayOf(column) : undefined) ?? 1);
    const agrees = agreementFor(field, { factor, mayBeEmpty: bare.mayBeEmpty === true, clock: sheets.clock });
    const bareExpression = check(bare);

    const at = async (moment: Moment): Promise<Attempt> => {
      const proof = new Proof(app.views, column, field, cells, agrees, moment);
      const exceptions = await proof.exceptions(bareExpression, from, this.rows);
      const restarts = this.isRunning && exceptions.values.length > 0;
      const total = restarts ? this.helper('plain', keys, await proof.results(bareExpression)) : null;
      const plainTotal = total ? { field: total.name, expression: printTree(bare.tree) } : undefined;
      if (total) {
        total.formula = sheets.model.check(printTree(bare.tree), column.parent, total);
        app.translator.results.set(total, bare);
      }
      const value = this.withExceptions(formula, keys, exceptions, total);
      const [expression, undated] = [check(value), lacksDate(value)];
      const tally = await app.remembered(`${column.parent.id}.${column.id}.${this.tallies++}`, () =>
        proof.tally(expression, undated && sheets.model.check(printTree(undated), column.parent)),
      );
      return { plainTotal, value, text: printTree(value.tree), expression, keys, exceptions, tally, moment };
    };
    const { workbook } = column.parent.table.source;
    const [likeliest, ...others] = app.days.candidates(workbook, resolver.findings.days);
    const first = await at(likeliest!);
    const [wrong] = first.tally.wrong;
    if (wrong === undefined || !readsClock(bareExpression)) return first;
    const gap = savedNumber(cells.valueAt(wrong)) - savedNumber(String(first.tally.values[wrong]));
    for (const moment of [...others, ...app.days.shifted(likeliest!, gap)]) {
      const later = await at(moment);
      if (later.tally.wrong.length === 0) return later;
    }
    return first;
  }

  /** The copy of a blank cell is left empty, which reads better, unless the workbook already shows its 0 in some row. */
  private async attemptAsShown(formula: Formula, from: number, resolver: Resolver): Promise<Attempt> {
    const attempt = await this.attempt(formula, from, resolver);
    const { value, tally } = attempt;
    const showsZero = (result: unknown, index: number): boolean =>
      result === null && savedNumber(this.cells.valueAt(index)) === 0;
    return value.kind === 'number' && value.mayBeEmpty && !value.emptyIsText && tally.values.some(showsZero)
      ? this.attempt(callOf('N', formula), from, resolver)
      : attempt;
  }

  private accept(attempt: Attempt, formula: Formula, agree: number): Carried {
    const { app, column, field, helperNames } = this;
    const { plainTotal, value, text, expression, keys, exceptions, tally, moment } = attempt;
    const rowsOf = (indexes: number[]): number[] => indexes.map((index) => this.rows[index]!);
    const [hasTyped, hasEmpty] = [exceptions.values.length > 0, exceptions.leftEmpty.length > 0];
    field.formula = expression;
    app.translator.results.set(field, value);
    app.views.sheets.computed.set(field, {
      values: tally.values,
      differing: new Set([...tally.tidied, ...tally.noDate]),
    });
    app.constants.use(text);
    if (readsClock(expression)) app.days.confirm(column.parent.table.source.workbook, moment);
    const origin = hasTyped || hasEmpty ? undefined : originOf(formula);
    return {
      carried: true,
      expression: text,
      keys,
      agree,
      odd: {
        typedOver: rowsOf(exceptions.typedOver),
        otherFormula: rowsOf(exceptions.otherFormula),
        leftEmpty: rowsOf(exceptions.leftEmpty),
        tidied: rowsOf(tally.tidied),
        noDate: rowsOf(tally.noDate),
        noResult: rowsOf(tally.noResult),
      },
      typedField: hasTyped ? helperNames.get('typed') : undefined,
      emptyField: hasEmpty ? helperNames.get('left_empty') : undefined,
      plainTotal,
      asOf: readsClock(expression) ? moment.today : undefined,
      origin: origin?.path.length ? origin : undefined,
    };
  }

  private async tryReadings({ form, tree }: FormulaColumn): Promise<Carried | NotCarried> {
    const { app, column, cells, rows } = this;
    if (tree instanceof Obstacle) throw tree;
    const { parent } = column;
    const resolver = new Resolver(app, {
      table: parent,
      row: form.row,
      position: positionOf(column),
      own: [],
    });
    const plain = withPlainResults(tree, column);
    const [opening, running = plain] = broughtForward(column, plain, form.row, app.hints) ?? [];
    const firstCells = [
      await this.firstCellOf(column),
      opening ? await this.firstCellOf(opening) : null,
    ] as const;
    const above = new RowAbove(resolver, column, ...firstCells);
    const withFirst = await above.readings(running, cells.cellAt(0));
    this.isRunning = above.readsItself(running);
    const readings = withFirst ?? [await resolver.value(plain)];
    const from = withFirst ? 1 : 0;
    const filled = cells.contents.filter(
      (content, index) => index >= from && content !== CONTENT.nothing,
    ).length;
    if (form.count * 2 < filled) refuse(column.column.forms!.cells * 2 < filled ? 'mostlyTyped' : 'varies');
    const isTarget = app.drafts.flatMap(refsOf).some(({ target }) => target === column);
    if (isTarget && resolver.findings.usesOrder) refuse('numbering');
    if (isTarget && parent.title) refuse('key');

    let failure: NotCarried | undefined;
    for (const reading of readings) {
      const formula = flagOf(reading) ?? reading;
      const attempt = await orObstacle(() => this.attemptAsShown(formula, from, resolver));
      if (attempt instanceof Obstacle) {
        failure ??= { carried: false, obstacle: attempt, agree: 0 };
        continue;
      }
      const agree = agreeingRows(attempt, rows);
      const obstacle = obstacleOf(attempt, agree, { column, cells, rows });
      if (obstacle) failure ??= { carried: false, obstacle, agree };
      else {
        // A formula cannot be a key. As the title, it still finds the record when rows are imported.
        if (isTarget) parent.title = column;
        if (parent.key === column) parent.key = null;
        return this.accept(attempt, formula, agree);
      }
    }
    return failure!;
  }

  async carry(formulaColumn: FormulaColumn): Promise<Carried | NotCarried> {
    const before = { ...NO_KEYS, ...this.field };
    const outcome = await orObstacle(() => this.tryReadings(formulaColumn));
    if (!(outcome instanceof Obstacle) && outcome.carried) return outcome;
    Object.assign(this.field, before);
    return outcome instanceof Obstacle ? { carried: false, obstacle: outcome, agree: 0 } : outcome;
  }
}

function readsClock(expression: Expression): boolean {
  return usesVariable(expression, (name) => name === 'today' || name === 'now');
}
