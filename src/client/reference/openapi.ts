/** The parts of OpenAPI 3.1 that Ninefold's own document uses. */
export interface ApiSchema {
  $ref?: string;
  type?: string | string[];
  format?: string;
  title?: string;
  description?: string;
  enum?: unknown[];
  anyOf?: ApiSchema[];
  items?: ApiSchema;
  properties?: Record<string, ApiSchema>;
  required?: string[];
}

export interface ApiParameter {
  name: string;
  in: 'path' | 'query' | 'header';
  required?: boolean;
  description?: string;
  schema: ApiSchema;
}

export interface Payload {
  content?: Record<string, { schema?: ApiSchema }>;
}

export interface ApiOperation {
  method: string;
  path: string;
  operationId: string;
  summary: string;
  tags: string[];
  parameters?: ApiParameter[];
  requestBody?: Payload;
  responses: Record<string, Payload>;
}

export interface OpenApi {
  paths: Record<string, Record<string, Omit<ApiOperation, 'method' | 'path'>>>;
  components: { schemas: Record<string, ApiSchema> };
}

export const JSON_TYPE = 'application/json';

const nameOf = (reference: string): string => reference.slice(reference.lastIndexOf('/') + 1);

export function operationsOf({ paths }: OpenApi): ApiOperation[] {
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      method: method.toUpperCase(),
      path,
    })),
  );
}

/** As TypeScript would write it. */
export function typeOf(schema: ApiSchema): string {
  if (schema.$ref) return nameOf(schema.$ref);
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(' | ');
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(' | ');
  if (schema.items) return typeOf(schema.items).replace(/.* .*/, '($&)') + '[]';
  return schema.format ?? [schema.type ?? 'any'].flat().join(' | ');
}

/** The object that a schema is, holds a list of, or may be. */
export function objectIn(api: OpenApi, schema: ApiSchema | undefined): ApiSchema | undefined {
  if (!schema || schema.properties) return schema;
  if (schema.$ref) return objectIn(api, api.components.schemas[nameOf(schema.$ref)]);
  return (schema.anyOf ?? [schema.items]).map((inner) => objectIn(api, inner)).find(Boolean);
}

export function curlFor(api: OpenApi, { method, path, requestBody }: ApiOperation, origin: string): string {
  const [type, content] = Object.entries(requestBody?.content ?? {})[0] ?? [];
  const needed = objectIn(api, content?.schema)?.required ?? [];
  const data =
    type === JSON_TYPE ? `-d '{${needed.map((name) => `"${name}": …`).join(', ')}}'` : '--data-binary @FILE';
  return [
    `curl ${method === 'GET' ? '' : `-X ${method} `}${origin}${path.replace(/\{(\w+)\}/g, (_, name: string) => `$${name.toUpperCase()}`)}`,
    '-H "Authorization: Bearer $TOKEN"',
    ...(type ? [`-H 'Content-Type: ${type}'`, data] : []),
  ].join(' \\\n  ');
}
