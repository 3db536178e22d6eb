import { Validator } from '@seriousme/openapi-schema-validator';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, it } from 'vitest';
import { EXPENSES, useApp } from '../support/app.ts';
import { ok } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';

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
