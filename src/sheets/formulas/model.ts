/** The proposed app as a loaded definition, against which formulas are checked. It gains their fields one by one. */
import { specOf } from '../../core/access/spec-of.ts';
import { checkerScope, tryExpression } from '../../core/conditions/scope.ts';
import { plainField, recordsOf, type Member, type Vocabulary } from '../../core/conditions/vocabulary.ts';
import { loadDefinition } from '../../core/definition/load-definition.ts';
import { fitted } from '../../core/definition/load-formulas.ts';
import { fieldOf, type App, type Entity, type Field } from '../../core/definition/model.ts';
import { allNodes, type Expression } from '../../core/expression/expression.ts';
import { ExpressionError } from '../../core/expression/faults.ts';
import { sizeFault } from '../../core/expression/size.ts';
import { typeOfField } from '../../core/expression/types.ts';
import type { FieldSpec } from '../../core/fields/field-spec.ts';
import type { Limits } from '../../core/limits.ts';
import type { ProposedColumn } from '../../core/protocol/proposal.ts';
import type { DraftColumn, DraftTable } from '../infer/draft.ts';
import { refuse } from './obstacles.ts';

export interface AppSettings {
  timezone: string;
  locale: string;
  limits: Limits;
}

/** The name of a link's cell, which holds the key of its record. As one name, it is blank where the link is empty. */
export const cellNameOf = (link: string, target: DraftColumn): string => `${link}.${target.field}`;

const NEIGHBOURS = ['row_before', 'row_after'];

/** A link's name where it stands for a row's place in another table. Where it is empty, that row's cells are blank. */
export const besideNameOf = (link: string): string => `${link} beside`;

/** Whether a step of a path leads to a row by its place, and so is no look-up that can fail. */
export const isByPlace = (step: string): boolean =>
  NEIGHBOURS.includes(step) || step.endsWith(besideNameOf(''));

const member = (name: string, field: FieldSpec, section?: Member['section']): Member => ({
  name,
  label: name,
  field,
  section,
});

const listsOf = (entity: Entity | undefined, link = ''): Member[] =>
  [...(entity?.lists.values() ?? [])].map(({ name, via }) => member(link + name, recordsOf(via.entity.name)));

/** To a spreadsheet, `Paid` and `paid` are one value, so such a choice is compared as text. */
const hasTwins = ({ values = [] }: Field): boolean =>
  new Set(values.map(({ label }) => label.toLowerCase())).size < values.length;

export class AppModel {
  readonly columns = new Map<Field, DraftColumn>();
  readonly tables = new Map<Entity, DraftTable>();
  /** The choices that formulas read as plain text, since they compare them with what is none of their values. */
  readonly readAsText = new Set<Field>();
  /** How large each formula is, with those that it reads. */
  private readonly sizes = new Map<Field, { parts: number; depth: number }>();

  private constructor(
    readonly app: App,
    readonly limits: Limits,
    drafts: DraftTable[],
  ) {
    for (const draft of drafts) {
      const entity = this.entityOf(draft);
      this.tables.set(entity, draft);
      for (const column of draft.columns.filter(({ field }) => field !== '')) {
        if (!entity.fields.has(column.field)) this.addField(draft, { name: column.field, type: column.type });
        this.columns.set(this.fieldOf(column), column);
      }
    }
  }

  /** Null while the proposal has a fault that keeps it from loading. */
  static of(
    drafts: DraftTable[],
    describe: (column: DraftColumn) => ProposedColumn,
    { timezone, locale, limits }: AppSettings,
  ): AppModel | null {
    const keysOf = (column: DraftColumn): [string, object] => {
      const { type, link, scale, currency, unit, values } = describe(column);
      const linking = link && { to: link.to, inverse: link.inverse || undefined };
      return [column.field, { type, scale, currency, unit, values, ...linking }];
    };
    const entities = drafts.map(({ entity, existing, columns }): [string, object] => [
      entity,
      { fields: existing ? {} : Object.fromEntries(columns.map(keysOf)) },
    ]);
    const document = {
      format: 1,
      app: { name: 'App', timezone, locale },
      entities: Object.fromEntries(entities),
    };
    const { app } = loadDefinition(JSON.stringify(document), limits);
    return app && new AppModel(app, limits, drafts);
  }

