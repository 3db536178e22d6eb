import { VALIDATION_OPERATORS, VALIDATION_TYPES, type SheetValidation } from './validation.ts';
import { isTrue, type Attributes } from './xlsx-archive.ts';
import { LAST_ROW, rangeOf, type CellRange } from './xlsx-references.ts';
import { unescaped } from './xlsx-text.ts';

/** Reads `A2:A9 C2:C9`, in which a whole column may stand as `D:D`. */
function rangesOf(references: string): CellRange[] {
  return references
    .split(/\s+/)
    .flatMap(
      (one) => rangeOf(one.replace(/^([$A-Z]+):([$A-Z]+)$/i, (_, a, b) => `${a}1:${b}${LAST_ROW}`)) ?? [],
    );
}

function plain(text = ''): string {
  return unescaped(text).replaceAll('\0', '').replaceAll('\r\n', '\n').trim();
}

/**
 * Gathers a sheet's validations from its XML. Those that refer to other sheets are often in its list of extensions,
 * which has their cells in an element and not in an attribute.
 */
export class ValidationGatherer {
  readonly validations: SheetValidation[] = [];
  private attributes: Attributes | null = null;
  private texts: Record<string, string> = {};
  private inside = '';

  constructor(private readonly date1904: boolean) {}

  open(tag: string, attributes: Attributes): void {
    if (tag === 'dataValidation') [this.attributes, this.texts] = [attributes, {}];
    else if (this.attributes && /^(formula[12]|sqref|list)$/.test(tag)) this.inside = tag;
  }

  readonly text = (text: string): void => {
    if (this.inside) this.texts[this.inside] = (this.texts[this.inside] ?? '') + text;
  };

  close(tag: string): void {
    if (tag === this.inside) this.inside = '';
    if (tag !== 'dataValidation' || !this.attributes) return;
    this.add(this.attributes);
    this.attributes = null;
  }

  private add(given: Attributes): void {
    const { formula1, formula2, list, sqref = given.sqref ?? '' } = this.texts;
    const ranges = rangesOf(sqref);
    if (ranges.length === 0) return;
    const position = ranges.reduce((least, range) => Math.min(least, range.position), Infinity);
    const row = ranges.reduce((least, range) => Math.min(least, range.firstRow), Infinity);
    const alert = (['warning', 'information'] as const).find((one) => one === given.errorStyle) ?? 'stop';
    this.validations.push({
      ranges,
      row,
      position,
      type: VALIDATION_TYPES.find((one) => one === given.type) ?? 'none',
      operator: VALIDATION_OPERATORS.find((one) => one === given.operator) ?? 'between',
      formulas: [list ? quotedList(list) : formula1, formula2]
        .map((formula) => plain(formula).replace(/^=/, ''))
        .filter((formula) => formula !== ''),
      date1904: this.date1904,
      allowsBlank: isTrue(given.allowBlank),
      alert: isTrue(given.showErrorMessage) ? alert : 'none',
      error: { title: plain(given.errorTitle), text: plain(given.error) },
      prompt: { title: plain(given.promptTitle), text: plain(given.prompt) },
    });
  }
}

/** A list with a comma in a value is saved as `a,"b,c"`. It becomes the array `{"a","b,c"}`. */
function quotedList(list: string): string {
  const values = [...list.matchAll(/"(?:[^"]|"")*"|[^,]+/g)].map(([value]) =>
    value.startsWith('"') ? value : `"${value}"`,
  );
  return `{${values.join(',')}}`;
}
