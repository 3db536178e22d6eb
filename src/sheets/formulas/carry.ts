/** Carries a workbook's formulas over into the proposed app, each after those that it reads. */
import type { Value as Result } from '../../core/expression/values.ts';
import { Overflow } from '../../core/expression/values.ts';
import { printTree } from '../../core/formulas/tree.ts';
import type { Value } from '../../core/formulas/values.ts';
import type { Corrections, ProposedColumn } from '../../core/protocol/proposal.ts';
import type { ProposedConstant } from '../../core/protocol/sheet-formulas.ts';
import type { DraftColumn, DraftTable } from '../infer/draft.ts';
import type { NameAllocator } from '../infer/naming.ts';
import type { FilesProfile } from '../infer/profile-files.ts';
import type { CellFormula, SheetSource } from '../read/source.ts';
import { resolveCall } from './calls.ts';
import { ColumnCarrier, type Carried, type Carrying, type NotCarried } from './carry-column.ts';
import { Constants, pathOf } from './constants.ts';
import { Days } from './days.ts';
import { fixedCells, formulaIn } from './fixed-cells.ts';
import type { Form } from './forms.ts';
import { HeldRecords, HeldSheets, type HeldRecord, type Values } from './held-records.ts';
import type { FormulaColumn, FormulaHints } from './hints.ts';
import { AppModel, type AppSettings } from './model.ts';
import { Obstacle, orObstacle, refuse } from './obstacles.ts';
import { namesBeside } from './paired-rows.ts';
import { positionOf } from './places.ts';
import { callOf, placeName, Resolver, type Origin } from './resolver.ts';
import { unroundedKeys } from './result-field.ts';
import { parseAt, wholeSheet } from './syntax.ts';
import { Translator } from './translator.ts';

/** What became of a column of formulas. */
export type ColumnFormula = (Carried | NotCarried) & { form: Form };

/** A link that is worked out from a column's value, which the column keeps. */
export interface ComputedLink {
  field: string;
  to: DraftTable;
  keys: DraftColumn;
  expression: string;
  isUsed: boolean;
}

export interface FormulaSetting extends AppSettings {
  profile: FilesProfile;
  corrections: Corrections;
  /** All tables of the files, and those that a running app has already. */
  drafts: DraftTable[];
  existing: DraftTable[];
  hints: FormulaHints;
  names: Map<DraftTable, NameAllocator>;
  /** The constants that a running app has already. */
  takenConstants: string[];
  /** The field that a column would be by its values alone. */
  describe(column: DraftColumn): ProposedColumn;
}

const NAME_KEYS = new Set(['name', 'label', 'plural', 'entity', 'field']);

/** The proofs of the last proposal for each set of files. A new name changes none of them. */
const lastProofs = new WeakMap<FilesProfile['files'], { signature: string; results: Map<string, unknown> }>();

function proofsOf({ profile, corrections }: FormulaSetting): Map<string, unknown> {
  const isEmpty = (value: unknown): boolean =>
    typeof value === 'object' && value !== null && JSON.stringify(value, withoutNames) === '{}';
  function withoutNames(key: string, value: unknown): unknown {
    return NAME_KEYS.has(key) || (key !== '' && isEmpty(value)) ? undefined : value;
  }
  const signature = JSON.stringify(corrections, withoutNames);
  if (lastProofs.get(profile.files)?.signature !== signature)
    lastProofs.set(profile.files, { signature, results: new Map() });
  return lastProofs.get(profile.files)!.results;
}

class Carrier implements Carrying {
  readonly drafts: DraftTable[];
  readonly sheets: SheetSource[];
  readonly hints: FormulaHints;
  readonly constants;
  readonly views;
  readonly translator;
  readonly days;
  readonly resolveCall = resolveCall;
  readonly fixedCells = fixedCells;
  private readonly proofs;
  private readonly prepared = new Map<DraftColumn, boolean>();

