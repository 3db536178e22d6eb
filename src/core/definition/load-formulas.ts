import { call, integerLiteral } from '../expression/build.ts';
import { checkExpression } from '../expression/check.ts';
import { ExpressionError } from '../expression/faults.ts';
import { allNodes, fieldsRead, type Expression } from '../expression/expression.ts';
import { sizeFault } from '../expression/size.ts';
import { typeOfField } from '../expression/types.ts';
import { isDecimal, isInteger } from '../fields/field-types.ts';
import { aboutLimit } from '../limits.ts';
import { loadInputExpressions, type FieldKeys } from './load-input.ts';
import type { Loader } from './loader.ts';
import type { Entity, Field } from './model.ts';
import type { Cursor } from './cursor.ts';

/** Rounds a formula's number to what its field holds. */
export function fitted(expression: Expression, field: Field): Expression {
  if (isInteger(field)) return call('to_integer', [expression]);
  if (!isDecimal(field)) return expression;
  return call('to_decimal', [expression, integerLiteral(field.scale ?? 0)], typeOfField(field));
}

/** Reports the first formula that is too long or too deep with the formulas that it reads. A circle counts once. */
function reportOutsized({ limits }: Loader, fields: Map<Field, FieldKeys>): boolean {
  const measured = new Map<Field, { parts: number; depth: number }>();
  const measure = (field: Field, above: number): { parts: number; depth: number } => {
    const known = measured.get(field);
    if (known || !field.formula) return known ?? { parts: 0, depth: 0 };
    if (above > limits.expressionDepth) return { parts: 0, depth: Infinity };
    const size = { parts: 0, depth: 0 };
    measured.set(field, { ...size });
    for (const node of allNodes(field.formula)) {
      const inner = node.kind === 'field' ? measure(node.field, above + 1) : { parts: 0, depth: 0 };
      size.parts += 1 + inner.parts;
      size.depth = Math.max(size.depth, 1 + inner.depth);
    }
    measured.set(field, size);
    return size;
  };
  return [...fields].some(([field, keys]) => {
    const { parts, depth } = measure(field, 0);
    const fault =
      depth > limits.expressionDepth
        ? `Formulas read each other too deeply. ${aboutLimit(limits, 'expressionDepth')}`
        : sizeFault(parts, limits);
    if (fault) keys.formula?.report('LIMIT', fault);
    return fault !== null;
  });
}

export function loadComputedValues(loader: Loader, fields: Map<Field, FieldKeys>): void {
  for (const [field, keys] of fields) {
    const { entity } = field;
    const type = typeOfField(field);
    const formula = loader.expression(keys.formula, { entity, place: 'a formula', names: [] }, type);
    field.formula = formula && fitted(formula, field);
  }
  for (const [field, keys] of fields) {
    loadInputExpressions(loader, field, field.entity, keys);
    field.showWhen = loader.displayCondition(keys.show_when, field.entity) ?? undefined;
  }
  if (reportOutsized(loader, fields)) return void (loader.hasEndlessFormulas = true);
  const cyclic = [...fields].filter(([field]) => field.formula && fieldsRead(field.formula).has(field));
  loader.hasEndlessFormulas = cyclic.length > 0;
  for (const [field, keys] of cyclic) {
    const hint = 'A formula cannot read itself, even through other formulas or another record.';
    keys.formula?.report('CYCLE', `The formula of "${field.name}" depends on its own value.`, hint);
  }
}

/** All defines are named before any is checked, since they may use each other. */
export function nameDefines(sections: Map<Entity, Cursor[]>): void {
  for (const [entity, cursors] of sections) {
    for (const cursor of cursors) {
      if (entity.fields.has(cursor.key) || entity.lists.has(cursor.key)) {
        cursor.reportKey(
          'DUPLICATE',
          `${entity.name} has "${cursor.key}" already.`,
          'Give this another name.',
        );
      } else entity.defines.set(cursor.key, cursor.text() ?? 'null');
    }
  }
}

/** Reports each define's own faults where it stands. */
export function checkDefines(loader: Loader, sections: Map<Entity, Cursor[]>): void {
  const report = (firstHand: boolean): void => {
    for (const [entity, cursors] of sections) {
      for (const cursor of cursors.filter(({ key }) => !loader.faulty.has(`${entity.name}.${key}`))) {
        const scope = loader.scope({ entity, place: 'a define', names: ['me', 'old'], calendars: true });
        const sound = loader.checked(cursor, (text) => {
          try {
            return checkExpression(text, scope);
          } catch (error) {
            // A fault in another define is reported there, unless the defines form a cycle.
            if (firstHand && error instanceof ExpressionError && error.message.startsWith('In "'))
              return true;
            throw error;
          }
        });
        if (!sound) loader.faulty.add(`${entity.name}.${cursor.key}`);
      }
    }
  };
  report(true);
  report(false);
}
