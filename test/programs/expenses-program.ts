// A program that knows the app only from the generated `schema.d.ts`, which the test writes beside a copy of this file.
import createClient from 'openapi-fetch';
import type { paths } from './schema.js';

function clientFor(baseUrl: string, token: string) {
  return createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });
}

export async function claimAndPay(url: string, tokens: Record<'employee' | 'manager' | 'finance', string>) {
  const employee = clientFor(url, tokens.employee);
  const manager = clientFor(url, tokens.manager);
  const finance = clientFor(url, tokens.finance);

  const category = await finance.POST('/api/records/category', { body: { name: 'Travel', limit: '100' } });
  const claimOf = (amount: string) => ({
    body: { purpose: 'Fair', lines: [{ description: 'Train', category: category.data!.id, amount }] },
  });
  const refused = await employee.POST('/api/records/claim', claimOf('150'));
  const created = await employee.POST('/api/records/claim', claimOf('42.50'));
  const params = { path: { id: created.data!.id } };
  await employee.POST('/api/records/claim/{id}/actions/submit', { params });
  const rejected = await manager.POST('/api/records/claim/{id}/actions/reject', {
    params,
    body: { reason: 'Which fair?' },
  });
  await employee.PATCH('/api/records/claim/{id}', {
    params: { ...params, header: { 'If-Match': `"${rejected.data!.version}"` } },
    body: { purpose: 'Book fair' },
  });
  await employee.POST('/api/records/claim/{id}/actions/submit', { params });
  await manager.POST('/api/records/claim/{id}/actions/approve', { params });
  await finance.POST('/api/records/claim/{id}/actions/pay', { params });
  const list = await employee.GET('/api/records/claim', {
    params: { query: { filter: "status == 'paid'", count: true } },
  });
  const totals = await finance.GET('/api/aggregate/claim', {
    params: { query: { group: ['status'], sum: 'total' } },
  });
  return {
    refusal: refused.error?.errors?.[0]?.code,
    paid: list.data!.items.map(({ purpose, total }) => [purpose, total]),
    groups: totals.data!.groups,
  };
}

/** Never run. Each line compiles only while the types refuse it. */
export async function mistakes(api: ReturnType<typeof clientFor>) {
  // @ts-expect-error a claim needs a purpose
  await api.POST('/api/records/claim', { body: {} });
  // @ts-expect-error rejecting needs a reason
  await api.POST('/api/records/claim/{id}/actions/reject', { params: { path: { id: '' } }, body: {} });
  // @ts-expect-error there is no such entity
  await api.GET('/api/records/invoice');
  const { data } = await api.GET('/api/records/claim');
  // @ts-expect-error there is no such state
  return data?.items[0]?.status === 'cancelled';
}
