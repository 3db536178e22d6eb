import { expect, it, vi } from 'vitest';
import { workbookOf } from '../sheets/files.ts';
import { lines } from '../sheets/infer.ts';
import { definition, useApp } from '../support/app.ts';
import { outcome } from '../support/client.ts';
import { onBothDatabases } from '../support/databases.ts';
import { allRecords, importing, resultOf, sendFile, streamed, upload } from './support.ts';

const SHOP = definition(`
entities:
  maker:
    key: code
    title: name
    fields:
      code: { type: text, unique: true }
      name: text
      secret: boolean
  part:
    key: sku
    fields:
      sku: { type: text, label: SKU, unique: true, required: true }
      price: { type: decimal, currency: EUR, min: 0 }
      stock: { type: integer, default: 5 }
      kind: { type: choice, values: { raw: { label: Raw material }, made: {} } }
      since: date
      maker: { type: ref, to: maker }
      replaces: { type: ref, to: part }
      cost: decimal
      status: { type: state, values: [new, retired] }
      worth: { type: decimal, formula: price * stock }
  tick:
    fields:
      count: integer
rules:
  part:
    - { check: stock == null || stock <= 100, message: The shelf holds 100., field: stock }
roles:
  buyer:
    grants:
      - { entity: maker, can: [read], where: "!secret" }
      - { entity: part, can: [read, create, update], where: price < 50, except: [cost] }
  guest:
    grants:
      - { entity: part, can: [read] }
`);

const brief = ({ refused }) => refused.map(({ row, column, value, code }) => [row, column, value, code]);

