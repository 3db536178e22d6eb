import type { Outline } from '../../core/definition/model.ts';
import type { Environment } from '../../core/expression/environment.ts';
import { evaluate } from '../../core/expression/evaluate.ts';
import { toFieldValue, toJson } from '../../core/expression/values.ts';

/** The JSON that an outline describes. A field is spelt as in a record, and a record is its id. */
export async function fillOutline(
  outline: Outline,
  environment: Environment,
): Promise<Record<string, unknown>> {
  const entries: [string, unknown][] = [];
  for (const [name, part] of outline) {
    if (part instanceof Map) entries.push([name, await fillOutline(part, environment)]);
    else {
      const value = await evaluate(part, environment);
      entries.push([
        name,
        part.kind === 'field' ? toFieldValue(value, part.field) : toJson(value, part.type),
      ]);
    }
  }
  return Object.fromEntries(entries);
}
