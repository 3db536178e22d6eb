import type { App } from '../../../core/definition/model.ts';
import { ADMIN } from '../../../core/definition/names.ts';
import type { AppView, EntityView } from '../../../core/protocol/app-view.ts';
import { Problem } from '../../../core/protocol/problem-document.ts';
import type { Route } from '../../../core/protocol/route.ts';
import { ROUTES, type RouteName } from '../../../core/protocol/routes.ts';
import { entitySchemas, givenSchema, inputSchema, isNeeded, jsonTemplateSchema } from './app-schemas.ts';
import { Schemas, type JsonSchema } from './json-schema.ts';
import { jsonBody, jsonContent, operationOf, responsesOf, type OpenApiOperation } from './operation.ts';

function isListed({ access, listed }: Route, view: AppView): boolean {
  if (access === 'setup' || listed?.(view) === false) return false;
  if (access === 'anyone' || access === 'grants') return true;
  return view.me !== null && (typeof access === 'string' || view.me.roles.includes(ADMIN));
}

function eachAction(operation: OpenApiOperation, { actions }: EntityView): OpenApiOperation[] {
  return actions.map(({ name, label, input }) => ({
    ...operation,
    path: operation.path.replace('{action}', name),
    operationId: `${operation.operationId}.${name}`,
    summary: label,
    parameters: operation.parameters.filter((parameter) => parameter.name !== 'action'),
    requestBody: input.length > 0 ? jsonBody(inputSchema(input, isNeeded)) : undefined,
  }));
}

function eachCall(
  operation: OpenApiOperation,
  { calls }: AppView,
  queries: App['queries'],
): OpenApiOperation[] {
  return calls.map(({ name, label, input }) => ({
    ...operation,
    path: operation.path.replace('{name}', name),
    operationId: `${operation.operationId}.${name}`,
    summary: label,
    parameters: input.map((field) => ({
      name: field.name,
      in: 'query',
      required: isNeeded(field),
      schema: givenSchema(field),
    })),
    responses: responsesOf(200, jsonContent(jsonTemplateSchema(queries.get(name)!.returns))),
  }));
}

function operationsFor(view: AppView, queries: App['queries'], schemas: Schemas): OpenApiOperation[] {
  const all = Object.entries(ROUTES) as [RouteName, Route & { tag: string }][];
  const routes = all.filter(([, route]) => isListed(route, view));
  const ofEntities = view.entities.flatMap((entity) =>
    routes
      .filter(([, { perEntity }]) => perEntity?.(entity, view))
      .flatMap(([name, route]) => {
        const operation = operationOf(name, route, schemas, entity);
        return name === 'POST /records/:entity/:id/actions/:action'
          ? eachAction(operation, entity)
          : operation;
      }),
  );
  const others = routes
    .filter(([, { perEntity }]) => !perEntity)
    .flatMap(([name, route]) => {
      const operation = operationOf(name, route, schemas);
      return name === 'GET /calls/:name' ? eachCall(operation, view, queries) : operation;
    });
  return [...ofEntities, ...others];
}

/** Made from the caller's view of the app, so it can name nothing that they may not use. `queries` gives the replies of their calls. */
export function openApiDocument(view: AppView, queries: App['queries']): JsonSchema & { openapi: string } {
  const schemas = new Schemas();
  const problem = schemas.of(Problem, 'output');
  const paths: Record<string, JsonSchema> = {};
  for (const { method, path, parameters, ...operation } of operationsFor(view, queries, schemas))
    (paths[path] ??= {})[method] = { ...operation, ...(parameters.length > 0 && { parameters }) };
  return {
    openapi: '3.1.0',
    info: {
      title: view.name,
      ...(view.purpose && { description: view.purpose }),
      version: String(view.revision),
    },
    servers: [{ url: '/' }],
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      responses: {
        Problem: { description: 'Refused.', content: { 'application/problem+json': { schema: problem } } },
      },
      schemas: Object.assign(
        {},
        ...view.entities.map((entity) => entitySchemas(entity, view)),
        schemas.components,
      ) as JsonSchema,
    },
  };
}
