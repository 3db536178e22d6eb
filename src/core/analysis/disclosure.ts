import type { Access } from '../access/access.ts';
import {
  declaredFields,
  isForPeople,
  type Action,
  type App,
  type Field,
  type Grant,
  type Input,
  type UniqueRule,
} from '../definition/model.ts';
import { conditionOf, valuesSetBy } from '../definition/parts.ts';
import { grantSource } from '../definition/source-text.ts';
import { fieldsRead, someNode, usesVariable, type Expression } from '../expression/expression.ts';
import { isPersonal } from './conditions.ts';
import { guessableReads, isTyped } from './guesses.ts';
import {
  grantsShowing,
  hiddenReads,
  isHidden,
  fieldReadsOf,
  usesItem,
  type FieldRead,
} from './hidden-reads.ts';
import { actionsOf, withoutInherited, holdersOf } from './app-facts.ts';
import { labelsOfRoles, pathOfAction, pathOfField, pathOfRule, quoted, type Warning } from './warnings.ts';

const conditionsOf = (grants: Grant[]): (Expression | null)[] => grants.map(({ where }) => where);
const fieldsOf = (app: App): Field[] => [...app.entities.values()].flatMap(declaredFields);

/** One warning for all roles to whom something is disclosed, or none. `say` gets those roles and the hidden fields. */
function disclosure(
  app: App,
  { code, place, label }: Pick<Warning, 'code' | 'place'> & { label: string },
  disclosedTo: (access: Access) => FieldRead[],
  say: (roles: string, hidden: string) => string,
): Warning[] {
  const roles = withoutInherited(holdersOf(app).filter(({ access }) => disclosedTo(access).length > 0));
  if (roles.length === 0) return [];
  const hidden = [
    ...new Set(roles.flatMap(({ access }) => disclosedTo(access)).map(({ node }) => node.field)),
  ];
  const names = hidden.map(({ entity, name }) => ({ name: `${entity.name}.${name}` }));
  return [
    {
      code,
      place,
      message: say(quoted(roles), quoted(names)),
      say: ({ discloses, field }) =>
        discloses({
          code,
          label,
          roles: labelsOfRoles(roles),
          hidden: hidden.map((one) => field({ label: one.label, table: one.entity.label })),
        }),
    },
  ];
}

/** A link to the person who has a given address is meant to say just that, and tells nobody else's address. */
function addressLookedUp(app: App, { formula }: Field): Expression | undefined {
  const [found] = formula!.kind === 'reduce' && formula!.operation === 'first' ? formula!.operands : [];
  const test = found?.kind === 'each' && found.operation === 'filter' ? found.operands[1] : undefined;
  const sides: Expression[] = test?.kind === 'equal' ? test.operands : [];
  return sides.find(
    (side) =>
      side.kind === 'field' && side.field === app.user.fields.get('email') && usesItem(side.operands[0]),
  );
}

function disclosedByFormula(app: App, access: Access, formula: Field): FieldRead[] {
  const address = addressLookedUp(app, formula);
  const sources = fieldReadsOf(formula.formula!).filter(({ node }) => node !== address);
  const grants = grantsShowing(access, formula);
  // A grant that lists the formula means to show those names, with or without the refs that lead to them.
  const titled = sources
    .filter(({ node: { field } }) => field === field.entity.title)
    .map(({ node }) => node.operands[0]);
  const unlisting = grants.filter((grant) => !grantSource(app, grant).at('fields').text);
  return sources.filter((source) =>
    isHidden({ access, where: conditionsOf(titled.includes(source.node) ? unlisting : grants) }, source),
  );
}

export function disclosingFormulas(app: App): Warning[] {
  return fieldsOf(app)
    .filter(({ formula }) => formula)
    .flatMap((formula) =>
      disclosure(
        app,
        { code: 'FORMULA_DISCLOSES', place: [...pathOfField(formula), 'formula'], label: formula.label },
        (access) => disclosedByFormula(app, access, formula),
        (roles, hidden) =>
          `The formula "${formula.name}" tells ${roles} about ${hidden}, which they may not read there. Leave the formula out of their grant, or grant what it reads.`,
      ),
    );
}