onBothDatabases('import', (kind) => {
  const app = useApp(kind, SHOP, { NINEFOLD_MAX_UPLOAD_BYTES: '1000000' });
  const parts = (prefix: string, query = {}) =>
    app.admin.list('part', { filter: `sku.startsWith('${prefix}')`, ...query });

  it('reads cells as people write them, and finds refs by key, by title and further down', async () => {
    const maker = await app.admin.create('maker', { code: 'M1', name: 'Acme' });
    const file = `Parts in stock\n\nsku;PRICE;Stock;Kind;Since;Maker ID;Replaces;Worth;Shelf
a1;1.250,50 €;;raw material;25.03.2024;M1;a2;9;top
a2;3;0;Made;1.2.2024;Acme;;9;low\n`;
    const result = await importing(app.admin, 'part', file);
    expect(result).toMatchObject({ saved: true, rows: 2, created: 2, refused: [] });
    expect(result.notices.join('\n')).toMatch(
      /Row 1 stands above[^]*Worth: Left out, as the app[^]*Shelf: Left out, as no field/,
    );
    const [first, second] = await parts('a');
    expect(first).toMatchObject({
      price: '1250.50',
      stock: 5,
      kind: 'raw',
      since: '2024-03-25',
      maker: maker.id,
      replaces: second.id,
    });
    expect(second).toMatchObject({ stock: 0, kind: 'made', since: '2024-02-01', maker: maker.id });
  });

  it('refuses all rows for the faults of some, each with row, column and reason', async () => {
    const file = `SKU,Price,Stock,Maker,Status
b1,1,1,,new
b2,cheap,1.5,,
,1,101,,
b1,$4,1,M9,retired
b5,1,1,,,slipped\n`;
    const result = await importing(app.admin, 'part', file);
    expect(brief(result).sort()).toEqual([
      [3, 'Price', 'cheap', 'BAD_VALUE'],
      [3, 'Stock', '1.5', 'BAD_VALUE'],
      [4, 'SKU', '', 'REQUIRED'],
      [4, 'Stock', '101', 'RULE_BROKEN'],
      [5, 'Maker', 'M9', 'BAD_VALUE'],
      [5, 'Price', '$4', 'BAD_VALUE'],
      [5, 'SKU', 'b1', 'NOT_UNIQUE'],
      [5, 'Status', 'retired', 'READ_ONLY'],
      [6, null, null, 'BAD_VALUE'],
    ]);
    expect(result.refused.map(({ message }) => message)).toContain('The shelf holds 100.');
    expect(result).toMatchObject({ saved: false, created: 0 });
    expect(await parts('b')).toEqual([]);
  });

  it('takes back the earlier batches when the last row is refused', async () => {
    const result = await importing(
      app.admin,
      'part',
      `${lines('SKU,Stock', 9000, (n) => `c${n}-long,1`)}c1-long,1\n`,
    );
    expect(brief(result)).toEqual([[9002, 'SKU', 'c1-long', 'NOT_UNIQUE']]);
    expect(await parts('c')).toEqual([]);
  });

  it('changes matched records in the mapped fields only, and adds the rest', async () => {
    await importing(app.admin, 'part', 'SKU,Price,Stock\nd1,1,7\nd2,2,7\n');
    const file = 'SKU,Price,Replaces\nd1,1.00,\nd2,,d3\nd3,3,\n';
    const counts = { created: 1, updated: 1, unchanged: 1 };
    expect(await importing(app.admin, 'part', file, { match: 'sku', dry_run: true })).toMatchObject({
      saved: false,
      ...counts,
    });
    expect(await parts('d')).toHaveLength(2);
    expect(await importing(app.admin, 'part', file, { match: 'sku' })).toMatchObject({
      saved: true,
      ...counts,
    });
    const after = await parts('d');
    expect(after.map(({ price, stock, version }) => [price, stock, version])).toEqual([
      ['1.00', 7, 1],
      [null, 7, 2],
      ['3.00', 5, 1],
    ]);
    expect(after[1].replaces).toBe(after[2].id);
    const twice = await importing(app.admin, 'part', 'SKU,Price\nd1,8\nd1,9\n', { match: 'sku' });
    expect(twice.refused).toMatchObject([{ row: 3, message: 'Row 2 has the same SKU.' }]);
  });

  it("goes through the caller's grants", async () => {
    const buyer = await app.person(['buyer']);
    await app.admin.create('maker', { code: 'HID', name: 'Hidden', secret: true });
    await app.admin.create('part', { sku: 'e0', price: 99 });
    expect(await importing(buyer, 'part', 'SKU,Price\ne1,1\n')).toMatchObject({ created: 1 });
    expect((await parts('e1'))[0].created_by).toBe(buyer.id);
    expect(brief(await importing(buyer, 'part', 'SKU,Price\ne2,1\ne3,60\n'))).toEqual([
      [3, null, null, 'FORBIDDEN'],
    ]);
    const { refused } = await importing(buyer, 'part', 'SKU,Price,Maker\ne4,1,HID\ne5,1,NIX\n');
    expect(refused.map(({ message }) => message)).toEqual([
      'Maker: there is no maker "HID".',
      'Maker: there is no maker "NIX".',
    ]);
    expect(brief(await importing(buyer, 'part', 'SKU,Price\ne0,1\n', { match: 'sku' }))).toEqual([
      [2, 'SKU', 'e0', 'NOT_UNIQUE'],
    ]);
    const [answer] = (
      await streamed(buyer, '/import/part', {
        upload: await upload(buyer, 'a.csv', 'SKU,Price,Cost\ne6,1,1\n'),
      })
    ).slice(-1);
    expect(answer.problem.detail).toContain('You may not set the field that Cost would fill');
    expect((await parts('e')).map(({ sku, price }) => [sku, price])).toEqual([
      ['e0', '99.00'],
      ['e1', '1.00'],
    ]);

    const own = await upload(buyer, 'a.csv', 'SKU\ne7\n');
    expect(outcome(await app.admin.post('/import/part', { upload: own }))).toBe('404 NOT_FOUND');
    expect(outcome(await buyer.post('/import/maker', { upload: own }))).toBe('403 FORBIDDEN');
    expect(outcome(await sendFile(await app.person(['guest']), 'a.csv', 'a'))).toBe('403 FORBIDDEN');
    expect(outcome(await sendFile(app.anonymous, 'a.csv', 'a'))).toBe('401 UNAUTHENTICATED');
  });

  it('previews a workbook, and follows the corrections', async () => {
    const book = await workbookOf({
      Cover: [['Stock list']],
      Rows: [
        ['Article', 'Price', 'Since'],
        ['f1', 2.5, '03/04/2024'],
        ['f2', 'free', '05/04/2024'],
      ],
    });
    const request = { upload: await upload(app.admin, 'book.xlsx', book) };
    expect(await resultOf(app.admin, '/import/part/preview', request)).toMatchObject({
      sheets: ['Cover', 'Rows'],
      sheet: 'Rows',
      rows: 2,
      columns: [
        { header: 'Article', samples: ['f1', 'f2'], field: null },
        { field: 'price' },
        { field: 'since' },
      ],
      problems: [{ code: 'DATE_ORDER' }],
    });
    const corrected = { ...request, mapping: ['sku', 'price', 'since'], dates: 'dmy' };
    expect(await resultOf(app.admin, '/import/part/preview', corrected)).toMatchObject({
      match_fields: ['sku'],
      problems: [],
      sample: [
        { row: 2, values: { sku: 'f1', price: '2.50', since: '2024-04-03' }, errors: {} },
        { row: 3, values: { price: 'free' }, errors: { price: 'Price must be a number, such as 1234.5.' } },
      ],
    });
    const answer = await streamed(app.admin, '/import/part', {
      ...corrected,
      mapping: ['sku', null, 'since'],
    });
    expect(answer).toMatchObject([{ progress: { stage: 'loading' } }, { result: { created: 2 } }]);
    expect(outcome(await app.admin.delete(`/uploads/${request.upload}`))).toBe('204');
    expect(outcome(await app.admin.post('/import/part', corrected))).toBe('404 NOT_FOUND');
  });

  it('refuses an upload that is too large or no spreadsheet', async () => {
    expect((await sendFile(app.admin, 'big.csv', 'a\n'.repeat(500_001))).body.detail).toContain(
      'NINEFOLD_MAX_UPLOAD_BYTES',
    );
    expect((await sendFile(app.admin, 'scan.pdf', '%PDF-1.4')).body.detail).toContain('scan.pdf is a PDF');
  });

  it('changes nothing when the caller hangs up', async () => {
    const id = await upload(app.admin, 'ticks.csv', lines('Count', 100_000, String));
    const hangUp = new AbortController();
    const response = await fetch(`${app.url}/api/import/tick`, {
      method: 'POST',
      headers: { ...app.admin.headers, 'content-type': 'application/json' },
      body: JSON.stringify({ upload: id }),
      signal: hangUp.signal,
    });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    while (!(await reader.read()).value.includes('loading'));
    hangUp.abort();
    // A write waits for the import's end.
    await vi.waitFor(() => app.admin.create('tick', { count: 0 }), { timeout: 30_000 });
    expect(await allRecords(app.admin, 'tick')).toHaveLength(1);
  });
});
