import type { Attributes, XmlHandlers } from './xlsx-archive.ts';

const MOST_DIGITS = 30;
const MOST_ANCESTORS = 20;

/** Excel's code for the short and the long form of each part of a date. */
const DATE_PARTS: Record<string, [string, string]> = {
  year: ['yy', 'yyyy'],
  month: ['m', 'mm'],
  day: ['d', 'dd'],
  'day-of-week': ['ddd', 'dddd'],
  hours: ['h', 'hh'],
  minutes: ['m', 'mm'],
  seconds: ['s', 'ss'],
  'am-pm': ['AM/PM', 'AM/PM'],
};

function digits(sign: string, count: string | number | undefined): string {
  return sign.repeat(Math.min(MOST_DIGITS, Math.max(0, Number(count) || 0)));
}

function numberCode(given: Attributes): string {
  const places = given['number:decimal-places'];
  const whole = digits('0', given['number:min-integer-digits'] ?? 1);
  const isGrouped = given['number:grouping'] === 'true';
  if (places === undefined && whole.length <= 1 && !isGrouped) return 'General';
  const fraction = digits('0', given['number:min-decimal-places'] ?? places).padEnd(
    digits('0', places).length,
    '#',
  );
  const scale = digits(',', Math.round(Math.log10(Number(given['number:display-factor'] ?? 1)) / 3));
  return `${isGrouped ? `#,${whole.padStart(3, '#')}` : whole || '#'}${fraction && `.${fraction}`}${scale}`;
}

function partCode(tag: string, given: Attributes): string {
  if (tag === 'number') return numberCode(given);
  if (tag === 'scientific-number') return `${numberCode({ 'number:decimal-places': '2', ...given })}E+00`;
  if (tag === 'fraction') return '# ?/?';
  if (tag === 'text-content') return '@';
  const code = DATE_PARTS[tag]?.[given['number:style'] === 'long' ? 1 : 0] ?? '';
  if (tag === 'month' && given['number:textual'] === 'true') return `mm${code}`;
  const fraction = tag === 'seconds' ? digits('0', given['number:decimal-places']) : '';
  return fraction ? `${code}.${fraction}` : code;
}

interface DataStyle {
  kind: string;
  pattern: string;
  /** Whether its first unit of time goes on counting, as the hours of 37:30 do. */
  isElapsed: boolean;
  /** The style that it hands positive numbers to. */
  positive?: string;
}

/** Gathers a document's styles, and gives the number format of each as Excel would spell it. */
export class OdsFormats implements XmlHandlers {
  private readonly dataStyles = new Map<string | undefined, DataStyle>();
  private readonly cellStyles = new Map<string | undefined, { parent?: string; data?: string }>();
  private current: DataStyle | null = null;
  private inside = '';
  private literal = '';
  /** Where text stands among a number's digits, counted from the right. */
  private embeddedAt = 0;

  readonly open = (tag: string, given: Attributes): void => {
    const name = given['style:name'];
    [this.inside, this.literal] = [tag, ''];
    if (tag === 'style' && given['style:family'] === 'table-cell') {
      this.cellStyles.set(name, {
        parent: given['style:parent-style-name'],
        data: given['style:data-style-name'],
      });
    } else if (/^(number|currency|percentage|date|time|boolean|text)-style$/.test(tag)) {
      this.current = { kind: tag, pattern: '', isElapsed: given['number:truncate-on-overflow'] === 'false' };
      this.dataStyles.set(name, this.current);
    } else if (this.current) {
      const code = partCode(tag, given);
      const isElapsed = this.current.isElapsed && /^[hms]+$/.test(code);
      this.current.pattern += isElapsed ? `[${code}]` : code;
      if (isElapsed) this.current.isElapsed = false;
      if (tag === 'map') this.current.positive ??= given['style:apply-style-name'];
      if (tag === 'embedded-text') this.embeddedAt = Number(given['number:position']) || 0;
    }
  };

  readonly text = (text: string): void => {
    if (this.current && this.inside) this.literal += text.replaceAll('"', '');
  };

  readonly close = (tag: string): void => {
    const { current, literal } = this;
    [this.inside, this.literal] = ['', ''];
    if (tag === current?.kind) this.current = null;
    if (!current || literal === '') return;
    if (tag === 'currency-symbol') current.pattern += `[$${literal}]`;
    else if (tag === 'embedded-text') {
      const after = new RegExp(
        String.raw`(?=(?:[0#](?:"[^"]*")?){${Math.min(this.embeddedAt, MOST_DIGITS)}}$)`,
      );
      current.pattern = current.pattern.replace(after, () => `"${literal}"`);
    } else if (tag === 'text') {
      const isPercent = current.kind === 'percentage-style' && literal.includes('%');
      current.pattern += isPercent ? '%' : /^[-/: ]+$/.test(literal) ? literal : `"${literal}"`;
    }
  };

  patternOf(cellStyle: string | undefined): string {
    let style = this.cellStyles.get(cellStyle);
    for (let step = 0; style && style.data === undefined && step < MOST_ANCESTORS; step++)
      style = this.cellStyles.get(style.parent);
    const data = style?.data === undefined ? undefined : this.dataStyles.get(style.data);
    return ((data?.positive && this.dataStyles.get(data.positive)) || data)?.pattern || 'General';
  }
}
