/** The named constants that a workbook's settings and other fixed cells become. */
import Big from 'big.js';
import { plainField, type Member } from '../../core/conditions/vocabulary.ts';
import { sentenceCase } from '../../core/definition/names.ts';
import { literal, textLiteral } from '../../core/expression/build.ts';
import { numberLiteral } from '../../core/expression/check.ts';
import type { Expression } from '../../core/expression/expression.ts';
import { BOOLEAN } from '../../core/expression/types.ts';
import type { FieldSpec } from '../../core/fields/field-spec.ts';
import { DECIMAL_DIGITS, placesOf } from '../../core/fields/numbers.ts';
import { canonicalDate, canonicalTime } from '../../core/fields/times.ts';
import { formulaOf, type Formula } from '../../core/formulas/formula.ts';
import { sheetFormulaMessages } from '../../core/messages/topics.ts';
import type { ProposedConstant } from '../../core/protocol/sheet-formulas.ts';
import { readDuration } from '../../core/values/duration-text.ts';
import { isStoredNumber } from '../../core/values/number-text.ts';
import { wordsOf } from '../header-words.ts';
import { NameAllocator } from '../infer/naming.ts';
import type { Setting } from '../layout/blocks.ts';
import { isBlank, textOf, type SheetCell, type SheetSource } from '../read/source.ts';
import { columnLetters } from '../read/xlsx-references.ts';
import { rowAt } from './held-cells.ts';
import { Obstacle, orObstacle } from './obstacles.ts';
import { areaOf, isOneCell, type Cell } from './nodes.ts';
import { parseAt } from './syntax.ts';

export const pathOf = (...names: string[]): Formula =>
  formulaOf('path', '', ...names.map((name) => formulaOf('label', name)));

const MOST_PLACES = 12;
const LONGEST_LABEL = 60;

interface Constant extends ProposedConstant {
  field: FieldSpec;
  isDuration: boolean;
  isUsed: boolean;
}

interface Naming {
  label?: string;
  /** The table that holds the value too. */
  copiedFrom?: string;
}

function numberConstant(given: Big): Pick<Constant, 'value' | 'field'> {
  if (given.e >= DECIMAL_DIGITS) return { value: given.toFixed(), field: plainField('text') };
  const number = given.round(MOST_PLACES);
  const scale = placesOf(number);
  return {
    value: Number(number),
    field: scale > 0 ? plainField('decimal', { scale }) : plainField('integer'),
  };
}

/** A date or a time is text in the file, and is taken for what it spells wherever a formula expects that. */
function valueOf(cell: SheetCell): Pick<Constant, 'value' | 'field'> {
  const text = textOf(cell).trim();
  if (isStoredNumber(cell) || text === '') return numberConstant(new Big(text || 0));
  if (typeof cell !== 'string' && cell.kind === 'duration')
    return numberConstant(readDuration(text, 'h') ?? new Big(0));
  if (text === 'TRUE' || text === 'FALSE') return { value: text === 'TRUE', field: plainField('boolean') };
  const type = canonicalDate(text) ? 'date' : canonicalTime(text) ? 'time' : 'text';
  return { value: textOf(cell), field: plainField(type) };
}

function labelIn(cell: SheetCell = ''): string | undefined {
  const text = textOf(cell)
    .slice(0, 4 * LONGEST_LABEL)
    .replace(/\s+/g, ' ')
    .replace(/[ :=]+$/, '')
    .trim();
  return !isStoredNumber(cell) && /\p{L}/u.test(text) && text.length <= LONGEST_LABEL ? text : undefined;
}

/** What stands beside a cell or above it, where people write what it is. In a row of weights, each has its column's header too. */
async function labelBeside(sheet: SheetSource, { row, position }: Cell): Promise<string | undefined> {
  const cells = (await rowAt(sheet, row))?.cells ?? [];
  const left = cells.slice(0, position);
  const above = (await rowAt(sheet, row - 1))?.cells[position];
  if ([cells[position - 1], cells[position + 1]].some((cell = '') => isStoredNumber(cell))) {
    const header = labelIn(above) ?? labelIn((await rowAt(sheet, row + 1))?.cells[position]);
    if (header) return [labelIn(left.findLast((cell) => labelIn(cell))) ?? [], header].flat().join(' ');
  }
  return labelIn(left[position - 1]) ?? labelIn(above) ?? labelIn(left.findLast((cell) => !isBlank(cell)));
}

