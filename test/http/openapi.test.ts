import { Validator } from '@seriousme/openapi-schema-validator';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, it } from 'vitest';
import { ROUTES } from '../../src/core/protocol/routes.ts';
import { Schemas } from '../../src/server/http/openapi/json-schema.ts';
import { operationOf } from '../../src/server/http/openapi/operation.ts';
import { EXPENSES, useApp } from '../support/app.ts';
import { ok } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';

/** The places in a schema that say nothing of their value, or that allow any object. */
function untyped(schema, path: string): string[] {
  if (schema.$ref) return [];
  const { properties = {}, items, additionalProperties: others, anyOf = [], oneOf = [], allOf = [] } = schema;
  const parts = [
    ...Object.entries(properties),
    ...[...anyOf, ...oneOf, ...allOf, ...(schema.prefixItems ?? [])].entries(),
    ...(items ? [['items', items]] : []),
    ...(others && !schema.properties ? [['*', others]] : []),
  ];
  const types = [schema.type ?? []].flat();
  const isPlain = types.length > 0 ? !types.includes('object') && !types.includes('array') : schema.enum;
  if (parts.length === 0) return isPlain ? [] : [path];
  return parts.flatMap(([name, part]) => untyped(part, `${path}.${name}`));
}

it('gives every JSON reply a type, down to its last member', () => {
  const schemas = new Schemas();
  // OpenAPI does not list itself, and lists each named query with the reply that the app defines.
  const { 'GET /openapi.json': itself, 'GET /calls/:name': calls, ...routes } = ROUTES;
  const replies = Object.entries(routes).flatMap(([name, route]) =>
    Object.values(operationOf(name, route, schemas).responses)
      .flatMap(({ content = {} }) => Object.entries(content as Record<string, { schema?: object }>))
      .filter(([type]) => type.includes('json'))
      .map(([, { schema = {} }]) => [name, schema] as const),
  );
  expect(replies.length).toBeGreaterThan(50);
  const requests = ['AnyRecord.New', 'AnyRecord.Change', 'Batch'];
  const all = [
    ...replies,
    ...Object.entries(schemas.components).filter(([name]) => !requests.includes(name)),
  ];
  expect(all.flatMap(([name, schema]) => untyped(schema, name))).toEqual([]);
  expect(untyped(schemas.of(calls.reply, 'output'), 'calls')).toEqual(['calls.*']);
});

onBothDatabases('OpenAPI', (kind) => {
  const app = useApp(kind, EXPENSES);

  it('is valid 3.1 for every role, and has only what that role may use', async () => {
    const documents = {
      admin: ok(await app.admin.get('/openapi.json')),
      nobody: ok(await app.anonymous.get('/openapi.json')),
    };
    for (const role of ['employee', 'finance'])
      documents[role] = ok(await (await app.person([role])).get('/openapi.json'));
    for (const document of Object.values(documents)) {
      const validator = new Validator();
      expect(await validator.validate(document)).toEqual({ valid: true });
      expect(validator.version).toBe('3.1');
      validator.resolveRefs();
    }
    const ids = Object.values<object>(documents.admin.paths).flatMap((methods) =>
      Object.values(methods).map(({ operationId }) => operationId),
    );
    expect(ids).toEqual([...new Set(ids)]);
    const offering = (path) => Object.keys(documents).filter((role) => documents[role].paths[path]);
    expect(offering('/api/records/claim/{id}/actions/pay')).toEqual(['admin', 'finance']);
    expect(offering('/api/records/claim')).toEqual(['admin', 'employee', 'finance']);
  });

  it('describes the requests and replies that really pass', async () => {
    const document = ok(await app.admin.get('/openapi.json'));
    const ajv = new Ajv2020({ strict: false, validateFormats: false }).addSchema(document, 'api');
    const faults = (name, value) =>
      ajv.validate(`api#/components/schemas/${name}`, value) ? [] : ajv.errors;

    const category = await app.admin.create('category', { name: 'Travel' });
    const body = { purpose: 'Trip', lines: [{ description: 'Train', category: category.id, amount: 5 }] };
    const { id } = await app.admin.create('claim', body);
    const replies = {
      'claim.New': body,
      claim: await app.admin.read('claim', id, { expand: 'owner' }),
      History: ok(await app.admin.get(`/records/claim/${id}/history`)),
      Permissions: ok(await app.admin.get(`/records/claim/${id}/permissions`)),
      Aggregate: ok(await app.admin.get('/aggregate/claim', { group: 'owner', sum: 'total' })),
      Problem: (await app.admin.post('/records/claim')).body,
    };
    for (const [name, value] of Object.entries(replies)) expect(faults(name, value), name).toEqual([]);
    expect(faults('claim.New', {})).toMatchObject([{ params: { missingProperty: 'purpose' } }]);
    expect(faults('claim', { id, total: 5 })).not.toEqual([]);
  });
});
