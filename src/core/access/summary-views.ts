/** What a caller is told of a pivot or a tile. */
import type { Field } from '../definition/model.ts';
import type { DashboardFilter, Summary } from '../definition/screens.ts';
import { allNodes, type Expression } from '../expression/expression.ts';
import { pathOf } from '../expression/paths.ts';
import { fieldFor } from '../expression/types.ts';
import type { FieldSpec } from '../fields/field-spec.ts';
import { isDecimal } from '../fields/field-types.ts';
import { DEFAULT_SCALE } from '../fields/numbers.ts';
import { shownAs } from '../format/totals.ts';
import type { GroupingView } from '../protocol/pivots.ts';
import type { FilterView } from '../protocol/screens.ts';
import type { Access } from './access.ts';
import { specOf } from './spec-of.ts';

const fieldsIn = (expression: Expression | null): Field[] =>
  (expression ? allNodes(expression) : []).flatMap((node) => (node.kind === 'field' ? node.field : []));

/** A hidden field would count as empty, and a wrong figure is worse than none. */
export function maySummarise({ entity, where, measure, rows, columns }: Summary, access: Access): boolean {
  const fields = [...(measure?.path ?? []), ...[where, ...rows, ...columns].flatMap(fieldsIn)];
  return access.may('read', entity) && fields.every((field) => access.mayRead(field));
}

export function valueSpec({ entity, measure }: Summary): FieldSpec {
  return measure
    ? shownAs(measure.total, specOf(measure.path.at(-1)!))
    : { name: 'count', label: entity.plural, type: 'integer', required: true };
}

/** An expression goes by the labels of the fields that it starts from. */
function labelsIn(expression: Expression): string[] {
  const path = pathOf(expression);
  if (!path) return expression.operands.flatMap(labelsIn);
  return path.length > 0 ? [path.map(({ label }) => label).join(' › ')] : [];
}

function keySpec(group: Expression, label: string): FieldSpec {
  if (group.kind === 'field' && !group.field.multiple) return specOf(group.field);
  const spec = fieldFor(group.type, label);
  return isDecimal(spec) ? { ...spec, scale: spec.scale ?? DEFAULT_SCALE } : spec;
}

export function groupingView(
  group: Expression,
  label = [...new Set(labelsIn(group))].join(', '),
): GroupingView {
  const period = group.kind === 'call' && group.name === 'start_of' ? group.operands[1] : undefined;
  return {
    label,
    key: keySpec(group, label),
    period: period?.kind === 'literal' ? (period.value as GroupingView['period']) : null,
  };
}

/** The filters that apply to one of these entities, without the fields that the caller may not read. */
export function filterViews(filters: DashboardFilter[], entities: string[], access: Access): FilterView[] {
  return filters.flatMap(({ label, paths }) => {
    const fields = paths
      .filter(
        (path) => entities.includes(path[0]!.entity.name) && path.every((field) => access.mayRead(field)),
      )
      .map((path) => ({ entity: path[0]!.entity.name, path: path.map(({ name }) => name).join('.') }));
    return fields.length > 0 ? { label, fields } : [];
  });
}
