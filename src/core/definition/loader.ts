import { checkExpression, listOf } from '../expression/check.ts';
import { allNodes, type Expression, type Template } from '../expression/expression.ts';
import { ExpressionError, fail, type Located } from '../expression/faults.ts';
import type { Scope } from '../expression/scope.ts';
import { sizeFault } from '../expression/size.ts';
import { checkTemplate } from '../expression/template.ts';
import { BOOLEAN, type Type } from '../expression/types.ts';
import { aboutLimit, type Limits } from '../limits.ts';
import { suggest } from '../suggest.ts';
import type { Cursor } from './cursor.ts';
import type { App, Entity, Field, RuleMessage } from './model.ts';
import { LOWER_SNAKE, MAX_NAME_LENGTH, sentenceCase, UPPER_SNAKE } from './names.ts';

export type ExpressionSite = Omit<Scope, 'app' | 'limits' | 'faulty' | 'define'>;
export type RecordSite = ExpressionSite & { entity: Entity };

/** What the readers of all sections share: the app so far, and ways to resolve names and expressions against it. */
export class Loader {
  /** Names whose own definition has a fault. Their uses are not reported again. */
  readonly faulty = new Set<string>();
  readonly errors = new Map<string, Cursor | undefined>();
  /** Set when formulas form a cycle or too long a chain, so that no later pass recurses into them. */
  hasEndlessFormulas = false;
  private readonly expanding: string[] = [];
  /** Tracks the length of the outermost define while it is expanded. */
  private expansion = { length: 0, failed: false };

  constructor(
    readonly app: App,
    readonly limits: Limits,
  ) {}

  entity(cursor: Cursor | undefined): Entity | undefined {
    const name = cursor?.text();
    if (!cursor || name === undefined || this.faulty.has(name)) return undefined;
    return this.app.entities.get(cursor.oneOf(this.app.entities.keys(), 'entity') ?? '');
  }

  /** For sections whose keys are entities. */
  entityOfKey(cursor: Cursor): Entity | undefined {
    const entity = this.app.entities.get(cursor.key);
    if (entity || this.faulty.has(cursor.key)) return entity;
    const hint = suggest(cursor.key, this.app.entities.keys());
    return cursor.reportKey('UNKNOWN_NAME', `There is no entity "${cursor.key}".`, hint);
  }

  field(cursor: Cursor | undefined, entity: Entity, name = cursor?.text()): Field | undefined {
    if (!cursor || name === undefined) return undefined;
    const field = entity.fields.get(name);
    if (field || this.faulty.has(`${entity.name}.${name}`)) return field;
    const hint = entity.lists.has(name) ? 'A list cannot stand here.' : suggest(name, entity.fields.keys());
    return cursor.report('UNKNOWN_NAME', `${entity.name} has no field "${name}".`, hint);
  }

  /** A field, or a path through refs such as `owner.name`. */
  fieldPath(cursor: Cursor, entity: Entity, text = cursor.text()): Field[] | undefined {
    const path: Field[] = [];
    for (const name of text?.split('.') ?? []) {
      const before = path.at(-1);
      if (before && !before.target)
        return cursor.report('TYPE_MISMATCH', `"${before.name}" is not a ref, so it has no "${name}".`);
      if (before?.multiple) {
        const hint = `Add a formula, such as ${before.name}.map(x, x.${name}).join(', ').`;
        return cursor.report(
          'TYPE_MISMATCH',
          `"${before.name}" holds several records, so it has no one "${name}".`,
          hint,
        );
      }
      const field = this.field(cursor, before?.target ?? entity, name);
      if (!field) return undefined;
      path.push(field);
    }
    return path.length > 0 ? path : undefined;
  }

  /** The name of a field or a list. */
  member(cursor: Cursor | undefined, entity: Entity): string | undefined {
    const name = cursor?.text();
    if (name === undefined || this.faulty.has(`${entity.name}.${name}`)) return undefined;
    if (entity.fields.has(name) || entity.lists.has(name)) return name;
    const hint = suggest(name, [...entity.fields.keys(), ...entity.lists.keys()]);
    return cursor?.report('UNKNOWN_NAME', `${entity.name} has no field "${name}".`, hint);
  }

  members(cursor: Cursor | undefined, entity: Entity): string[] {
    return (cursor?.items() ?? []).flatMap((item) => this.member(item, entity) ?? []);
  }

  scope(place: ExpressionSite): Scope {
    const define: Scope['define'] = (...given) => this.expand(...given);
    return { ...place, app: this.app, limits: this.limits, faulty: this.faulty, define };
  }

  /** A `define` means what its text would mean in the place that uses it. */
  private expand(entity: Entity, name: string, scope: Scope, at: Located): Expression | null {
    const [text, key] = [entity.defines.get(name), `${entity.name}.${name}`];
    if (text === undefined) return null;
    if (this.faulty.has(key)) throw new ExpressionError([]);
    if (this.expanding.includes(key)) fail('CYCLE', at, `"${name}" is defined by itself.`);
    if (this.expanding.length === 0) this.expansion = { length: 0, failed: false };
    // Defines that use each other twice would otherwise double the work, and the faults, at each level.
    if (this.expansion.failed) throw new ExpressionError([]);
    this.requireShort((this.expansion.length += text.length), at);
    if (this.expanding.length >= this.limits.expressionDepth)
      fail('LIMIT', at, `Defines use each other too deeply. ${aboutLimit(this.limits, 'expressionDepth')}`);
    this.expanding.push(key);
    try {
      const names = scope.names.filter((one) => one === 'me' || (one === 'old' && entity === scope.entity));
      return checkExpression(text, { ...scope, entity, names, items: undefined, input: undefined });
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      this.expansion.failed = true;
      this.requireShort(this.expansion.length, at);
      throw new ExpressionError(
        error.faults.map((fault) => ({
          ...fault,
          message: `In "${name}": ${fault.message}`,
          offset: at.start,
        })),
      );
    } finally {
      this.expanding.pop();
    }
  }

