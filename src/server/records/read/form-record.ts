import type { Entity, Field, Input, List } from '../../../core/definition/model.ts';
import { literal, recordType, TRUE } from '../../../core/expression/build.ts';
import { allNodes, fieldsRead, withOperands, type Expression } from '../../../core/expression/expression.ts';
import { typeOfField } from '../../../core/expression/types.ts';
import { fromJson, RecordValue, type Value } from '../../../core/expression/values.ts';
import { emptyValue, isSequence, isState, parseFieldValue } from '../../../core/fields/field-types.ts';
import { looksLikeId } from '../../../core/fields/ref.ts';
import { isBody, type Body } from '../../../core/protocol/body.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import { parseComputed } from '../inputs.ts';
import { evaluateForCaller, HIDDEN } from '../messages.ts';
import { initialOf } from '../running-numbers.ts';
import type { UnitOfWork } from '../unit-of-work.ts';
import { danglingRefs, refUsesIn } from '../write/refs.ts';

/** Undefined where a value is not known before saving, or needs something that the caller may not read. */
export type Known = FieldValue | undefined;

/** The lines that the variables of enclosing list methods stand for. */
type Items = ReadonlyMap<string, FormRecord>;

/** Each is worked out by itself, so what reads more of them is not known before saving. */
const MOST_LINES = 200;

const idIn = ({ id }: Body): string | undefined =>
  typeof id === 'string' && looksLikeId(id) ? id : undefined;

/** A value as it was typed, if it is valid and names only records that the caller may read. */
export async function typedValue(unitOfWork: UnitOfWork, input: Input, typed: unknown): Promise<Known> {
  const parsed = parseFieldValue(input, typed);
  if (!parsed.ok) return undefined;
  const refs = refUsesIn(input, parsed.value);
  return (await danglingRefs(unitOfWork, refs, 'caller')).length === 0 ? parsed.value : undefined;
}

export function literalOf(value: FieldValue, field: Input): Expression {
  const type = typeOfField(field);
  const read = fromJson(value, type);
  if (type.kind !== 'list') return literal(read, type);
  return { kind: 'list', operands: (read as Value[]).map((item) => literal(item, type.of)), type };
}

/** A record in a form. Its computed values use only the given values and what the caller may read. */
export class FormRecord {
  private readonly values = new Map<Field, Known>();
  private readonly lines = new Map<List, FormRecord[]>();

  /** With `id`, it is a saved record, such as the parent of a new line. */
  constructor(
    private readonly unitOfWork: UnitOfWork,
    private readonly entity: Entity,
    private readonly given: Body = {},
    private readonly id?: string,
    private readonly parent?: FormRecord,
  ) {
    const via = entity.ownedBy?.via;
    const owner = via && Object.hasOwn(given, via.name) ? given[via.name] : undefined;
    if (via && isBody(owner)) this.parent ??= new FormRecord(unitOfWork, via.target, owner, idIn(owner));
  }

  isGiven(field: Field): boolean {
    const { access } = this.unitOfWork.caller;
    return Object.hasOwn(this.given, field.name) && access.mayWrite(this.id ? 'update' : 'create', field);
  }

  async valueOf(field: Field): Promise<Known> {
    if (!this.values.has(field)) {
      // Initials that read each other in a circle stay unknown.
      this.values.set(field, undefined);
      this.values.set(
        field,
        await (this.isGiven(field)
          ? typedValue(this.unitOfWork, field, this.given[field.name])
          : this.startingValue(field)),
      );
    }
    return this.values.get(field);
  }

  /** The value of a field's or an input's `initial`, rounded and checked as it will be on saving. */
  async computed(initial: Expression | undefined, input: Input): Promise<Known> {
    const expression = initial && (await this.filledIn(initial));
    const value = expression ? await evaluateForCaller(this.unitOfWork, expression, {}) : HIDDEN;
    const parsed = value !== HIDDEN && parseComputed(value, input);
    return parsed && parsed.ok ? parsed.value : undefined;
  }

  private async startingValue(field: Field): Promise<Known> {
    const { access, evalContext } = this.unitOfWork.caller;
    if (!access.mayRead(field) && !access.mayWrite('create', field)) return undefined;
    if (field.name === 'created_at') return evalContext.now;
    if (field.name === 'created_by') return evalContext.me?.id ?? null;
    if (field.system || isSequence(field) || field === this.entity.ownedBy?.via) return undefined;
    if (isState(field)) return field.values![0]!.value;
    if (!field.initial) return field.default ?? emptyValue(field);
    // A running number skips the numbers in the trash, which could reveal records that the caller may not
    // read.
    const readsAll = access.rowCondition(this.entity) === TRUE && access.memberCondition(field) === TRUE;
    return this.computed(readsAll ? await initialOf(this.unitOfWork, field) : field.initial, field);
  }