/**
 * A ref's `initial` is meant to route a record by hidden data, so it counts as a disclosure only if the
 * caller can try different values.
 */
function disclosedByInitial(access: Access, field: Field): FieldRead[] {
  const hiddenWhere = (grants: Grant[]): FieldRead[] =>
    hiddenReads({ access, where: conditionsOf(grants), canPickRecord: true }, field.initial!);
  const shown = hiddenWhere(grantsShowing(access, field));
  if (!field.target) return shown;
  const tried = hiddenWhere(access.grants(field.entity, 'create')).map(({ node }) => node);
  return shown.filter(({ node }) => tried.includes(node));
}

export function disclosingInitials(app: App): Warning[] {
  const say = (name: string) => (roles: string, hidden: string) =>
    `The "initial" of "${name}" tells ${roles} about ${hidden}, which they may not read there. Leave the field that gets the value out of their grant, or grant what it reads.`;
  const ofFields = fieldsOf(app)
    .filter(({ initial }) => initial)
    .flatMap((field) =>
      disclosure(
        app,
        { code: 'INITIAL_DISCLOSES', place: [...pathOfField(field), 'initial'], label: field.label },
        (access) => disclosedByInitial(access, field),
        say(field.name),
      ),
    );
  const ofInputs = inputsOf(app)
    .filter(({ input }) => input.initial)
    .flatMap(({ action, input, table, names }) =>
      disclosure(
        app,
        {
          code: 'INITIAL_DISCLOSES',
          place: [...pathOfAction(action), 'input', ...names, 'initial'],
          label: input.label,
        },
        (access) =>
          valuesSetBy(action.steps).some(
            ([field, value]) =>
              access.mayRead(field) &&
              usesVariable(value, (name) => name === `input.${table ? `${table.name}.` : ''}${input.name}`),
          )
            ? hiddenReads(
                { access, where: whereRun(access, action, table), canPickRecord: true },
                input.initial!,
              )
            : [],
        say(input.name),
      ),
    );
  return [...ofFields, ...ofInputs];
}

/** An input, or a column of `table`. `names` lead to it from the action's `input`. */
interface AskedInput {
  action: Action;
  input: Input;
  table?: Input;
  names: string[];
}

function inputsOf(app: App): AskedInput[] {
  return actionsOf(app).flatMap((action) =>
    [...action.input.values()].flatMap((one) => [
      { action, input: one, names: [one.name] },
      ...[...(one.table?.columns.values() ?? [])].map((input) => ({
        action,
        input,
        table: one,
        names: [one.name, 'columns', input.name],
      })),
    ]),
  );
}

/** What is known of the record that the input's expressions read. For a column, that is a row which the caller reads. */
function whereRun(access: Access, { entity, name }: Action, table?: Input): (Expression | null)[] {
  if (!access.may(name, entity)) return [];
  return conditionsOf(table ? access.grants(table.target!, 'read') : access.grants(entity, name));
}

const whereWritten = (access: Access, entity: Field['entity']): (Expression | null)[] =>
  conditionsOf([...access.grants(entity, 'create'), ...access.grants(entity, 'update')]);

