import type { Loop, JsonTemplate } from '../../core/definition/model.ts';
import type { Environment } from '../../core/expression/environment.ts';
import { evaluate } from '../../core/expression/evaluate.ts';
import type { Expression } from '../../core/expression/expression.ts';
import { toFieldValue, toJson, type Value } from '../../core/expression/values.ts';

type Filled = Record<string, unknown>;

function spelt(value: Value, part: Expression): unknown {
  return part.kind === 'field' ? toFieldValue(value, part.field) : toJson(value, part.type);
}

/**
 * Evaluates a template's single values for all items of a list, with one statement for each value however
 * long the list is.
 */
async function columnsOf(
  jsonTemplate: JsonTemplate,
  { list, variable }: Loop,
  environment: Environment,
): Promise<Map<string, Value[]>> {
  const columns = new Map<string, Value[]>();
  for (const [name, part] of jsonTemplate) {
    if (!('kind' in part) || part.type.kind === 'list') continue;
    const type = { kind: 'list' as const, of: part.type };
    const column: Expression = { kind: 'each', operation: 'map', operands: [list, part], variable, type };
    columns.set(name, (await evaluate(column, environment)) as Value[]);
  }
  return columns;
}

async function fillEach(
  jsonTemplate: JsonTemplate,
  [loop, ...inner]: Loop[],
  environment: Environment,
): Promise<Filled[]> {
  if (!loop) return [await fillJsonTemplate(jsonTemplate, environment)];
  const items = (await evaluate(loop.list, environment)) as Value[];
  const columns = inner.length === 0 ? await columnsOf(jsonTemplate, loop, environment) : null;
  const rows: Filled[][] = [];
  for (const [index, item] of items.entries()) {
    environment.source.checkTime?.();
    const turn = { ...environment, variables: { ...environment.variables, [loop.variable]: item } };
    const known = (name: string): Value | undefined => columns?.get(name)?.[index];
    rows.push(
      columns
        ? [await fillJsonTemplate(jsonTemplate, turn, known)]
        : await fillEach(jsonTemplate, inner, turn),
    );
  }
  return rows.flat();
}

/**
 * Builds the JSON that a template describes. A field has the same format as in a record, and a record is
 * given as its id.
 */
export async function fillJsonTemplate(
  jsonTemplate: JsonTemplate,
  environment: Environment,
  known: (name: string) => Value | undefined = () => undefined,
): Promise<Filled> {
  const entries: [string, unknown][] = [];
  for (const [name, part] of jsonTemplate) {
    const value = known(name);
    if (part instanceof Map) entries.push([name, await fillJsonTemplate(part, environment)]);
    else if ('loops' in part)
      entries.push([name, await fillEach(part.jsonTemplate, part.loops, environment)]);
    else entries.push([name, spelt(value === undefined ? await evaluate(part, environment) : value, part)]);
  }
  return Object.fromEntries(entries);
}