  entityOf({ entity }: DraftTable): Entity {
    return this.app.entities.get(entity)!;
  }

  fieldOf({ parent, field }: DraftColumn): Field {
    return fieldOf(this.entityOf(parent), field);
  }

  addField(draft: DraftTable, spec: Pick<FieldSpec, 'name' | 'type'> & Partial<FieldSpec>): Field {
    const entity = this.entityOf(draft);
    const plain = { label: spec.name, required: false, system: false, unique: false, readonly: false };
    const field = { ...plain, ...spec, entity, target: this.app.entities.get(spec.to ?? '') };
    entity.fields.set(field.name, field);
    return field;
  }

  private membersOf(entity: Entity): Member[] {
    const fields = [...entity.fields.values()].flatMap((field) => {
      const target = this.columns.get(field)?.target;
      const keys = (target ? (target.parts ?? [target]) : []).filter((key) => key.field !== '');
      return [
        member(field.name, this.readAsText.has(field) || hasTwins(field) ? plainField('text') : field),
        ...(field.target
          ? [{ ...member(field.name, field, 'context'), label: besideNameOf(field.name) }]
          : []),
        ...listsOf(field.target, `${field.name}.`),
        ...keys.map((key) =>
          member(cellNameOf(field.name, key), { ...specOf(this.fieldOf(key)), required: false }),
        ),
      ];
    });
    return [...fields, ...listsOf(entity)];
  }

  /** Everything goes by its name in the file, since labels need not differ. */
  vocabularyOf(draft: DraftTable | null, constants: Member[]): Vocabulary {
    const { entities } = this.app;
    const own = draft
      ? [
          ...this.membersOf(this.entityOf(draft)),
          member('self', plainField('ref', { to: draft.entity, required: true }), 'context'),
          ...NEIGHBOURS.map((name) => member(name, plainField('ref', { to: draft.entity }), 'context')),
          ...['rows_so_far', 'rows_before'].map((name) => member(name, recordsOf(draft.entity), 'tables')),
        ]
      : [];
    const tables = [...entities.keys()].map((name) => member(`db.${name}`, recordsOf(name), 'tables'));
    return {
      roots: [...own, ...constants, ...tables],
      membersOf: (name) => this.membersOf(entities.get(name)!),
      labelOf: (name) => name,
    };
  }

  /** Checks an expression as the loader will. With a field, it is that field's formula. Throws an `Obstacle`. */
  check(text: string, draft: DraftTable | null, field?: Field): Expression {
    const scope = checkerScope(this, { entity: draft && this.entityOf(draft), names: [] });
    const checked = tryExpression(text, scope, field && typeOfField(field));
    if (checked instanceof ExpressionError) {
      const codes = checked.faults.map(({ code }) => code);
      return refuse(
        codes.includes('LIMIT') ? 'tooLong' : codes.includes('TYPE_MISMATCH') ? 'kinds' : 'unsupported',
      );
    }
    if (!field) return checked;
    const expression = fitted(checked, field);
    const size = { parts: 0, depth: 1 };
    for (const node of allNodes(expression)) {
      const inner = node.kind === 'field' && node.field.formula ? this.sizes.get(node.field) : undefined;
      size.parts += 1 + (inner?.parts ?? 0);
      size.depth = Math.max(size.depth, 1 + (inner?.depth ?? 0));
    }
    // Room is left for a total that reads it.
    if (size.depth >= this.limits.expressionDepth || sizeFault(size.parts + 100, this.limits))
      refuse('tooLong');
    this.sizes.set(field, size);
    return expression;
  }
}
