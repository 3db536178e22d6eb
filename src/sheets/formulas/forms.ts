/** Sorts the formulas of a column by their relative form: `B2*C2` in row 2 and `B3*C3` in row 3 are one form. */
import {
  isFunction,
  isRange,
  isReference,
  isWhitespace,
  stringifyTokens,
  toCol,
  tokenize,
  translateTokensToR1C1,
  type Token,
} from '@borgar/fx/xlsx';
import type { CellFormula } from '../read/source.ts';

export interface Form {
  /** The formula of the first cell that has this form, and that cell's row. */
  formula: CellFormula;
  row: number;
  count: number;
  /** Its text, with each row number that moves as its distance from the formula's own row. */
  template: (string | number)[];
}

/** A column with more forms than this has no common one, so the rest are not told apart. */
const MOST_FORMS = 1000;
const RECENT_FORMS = 4;
const CHANGES_BY_ITSELF = /^(TODAY|NOW|ROW|RAND)/i;
const MOVING_ROW = /(?<![$\d])(\d+)(?![^!]*!)/;

function templateOf(tokens: Token[], row: number): Form['template'] {
  const template: Form['template'] = [''];
  for (const token of tokens) {
    const [first, ...rest] = isRange(token) ? token.value.split(MOVING_ROW) : [token.value];
    template.push(`${template.pop()}${first}`);
    template.push(...rest.map((piece, index) => (index % 2 === 0 ? Number(piece) - row : piece)));
  }
  return template;
}

function keyOf({ row, position, fillsRange }: CellFormula, tokens: Token[]): string {
  const cell = toCol(position) + row;
  const relative = translateTokensToR1C1(tokens, cell).filter((token) => !isWhitespace(token));
  return (fillsRange ? cell : '') + stringifyTokens(relative);
}

function fits({ formula: first, template }: Form, formula: CellFormula): boolean {
  if (formula === first) return true;
  if (formula.position !== first.position || formula.fillsRange || first.fillsRange) return false;
  let text = '';
  for (const piece of template) text += typeof piece === 'string' ? piece : piece + formula.row;
  return text === formula.text;
}

/**
 * Programs that write a formula row by row seldom put a `$` before a row that stays. Makes a form that only one cell has
 * so far fit the next one too, if that takes no more than to fix the rows that are the same in both.
 */
function fixSameRows(form: Form, formula: CellFormula, tokens: Token[]): boolean {
  const { formula: first, template } = form;
  const isPlain = !first.fillsRange && !formula.fillsRange && first.position === formula.position;
  if (!isPlain || form.count !== 1 || first.row !== form.row || formula.row === first.row) return false;
  const next = templateOf(tokens, formula.row);
  const stays = (piece: string | number, index: number): piece is number =>
    typeof piece === 'number' && piece + first.row === (next[index] as number) + formula.row;
  const isAlike =
    next.length === template.length && template.every((piece, at) => piece === next[at] || stays(piece, at));
  if (!isAlike) return false;
  const written = (piece: string | number): string =>
    typeof piece === 'number' ? `${piece + first.row}` : piece;
  form.formula = {
    ...first,
    text: template.map((piece, at) => (stays(piece, at) ? '$' : '') + written(piece)).join(''),
  };
  form.template = template.map((piece, at) => (stays(piece, at) ? written(piece) : piece));
  return true;
}

export class ColumnForms {
  /** How many cells have a formula that works something out. `=12+3` is only a way to type 15. */
  cells = 0;
  private readonly forms = new Map<string, Form>();
  /** Most cells repeat a form that was just met, and comparing texts is far quicker than parsing them. */
  private recent: Form[] = [];
  private settled: Form | undefined;

  constructor(readonly position: number) {}

  /** Null for a formula that stands for a typed value. */
  formOf(formula: CellFormula, row: number): Form | null {
    if (this.settled && fits(this.settled, formula)) return this.settled;
    for (const form of this.recent) if (fits(form, formula)) return form;
    if (!/\p{L}/u.test(formula.text) && !formula.fillsRange) return null;
    if (this.forms.size >= MOST_FORMS) return { formula, row, count: 0, template: [] };
    const tokens = tokenize(formula.text);
    const computes = (token: Token): boolean =>
      isReference(token) || (isFunction(token) && CHANGES_BY_ITSELF.test(token.value));
    if (!formula.fillsRange && !tokens.some(computes) && !formula.text.includes('#REF!')) return null;
    const [last] = this.recent;
    if (last && !this.settled && fixSameRows(last, formula, tokens)) {
      for (const [key, form] of this.forms) if (form === last) this.forms.delete(key);
      this.forms.set(keyOf(last.formula, tokenize(last.formula.text)), last);
      return last;
    }
    const key = keyOf(formula, tokens);
    const template = templateOf(tokens, formula.row);
    const form = this.forms.get(key) ?? { formula, row, count: 0, template };
    this.forms.set(key, form);
    this.recent = [form, ...this.recent.filter((other) => other !== form)].slice(0, RECENT_FORMS);
    return form;
  }

  add(formula: CellFormula, row: number): void {
    const form = this.formOf(formula, row);
    if (!form) return;
    form.count++;
    this.cells++;
  }

  /** The form that most cells have. Of two that are level the later one counts, as a first row often differs. No form changes after this. */
  common(): Form | undefined {
    return (this.settled ??= [...this.forms.values()].sort((a, b) => b.count - a.count || b.row - a.row)[0]);
  }
}

/** Gathers the forms of a table's columns, by position. */
export function addForms(
  columns: (ColumnForms | undefined)[],
  formulas: (CellFormula | undefined)[],
  row: number,
): void {
  for (let position = 0; position < formulas.length; position++) {
    const formula = formulas[position];
    if (formula) (columns[position] ??= new ColumnForms(position)).add(formula, row);
  }
}
