import { expect, it } from 'vitest';
import { fileOf } from '../sheets/files.ts';
import { allRecords, appFrom, importing, resultOf, upload } from './support.ts';

it('imports the table that fits from a file that has several', async () => {
  const shop = (product: string, supplier: string) =>
    `Products,,,Suppliers,,\nName,Qty,,Name,Town,Days\n${product},4,,${supplier},Ulm,3\nNew ${product},5,,New ${supplier},Bern,9\nOld ${product},6,,,,\n`;
  const { editor } = await appFrom('sqlite', [fileOf('shop.csv', shop('Rope', 'Acme'))]);
  const result = await importing(editor, 'supplier', shop('Tarp', 'Bolt'));
  expect(result).toMatchObject({ saved: true, created: 2 });
  expect(result.notices.join()).toContain('Only Suppliers (D1:F4) is read, not Products (A1:B5)');
  expect((await allRecords(editor, 'supplier')).map(({ name }) => name)).toEqual([
    'Acme',
    'New Acme',
    'Bolt',
    'New Bolt',
  ]);

  const body = { upload: await upload(editor, 'more.csv', shop('Peg', 'Nut')) };
  const { sheets } = await resultOf(editor, '/import/product/preview', body);
  expect(await resultOf(editor, '/import/product/preview', { ...body, sheet: sheets[1] })).toMatchObject({
    rows: 2,
    sheet: sheets[1],
  });
});

it.each([
  [{}, 6, { updated: 1, unchanged: 5 }, 'team,year'],
  [{ wide: true }, 2, { updated: 1, unchanged: 1 }, 'team'],
])('imports a cross-tab in the form that the app has: %j', async (corrections, count, counts, match) => {
  const plan = (last: number) => `Team,2024,2025,2026\nRed,10,20,30\nBlue,40,50,${last}\n`;
  const { editor } = await appFrom('sqlite', [fileOf('plans.csv', plan(60))], 'UTC', corrections);
  expect(await importing(editor, 'plan', plan(70), { match })).toMatchObject({
    saved: true,
    created: 0,
    ...counts,
  });
  expect(await allRecords(editor, 'plan')).toHaveLength(count);
});
