// Short inputs whose cost could grow out of all proportion. Each would run for minutes or for ever, or end in a 500, if it did.
import { describe, expect, it } from 'vitest';
import { loadDefinition } from '../../src/core/definition/load-definition.ts';
import { WORLD } from '../expressions/world.ts';
import { workbookOf } from '../sheets/files.ts';
import { inferOne } from '../sheets/infer.ts';
import { definition, useApp } from '../support/app.ts';
import { onBothDatabases } from '../support/databases.ts';

const times = (count: number, item: (index: number) => string, between = ', ') =>
  Array.from({ length: count }, (_, index) => item(index)).join(between);
const nested = (depth: number, form: string, inner: string): string =>
  depth === 0 ? inner : nested(depth - 1, form, form.replace('@', inner));

describe('a definition', () => {
  const entity = (fields: string, more = '') => `entities: { a: { fields: { ${fields} }, ${more} } }`;
  const defines = (first: string) =>
    entity('n: integer', `define: { d0: ${first}, ${times(28, (n) => `d${n + 1}: d${n} + d${n}`)} }`);
  const formulas = (formula: (before: string) => string) =>
    entity(`f0: integer, ${times(60, (n) => `f${n + 1}: { type: integer, formula: ${formula(`f${n}`)} }`)}`);

  it.each([
    ['defines that double', defines('n'), 'NINEFOLD_MAX_EXPRESSION_LENGTH'],
    ['defines that double in a circle', defines('d28'), 'is defined by itself'],
    ['formulas that double', formulas((before) => `${before} + ${before}`), 'NINEFOLD_MAX_EXPRESSION_LENGTH'],
    ['a long chain of formulas', formulas((before) => `${before} + 1`), 'NINEFOLD_MAX_EXPRESSION_DEPTH'],
    ['deep nesting', `entities: ${'['.repeat(5000)}`, 'The nesting is too deep'],
    ['many aliases', `entities: [${times(5000, (n) => `&a${n} 1, *a${n}`)}]`, 'at most 1000 aliases'],
  ])('with %s is refused', (_, sections, cause) => {
    expect(
      loadDefinition(definition(sections))
        .problems.map(({ message }) => message)
        .join(),
    ).toContain(cause);
  });
});

onBothDatabases('a request', (kind) => {
  const app = useApp(kind, WORLD);
  const hops = ['parent', 'heir', 'parent.heir', 'heir.heir'];

  it('that doubles at each level is refused', async () => {
    const filter = nested(28, '(@ in [true, null])', 'done');
    expect((await app.admin.get('/records/thing', { filter })).body.detail).toContain(
      'NINEFOLD_MAX_EXPRESSION_LENGTH',
    );
  });

  it.each([
    ['records', { filter: nested(13, '(@ in [true, null])', 'done') }],
    ['records', { filter: nested(8, '(@ in [true, null])', 'heir.heir.total > 1') }],
    ['records', { filter: `[${times(1900, () => '1', ',')}].sum(x, x) > count` }],
    ['records', { filter: `coalesce(${times(100, () => 'heir.heir.heir.total')}) > 0` }],
    ['records', { filter: `(${times(100, () => '[count]', ' + ')}).size() > 0` }],
    ['records', { filter: `(${nested(14, '(@ ? [done] : [late]).first()', 'done')})` }],
    ['records', { filter: `children${'.take(9)'.repeat(28)}.size() > 0` }],
    ['records', { filter: times(120, () => 'count', ' * ') + ' > 0' }],
    ['records', { sort: times(10, (n) => `${hops[n % 4]}.heir.total`), offset: 999_999_999_999_999 }],
    ['aggregate', { avg: times(500, () => 'total') }],
  ])('for %s that is more than a database takes is answered or refused (%#)', async (route, query) => {
    const { status, text } = await app.admin.get(`/${route}/thing`, query);
    expect([200, 400], text).toContain(status);
  });
});

describe('a spreadsheet', () => {
  it('keeps a stray quote in every row as text', async () => {
    const { rows } = await inferOne(`name,size\n${'"Big" deal,1\n'.repeat(6000)}`);
    expect(rows).toEqual(Array(6000).fill(['"Big" deal', 1]));
  });

  it('takes a long cell that looks like the start of an address', async () => {
    expect((await inferOne(`name,size\n${'a@'.repeat(500_000)},1\n`)).rows[0][0]).toHaveLength(1_000_000);
  });

  it('marks half of an emoji, and keeps a whole one', async () => {
    const workbook = await workbookOf({ Names: [['name'], ['a_xD83D_'], ['b_xD83D__xDE00_']] });
    expect((await inferOne(workbook, {}, 'a.xlsx')).rows).toEqual([['a\uFFFD'], ['b😀']]);
  });

  it('is refused for a row of nothing but stray quotes', async () => {
    await expect(inferOne(`a,b\n1,2\n${'"x" y,'.repeat(30_000)}\n`)).rejects.toThrow('full of stray quotes');
  });

  it('is refused for a value far out to the right, but not for empty cells there', async () => {
    const workbook = await workbookOf({ Wide: [['a'], [{ xml: '><v>1</v></c><c r="XFD2"><v>1</v>' }]] });
    await expect(inferOne(workbook, {}, 'a.xlsx')).rejects.toThrow(/row 2.*NINEFOLD_MAX_FIELDS/);
    expect((await inferOne(`a,b\nx,2${','.repeat(50_000)}\ny,3\n`)).rows).toEqual([
      ['x', 2],
      ['y', 3],
    ]);
  });
});
