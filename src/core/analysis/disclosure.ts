import { covers, type Access } from '../access/access.ts';
import { declaredFields, type App, type Field, type Grant, type UniqueRule } from '../definition/model.ts';
import { writtenGrant } from '../definition/written.ts';
import { TRUE } from '../expression/build.ts';
import {
  allNodes,
  fieldsRead,
  substitute,
  usesVariable,
  type ExpressionOf,
} from '../expression/expression.ts';
import { implies, isPersonal } from './conditions.ts';
import { foremost, holdersOf, isSingleton } from './survey.ts';
import { placeOfField, placeOfRule, quoted, type Warning } from './warnings.ts';

function grantsShowing(access: Access, field: Field): Grant[] {
  return access.grants(field.entity, 'read').filter((grant) => covers(grant, field.name));
}

/** Whether these grants show a formula on a record on which this source of it is hidden. */
function outruns(
  access: Access,
  grants: Grant[],
  { field, operands: [record] }: ExpressionOf<'field'>,
): boolean {
  if (!access.mayRead(field)) return grants.length > 0;
  if (access.memberCondition(field) === TRUE || usesVariable(record, (name) => name !== 'self')) return false;
  const needed = grantsShowing(access, field).map(({ where }) => where && substitute(where, 'self', record));
  return grants.some(({ where }) => !needed.some((one) => implies(where, one)));
}

function disclosedBy(app: App, access: Access, formula: Field): Field[] {
  const sources = allNodes(formula.formula!).filter((node) => node.kind === 'field');
  const grants = grantsShowing(access, formula);
  // To name a record that one refers to, or to follow a setting, is what formulas are for.
  const isPlain = ({ field }: ExpressionOf<'field'>): boolean =>
    field.entity !== formula.entity && (field === field.entity.title || isSingleton(field.entity));
  // A grant that lists the formula means to show those names, with or without the refs that lead to them.
  const titled = sources
    .filter(({ field }) => field === field.entity.title)
    .map(({ operands }) => operands[0]);
  const unlisting = grants.filter((grant) => !writtenGrant(app, grant).at('fields').text);
  return sources
    .filter(
      (source) => !isPlain(source) && outruns(access, titled.includes(source) ? unlisting : grants, source),
    )
    .map(({ field }) => field);
}

export function disclosingFormulas(app: App): Warning[] {
  const holders = holdersOf(app);
  return [...app.entities.values()].flatMap(declaredFields).flatMap((formula): Warning[] => {
    if (!formula.formula) return [];
    const hiddenFrom = (access: Access): Field[] => disclosedBy(app, access, formula);
    const roles = foremost(holders.filter(({ access }) => hiddenFrom(access).length > 0));
    if (roles.length === 0) return [];
    const hidden = roles
      .flatMap(({ access }) => hiddenFrom(access))
      .map(({ entity, name }) => ({ name: `${entity.name}.${name}` }));
    return [
      {
        code: 'FORMULA_DISCLOSES',
        place: [...placeOfField(formula), 'formula'],
        message: `The formula "${formula.name}" tells ${quoted(roles)} about ${quoted(hidden)}, which they may not read there. Leave the formula out of their grant, or grant what it reads.`,
      },
    ];
  });
}

/** Whether someone can try a value, and learn from the refusal that a record hidden from them has it. */
function canProbe(access: Access, { fields, entity }: UniqueRule): boolean {
  const mayTry = (field: Field): boolean =>
    access.mayWrite('create', field) || access.mayWrite('update', field);
  if (!fields.some(mayTry)) return false;
  // A rule within one parent, owner or team compares only with records of that same one.
  if (fields.some((field) => field === entity.ownedBy?.via)) return false;
  const isNarrow = ({ where }: Grant): boolean =>
    isPersonal(where) && !fields.some((field) => field.target && fieldsRead(where!).has(field));
  return fields.some((field) => grantsShowing(access, field).every(isNarrow));
}

export function disclosingUniqueness(app: App): Warning[] {
  const holders = holdersOf(app);
  return [...app.entities.values()]
    .flatMap(({ rules }) => rules)
    .filter((rule) => rule.kind === 'unique')
    .flatMap((rule): Warning[] => {
      const { entity, fields, line } = rule;
      const roles = foremost(holders.filter(({ access }) => canProbe(access, rule)));
      if (roles.length === 0) return [];
      return [
        {
          code: 'UNIQUE_DISCLOSES',
          place: line === null ? [...placeOfField(fields[0]!), 'unique'] : placeOfRule(entity, rule),
          message: `By trying values of ${quoted(fields)}, ${quoted(roles)} can learn which are taken in records of ${entity.name} that they may not read. If that is a secret, make them unique only per owner, or drop the rule.`,
        },
      ];
    });
}
