import { isAlias, isMap, isScalar, isSeq, Scalar, type Document, type Node } from 'yaml';
import { isStorableText } from '../fields/text.ts';
import { suggest } from '../suggest.ts';
import type { Plain } from './model.ts';
import type { Problems } from './problems.ts';
import type { Shape } from './shape.ts';

export type Keys<S extends Shape> = Partial<Record<keyof S['keys'], Cursor>>;

/** A position in the YAML file. Each reading method reports a value of the wrong form, and then returns nothing. */
export class Cursor {
  private readonly node: Node | null;

  constructor(
    private readonly file: { document: Document; problems: Problems },
    node: unknown,
    /** The key that this value stands under. */
    readonly key: string,
    private readonly keyOffset: number,
    /** The key exactly as it was written, so that `007` keeps its digits. */
    readonly writtenKey = key,
  ) {
    this.node = (isAlias(node) ? node.resolve(file.document) : (node as Node | null)) ?? null;
  }

  private get offset(): number {
    return this.isEmpty ? this.keyOffset : (this.node?.range?.[0] ?? this.keyOffset);
  }

  get line(): number {
    return this.file.problems.lineAt(this.offset);
  }

  get isMap(): boolean {
    return isMap(this.node);
  }

  get isList(): boolean {
    return isSeq(this.node);
  }

  get isEmpty(): boolean {
    return this.node === null || (isScalar(this.node) && this.node.value === null && !this.node.source);
  }

  get isQuoted(): boolean {
    return isScalar(this.node) && (this.node.type === 'QUOTE_SINGLE' || this.node.type === 'QUOTE_DOUBLE');
  }

  /** What YAML takes a single value for. */
  get scalar(): unknown {
    return isScalar(this.node) ? this.node.value : undefined;
  }

  /** The key itself as a value, for maps whose keys are names to look up. */
  asKey(): Cursor {
    return new Cursor(this.file, new Scalar(this.key), this.key, this.keyOffset);
  }

  report(code: string, message: string, hint?: string): undefined {
    this.file.problems.report(this.offset, code, message, hint);
    return undefined;
  }

  reportKey(code: string, message: string, hint?: string): undefined {
    this.file.problems.report(this.keyOffset, code, message, hint);
    return undefined;
  }

  /** Reports a problem at an offset within the value, allowing for quotes, escapes and folded lines in the file. */
  reportWithin(position: number, code: string, message: string, hint?: string): void {
    const { text } = this.file.problems;
    let at = this.offset + (this.isQuoted ? 1 : 0) - 1;
    for (const character of (this.written() ?? '').slice(0, position + 1).replace(/\s/g, '')) {
      at = Math.max(at, text.indexOf(character, at + 1));
    }
    const end = this.node?.range?.[1] ?? at;
    this.file.problems.report(Math.max(this.offset, Math.min(at, end)), code, message, hint);
  }

  /** The file's line with this value replaced. */
  lineWith(replacement: string): string {
    const { text } = this.file.problems;
    const [start = 0, end = 0] = this.node?.range ?? [];
    return (
      text.slice(text.lastIndexOf('\n', start) + 1, start) + replacement + /^.*/.exec(text.slice(end))![0]
    );
  }

  private written(): string | undefined {
    if (!isScalar(this.node) || this.isEmpty) return undefined;
    return typeof this.node.value === 'string' ? this.node.value : this.node.source;
  }

  /** A single value exactly as it was written, so `007` and `1.10` keep their digits. */
  text(): string | undefined {
    const text = this.written();
    if (text === undefined) {
      return this.report(
        'BAD_VALUE',
        this.isEmpty ? `"${this.key}" has no value.` : `"${this.key}" takes a single value.`,
      );
    }
    return isStorableText(text) ? text : this.report('BAD_VALUE', `"${this.key}" has an invalid character.`);
  }

  flag(): boolean | undefined {
    return typeof this.scalar === 'boolean'
      ? this.scalar
      : this.report('BAD_VALUE', `"${this.key}" is true or false.`);
  }

  wholeNumber(most: number): number | undefined {
    const text = this.written() ?? '';
    if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
    return this.report('BAD_VALUE', `"${this.key}" is a whole number from 0 to ${most}.`);
  }

  /** The value, if it is one of the options. `what` names them: "state", "field of claim". */
  oneOf(options: Iterable<string>, what: string): string | undefined {
    const text = this.text();
    const known = [...options];
    if (text === undefined || known.includes(text)) return text;
    return this.report('UNKNOWN_NAME', `There is no ${what} "${text}".`, suggest(text, known));
  }

  /** The items of a list. A single value counts as a list of one. */
  items(): Cursor[] {
    if (this.isEmpty) return [];
    if (!isSeq(this.node)) return [this];
    return this.node.items.map(
      (item) => new Cursor(this.file, item, this.key, (item as Node).range?.[0] ?? this.offset),
    );
  }

  entries(): Cursor[] {
    if (!isMap(this.node)) {
      if (!this.isEmpty && this.scalar !== null)
        this.report('BAD_VALUE', `Expected keys and values in ${this.key}.`, 'Write them as "key: value".');
      return [];
    }
    return this.node.items.map(({ key, value }) => {
      const name = isScalar(key) ? String(key.value) : '';
      return new Cursor(
        this.file,
        value,
        name,
        (key as Node | null)?.range?.[0] ?? this.offset,
        isScalar(key) && typeof key.value === 'number' ? key.source : name,
      );
    });
  }

  at(key: string): Cursor | undefined {
    return this.entries().find((entry) => entry.key === key);
  }

  /** The entries under the shape's keys. Any other key is reported, and so is a missing one that is required. */
  keys<S extends Shape>(shape: S): Keys<S> {
    const found: Record<string, Cursor> = {};
    let refused = false;
    for (const entry of this.entries()) {
      if (Object.hasOwn(shape.keys, entry.key)) {
        found[entry.key] = entry;
        continue;
      }
      refused = true;
      const hint = suggest(entry.key, Object.keys(shape.keys));
      entry.reportKey('UNKNOWN_KEY', `"${entry.key}" is not a key of ${shape.name}.`, hint);
    }
    // A refused key is often the missing one, misspelt.
    const missing =
      refused || found[shape.unless ?? ''] || !(this.isMap || this.isEmpty)
        ? []
        : (shape.required ?? []).filter((key) => !found[key]);
    for (const key of missing)
      this.reportKey('MISSING_KEY', `"${key}" is missing from ${shape.name}.`, `Add "${key}: …".`);
    return found as Keys<S>;
  }

  plain(): Plain {
    if (this.isMap) return Object.fromEntries(this.entries().map((entry) => [entry.key, entry.plain()]));
    if (this.isList) return this.items().map((item) => item.plain());
    return typeof this.scalar === 'boolean' || this.scalar === null ? this.scalar : (this.written() ?? null);
  }
}
