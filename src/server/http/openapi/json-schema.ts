import { z } from 'zod';
import { perObject } from '../../../core/per-object.ts';

export type JsonSchema = Record<string, unknown>;

const COMPONENTS = '#/components/schemas/';

export const named = (name: string): JsonSchema => ({ $ref: COMPONENTS + name });

/** A schema as JSON text, and the named schemas that it uses. A Zod schema is named by `.meta({ id })`. */
function convert(
  schema: z.ZodType,
  io: 'input' | 'output',
): { text: string; uses: Record<string, JsonSchema> } {
  // At the root, a named schema would be written out rather than referred to.
  const wrapped = z.toJSONSchema(z.array(schema), {
    io,
    unrepresentable: 'any',
    override({ jsonSchema: json }) {
      if (json.maximum === Number.MAX_SAFE_INTEGER) delete json.maximum;
      if (json.minimum === Number.MIN_SAFE_INTEGER) delete json.minimum;
      if (json.format) delete json.pattern;
      // A later release may add members to a reply, and programs must not refuse those.
      if (io === 'output' && json.additionalProperties === false) delete json.additionalProperties;
    },
  });
  const textOf = (value: unknown): string => JSON.stringify(value).replaceAll('"#/$defs/', `"${COMPONENTS}`);
  return {
    text: textOf(wrapped.items),
    uses: JSON.parse(textOf(wrapped.$defs ?? {})) as Record<string, JsonSchema>,
  };
}

const converted = {
  input: perObject((schema: z.ZodType) => convert(schema, 'input')),
  output: perObject((schema: z.ZodType) => convert(schema, 'output')),
};

/** Turns Zod schemas into JSON Schema, and gathers the named ones for the document's components. */
export class Schemas {
  readonly components: Record<string, JsonSchema> = {};

  /** With an entity, its own schemas stand in for those of any record: `AnyRecord.New` becomes `claim.New`. */
  of(schema: z.ZodType, io: 'input' | 'output', entity?: string): JsonSchema {
    const { text, uses } = converted[io](schema);
    for (const [name, used] of Object.entries(uses))
      if (!entity || !name.startsWith('AnyRecord')) this.components[name] = used;
    return JSON.parse(
      entity ? text.replaceAll(`${COMPONENTS}AnyRecord`, COMPONENTS + entity) : text,
    ) as JsonSchema;
  }
}
