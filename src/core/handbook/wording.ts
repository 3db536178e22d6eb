import Big from 'big.js';
import { isVariable } from '../analysis/conditions.ts';
import { isSingleton, isWholeTable } from '../analysis/survey.ts';
import type { App, Entity, Input } from '../definition/model.ts';
import { inSentence, sentenceCase } from '../definition/names.ts';
import { isNullLiteral, not } from '../expression/build.ts';
import type { Expression, ExpressionOf, Template } from '../expression/expression.ts';
import type { Piece } from '../protocol/handbook.ts';
import { callInWords, isBare, seenThrough } from './functions.ts';
import { anyOf, code, inQuotes } from './prose.ts';
import type { Written } from '../definition/written.ts';

/** Past this length, or with brackets three deep, the words are harder to follow than the expression. */
const isReadable = (words: string): boolean => words.length <= 280 && !/\([^)]*\([^)]*\(/.test(words);

const COMPARISONS = {
  time: { '<': 'before', '<=': 'no later than', '>': 'after', '>=': 'no earlier than' },
  other: { '<': 'less than', '<=': 'at most', '>': 'more than', '>=': 'at least' },
};

class Unsayable extends Error {}

export interface Context {
  app: App;
  /** What `self` is a record of. */
  entity?: Entity | null;
  input?: Map<string, Input>;
  /** What to call `me`, `it` and the items of loops. */
  names?: Record<string, string>;
  /** The item that "its" speaks of, within a filter or a sum. */
  item?: string;
}

const nounOf = (entity: Entity): string => inSentence(entity.label);

export function itemNoun({ type }: Expression): string {
  return type.kind === 'list' && type.of.kind === 'record' ? nounOf(type.of.entity) : 'value';
}

/** Puts expressions into English, with labels for names. It says nothing rather than something nearly right. */
export class Wording {
  constructor(private readonly context: Context) {}

  naming(names: Record<string, string>): Wording {
    return new Wording({ ...this.context, names: { ...this.context.names, ...names } });
  }

  /** Null where there are no reliable words. */
  words(expression: Expression, as: 'value' | 'condition'): string | null {
    try {
      return as === 'value' ? this.value(expression) : this.clause(expression);
    } catch (error) {
      if (error instanceof Unsayable) return null;
      throw error;
    }
  }

  /** In words, or else as it was written. */
  say(expression: Expression, written: Written, as: 'value' | 'condition' = 'condition'): Piece {
    const words = this.words(expression, as);
    return words !== null && (isReadable(words) || !written.text) ? words : code(written.text);
  }

  /** With a description in brackets wherever a value will stand. */
  message(template: Template, written: string): Piece {
    const pieces = template.map((piece) => {
      if (typeof piece === 'string') return piece;
      const value = seenThrough(piece);
      if (value.kind === 'literal') return (value.value as string | boolean | Big | null)?.toString() ?? '';
      const words = this.words(value, 'value');
      return words === null || !isReadable(words) ? null : `[${words}]`;
    });
    return pieces.includes(null) ? code(written) : inQuotes(pieces.join(''));
  }

  value(given: Expression): string {
    const node = seenThrough(given);
    switch (node.kind) {
      case 'literal':
        return this.literal(node);
      case 'variable':
        return this.variable(node.name);
      case 'field':
        return this.member(node.operands[0], node.field.label);
      case 'related':
        return this.member(node.operands[0], node.list.label);
      case 'table':
        return `all ${inSentence(node.entity.plural)}`;
      case 'list':
        return node.operands.map((item) => this.operand(item)).join(', ') || 'nothing';
      case 'coalesce':
        return node.operands.map((option) => this.operand(option)).join(', or else ');
      case 'conditional': {
        const [test, yes, no] = node.operands;
        return `${this.operand(yes)} if ${this.clause(test)}, otherwise ${this.value(no)}`;
      }
      case 'call':
        if (node.type.kind === 'boolean') break;
        return callInWords(node, (operand) => this.operand(operand)) ?? this.unsayable();
      case 'each':
        return this.each(node);
      case 'join':
        return this.value(node.operands[0]);
      case 'reduce':
        if (node.operation === 'any') break;
        return this.reduction(node);
      default:
        break;
    }
    return node.type.kind === 'boolean' && node.kind !== 'calendar'
      ? `whether ${this.clause(node)}`
      : this.unsayable();
  }

  private unsayable(): never {
    throw new Unsayable();
  }

  /** A value inside another, in brackets where its end would not be clear. */
  private operand(node: Expression): string {
    return isBare(seenThrough(node)) ? this.value(node) : `(${this.value(node)})`;
  }

  private literal({ value, type }: ExpressionOf<'literal'>): string {
    if (value === null) return 'nothing';
    if (typeof value === 'boolean') return value ? 'yes' : 'no';
    if (value instanceof Big) {
      const [name] =
        [...this.context.app.constants].find(([, one]) => one.kind === 'literal' && one.value === value) ??
        [];
      return value.toFixed() + (name ? ` (${sentenceCase(name)})` : '');
    }
    if (type.kind !== 'text') return value as string;
    return inQuotes(type.choices?.find((choice) => choice.value === value)?.label ?? (value as string));
  }

  private variable(name: string): string {
    const { entity, input, names, item } = this.context;
    const entered = name.startsWith('input.') && input?.get(name.slice('input.'.length));
    if (entered) return `the entered ${inQuotes(entered.label)}`;
    if (name === item) return 'it';
    const known: Record<string, string | undefined | null> = {
      self: entity && `this ${nounOf(entity)}`,
      old: entity && `the earlier ${nounOf(entity)}`,
      it: entity && `the other ${nounOf(entity)}`,
      me: 'the acting person',
      today: 'today',
      now: 'now',
      ...names,
    };
    return known[name] ?? this.unsayable();
  }

  private member(record: Expression, label: string): string {
    const { item } = this.context;
    if (isVariable(record, 'self') && !item) return label;
    if (isVariable(record, 'old')) return `the previous ${label}`;
    if (item && isVariable(record, item)) return `its ${label}`;
    if (record.kind === 'reduce' && record.operation === 'first' && record.operands[0].kind === 'table')
      return `${label} in ${record.operands[0].entity.plural}`;
    return ['variable', 'field'].includes(record.kind)
      ? `${this.value(record)}’s ${label}`
      : `the ${label} of (${this.value(record)})`;
  }

  /** For the body of a filter or a map, whose item becomes "it". Deeper down, that item is "that expense". */
  private within({ variable, operands }: ExpressionOf<'each'>): Wording {
    const name = `that ${itemNoun(operands[0])}`;
    if (Object.values(this.context.names ?? {}).includes(name)) this.unsayable();
    return new Wording({ ...this.naming({ [variable]: name }).context, item: variable });
  }

  private each(node: ExpressionOf<'each'>): string {
    const [list, body] = node.operands;
    if (isWholeTable(node) && list.kind === 'table') return `the other ${inSentence(list.entity.plural)}`;
    if (node.operation === 'filter') return `${this.operand(list)} where ${this.within(node).clause(body)}`;
    if (node.operation === 'sort_by') return this.unsayable();
    const value = seenThrough(body);
    if (isVariable(value, node.variable)) return this.value(list);
    const each = this.within(node).operand(value);
    return each.startsWith('its ')
      ? `${each.slice('its '.length)} across ${this.operand(list)}`
      : `${each} for each of ${this.operand(list)}`;
  }

  private reduction({ operation, operands: [list] }: ExpressionOf<'reduce'>): string {
    const isTime = list.type.kind === 'list' && list.type.of.kind !== 'number';
    const [min, max] = isTime ? ['earliest', 'latest'] : ['lowest', 'highest'];
    const word = { size: 'number', sum: 'sum', min, max, first: 'first', last: 'last', any: '' }[operation];
    return `the ${word} of ${this.value(list)}`;
  }

  private clause(node: Expression, denied = false): string {
    const is = denied ? 'is not' : 'is';
    const [first, second] = node.operands as [Expression, Expression];
    switch (node.kind) {
      case 'not':
        return this.clause(first, !denied);
      case 'and':
      case 'or': {
        const sides = node.operands.map((side) => {
          const words = this.clause(side, denied);
          const isOpen = / (and|or|where|if) |, /.test(words.replace(/“[^”]*”/g, ''));
          return isOpen && side.kind !== node.kind ? `(${words})` : words;
        });
        return sides.join((node.kind === 'and') !== denied ? ' and ' : ' or ');
      }
      case 'equal':
        return this.equality(node, denied);
      case 'one_of':
        return `${this.operand(first)} is ${denied ? 'not one of ' : ''}${anyOf(node.operands.slice(1).map((option) => this.value(option)))}`;
      case 'compare': {
        if (node.operator === '>' && this.isCountAndZero(first, second))
          return this.existence(first.operands[0]!, denied);
        const words = COMPARISONS[['number', 'text'].includes(first.type.kind) ? 'other' : 'time'];
        return `${this.operand(first)} ${is} ${words[node.operator]} ${this.operand(second)}`;
      }
      case 'has_role':
        return `${this.variable('me')} ${denied ? 'lacks' : 'has'} the role ${this.context.app.roles.get(node.role)!.label}`;
      case 'call': {
        const verb = (
          { contains: 'contain', starts_with: 'start', ends_with: 'end' } as Record<string, string>
        )[node.name];
        if (!verb) return this.unsayable();
        const phrase = `${denied ? `does not ${verb}` : `${verb}s`}${verb === 'contain' ? '' : ' with'}`;
        return `${this.operand(first)} ${phrase} ${this.operand(second)}`;
      }
      case 'reduce':
        if (node.operation === 'any') return this.existence(first, denied);
        break;
      case 'literal':
        return (node.value === true) !== denied ? 'always' : 'never';
      default:
        break;
    }
    return `${this.operand(node)} ${is} ticked`;
  }

  private isCountAndZero(count: Expression, zero: Expression): boolean {
    const isZero = zero.kind === 'literal' && zero.value instanceof Big && zero.value.eq(0);
    return isZero && count.kind === 'reduce' && count.operation === 'size';
  }

  private equality({ operands: [a, b] }: ExpressionOf<'equal'>, denied: boolean): string {
    const is = denied ? 'is not' : 'is';
    if (isVariable(a, 'old') && isNullLiteral(b)) return `${this.variable('self')} ${is} new`;
    if (isNullLiteral(b)) return `${this.operand(a)} is ${denied ? 'filled in' : 'empty'}`;
    if (this.isCountAndZero(a, b)) return this.existence(a.operands[0]!, !denied);
    const isChange =
      a.kind === 'field' &&
      b.kind === 'field' &&
      a.field === b.field &&
      isVariable(a.operands[0], 'self') &&
      isVariable(b.operands[0], 'old');
    if (isChange) return `${this.value(a)} ${denied ? 'has changed' : 'is unchanged'}`;
    return `${this.operand(a)} ${is} ${this.operand(b)}`;
  }

  private existence(list: Expression, denied: boolean): string {
    const filter = list.kind === 'each' && list.operation === 'filter' && !isWholeTable(list) ? list : null;
    const [source, test] = filter?.operands ?? [list, null];
    const noun = itemNoun(source);
    const things = isWholeTable(source)
      ? `${source.kind === 'table' ? '' : 'other '}${noun}`
      : `${noun} in ${this.operand(source)}`;
    if (!filter || !test) return `there is ${denied ? 'no' : 'at least one'} ${things}`;
    if (test.kind === 'equal' && isVariable(test.operands[0], filter.variable))
      return `${this.operand(test.operands[1])} ${denied ? 'is not' : 'is'} among ${this.operand(source)}`;
    const isSetting = source.kind === 'table' && isSingleton(source.entity) && test.kind === 'field';
    if (isSetting && isVariable(test.operands[0], filter.variable))
      return `${test.field.label} in ${source.entity.plural} ${denied ? 'is not' : 'is'} ticked`;
    if (denied && test.kind === 'not') return `for every ${things}, ${this.within(filter).clause(not(test))}`;
    return `there is ${denied ? 'no' : 'at least one'} ${things} where ${this.within(filter).clause(test)}`;
  }
}
