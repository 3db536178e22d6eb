import type { Entity, Input } from '../definition/model.ts';
import { EXPRESSION_NAMES } from '../definition/names.ts';
import { suggest } from '../suggest.ts';
import { each, equal, field, not, recordType, reduce, self, table, variable } from './build.ts';
import { someNode, substitute, type Expression } from './expression.ts';
import { ExpressionError, fail, type Located } from './faults.ts';
import type { SyntaxOf } from './parse.ts';
import type { Check, Scope } from './scope.ts';
import { BOOLEAN, DATE, DATETIME, describeType, typeOfField } from './types.ts';

/** The action's tables of inputs whose rows are records of the entity. */
export const tablesOver = (entity: Entity, inputs: Scope['input']): Input[] =>
  [...(inputs?.values() ?? [])].filter(({ table, target }) => table && target === entity);

/** Within its action, a table's column reads like a field of the rows' records. */
function cell(record: Expression, entity: Entity, name: string, scope: Scope): Expression | null {
  const input = tablesOver(entity, scope.input).find(({ table }) => table!.columns.has(name));
  if (!input) return null;
  const column = input.table!.columns.get(name)!;
  const type = typeOfField(column);
  const rows = variable(`input.${input.name}`, typeOfField(input));
  const values = variable(`input.${input.name}.${name}`, { kind: 'list', of: type });
  return { kind: 'cell', operands: [record, rows, values], column, type };
}

function memberNames(entity: Entity, scope: Scope): string[] {
  const members = [...entity.fields.values(), ...entity.lists.values()].filter(
    (one) => scope.mayMention?.(one) ?? true,
  );
  const columns = tablesOver(entity, scope.input).flatMap(({ table }) => [...table!.columns.keys()]);
  return [...members.map(({ name }) => name), ...columns, ...(scope.define ? entity.defines.keys() : [])];
}

function unknown(scope: Scope, key: string, at: Located, message: string, hint: string | undefined): never {
  if (scope.faulty?.has(key)) throw new ExpressionError([]);
  return fail('UNKNOWN_NAME', at, message, hint);
}

function member(
  record: Expression,
  entity: Entity,
  name: string,
  scope: Scope,
  at: Located,
): Expression | null {
  const defined = scope.define?.(entity, name, scope, at);
  if (defined) return substitute(defined, 'self', record);
  const found = entity.fields.get(name);
  if (found) return field(record, found);
  const list = entity.lists.get(name);
  if (!list) return cell(record, entity, name, scope);
  return {
    kind: 'related',
    operands: [record],
    list,
    type: { kind: 'list', of: recordType(list.via.entity) },
  };
}

export function requireName(
  name: 'me' | 'old' | 'it',
  scope: Scope,
  at: Located,
  spelling: string = name,
): void {
  if (!scope.names.includes(name)) fail('NOT_ALLOWED', at, `"${spelling}" cannot be used in ${scope.place}.`);
}

/** The names of the records before and after this one. They are not reserved, so a field of such a name comes first. */
export const ROW_NAMES = ['rows_so_far', 'rows_before', 'row_before', 'row_after'];

/** Ids rise with the time of creation. */
function rowsById(entity: Entity, operator: '<' | '<=' | '>'): Expression {
  const idOf = (record: Expression): Expression => field(record, entity.fields.get('id')!);
  return each('filter', table(entity), (row) => ({
    kind: 'compare',
    operator,
    operands: [idOf(row), idOf(self(entity))],
    type: BOOLEAN,
  }));
}

export function checkName(syntax: SyntaxOf<'id'>, scope: Scope): Expression {
  const name = syntax.args;
  const { entity, app } = scope;
  const own =
    scope.items?.get(name) ??
    (entity && member(self(entity), entity, name, scope, syntax)) ??
    app.constants.get(name);
  if (own) return own;
  const subject = (): Entity =>
    entity ??
    fail('NOT_ALLOWED', syntax, `There is no "${name}" in ${scope.place}.`, 'Start from db, me or input.');
  switch (name) {
    case 'self':
      return self(subject());
    case 'today':
      return variable(name, DATE);
    case 'now':
      return variable(name, DATETIME);
    case 'others':
      return each('filter', table(subject()), (other) => not(equal(other, self(subject()))));
    case 'rows_so_far':
      return rowsById(subject(), '<=');
    case 'rows_before':
      return rowsById(subject(), '<');
    case 'row_before':
      return reduce('last', rowsById(subject(), '<'));
    case 'row_after':
      return reduce('first', rowsById(subject(), '>'));
    case 'me':
    case 'old':
    case 'it':
      requireName(name, scope, syntax);
      return variable(name, recordType(name === 'me' ? app.user : subject()));
    case 'db':
    case 'input':
      return fail(
        'TYPE_MISMATCH',
        syntax,
        `"${name}" is not a value.`,
        `Name what you want of it: ${name}.something`,
      );
  }
  const known = [
    ...(scope.items?.keys() ?? []),
    ...(entity ? memberNames(entity, scope) : []),
    ...app.constants.keys(),
  ];
  const hint = suggest(name, [...known, ...EXPRESSION_NAMES, ...ROW_NAMES]);
  if (name !== name.toLowerCase())
    return unknown(scope, name, syntax, `There is no constant "${name}".`, hint);
  return unknown(
    scope,
    `${subject().name}.${name}`,
    syntax,
    `${subject().name} has no field "${name}".`,
    hint,
  );
}

function checkTable(name: string, scope: Scope, at: Located): Expression {
  const entity = scope.app.entities.get(name);
  if (entity) return table(entity);
  const known = [...scope.app.entities.values()].filter((other) => scope.mayMention?.(other) ?? true);
  const hint = suggest(
    name,
    known.map((other) => other.name),
  );
  return unknown(scope, name, at, `There is no entity "${name}".`, hint);
}

function checkInput(name: string, scope: Scope, at: Located): Expression {
  const inputs = scope.input ?? fail('NOT_ALLOWED', at, `There is no input in ${scope.place}.`);
  const input = inputs.get(name);
  if (input) return variable(`input.${name}`, typeOfField(input));
  return unknown(
    scope,
    `${scope.entity?.name}.input.${name}`,
    at,
    `There is no input "${name}".`,
    suggest(name, inputs.keys()),
  );
}

const isOld = (record: Expression): boolean => record.kind === 'variable' && record.name === 'old';

export function checkMember(syntax: SyntaxOf<'.'>, scope: Scope, check: Check): Expression {
  const [owner, name] = syntax.args;
  const at = { start: syntax.end - name.length };
  if (owner.op === 'id' && owner.args === 'db') return checkTable(name, scope, at);
  if (owner.op === 'id' && owner.args === 'input') return checkInput(name, scope, at);

  const record = check(owner, scope);
  if (record.type.kind !== 'record') {
    const hint = record.type.kind === 'list' ? `Take it from each item: ….map(x, x.${name})` : undefined;
    return fail(
      'TYPE_MISMATCH',
      at,
      `This is ${describeType(record.type)}, which has no field "${name}".`,
      hint,
    );
  }
  const { entity } = record.type;
  const found = member(record, entity, name, scope, at);
  if (
    found &&
    isOld(record) &&
    someNode(found, (node) => node.kind === 'related' && isOld(node.operands[0]))
  ) {
    fail(
      'NOT_ALLOWED',
      at,
      '"old" keeps fields, not lists.',
      `Add a formula over ${name}, and read that from old.`,
    );
  }
  if (found) return found;
  const hint = suggest(name, memberNames(entity, scope));
  return unknown(scope, `${entity.name}.${name}`, at, `${entity.name} has no field "${name}".`, hint);
}
