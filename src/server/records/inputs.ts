import { notOffered } from '../../core/definition/implied-rules.ts';
import type { Field, Input } from '../../core/definition/model.ts';
import type { Environment } from '../../core/expression/environment.ts';
import { evaluate, holds } from '../../core/expression/evaluate.ts';
import type { Expression } from '../../core/expression/expression.ts';
import { typeOfField } from '../../core/expression/types.ts';
import { fromJson, RecordValue, toFieldValue, type Value } from '../../core/expression/values.ts';
import type { Parsed } from '../../core/fields/field-spec.ts';
import {
  isEmpty,
  isFile,
  isLinkList,
  parseFieldValue,
  requiredMessage,
} from '../../core/fields/field-types.ts';
import { idsIn } from '../../core/fields/ref.ts';
import { isBody } from '../../core/protocol/body.ts';
import type { Violation } from '../../core/protocol/problems.ts';
import { suggest } from '../../core/suggest.ts';
import { fileIdsIn } from './read/files.ts';
import { MOST_ROWS, offeredRows } from './read/input-rows.ts';
import type { UnitOfWork } from './unit-of-work.ts';
import { filesFault } from './write/files.ts';
import { danglingRefs, noSuchTarget, type RefUse } from './write/refs.ts';
import { inLanguage } from '../../core/messages/languages.ts';

const UNKNOWN_NAMED = 100;

/** An expression's value for a field: rounded to fit it, and then held to its constraints like a caller's. */
export function parseComputed(value: Value, field: Input | Field): Parsed {
  const given = toFieldValue(value, field);
  return parseFieldValue(field, 'entity' in field && isLinkList(field) ? [...new Set(idsIn(given))] : given);
}

export async function computeValue(
  expression: Expression,
  field: Input,
  environment: Environment,
): Promise<Parsed> {
  return parseComputed(await evaluate(expression, environment), field);
}

export interface ReadInputs {
  /** As variables: `input.NAME`. */
  values: Record<string, Value>;
  faults: Violation[];
  /** The values that came from an `initial`. */
  computed: { variable: string; expression: Expression; environment: Environment }[];
}

/** A table's value is the list of its rows' records. Each column is a list of values beside it: `input.TABLE.COLUMN`. */
async function readTable(
  unitOfWork: UnitOfWork,
  input: Input,
  given: unknown,
  environment: Environment,
  scope: 'caller' | 'unrestricted',
): Promise<ReadInputs> {
  const { name, label } = input;
  const [target, { columns }] = [input.target!, input.table!];
  const { language, messages } = unitOfWork.caller;
  const read: ReadInputs = { values: {}, faults: [], computed: [] };
  const refuse = (field: string, message: string, code = 'BAD_VALUE'): ReadInputs => {
    read.faults.push({ code, field, message });
    return read;
  };
  const offered = new Set(
    await offeredRows(unitOfWork, input, environment.variables.self as RecordValue, scope),
  );
  const rows: unknown = given === undefined ? [...offered] : (given ?? []);
  if (!Array.isArray(rows)) return refuse(name, `"${name}" must be a list of rows, each with an id.`);
  if (rows.length > MOST_ROWS) return refuse(name, messages.inputRows.tooMany({ label, most: MOST_ROWS }));
  if (rows.length === 0 && input.required) return refuse(name, requiredMessage(input, language), 'REQUIRED');

  const records: RecordValue[] = [];
  const cells = new Map([...columns.keys()].map((column): [string, Value[]] => [column, []]));
  for (const [index, row] of (rows as unknown[]).entries()) {
    const { id, ...body } = isBody(row) ? row : { id: row };
    if (typeof id !== 'string' || !offered.delete(id)) {
      refuse(`${name}.${index}`, messages.inputRows.notOffered({ label, position: index + 1 }));
      continue;
    }
    const self = new RecordValue(target, id);
    const own = await readInputs(
      unitOfWork,
      { label, input: columns },
      body,
      unitOfWork.environment({ self }),
      scope,
    );
    records.push(self);
    for (const [column, values] of cells) values.push(own.values[`input.${column}`] ?? null);
    for (const fault of own.faults) read.faults.push({ ...fault, field: `${name}.${index}.${fault.field}` });
    for (const one of own.computed)
      read.computed.push({ ...one, variable: one.variable.replace('input.', `input.${name}.`) });
  }
  read.values[`input.${name}`] = records;
  for (const [column, values] of cells) read.values[`input.${name}.${column}`] = values;
  return read;
}

/** Validates the inputs of an action or a named query. A ref must point at a record that `scope` can read. */
export async function readInputs(
  unitOfWork: UnitOfWork,
  { label, input: inputs }: { label: string; input: Map<string, Input> },
  body: Record<string, unknown>,
  environment: Environment,
  scope: 'caller' | 'unrestricted',
): Promise<ReadInputs> {
  const { values, faults, computed }: ReadInputs = { values: {}, faults: [], computed: [] };
  const { language } = unitOfWork.caller;
  const unknown = Object.keys(body).filter((key) => !inputs.has(key));
  for (const name of unknown.slice(0, UNKNOWN_NAMED)) {
    const message =
      `"${label}" has no input "${name.slice(0, 100)}". ${suggest(name, inputs.keys()) ?? ''}`.trim();
    faults.push({ code: 'UNKNOWN_FIELD', field: name.slice(0, 100), message });
  }
  const refs: RefUse[] = [];
  for (const [name, field] of inputs) {
    const given = Object.hasOwn(body, name);
    if (field.table) {
      const table = await readTable(unitOfWork, field, given ? body[name] : undefined, environment, scope);
      Object.assign(values, table.values);
      for (const fault of table.faults) faults.push(fault);
      for (const one of table.computed) computed.push(one);
      continue;
    }
    if (!given && field.initial)
      computed.push({ variable: `input.${name}`, expression: field.initial, environment });
    const parsed =
      !given && field.initial
        ? await computeValue(field.initial, inLanguage(field, language), environment)
        : parseFieldValue(field, given ? body[name] : field.default, language);
    if (!parsed.ok) faults.push({ code: 'BAD_VALUE', field: name, message: parsed.message });
    else if (field.required && isEmpty(parsed.value))
      faults.push({ code: 'REQUIRED', field: name, message: requiredMessage(field, language) });
    else {
      values[`input.${name}`] = fromJson(parsed.value, typeOfField(field));
      const reason =
        given && isFile(field) && (await filesFault(unitOfWork, field, fileIdsIn(parsed.value), scope));
      if (reason) faults.push({ ...reason, field: name });
      if (given && field.target)
        for (const id of new Set([parsed.value ?? []].flat())) refs.push({ field, id: id as string });
    }
  }
  const dangling = new Set(await danglingRefs(unitOfWork, refs, scope));
  for (const use of refs) {
    const { field, id } = use;
    const variables = { ...environment.variables, it: new RecordValue(field.target!, id) };
    if (dangling.has(use)) faults.push({ ...noSuchTarget(field, language), field: field.name });
    else if (field.where && !(await holds(field.where, { ...environment, variables }))) {
      faults.push({
        code: 'BAD_VALUE',
        field: field.name,
        message: notOffered(inLanguage(field, language)).message[0] as string,
      });
    }
  }
  return { values, faults, computed };
}