  constructor(
    readonly model: AppModel,
    private readonly setting: FormulaSetting,
  ) {
    const { drafts, hints, profile, takenConstants } = setting;
    const isWanted = (column: DraftColumn): boolean =>
      hints.read.has(column) ||
      hints.columns.has(column) ||
      column === column.parent.key ||
      column.target !== null;
    const sheets = new HeldSheets(model, isWanted);
    [this.drafts, this.hints, this.sheets] = [drafts, hints, profile.sheets];
    this.constants = new Constants(
      profile.sheets,
      profile.settings,
      model.app.constants,
      takenConstants,
      setting.locale,
    );
    this.views = { sheets, loaded: new HeldRecords(sheets, false), asWritten: new HeldRecords(sheets, true) };
    this.translator = new Translator(model, this.constants);
    this.days = new Days(sheets.clock);
    this.proofs = proofsOf(setting);
  }

  describe(column: DraftColumn): ProposedColumn {
    return this.setting.describe(column);
  }

  claimName({ parent }: DraftColumn, ...wishes: string[]): string {
    return this.setting.names.get(parent)!.claim(...wishes);
  }

  async remembered<Found>(key: string, work: () => Promise<Found>): Promise<Found> {
    if (!this.proofs.has(key)) this.proofs.set(key, await work());
    return this.proofs.get(key) as Found;
  }

  /** Marks the constants and computed links that an expression reads. */
  use(expression: string): void {
    const names = new Set(expression.split(/\W+/));
    this.constants.use(expression);
    for (const column of this.drafts.flatMap(({ columns }) => columns))
      for (const link of column.computedLinks ?? []) link.isUsed ||= names.has(link.field);
  }

  private async carry(column: DraftColumn, given: FormulaColumn): Promise<Carried | NotCarried> {
    const { parent, correction } = column;
    const kept = (obstacle: Obstacle): NotCarried => ({ carried: false, obstacle, agree: 0 });
    const copied = this.hints.copies.get(column);
    if (copied) return kept(new Obstacle('copied', { name: placeName(copied) }));
    if (correction.values_only || correction.link) return kept(new Obstacle('chosen'));
    const { formula } = given.form;
    if (formula.fillsRange && formula.position !== positionOf(column)) return kept(new Obstacle('spill'));
    const { rows } = await this.views.sheets.hold(parent);
    return new ColumnCarrier(this, column, await this.views.sheets.cellsOf(column), rows).carry(given);
  }

  async prepare(column: DraftColumn): Promise<Origin | undefined> {
    if (column.parent.existing) return column.field === '' ? refuse('unsupported') : undefined;
    if (this.prepared.get(column) === false) refuse('circular');
    if (!this.prepared.has(column)) {
      this.prepared.set(column, false);
      const given = this.hints.columns.get(column);
      if (given) column.formula = { ...(await this.carry(column, given)), form: given.form };
      if (column.formula?.carried) {
        column.type = column.formula.keys.type;
        this.use(column.formula.expression);
        this.use(column.formula.plainTotal?.expression ?? '');
      } else if (this.hints.read.has(column)) {
        column.unrounded = unroundedKeys(column, this.describe(column));
        Object.assign(this.model.fieldOf(column), column.unrounded);
      }
      this.prepared.set(column, true);
    }
    return column.formula?.carried ? column.formula.origin : undefined;
  }

  async linkBy(column: DraftColumn, keys: DraftColumn): Promise<string> {
    const known = column.computedLinks?.find((link) => link.keys === keys);
    if (known) return known.field;
    const [{ parent }, to] = [column, keys.parent];
    const all = `db.${to.entity}`;
    const formula = callOf('XLOOKUP', pathOf(column.field), pathOf(all, keys.field), pathOf(all));
    const expression = printTree(this.translator.translate(formula, parent).tree);
    const name = this.claimName(column, to.entity, `${column.field}_found`);
    const field = this.model.addField(parent, { name, type: 'ref', to: to.entity });
    field.formula = this.model.check(expression, parent, field);
    const values: Values = await this.remembered(`${parent.id}.${column.id}>${to.id}.${keys.id}`, async () =>
      (await this.evaluate(expression, parent)).map((record) => (record as HeldRecord | null)?.index ?? null),
    );
    this.views.sheets.computed.set(field, { values, differing: new Set() });
    (column.computedLinks ??= []).push({ field: name, to, keys, expression, isUsed: false });
    return name;
  }

