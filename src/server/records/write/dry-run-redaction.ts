import { hiddenReads, usesItem, type FieldRead } from '../../../core/analysis/hidden-reads.ts';
import { fieldOf, type Entity, type Field, type Row } from '../../../core/definition/model.ts';
import type { Environment } from '../../../core/expression/environment.ts';
import { evaluate } from '../../../core/expression/evaluate.ts';
import { fieldsRead, usesVariable, type Expression } from '../../../core/expression/expression.ts';
import type { RecordValue } from '../../../core/expression/values.ts';
import { emptyValue } from '../../../core/fields/field-types.ts';
import { perObject } from '../../../core/per-object.ts';
import type { UnitOfWork } from '../unit-of-work.ts';

/** Where a computed value went: into a field of a record, or into a variable such as `input.amount`. */
type ValueTarget = { field: Field; id: string } | { variable: string };

interface Computed {
  to: ValueTarget;
  expression: Expression;
  /**
   * The fields that it read which may be hidden from the caller. Null if it read something that cannot be
   * checked record by record.
   */
  readings: { field: Field; id: string }[] | null;
}

/**
 * An `initial` or a step may copy what the caller may not read into a field that they may. A real write then leaves a
 * record and its history, but a dry run would hand over the value and leave no trace. So a dry run is judged with the
 * real values, and these are emptied before its answer is read, which also keeps them out of formulas and titles.
 */
export class DryRunRedaction {
  private readonly computed: Computed[] = [];
  private readonly created = new Set<string>();
  /** The field reads that the grants do not already show to be readable by the caller. */
  private readonly doubtful = perObject((expression: Expression) =>
    hiddenReads({ access: this.unitOfWork.caller.access, where: [null], canPickRecord: true }, expression),
  );

  constructor(private readonly unitOfWork: UnitOfWork) {}

  async note(to: ValueTarget, expression: Expression, environment: Environment): Promise<void> {
    const doubtful = this.doubtful(expression);
    // A list that is copied loses its hidden links when it is read, but a count or a total of it does not.
    const { access } = this.unitOfWork.caller;
    const isUncheckable = ({ node }: FieldRead): boolean =>
      usesItem(node) || (access.hidesLinks(node.field) && expression.type.kind !== 'list');
    const readings: Computed['readings'] = doubtful.some(isUncheckable) ? null : [];
    for (const { node } of readings ? doubtful : []) {
      const record = (await evaluate(node.operands[0], environment)) as RecordValue | null;
      if (record) readings?.push({ field: node.field, id: record.id });
    }
    this.computed.push({ to, expression, readings });
  }

  /** Takes a new record, of which `given` did not come from an `initial`. */
  async noteCreated(entity: Entity, row: Row, given: Row): Promise<void> {
    const id = row.id as string;
    this.created.add(id);
    for (const field of entity.fields.values()) {
      if (field.initial && !Object.hasOwn(given, field.name))
        await this.note({ field, id }, field.initial, this.unitOfWork.about(entity, row));
    }
  }

  /** Empties each field whose value needed something hidden, or another such value. */
  async apply(): Promise<void> {
    const mayKnow = await this.readability();
    const waiting = new Set(this.computed.splice(0));
    const withheld = new Set<Field | string>();
    const needsHidden = ({ expression, readings }: Computed): boolean =>
      !readings?.every(mayKnow) ||
      [...fieldsRead(expression)].some((field) => withheld.has(field)) ||
      usesVariable(expression, (name) => withheld.has(name));
    for (let known = -1; known < withheld.size;) {
      known = withheld.size;
      for (const one of [...waiting].filter(needsHidden)) {
        const { to } = one;
        waiting.delete(one);
        withheld.add('field' in to ? to.field : to.variable);
        if ('field' in to)
          await this.unitOfWork.update(to.field.entity, to.id, { [to.field.name]: emptyValue(to.field) });
      }
    }
  }

  /**
   * Returns a test of whether the caller may know a field's value. They may know a new record's stored
   * values, which they gave or which have their own entry in `computed`.
   */
  private async readability(): Promise<(reading: { field: Field; id: string }) => boolean> {
    const asked = new Map<Field, Set<string>>();
    for (const { field, id } of this.computed.flatMap(({ readings }) => readings ?? []))
      asked.set(field, (asked.get(field) ?? new Set<string>()).add(id));
    const shown = new Set<string>();
    for (const [field, ids] of asked) {
      const { entity, name } = field;
      const fields = [fieldOf(entity, 'id'), field];
      for (const row of await this.unitOfWork.selectVisible({ entity, ids: [...ids], fields, trash: 'too' }))
        if (Object.hasOwn(row, name)) shown.add(`${row.id as string} ${name}`);
    }
    return ({ field, id }) => shown.has(`${id} ${field.name}`) || (this.created.has(id) && !field.formula);
  }
}