export class Constants {
  private readonly bySheet = new Map<SheetSource, Map<string, Constant>>();
  private readonly all: Constant[] = [];
  private readonly names: NameAllocator;

  constructor(
    private readonly sheets: SheetSource[],
    private readonly settings: Setting[],
    /** Those of the app that proves the formulas, to which each new one is added. */
    private readonly declared: Map<string, Expression>,
    taken: string[],
    private readonly locale: string,
  ) {
    this.names = new NameAllocator(taken.map((name) => name.toLowerCase()));
  }

  settingAt({ workbook, sheet, file }: SheetSource, at: Cell): Setting | undefined {
    return this.settings.find(
      ({ source, row, position }) =>
        source.workbook === workbook &&
        source.sheet === sheet &&
        source.file === file &&
        row.number === at.row &&
        position === at.position,
    );
  }

  private async definedName(sheet: SheetSource, { row, position }: Cell): Promise<string | undefined> {
    for (const { name, text } of sheet.workbook?.names ?? []) {
      if (!text.endsWith(`$${row}`)) continue;
      const tree = await orObstacle(() => parseAt({ text, row: 1, position: 0 }, sheet, this.sheets));
      const area = tree instanceof Obstacle ? undefined : areaOf(tree);
      if (area && isOneCell(area) && area.sheet === sheet && area.left === position) return name;
    }
    return undefined;
  }

  private add(cell: SheetCell, label: string, wish: string, help?: string): Constant {
    const words = wordsOf(wish);
    const name = this.names
      .claim((/^[a-z]/.test(words[0] ?? '') ? words : ['value', ...words]).join('_'))
      .toUpperCase();
    const { value, field } = valueOf(cell);
    const isDuration = typeof cell !== 'string' && cell.kind === 'duration';
    const constant = {
      name,
      label,
      value,
      help,
      field: { ...field, required: true },
      isDuration,
      isUsed: false,
    };
    this.all.push(constant);
    if (typeof value === 'number') this.declared.set(name, numberLiteral(String(value), { start: 0 }));
    else this.declared.set(name, typeof value === 'string' ? textLiteral(value) : literal(value, BOOLEAN));
    return constant;
  }

  private async constantAt(
    sheet: SheetSource,
    at: Cell,
    cell: SheetCell,
    { label, copiedFrom }: Naming = {},
  ): Promise<Constant> {
    const known = this.bySheet.get(sheet) ?? new Map<string, Constant>();
    this.bySheet.set(sheet, known);
    const address = columnLetters(at.position) + at.row;
    if (!known.has(address)) {
      const [setting, name] = [this.settingAt(sheet, at), await this.definedName(sheet, at)];
      const named = name && sentenceCase(wordsOf(name).join('_'));
      const shown =
        label ?? setting?.label ?? (await labelBeside(sheet, at)) ?? named ?? `${sheet.sheet} ${address}`;
      const help = copiedFrom
        ? sheetFormulaMessages(this.locale).help.copy({ table: copiedFrom })
        : setting?.remark;
      known.set(address, this.add(cell, shown, name ?? shown, help || undefined));
    }
    return known.get(address)!;
  }

  /** What a formula reads for a cell. A duration's constant is in hours, where a spreadsheet counts days. */
  async formulaFor(sheet: SheetSource, at: Cell, cell: SheetCell, naming?: Naming): Promise<Formula> {
    const { name, isDuration } = await this.constantAt(sheet, at, cell, naming);
    return isDuration ? formulaOf('operator', '/', pathOf(name), formulaOf('number', '24')) : pathOf(name);
  }

  /** A setting is kept even if no formula reads it. */
  async keep(sheet: SheetSource, { row, position, value }: Setting): Promise<void> {
    (await this.constantAt(sheet, { row: row.number, position }, value)).isUsed = true;
  }

  /** Marks those that an expression reads. */
  use(expression: string): void {
    const names = new Set(expression.replace(/'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"/gs, '').split(/\W+/));
    for (const constant of this.all) constant.isUsed ||= names.has(constant.name);
  }

  get members(): Member[] {
    return this.all.map(({ name, field }) => ({ name, label: name, field, section: 'constants' }));
  }

  get proposed(): ProposedConstant[] {
    return this.all
      .filter(({ isUsed }) => isUsed)
      .map(({ name, label, value, help }) => ({ name, label, value, help }));
  }
}