  async linkBeside(table: DraftTable, other: DraftTable, shift: number): Promise<string | null> {
    if (!other.include) return null;
    const [own, keys] = (await namesBeside(this.views.sheets, table, other, shift)) ?? [];
    if (!own || !keys) return null;
    for (const column of [own, keys]) await this.prepare(column);
    return own.target === keys ? own.field : this.linkBy(own, keys);
  }

  async evaluate(text: string, table: DraftTable | null): Promise<Result[]> {
    const { model, views } = this;
    const { workbook } = table?.table.source ?? this.sheets.find((sheet) => sheet.workbook) ?? {};
    const [moment] = this.days.candidates(workbook);
    const at = views.loaded.evaluatorOf(model.check(text, table), table && model.entityOf(table), moment!);
    const results: Result[] = [];
    for (let index = 0; index < (table?.table.rows ?? 1); index++) results.push(await at(index));
    return results;
  }
}

/** What the rest of a workbook's logic, such as its validations and summaries, needs of its formulas. */
export class WorkbookFormulas {
  /** Without a carrier, the files have no workbook, or the proposal has a problem that is yet to be mended. */
  constructor(
    private readonly carrier: Carrier | null,
    private readonly language?: string,
  ) {}

  /** The expression for a formula that stands in its own cell of `sheet`. Without a table, every cell is a fixed one. */
  async translate(
    formula: CellFormula,
    sheet: SheetSource,
    table: DraftTable | null,
  ): Promise<{ expression: string; value: Value } | { reason: string }> {
    const result = await orObstacle(async () => {
      const carrier = this.carrier ?? refuse('unsupported');
      const resolver = new Resolver(carrier, {
        table,
        row: formula.row,
        position: formula.position,
        own: [],
      });
      const resolved = await resolver.value(parseAt(formula, sheet, carrier.sheets));
      const value = carrier.translator.translate(resolved, table);
      const expression = printTree(value.tree);
      carrier.model.check(expression, table);
      carrier.use(expression);
      return { expression, value };
    });
    return result instanceof Obstacle ? { reason: result.in(this.language) } : result;
  }

  /** The expression's value for each of a table's records, or its one value. Empty if it cannot be worked out. */
  async evaluate(expression: string, table: DraftTable | null): Promise<Result[]> {
    try {
      return (await this.carrier?.evaluate(expression, table)) ?? [];
    } catch (error) {
      if (error instanceof Obstacle || error instanceof Overflow) return [];
      throw error;
    }
  }

  /** The settings, and the fixed cells that the formulas translated so far read. */
  get constants(): ProposedConstant[] {
    return this.carrier?.constants.proposed ?? [];
  }
}

/** Sets `formula` on each column of formulas. The tables must have their links and names. */
export async function carryFormulas(setting: FormulaSetting, language?: string): Promise<WorkbookFormulas> {
  const { profile, drafts, existing, hints } = setting;
  const tables = drafts.filter(({ include }) => include);
  const hasLogic = profile.settings.length > 0 || profile.sheets.some(({ workbook }) => workbook);
  const model = hasLogic
    ? AppModel.of([...tables, ...existing], (column) => setting.describe(column), setting)
    : null;
  if (!model) return new WorkbookFormulas(null, language);

  const carrier = new Carrier(model, setting);
  for (const one of profile.settings)
    if (!formulaIn(one.row, one.position))
      await carrier.constants.keep(wholeSheet(one.source, profile.sheets), one);
  for (const column of tables.flatMap(({ columns }) => columns))
    if (hints.columns.has(column)) await carrier.prepare(column);
  return new WorkbookFormulas(carrier, language);
}