  /** The expression with this record's values in place of its fields, or undefined if one of them is not known. */
  async filledIn(expression: Expression, items: Items = new Map()): Promise<Expression | undefined> {
    const whole = this.recordAt(expression, items);
    if (whole) return whole.saved();
    const owner = expression.kind === 'field' && this.recordAt(expression.operands[0], items);
    if (owner) return owner.fieldAsExpression(expression.field, expression);
    const overLines = await this.overLines(expression, items);
    if (overLines !== null) return overLines;
    const operands: Expression[] = [];
    for (const operand of expression.operands) {
      const filled = await this.filledIn(operand, items);
      if (!filled) return undefined;
      operands.push(filled);
    }
    return withOperands(expression, operands);
  }

  /** Writes out a count or a `map` of the form's own lines, which no query can find. Null for any other expression. */
  private async overLines(expression: Expression, items: Items): Promise<Expression | undefined | null> {
    const counts = expression.kind === 'reduce' && ['size', 'any'].includes(expression.operation);
    const maps = expression.kind === 'each' && expression.operation === 'map';
    const lines = counts || maps ? await this.linesAt(expression.operands[0], items) : null;
    if (!lines) return lines;
    const operands: Expression[] = [];
    for (const line of lines) {
      const item = maps
        ? await this.filledIn(expression.operands[1], new Map(items).set(expression.variable, line))
        : TRUE;
      if (!item) return undefined;
      operands.push(item);
    }
    if (maps) return { kind: 'list', operands, type: expression.type };
    return withOperands(expression, [{ kind: 'list', operands, type: { kind: 'list', of: TRUE.type } }]);
  }

  /** The form's lines that a list holds. Null where it is a list of stored records, and undefined where that is not known. */
  private async linesAt(list: Expression, items: Items): Promise<FormRecord[] | undefined | null> {
    if (list.kind === 'related') return this.recordAt(list.operands[0], items)?.linesOf(list.list) ?? null;
    if (list.kind !== 'each' || list.operation !== 'filter') return null;
    const lines = await this.linesAt(list.operands[0], items);
    if (!lines) return lines;
    const kept: FormRecord[] = [];
    for (const line of lines) {
      const test = await this.filledIn(list.operands[1], new Map(items).set(list.variable, line));
      const holds = test ? await evaluateForCaller(this.unitOfWork, test, {}) : HIDDEN;
      if (holds === HIDDEN) return undefined;
      if (holds === true) kept.push(line);
    }
    return kept;
  }

  /** Null where the form does not say which they are. */
  private linesOf(list: List): FormRecord[] | null {
    // Nothing can point at a record that is not saved.
    if (!list.owned) return this.id ? null : [];
    const given = Object.hasOwn(this.given, list.name) ? this.given[list.name] : undefined;
    if (!Array.isArray(given) || given.length > MOST_LINES) return null;
    if (!this.lines.has(list)) {
      const lineOf = (line: Body): FormRecord =>
        new FormRecord(this.unitOfWork, list.via.entity, line, idIn(line), this);
      this.lines.set(list, given.filter(isBody).map(lineOf));
    }
    return this.lines.get(list)!;
  }

  private recordAt(expression: Expression, items: Items): FormRecord | undefined {
    if (expression.kind === 'variable') return expression.name === 'self' ? this : items.get(expression.name);
    const owner = expression.kind === 'field' && this.recordAt(expression.operands[0], items);
    return owner && expression.field === owner.entity.ownedBy?.via ? owner.parent : undefined;
  }

  private saved(): Expression | undefined {
    return this.id ? literal(new RecordValue(this.entity, this.id), recordType(this.entity)) : undefined;
  }

  /** Whether a formula may come out otherwise than it does for the saved record. */
  private changes(formula: Expression): boolean {
    const read = [...fieldsRead(formula)];
    const nodes = [formula, ...read.flatMap((field) => field.formula ?? [])].flatMap(allNodes);
    const isTyped = (record: FormRecord | undefined, field: Field): boolean =>
      record !== undefined &&
      (record.entity === field.entity ? record.isGiven(field) : isTyped(record.parent, field));
    return (
      read.some((field) => isTyped(this, field)) ||
      nodes.some((node) => node.kind === 'related' && Object.hasOwn(this.given, node.list.name))
    );
  }

  private async fieldAsExpression(field: Field, read: Expression): Promise<Expression | undefined> {
    const saved = this.saved();
    const isAsSaved = field.formula ? !this.changes(field.formula) : !this.isGiven(field);
    if (saved && isAsSaved) return withOperands(read, [saved]);
    if (field.formula)
      return this.unitOfWork.caller.access.mayRead(field) ? this.filledIn(field.formula) : undefined;
    const value = await this.valueOf(field);
    return value === undefined ? undefined : literalOf(value, field);
  }
}
