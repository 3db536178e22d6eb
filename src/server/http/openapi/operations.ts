import { z } from 'zod';
import { GUEST_HEADER, IDEMPOTENCY_HEADER } from '../../../core/protocol/records.ts';
import type { Parameters } from '../parameters.ts';
import { STRING, type Schema } from './schemas.ts';

export interface Operation {
  method: 'get' | 'post' | 'put' | 'patch' | 'delete';
  path: string;
  id: string;
  summary: string;
  tag: string;
  query?: Parameters;
  /** Further parameters, already in OpenAPI's terms. */
  parameters?: Schema[];
  /** Whether it honours If-Match. */
  conditional?: boolean;
  /** Whether it honours Idempotency-Key, as every write of records does. */
  idempotent?: boolean;
  body?: Schema;
  status?: 200 | 201 | 204 | 302;
  reply?: Schema;
  /** The media types of a body and of a reply that are not JSON. */
  bodyType?: string;
  replyTypes?: string[];
  /** Whether it answers without a sign-in. */
  open?: boolean;
}

export const bodyOf = (schema: z.ZodType): Schema => ({
  ...z.toJSONSchema(schema, { io: 'input' }),
  $schema: undefined,
});

export const inPath = (name: string): Schema[] => [{ name, in: 'path', required: true, schema: STRING }];

const PARAMETER_SCHEMAS = {
  text: STRING,
  names: STRING,
  texts: { type: 'array', items: STRING },
  count: { type: 'integer', minimum: 0 },
  flag: { type: 'boolean' },
};

const KEY_HEADERS = [
  {
    name: IDEMPOTENCY_HEADER,
    description: 'A repeat with the same key does nothing, and answers with what you may read of the first.',
  },
  {
    name: GUEST_HEADER,
    description: 'Without a sign-in, a random name of your own, so that your keys hold from any address.',
  },
].map((header) => ({ ...header, in: 'header', schema: STRING }));

const content = (schema: Schema): Schema => ({ content: { 'application/json': { schema } } });

const opaque = (types: string[]): Schema => ({
  content: Object.fromEntries(types.map((type) => [type, {}])),
});

function describe(operation: Operation): Schema {
  const { path, id, summary, tag, query = {}, conditional, body, status = 200 } = operation;
  const { reply, bodyType, replyTypes, open } = operation;
  const parameters = [
    ...(path.includes('{id}') ? [{ name: 'id', in: 'path', required: true, schema: STRING }] : []),
    ...Object.entries(query).map(([name, { kind, description }]) => ({
      name,
      in: 'query',
      description,
      schema: PARAMETER_SCHEMAS[kind],
    })),
    ...(operation.parameters ?? []),
    ...(operation.idempotent || 'dry_run' in query ? KEY_HEADERS : []),
    ...(conditional
      ? [
          {
            name: 'If-Match',
            in: 'header',
            description: 'The ETag that the record must still have.',
            schema: STRING,
          },
        ]
      : []),
  ];
  return {
    operationId: id,
    summary,
    tags: [tag],
    ...(open && { security: [] }),
    ...(parameters.length > 0 && { parameters }),
    ...(body && { requestBody: { required: true, ...content(body) } }),
    ...(bodyType && { requestBody: { required: true, ...opaque([bodyType]) } }),
    responses: {
      [status]: { description: 'Done.', ...(reply && content(reply)), ...(replyTypes && opaque(replyTypes)) },
      default: { $ref: '#/components/responses/Problem' },
    },
  };
}

export function pathsOf(operations: Operation[]): Record<string, Schema> {
  const paths: Record<string, Schema> = {};
  for (const operation of operations)
    (paths[`/api${operation.path}`] ??= {})[operation.method] = describe(operation);
  return paths;
}
