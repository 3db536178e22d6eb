import Big from 'big.js';
import { isVariable } from '../analysis/conditions.ts';
import { isSingleton, isWholeTable } from '../analysis/app-facts.ts';
import type { App, Entity, Input } from '../definition/model.ts';
import { sentenceCase } from '../definition/names.ts';
import { equal, isNullLiteral, not } from '../expression/build.ts';
import type { Expression, ExpressionOf, Template } from '../expression/expression.ts';
import { sameItems } from '../expression/list-tests.ts';
import { formatPlaceholder } from '../expression/placeholder.ts';
import { Fingerprints } from '../migration/fingerprint.ts';
import type { ProsePiece } from '../protocol/handbook.ts';
import {
  calendarInWords,
  callInWords,
  isBare,
  isSought,
  soughtRecord,
  withoutConversions,
} from './functions.ts';
import { code } from './prose.ts';
import { inSpreadsheetSpelling } from './spreadsheet-spelling.ts';
import type { SourceText } from '../definition/source-text.ts';
import { readRecurrence } from '../fields/recurrence.ts';
import { formatRecurrence } from '../format/recurrence.ts';
import { expressionMessages, grammarOf, type ExpressionMessages } from '../messages/topics.ts';

/** The test behind `rows_before`, `rows_so_far` and `row_after`. */
const comparesIdWithOwn = (test: Expression): test is ExpressionOf<'compare'> =>
  test.kind === 'compare' &&
  test.operator !== '>=' &&
  test.operands.every((side) => side.kind === 'field' && side.field.name === 'id') &&
  isVariable(test.operands[1].operands[0]!, 'self');

