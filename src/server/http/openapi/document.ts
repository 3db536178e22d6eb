import { inSentence } from '../../../core/definition/names.ts';
import type { AppView, EntityView } from '../../../core/protocol/app-view.ts';
import { AGGREGATE, DEFAULTS, LIST, PAGE, SHAPE, WRITE } from '../parameters.ts';
import { accountOperations } from './account-operations.ts';
import { adminOperations } from './admin-operations.ts';
import { callOperations, jobOperations } from './job-operations.ts';
import { pathsOf, type Operation } from './operations.ts';
import { COMMON_SCHEMAS, entitySchemas, inputSchema, named, pageOf, type Schema } from './schemas.ts';
import { togetherOperations } from './together-operations.ts';
import { transferOperations } from './transfer.ts';

function entityOperations(entity: EntityView): Operation[] {
  const { name, can } = entity;
  const [one, many] = [inSentence(entity.label), inSentence(entity.plural)];
  const [all, each] = [`/records/${name}`, `/records/${name}/{id}`];
  const write = { query: WRITE, reply: named(name) };
  const offered: [boolean, Omit<Operation, 'tag'>][] = [
    [
      can.read,
      {
        method: 'get',
        path: all,
        id: 'list',
        summary: `List ${many}`,
        query: LIST,
        reply: pageOf(named(name)),
      },
    ],
    [
      can.read,
      { method: 'get', path: each, id: 'get', summary: `Get one ${one}`, query: SHAPE, reply: named(name) },
    ],
    [
      can.read,
      {
        method: 'get',
        path: `${each}/history`,
        id: 'history',
        summary: 'Get its history',
        query: PAGE,
        reply: named('History'),
      },
    ],
    [
      can.read,
      {
        method: 'get',
        path: `${each}/permissions`,
        id: 'permissions',
        summary: 'Ask what can be done to it',
        reply: named('Permissions'),
      },
    ],
    [
      can.read,
      {
        method: 'get',
        path: `/aggregate/${name}`,
        id: 'aggregate',
        summary: `Count and total ${many}`,
        query: AGGREGATE,
        reply: named('Aggregate'),
      },
    ],
    [
      can.create,
      {
        method: 'get',
        path: `/defaults/${name}`,
        id: 'defaults',
        summary: 'Ask what a new one starts with',
        query: DEFAULTS,
        reply: named('Defaults'),
      },
    ],
    [
      can.create,
      {
        method: 'post',
        path: all,
        id: 'create',
        summary: `Create one ${one}`,
        ...write,
        body: named(`${name}.New`),
        status: 201,
      },
    ],
    [
      can.update,
      {
        method: 'patch',
        path: each,
        id: 'update',
        summary: `Change one ${one}`,
        ...write,
        body: named(`${name}.Change`),
        conditional: true,
      },
    ],
    [
      can.delete,
      {
        method: 'delete',
        path: each,
        id: 'delete',
        summary: 'Move it to the trash',
        query: WRITE,
        status: 204,
        conditional: true,
      },
    ],
    [
      can.delete,
      {
        method: 'post',
        path: `${each}/restore`,
        id: 'restore',
        summary: 'Bring it back from the trash',
        ...write,
      },
    ],
    ...entity.actions.map((action): [boolean, Omit<Operation, 'tag'>] => {
      const body =
        action.input.length > 0
          ? inputSchema(action.input, (field) => field.required && field.default === undefined)
          : undefined;
      const path = `${each}/actions/${action.name}`;
      return [
        true,
        {
          method: 'post',
          path,
          id: `actions.${action.name}`,
          summary: action.label,
          ...write,
          body,
          conditional: true,
        },
      ];
    }),
  ];
  return offered
    .filter(([allowed]) => allowed)
    .map(([, operation]) => ({ ...operation, id: `${name}.${operation.id}`, tag: entity.plural }));
}

function generalOperations({ me }: AppView): Operation[] {
  const anything = { type: 'object' };
  const forAll: Omit<Operation, 'tag'>[] = [
    {
      method: 'get',
      path: '/health',
      id: 'health',
      summary: 'Ask whether the app is ready',
      reply: anything,
      open: true,
    },
    {
      method: 'get',
      path: '/app',
      id: 'describe',
      summary: 'Get the definition, as the caller meets it',
      reply: anything,
      open: true,
    },
    {
      method: 'post',
      path: '/batch',
      id: 'batch',
      summary: 'Make several writes, all or none',
      query: WRITE,
      body: named('Batch'),
      reply: named('BatchReply'),
    },
  ];
  const forUsers: Omit<Operation, 'tag'>[] = [
    {
      method: 'post',
      path: '/mcp',
      id: 'mcp',
      summary: 'Send a message of the Model Context Protocol',
      body: anything,
      reply: anything,
    },
  ];
  const offered = [...forAll, ...(me ? forUsers : [])];
  return offered.map((operation) => ({ ...operation, tag: 'General' }));
}

/** Made from the caller's view of the app alone, so it can name nothing that they may not use. */
export function openApiDocument(app: AppView): Schema {
  return {
    openapi: '3.1.0',
    info: {
      title: app.name,
      ...(app.purpose && { description: app.purpose }),
      version: String(app.revision),
    },
    servers: [{ url: '/' }],
    security: [{ token: [] }],
    paths: pathsOf([
      ...app.entities.flatMap(entityOperations),
      ...transferOperations(app),
      ...callOperations(app),
      ...jobOperations(app),
      ...togetherOperations(app),
      ...adminOperations(app),
      ...accountOperations(app),
      ...generalOperations(app),
    ]),
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      responses: {
        Problem: {
          description: 'Refused.',
          content: { 'application/problem+json': { schema: named('Problem') } },
        },
      },
      schemas: Object.assign(
        {},
        ...app.entities.map((entity) => entitySchemas(entity, app)),
        COMMON_SCHEMAS,
      ) as Schema,
    },
  };
}
