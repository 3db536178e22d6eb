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

function fits({ formula: first, template }: Form, formula: CellFormula): boolean {
  if (formula === first) return true;
  if (formula.position !== first.position || formula.fillsRange || first.fillsRange) return false;
  let text = '';
  for (const piece of template) text += typeof piece === 'string' ? piece : piece + formula.row;
  return text === formula.text;
}

export class ColumnForms {
  /** How many cells have a formula that works something out. `=12+3` is only a way to type 15. */
  cells = 0;
  private readonly forms = new Map<string, Form>();
  /** Most cells repeat a form that was just met, and comparing texts is far quicker than parsing them. */
  private recent: Form[] = [];

  constructor(readonly position: number) {}

  /** Null for a formula that stands for a typed value. */
  formOf(formula: CellFormula, row: number): Form | null {
    for (const form of this.recent) if (fits(form, formula)) return form;
    if (!/\p{L}/u.test(formula.text) && !formula.fillsRange) return null;
    if (this.forms.size >= MOST_FORMS) return { formula, row, count: 0, template: [] };
    const tokens = tokenize(formula.text);
    const computes = (token: Token): boolean =>
      isReference(token) || (isFunction(token) && CHANGES_BY_ITSELF.test(token.value));
    if (!formula.fillsRange && !tokens.some(computes) && !formula.text.includes('#REF!')) return null;
    const cell = toCol(formula.position) + formula.row;
    const relative = translateTokensToR1C1(tokens, cell).filter((token) => !isWhitespace(token));
    const key = (formula.fillsRange ? cell : '') + stringifyTokens(relative);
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

  /** The form that most cells have. Of two that are level the later one counts, as a first row often differs. */
  get common(): Form | undefined {
    return [...this.forms.values()].sort((a, b) => b.count - a.count || b.row - a.row)[0];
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