/** Past this length, or with brackets three deep, the words are harder to follow than a formula. */
const isReadable = (words: string): boolean => words.length <= 280 && !/\([^)]*\([^)]*\(/.test(words);

class CannotDescribe extends Error {}

/** The two fields, if the condition is what the checker makes of `==` between their lists. */
function comparedLists(condition: Expression): [Expression, Expression] | null {
  const tested = (test: Expression | undefined): Expression[] =>
    test?.kind === 'not' && test.operands[0].kind === 'reduce' ? test.operands[0].operands[0].operands : [];
  const [a, inner] = tested(condition.operands[0]);
  const [b] = tested(inner);
  if (a?.kind !== 'field' || b?.kind !== 'field') return null;
  const prints = new Fingerprints((key) => key, '');
  return prints.of(condition) === prints.of(sameItems(a, b)) ? [a, b] : null;
}

export interface WordingContext {
  app: App;
  /** What `self` is a record of. */
  entity?: Entity | null;
  input?: Map<string, Input>;
  /** What to call `me`, `it` and the items of loops. */
  names?: Record<string, string>;
  /** The item that "its" speaks of, within a filter or a sum. */
  item?: string;
}

/**
 * Describes expressions in the reader's language, with labels for names. It gives no description where it
 * cannot give an exact one.
 */
export class Wording {
  readonly phrases: ExpressionMessages;

  constructor(private readonly context: WordingContext) {
    this.phrases = expressionMessages(context.app);
  }

  /** What one item of the list is called. */
  itemOf({ type }: Expression): string {
    const item = type.kind === 'list' ? type.of : null;
    if (item?.kind === 'record') return item.entity.label;
    return item?.kind === 'date' ? this.phrases.date : this.phrases.value;
  }

  naming(names: Record<string, string>): Wording {
    return new Wording({ ...this.context, names: { ...this.context.names, ...names } });
  }

  /** Null if the expression cannot be described exactly. */
  words(expression: Expression, as: 'value' | 'condition'): string | null {
    try {
      return as === 'value' ? this.value(expression) : this.clause(expression);
    } catch (error) {
      if (error instanceof CannotDescribe) return null;
      throw error;
    }
  }

  /** In words, or as in the formula editor where those are long. As it was written only where it has neither. */
  say(expression: Expression, written: SourceText, as: 'value' | 'condition' = 'condition'): ProsePiece {
    const words = this.words(expression, as);
    if (words !== null && (isReadable(words) || !written.text)) return words;
    const formula = inSpreadsheetSpelling(written.text, this.context);
    return formula === null ? (words ?? code(written.text)) : code(formula);
  }

  /** With a description in brackets wherever a value will stand. */
  message(template: Template, written: string): ProsePiece {
    const pieces = template.map((piece) => {
      if (typeof piece === 'string') return piece;
      const value = withoutConversions(piece.expression);
      if (value.kind === 'literal') return formatPlaceholder(piece, value.value, this.context.app);
      const words = this.words(value, 'value');
      return words === null ? null : `[${words}]`;
    });
    return pieces.includes(null) ? code(written) : this.phrases.inQuotes({ text: pieces.join('') });
  }

  value(given: Expression): string {
    const node = withoutConversions(given);
    switch (node.kind) {
      case 'literal':
        return this.literal(node);
      case 'variable':
        return this.variable(node.name);
      case 'field':
        return this.member(node.operands[0], node.field.label);
      case 'cell':
        return this.member(node.operands[0], node.column.label);
      case 'related':
        return this.member(node.operands[0], node.list.label);
      case 'table':
        return this.phrases.all({ plural: node.entity.plural });
      case 'list':
        return node.operands.map((item) => this.operand(item)).join(', ') || this.phrases.nothing;
      case 'append':
        return this.phrases.allOf({ items: node.operands.map((list) => this.value(list)) });
      case 'coalesce':
        return node.operands.map((option) => this.operand(option)).join(this.phrases.orElse);
      case 'conditional': {
        const [test, yes, no] = node.operands;
        return this.phrases.conditional({
          test: this.clause(test),
          yes: this.operand(yes),
          no: this.value(no),
        });
      }
      case 'call':
        if (node.type.kind === 'boolean') break;
        return callInWords(node, (operand) => this.operand(operand), this.phrases) ?? this.cannotDescribe();
      case 'each':
        return this.each(node);
      case 'join':
        return this.value(node.operands[0]);
      case 'reduce':
        if (node.operation === 'any') break;
        return this.sought(node) ?? this.reduction(node);
      case 'take':
        return this.phrases.firstFew({
          list: this.operand(node.operands[0]),
          count: this.operand(node.operands[1]),
        });
      case 'tree':
        return this.phrases.trees[node.direction]({
          record: this.operand(node.operands[0]),
          link: node.ref.label,
        });
      case 'calendar':
        if (node.type.kind === 'boolean') break;
        return (
          calendarInWords(node, (operand) => this.operand(operand), this.phrases) ?? this.cannotDescribe()
        );
      default:
        break;
    }
    return node.type.kind === 'boolean'
      ? this.phrases.whether({ test: this.clause(node) })
      : this.cannotDescribe();
  }

  private cannotDescribe(): never {
    throw new CannotDescribe();
  }

  /** A value inside another, in brackets where its end would not be clear. */
  private operand(node: Expression): string {
    return isBare(withoutConversions(node)) ? this.value(node) : `(${this.value(node)})`;
  }

  private literal({ value, type }: ExpressionOf<'literal'>): string {
    if (value === null) return this.phrases.nothing;
    if (typeof value === 'boolean') return value ? this.phrases.yes : this.phrases.no;
    if (value instanceof Big) {
      const [name] =
        [...this.context.app.constants].find(([, one]) => one.kind === 'literal' && one.value === value) ??
        [];
      return value.toFixed() + (name ? ` (${sentenceCase(name)})` : '');
    }
    if (type.kind !== 'text') return value as string;
    const rule = readRecurrence(value as string);
    if (rule) return formatRecurrence(this.context.app, rule, this.context.app.language);
    return this.phrases.inQuotes({
      text: type.choices?.find((choice) => choice.value === value)?.label ?? (value as string),
    });
  }

  private variable(name: string): string {
    const { entity, input, names, item } = this.context;
    const entered = name.startsWith('input.') && input?.get(name.slice('input.'.length));
    const { phrases } = this;
    if (entered) return phrases.entered({ input: entered.label });
    if (name === item) return phrases.item;
    const known: Record<string, string | undefined | null> = {
      self: entity && phrases.self({ entity: entity.label }),
      old: entity && phrases.old({ entity: entity.label }),
      it: entity && phrases.other({ entity: entity.label }),
      me: phrases.me,
      today: phrases.today,
      now: phrases.now,
      ...names,
    };
    return known[name] ?? this.cannotDescribe();
  }

  private member(record: Expression, label: string): string {
    const { item } = this.context;
    if (isVariable(record, 'self') && !item) return label;
    if (isVariable(record, 'old')) return this.phrases.previous({ field: label });
    if (item && isVariable(record, item)) return this.phrases.its({ field: label });
    if (record.kind === 'reduce' && record.operation === 'first' && record.operands[0].kind === 'table')
      return this.phrases.setting({ field: label, plural: record.operands[0].entity.plural });
    if (isSought(record)) return this.phrases.memberOfSought({ record: this.value(record), field: label });
    return ['variable', 'field'].includes(record.kind)
      ? this.phrases.member({ record: this.value(record), field: label })
      : this.phrases.memberOfResult({ record: this.value(record), field: label });
  }

  private sought(node: Expression): string | null {
    const sought = soughtRecord(node);
    if (!sought) return null;
    const { field, value, item } = sought;
    // With an item about, the record's own fields say whose they are.
    const inner = new Wording({ ...this.context, item: this.context.item ?? item });
    return this.phrases.sought({
      entity: field.entity.label,
      field: field.label,
      value: isSought(value) ? inner.value(value) : inner.operand(value),
    });
  }

  /** For the body of a filter or a map, whose item becomes "it". Deeper down, that item is "that expense". */
  private within({ variable, operands }: ExpressionOf<'each'>): Wording {
    const [entity, taken] = [this.itemOf(operands[0]), Object.values(this.context.names ?? {})];
    let name = this.phrases.that({ entity });
    for (let count = 2; taken.includes(name); count++) name = this.phrases.thatFurther({ entity, count });
    return new Wording({ ...this.naming({ [variable]: name }).context, item: variable });
  }

  private each(node: ExpressionOf<'each'>): string {
    const [list, body] = node.operands;
    if (isWholeTable(node) && list.kind === 'table')
      return this.phrases.others({ plural: list.entity.plural });
    if (list.kind === 'table' && comparesIdWithOwn(body)) {
      const { earlier, soFar, later } = this.phrases;
      const phrase = body.operator === '>' ? later : body.operator === '<' ? earlier : soFar;
      return phrase({ plural: list.entity.plural });
    }
    if (node.operation === 'filter')
      return this.phrases.where({ list: this.operand(list), test: this.within(node).clause(body) });
    if (node.operation === 'sort_by')
      return this.phrases.inOrder({ list: this.operand(list), key: this.within(node).operand(body) });
    const value = withoutConversions(body);
    if (isVariable(value, node.variable)) return this.value(list);
    const each = this.within(node).operand(value);
    const its = this.phrases.its({ field: '' });
    return each.startsWith(its)
      ? this.phrases.across({ field: each.slice(its.length), list: this.operand(list) })
      : this.phrases.forEach({ value: each, list: this.operand(list) });
  }

  private reduction({ operation, operands: [list] }: ExpressionOf<'reduce'>): string {
    const isTime = list.type.kind === 'list' && list.type.of.kind !== 'number';
    const { reductions, timeReductions, reduced } = this.phrases;
    return reduced({
      reduction: { ...reductions, ...(isTime && timeReductions) }[operation],
      list: this.value(list),
    });
  }

  private clause(node: Expression, denied = false): string {
    const { phrases } = this;
    const [first, second] = node.operands as [Expression, Expression];
    const lists = node.kind === 'and' && comparedLists(node);
    if (lists) return this.equality(equal(...lists) as ExpressionOf<'equal'>, denied);
    switch (node.kind) {
      case 'not':
        return this.clause(first, !denied);
      case 'and':
      case 'or': {
        const sides = node.operands.map((side) => {
          const words = this.clause(side, denied);
          return this.isOpenEnded(words) && side.kind !== node.kind ? `(${words})` : words;
        });
        return sides.join((node.kind === 'and') !== denied ? phrases.and : phrases.or);
      }
      case 'equal':
        return this.equality(node, denied);
      case 'one_of':
        return phrases.oneOf({
          subject: this.operand(first),
          options: node.operands.slice(1).map((option) => this.value(option)),
          denied,
        });
      case 'compare': {
        if (node.operator === '>' && this.isCountAndZero(first, second))
          return this.existence(first.operands[0]!, denied);
        const words = phrases.comparisons[['number', 'text'].includes(first.type.kind) ? 'other' : 'time'];
        return phrases.is({
          subject: this.operand(first),
          what: `${words[node.operator]} ${this.operand(second)}`,
          denied,
        });
      }
      case 'has_role':
        return phrases.hasRole({
          who: this.variable('me'),
          role: this.context.app.roles.get(node.role)!.label,
          denied,
        });
      case 'calendar':
      case 'call':
        if (node.name === 'matches' || node.name === 'fits')
          return phrases.fitsPattern({ text: this.operand(first), pattern: this.operand(second), denied });
        return node.name === 'contains' || node.name === 'starts_with' || node.name === 'ends_with'
          ? phrases.textTest({
              text: this.operand(first),
              test: node.name,
              part: this.operand(second),
              denied,
            })
          : this.cannotDescribe();
      case 'reduce':
        if (node.operation === 'any') return this.existence(first, denied);
        break;
      case 'literal':
        return (node.value === true) !== denied ? phrases.always : phrases.never;
      default:
        break;
    }
    return phrases.is({ subject: this.operand(node), what: phrases.ticked, denied });
  }

  /** Whether the end of a clause would be unclear inside another. What stands in quotes does not count. */
  private isOpenEnded(clause: string): boolean {
    const {
      quotes: [open, close],
      clauseBreaks,
    } = grammarOf(this.context.app);
    const unquoted = clause.replace(new RegExp(`${open}.*?${close}`, 'gs'), '');
    return clauseBreaks.some((mark) => unquoted.includes(mark));
  }

  private isCountAndZero(count: Expression, zero: Expression): boolean {
    const isZero = zero.kind === 'literal' && zero.value instanceof Big && zero.value.eq(0);
    return isZero && count.kind === 'reduce' && count.operation === 'size';
  }

  private equality({ operands: [a, b] }: ExpressionOf<'equal'>, denied: boolean): string {
    const { phrases } = this;
    if (isVariable(a, 'old') && isNullLiteral(b))
      return phrases.is({ subject: this.variable('self'), what: phrases.new, denied });
    if (isNullLiteral(b)) return phrases.empty({ subject: this.operand(a), denied });
    if (this.isCountAndZero(a, b)) return this.existence(a.operands[0]!, !denied);
    const isChange =
      a.kind === 'field' &&
      b.kind === 'field' &&
      a.field === b.field &&
      isVariable(a.operands[0], 'self') &&
      isVariable(b.operands[0], 'old');
    if (isChange) return phrases.unchanged({ subject: this.value(a), denied });
    return phrases.is({ subject: this.operand(a), what: this.operand(b), denied });
  }

  private existence(list: Expression, denied: boolean): string {
    const filter = list.kind === 'each' && list.operation === 'filter' && !isWholeTable(list) ? list : null;
    const [source, test] = filter?.operands ?? [list, null];
    const { phrases } = this;
    const item = this.itemOf(source);
    const things = isWholeTable(source)
      ? (source.kind === 'table' ? phrases.anyRecord : phrases.anotherRecord)({ entity: item })
      : phrases.anyIn({ entity: item, list: this.operand(source) });
    if (!filter || !test) return phrases.exists({ things, denied, test: null });
    if (test.kind === 'equal' && isVariable(test.operands[0], filter.variable))
      return phrases.is({
        subject: this.operand(test.operands[1]),
        what: phrases.among({ list: this.operand(source) }),
        denied,
      });
    const isSetting = source.kind === 'table' && isSingleton(source.entity) && test.kind === 'field';
    if (isSetting && isVariable(test.operands[0], filter.variable))
      return phrases.is({
        subject: phrases.setting({ field: test.field.label, plural: source.entity.plural }),
        what: phrases.ticked,
        denied,
      });
    if (denied && test.kind === 'not')
      return phrases.every({ things, test: this.within(filter).clause(not(test)) });
    return phrases.exists({ things, denied, test: this.within(filter).clause(test) });
  }
}