  private requireShort(length: number, at: Located): void {
    const tooLong = sizeFault(length, this.limits);
    if (tooLong) fail('LIMIT', at, tooLong);
  }

  private keep(expression: Expression): Expression {
    this.app.expressions.push(expression);
    for (const node of allNodes(expression)) {
      const [record] = node.operands;
      if (node.kind === 'field' && node.field.formula && record?.kind === 'variable' && record.name === 'old')
        node.field.entity.remembered.add(node.field);
    }
    return expression;
  }

  /** Runs a check of the cursor's text, and reports its faults where they stand. */
  checked<T>(cursor: Cursor | undefined, check: (text: string) => T, hint?: string): T | undefined {
    const text = cursor?.text();
    if (!cursor || text === undefined) return undefined;
    try {
      return check(text);
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      for (const fault of error.faults)
        cursor.reportWithin(fault.offset, fault.code, fault.message, hint ?? fault.hint);
      return undefined;
    }
  }

  expression(cursor: Cursor | undefined, place: ExpressionSite, expected?: Type): Expression | undefined {
    if (cursor?.isList && expected?.kind === 'list' && expected.of.kind === 'record') {
      const records = cursor.items().map((item) => this.expression(item, place, expected.of));
      return records.every((record) => record !== undefined)
        ? { kind: 'list', operands: records, type: expected }
        : undefined;
    }
    const text = cursor?.scalar;
    // `kind: 'refund'` reaches us without its quotes, and so reads as a name.
    const meantAsText =
      expected?.kind === 'text' &&
      typeof text === 'string' &&
      /^[\p{L}\d _-]+$/u.test(text) &&
      (cursor?.isQuoted === true || expected.choices?.some((choice) => choice.value === text) === true);
    const hint = meantAsText
      ? `Text needs quotes of its own: ${cursor?.lineWith(`"'${text}'"`).trim()}`
      : undefined;
    return this.checked(
      cursor,
      (source) => this.keep(checkExpression(source, this.scope(place), expected)),
      hint,
    );
  }

  /** `[a, b]` without quotes is a list to YAML, and means the same as the expression would. */
  listOfExpressions(cursor: Cursor, place: ExpressionSite): Expression | undefined {
    const items = cursor.items().map((item) => this.expression(item, place));
    if (!items.every((item) => item !== undefined)) return undefined;
    try {
      return listOf(items, { start: 0 });
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      return cursor.report('TYPE_MISMATCH', error.message);
    }
  }

  template(cursor: Cursor | undefined, place: ExpressionSite): Template | undefined {
    const template = this.checked(cursor, (text) => checkTemplate(text.trim(), this.scope(place)));
    for (const piece of template ?? []) if (typeof piece !== 'string') this.keep(piece.expression);
    return template;
  }

  condition(cursor: Cursor | undefined, place: ExpressionSite): Expression | null {
    return this.expression(cursor, place, BOOLEAN) ?? null;
  }

  /** A `show_when`, or the condition of a colour. */
  displayCondition(
    cursor: Cursor | undefined,
    entity: Entity,
    input?: ExpressionSite['input'],
  ): Expression | null {
    return this.condition(cursor, { entity, place: `"${cursor?.key}"`, names: ['me'], input });
  }

  ruleMessage(keys: { error?: Cursor; message?: Cursor }, place: ExpressionSite): RuleMessage | null {
    if (keys.error) keys.message?.reportKey('CONFLICT', 'Give "error" or "message", not both.');
    const code = keys.error ? keys.error.oneOf(this.errors.keys(), 'error') : 'RULE_BROKEN';
    if (code === undefined) return null;
    const source = keys.error ? this.errors.get(code) : keys.message;
    const message = this.template(source, place);
    return message ? { code, message } : null;
  }
}

export function labelsOf(
  name: string,
  keys: { label?: Cursor; help?: Cursor },
): { label: string; help: string | null } {
  return { label: keys.label?.text()?.trim() || sentenceCase(name), help: keys.help?.text()?.trim() ?? null };
}

/** Whether the cursor's key is a well-formed name. */
export function isWellNamed(cursor: Cursor, what: string, upper = false, name = cursor.key): boolean {
  const report = (message: string, hint: string): void =>
    name === cursor.key
      ? cursor.reportKey('BAD_NAME', message, hint)
      : cursor.report('BAD_NAME', message, hint);
  if (name.length > MAX_NAME_LENGTH) {
    report(
      `A name has at most ${MAX_NAME_LENGTH} characters.`,
      'Shorten it, and put the full words in its label.',
    );
    return false;
  }
  if ((upper ? UPPER_SNAKE : LOWER_SNAKE).test(name)) return true;
  const snake = name
    .replace(/(?<=[a-z])(?=[A-Z])/g, '_')
    .replace(/[^A-Za-z0-9]+/g, '_')
    .replace(/^[\d_]+|_$/g, '');
  const mended = upper ? snake.toUpperCase() : snake.toLowerCase();
  const hint = mended
    ? `Try "${mended}"; a label can hold any words.`
    : 'Use ASCII letters; a label can hold any words.';
  report(`The name of ${what} is ${upper ? 'UPPER_SNAKE' : 'lower_snake'}, and "${name}" is not.`, hint);
  return false;
}
