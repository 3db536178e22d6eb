import { excelFormula, placeOf } from './ods-formulas.ts';
import type { SheetValidation, ValidationMessage } from './validation.ts';
import type { Attributes, XmlHandlers } from './xlsx-archive.ts';

/** A validation as the document defines it, before the cells that use it are known. */
export type NamedValidation = Omit<SheetValidation, 'ranges' | 'date1904'>;
type Condition = Pick<SheetValidation, 'type' | 'operator' | 'formulas'>;

const TYPES: Record<string, SheetValidation['type']> = {
  'whole-number': 'whole',
  'decimal-number': 'decimal',
  date: 'date',
  time: 'time',
};

const OPERATORS: Record<string, SheetValidation['operator']> = {
  '=': 'equal',
  '!=': 'notEqual',
  '<>': 'notEqual',
  '>': 'greaterThan',
  '<': 'lessThan',
  '>=': 'greaterThanOrEqual',
  '<=': 'lessThanOrEqual',
};

/** The formulas in a list of arguments. */
function argumentsOf(list: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const [token] of excelFormula(list).matchAll(/"(?:[^"]|"")*"|'(?:[^']|'')*'|./gs)) {
    depth += Number(token === '(' || token === '{') - Number(token === ')' || token === '}');
    if (token === ',' && depth === 0) parts.push('');
    else parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.trim());
}

function listFormula(items: string[]): string {
  if (!items.every((item) => /^(?:"(?:[^"]|"")*"|-?[\d.]+)$/.test(item))) return items.join();
  if (items.some((item) => item.includes(','))) return `{${items.join()}}`;
  return `"${items.map((item) => item.replace(/^"|"$/g, '')).join()}"`;
}

function conditionOf(written: string): Condition {
  const text = written.replace(/^[a-z]+:/, '').trim();
  const [, list] = /^cell-content-is-in-list\((.*)\)$/s.exec(text) ?? [];
  if (list) return { type: 'list', operator: 'between', formulas: [listFormula(argumentsOf(list))] };
  const [, custom] = /^is-true-formula\((.*)\)$/s.exec(text) ?? [];
  if (custom) return { type: 'custom', operator: 'between', formulas: [excelFormula(custom)] };

  const [, kind = '', test = text] = /^cell-content-is-([a-z-]+)\(\) and (.*)$/s.exec(text) ?? [];
  const type = test.startsWith('cell-content-text-length') ? 'textLength' : (TYPES[kind] ?? 'none');
  const [, not, bounds] = /^[a-z-]+?-is-(not-)?between\((.*)\)$/s.exec(test) ?? [];
  if (bounds) return { type, operator: not ? 'notBetween' : 'between', formulas: argumentsOf(bounds) };
  const [, sign = '', bound] = /^[a-z-]+\(\)\s*([<>!]?=|<>?|>)(.*)$/s.exec(test) ?? [];
  return {
    type,
    operator: OPERATORS[sign] ?? 'between',
    formulas: bound ? [excelFormula(bound.trim())] : [],
  };
}

/** Gathers the validations that a document defines, by their names. */
export class OdsValidations implements XmlHandlers {
  readonly named = new Map<string | undefined, NamedValidation>();
  private current: NamedValidation | null = null;
  private message: ValidationMessage | null = null;

  readonly open = (tag: string, given: Attributes): void => {
    const isShown = given['table:display'] === 'true';
    if (tag === 'content-validation') {
      const base = placeOf(given['table:base-cell-address'])?.range;
      this.current = {
        ...conditionOf(given['table:condition'] ?? ''),
        row: base?.firstRow ?? 1,
        position: base?.position ?? 0,
        allowsBlank: given['table:allow-empty-cell'] !== 'false',
        alert: 'none',
        error: { title: '', text: '' },
        prompt: { title: '', text: '' },
      };
      this.named.set(given['table:name'], this.current);
    } else if (this.current && (tag === 'help-message' || tag === 'error-message')) {
      this.message = tag === 'help-message' ? this.current.prompt : this.current.error;
      this.message.title = given['table:title']?.trim() ?? '';
      const mild = (['warning', 'information'] as const).find((one) => one === given['table:message-type']);
      if (tag === 'error-message' && isShown) this.current.alert = mild ?? 'stop';
    } else this.text({ p: '\n', 'line-break': '\n', s: ' ' }[tag] ?? '');
  };

  readonly text = (text: string): void => {
    if (this.message) this.message.text += text;
  };

  readonly close = (tag: string): void => {
    if (!this.message || !tag.endsWith('-message')) return;
    this.message.text = this.message.text.trim();
    this.message = null;
  };
}