export function disclosingChoices(app: App): Warning[] {
  const ofRef = (
    ref: Input,
    place: Warning['place'],
    whereChosen: (access: Access) => (Expression | null)[],
  ): Warning[] =>
    disclosure(
      app,
      { code: 'CHOICE_DISCLOSES', place: [...place, 'where'], label: ref.label },
      (access) =>
        access.may('read', ref.target!)
          ? hiddenReads({ access, where: whereChosen(access), canPickRecord: true }, ref.where!).filter(
              // A picker is meant to offer only the people who are active or have some role, so that is no
              // disclosure.
              ({ node: { field } }) =>
                !(field.entity === app.user && ['active', 'roles'].includes(field.name)),
            )
          : [],
      (roles, hidden) =>
        `By which records "${ref.name}" offers and accepts, ${roles} can learn about ${hidden}, which they may not read there. Leave that out of "where", or grant what it reads.`,
    );
  return [
    ...fieldsOf(app)
      .filter(({ where }) => where)
      .flatMap((ref) =>
        ofRef(ref, pathOfField(ref), (access) =>
          access.mayWrite('create', ref) || access.mayWrite('update', ref)
            ? whereWritten(access, ref.entity)
            : [],
        ),
      ),
    ...inputsOf(app)
      .filter(({ input }) => input.where)
      .flatMap((asked) =>
        ofRef(asked.input, [...pathOfAction(asked.action), 'input', ...asked.names], (access) =>
          whereRun(access, asked.action, asked.table),
        ),
      ),
  ];
}

/**
 * Whether the value is a copy of a field, or close to one. A hidden value is hard to recover from a result
 * over lists or calendars.
 */
const isCopy = (value: Expression): boolean =>
  !someNode(value, ({ kind }) => kind === 'each' || kind === 'calendar');

export function disclosingSteps(app: App): Warning[] {
  return actionsOf(app).flatMap((action) =>
    disclosure(
      app,
      { code: 'STEP_DISCLOSES', place: [...pathOfAction(action), 'do'], label: action.label },
      (access) => {
        const where = isForPeople(action) ? whereRun(access, action) : whereWritten(access, action.entity);
        return valuesSetBy(action.steps)
          .filter(
            ([field, value]) => !action.every && !field.target && access.mayRead(field) && isCopy(value),
          )
          .flatMap(([, value]) => hiddenReads({ access, where }, value))
          .filter(({ node }) => !isTyped(access, node));
      },
      (roles, hidden) =>
        `By running "${action.name}", ${roles} can have ${hidden}, which they may not read there, copied into a field that they read. Leave that field out of their grant, or grant what the step reads.`,
    ),
  );
}

export function disclosingConditions(app: App): Warning[] {
  const say = (roles: string, hidden: string): string =>
    `By trying values, ${roles} can work out ${hidden}, which they may not read there. If that is a secret, do not compare it with what they enter.`;
  const ofRules = [...app.entities.values()].flatMap((entity) =>
    entity.rules.flatMap((rule) => {
      // A lock is tested before the change, so no value can be tried against it.
      const condition = rule.kind !== 'lock' && conditionOf(rule);
      return rule.line !== null && condition
        ? disclosure(
            app,
            { code: 'RULE_DISCLOSES', place: pathOfRule(entity, rule), label: entity.label },
            (access) => guessableReads(access, condition, whereWritten(access, entity)),
            say,
          )
        : [];
    }),
  );
  const ofGuards = actionsOf(app)
    .filter((action) => action.guard && isForPeople(action))
    .flatMap((action) =>
      disclosure(
        app,
        { code: 'RULE_DISCLOSES', place: [...pathOfAction(action), 'when'], label: action.label },
        (access) => guessableReads(access, action.guard!, whereRun(access, action)),
        say,
      ),
    );
  return [...ofRules, ...ofGuards];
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
      const roles = withoutInherited(holders.filter(({ access }) => canProbe(access, rule)));
      if (roles.length === 0) return [];
      return [
        {
          code: 'UNIQUE_DISCLOSES',
          place: line === null ? [...pathOfField(fields[0]!), 'unique'] : pathOfRule(entity, rule),
          message: `By trying values of ${quoted(fields)}, ${quoted(roles)} can learn which are taken in records of ${entity.name} that they may not read. If that is a secret, make them unique only per owner, or drop the rule.`,
          say: ({ unique }) =>
            unique({
              roles: labelsOfRoles(roles),
              fields: fields.map(({ label }) => label),
              plural: entity.plural,
            }),
        },
      ];
    });
}
