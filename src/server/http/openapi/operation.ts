import type { EntityView } from '../../../core/protocol/app-view.ts';
import { JsonObject } from '../../../core/protocol/common.ts';
import { GUEST_HEADER, IDEMPOTENCY_HEADER } from '../../../core/protocol/constants.ts';
import { streamLineOf } from '../../../core/protocol/progress.ts';
import { perObject } from '../../../core/per-object.ts';
import type { Route } from '../../../core/protocol/route.ts';
import type { JsonSchema, Schemas } from './json-schema.ts';

/** An OpenAPI operation, with where it stands in the document. */
export interface OpenApiOperation {
  method: string;
  path: string;
  operationId: string;
  summary: string;
  tags: string[];
  security?: [];
  parameters: JsonSchema[];
  requestBody?: JsonSchema;
  responses: Record<string, JsonSchema>;
}

const STRING = { type: 'string' };

const header = (name: string, description: string): JsonSchema => ({
  name,
  in: 'header',
  description,
  schema: STRING,
});

const KEY_HEADERS = [
  header(
    IDEMPOTENCY_HEADER,
    'A repeat with the same key does nothing, and answers with what you may read of the first.',
  ),
  header(
    GUEST_HEADER,
    'Without a sign-in, a random name of your own, so that your keys hold from any address.',
  ),
];
const IF_MATCH = header('If-Match', 'The ETag that the record must still have.');

const lineOf = perObject(streamLineOf);

export const jsonContent = (schema: JsonSchema): JsonSchema => ({ 'application/json': { schema } });

export const jsonBody = (schema: JsonSchema): JsonSchema => ({
  required: true,
  content: jsonContent(schema),
});

export function responsesOf(status: number, content?: JsonSchema): OpenApiOperation['responses'] {
  return { [status]: { description: 'Done.', content }, default: { $ref: '#/components/responses/Problem' } };
}

function queryParameters({ query }: Route, schemas: Schemas): JsonSchema[] {
  if (!query) return [];
  const { properties, required } = schemas.of(query, 'input') as {
    properties: Record<string, JsonSchema>;
    required?: string[];
  };
  return Object.entries(properties).map(([name, { description, ...schema }]) => ({
    name,
    in: 'query',
    required: required?.includes(name) || undefined,
    description,
    schema,
  }));
}

function requestBodyOf({ body }: Route, schemas: Schemas, entity?: string): JsonSchema | undefined {
  if (body === 'file') return { required: true, content: { 'application/octet-stream': {} } };
  // Deleting and restoring a record take a body, and need none.
  if (!body || (entity && body === JsonObject)) return undefined;
  return jsonBody(schemas.of(body, 'input', entity));
}

function contentOf(
  { reply, streams, media }: Route,
  schemas: Schemas,
  entity?: string,
): JsonSchema | undefined {
  const types = reply
    ? { 'application/json': reply }
    : streams
      ? { 'application/x-ndjson': lineOf(streams) }
      : media;
  return (
    types &&
    Object.fromEntries(
      Object.entries(types).map(([type, schema]) => [
        type,
        schema ? { schema: schemas.of(schema, 'output', entity) } : {},
      ]),
    )
  );
}

/** A declared route in OpenAPI's terms. With an entity, it is that entity's own. */
export function operationOf(
  name: string,
  route: Route & { tag: string },
  schemas: Schemas,
  entity?: EntityView,
): OpenApiOperation {
  const [method, pattern] = name.split(' ') as [string, string];
  const path = entity ? pattern.replace(':entity', entity.name) : pattern;
  const content = contentOf(route, schemas, entity?.name);
  return {
    method: method.toLowerCase(),
    path: `/api${path.replace(/:(\w+)/g, '{$1}')}`,
    operationId: entity ? `${entity.name}.${route.id}` : route.id,
    summary: typeof route.summary === 'string' ? route.summary : entity ? route.summary(entity) : route.id,
    tags: [entity?.plural ?? route.tag],
    security: route.access === 'anyone' ? [] : undefined,
    parameters: [
      ...(path.match(/(?<=:)\w+/g) ?? []).map((part) => ({
        name: part,
        in: 'path',
        required: true,
        schema: STRING,
      })),
      ...queryParameters(route, schemas),
      ...(route.idempotent ? KEY_HEADERS : []),
      ...(route.conditional ? [IF_MATCH] : []),
    ],
    requestBody: requestBodyOf(route, schemas, entity?.name),
    responses: responsesOf(route.status ?? (content ? 200 : 204), content),
  };
}
