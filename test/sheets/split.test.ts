import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hasPublicData, PUBLIC_DATA } from '../support/command.ts';
import { SALES } from './flat-sales.ts';
import { infer, lines } from './infer.ts';
import { csvOf, expectJoinsBack, joined } from './joined.ts';

const SEED = Number(process.env.NINEFOLD_TEST_SEED ?? 15);
const RUNS = Number(process.env.NINEFOLD_TEST_RUNS ?? 30);

const FILES = { 'sales.csv': SALES };

const shapeOf = ({ proposal }: Awaited<ReturnType<typeof infer>>) =>
  Object.fromEntries(
    proposal.tables
      .filter(({ include }) => include)
      .map(({ plural, rows, columns }) => [
        `${plural} (${rows})`,
        columns
          .map(({ label, link }) => (link ? `${label} ${link.owned ? '=>' : '->'} ${link.to}` : label))
          .join(', '),
      ]),
  );
const partsOf = async (content: string, name = 'things.csv') =>
  (await infer({ [name]: content })).proposal.splits.flatMap(({ parts }) =>
    parts.map(({ plural }) => plural),
  );

describe('splitting a flat sheet', () => {
  it('points out a name that is typed in two ways, and so would be two records', async () => {
    const { proposal } = await infer({ 'sales.csv': SALES.replace(',P-1,', ',p-1,') });
    const products = proposal.splits[0].parts.find(({ plural }) => plural === 'Products');
    expect(products.evidence.join(' ')).toContain('"p-1" and "P-1"');
  });

  it('reports the parts, and leaves the sheet whole', async () => {
    const { proposal } = await infer(FILES);
    expect(proposal.tables).toHaveLength(1);
    expect(proposal.splits).toMatchObject([
      {
        rest: 'Order lines',
        parts: [
          {
            plural: 'Orders',
            key: 'Order no',
            columns: ['Order date', 'Customer'],
            records: 8,
            accepted: false,
          },
          {
            plural: 'Customers',
            within: 0,
            columns: ['Customer email', 'Customer city'],
            disagreeing_cells: 2,
          },
          { plural: 'Products', key: 'SKU', columns: ['Product name', 'Price'], disagreements: [] },
        ],
      },
    ]);
    expect(proposal.splits[0].parts[1].disagreements).toMatchObject([
      {
        key: 'Alder Ltd',
        label: 'Customer city',
        values: [
          { text: 'Leeds', rows: [2, 3, 7] },
          { text: 'Bath', rows: [12, 13] },
        ],
      },
    ]);
  });

  it('makes linked tables, in which an order keeps the city that differs', async () => {
    const split = await infer(FILES, { split: 'all' });
    expect(shapeOf(split)).toEqual({
      'Order lines (12)': 'Order => order, Product -> product, Qty',
      'Orders (8)': 'Order no, Date, Customer -> customer, Customer city (if different)',
      'Customers (3)': 'Name, Email, City',
      'Products (4)': 'SKU, Name, Price',
    });
    expect(split.proposal.tables.map(({ key }) => key)).toEqual([null, 'order_no', 'name', 'sku']);
    expect(split.rows.order.map((values) => values[3])).toEqual([...Array(7).fill(null), 'Bath']);
    await expectJoinsBack(FILES, split);
  });

  it('sees no disagreement in two spellings of one value', async () => {
    const content = SALES.replace('4.50', '4.5')
      .replaceAll('York', 'Köln')
      .replace('Köln', 'Köln'.normalize('NFD'));
    const [{ parts }] = (await infer({ 'sales.csv': content })).proposal.splits;
    expect(parts.map((part) => part.disagreeing_cells)).toEqual([0, 2, 0]);
  });

  it('gives all rows the value that a person picks', async () => {
    const picks = [{ key: 'Alder Ltd', column: 4, value: 'Bath' }];
    const split = await infer(FILES, { split: 'all', tables: { 2: { picks } } });
    expect(shapeOf(split)['Orders (8)']).toBe('Order no, Date, Customer -> customer');
    expect(split.rows.customer[0]).toEqual(['Alder Ltd', 'buy@alder.example', 'Bath']);
    expect(split.proposal.splits[0].parts[1].disagreements[0].picked).toBe('Bath');
  });

  it('takes the accepted parts only, and keeps the corrections of columns that move', async () => {
    const columns = { 3: { label: 'Mail' }, 8: { label: 'Pieces' }, 4: { include: false } };
    const split = await infer(FILES, { split: 'ask', tables: { 0: { columns }, 2: { include: true } } });
    expect(shapeOf(split)).toEqual({
      'Sales (12)':
        'Order no, Order date, Customer -> customer, SKU, Product name, Price, Pieces, Customer city (if different)',
      'Customers (3)': 'Name, Mail, City',
    });
    expect(split.rows.customer[0]).toEqual(['Alder Ltd', 'buy@alder.example']);
  });

  it('offers no table that is there already', async () => {
    const { proposal } = await infer(
      { ...FILES, 'customers.csv': 'Name\nAlder Ltd\nBirch Ltd\nCedar Ltd\n' },
      { split: 'all' },
    );
    expect(proposal.splits[0].parts.map(({ plural }) => plural)).toEqual(['Orders', 'Products']);
    expect(proposal.tables.find(({ entity }) => entity === 'order').columns[2].link.table).toBe(0);
  });

  it('takes the details that a shop writes only in the first line of an order', async () => {
    const content = lines('Name,Email,Total,Paid at,Lineitem name,Lineitem quantity', 30, (n) => {
      const order = Math.ceil(n / 3);
      return `#10${order},buyer${order}@example.com,${n % 3 === 1 ? `${order}.50,2024-05-1${order - 1}` : ','},Thing ${n},${n % 4}`;
    });
    const split = await infer({ 'orders_export.csv': content }, { split: 'all' });
    expect(shapeOf(split)).toEqual({
      'Order lines (30)': 'Order => order, Lineitem name, Lineitem quantity',
      'Orders (10)': 'Name, Email, Total, Paid at',
    });
    expect(split.rows.order[1]).toEqual(['#102', 'buyer2@example.com', '2.50', '2024-05-11']);
  });

  it('names the tables of a German sheet', async () => {
    const header = 'Auftragsnr,Auftragsdatum,Kundenname,Kundenadresse,Ort,Artikelnr,Bezeichnung,Preis,Menge';
    const split = await infer({ 'umsatz.csv': SALES.replace(/.*/, header) }, { split: 'all' });
    expect(shapeOf(split)).toMatchObject({
      'Kunden (3)': 'Name, Adresse, Ort',
      'Artikel (4)': 'Artikelnr, Bezeichnung, Preis',
    });
  });

  it('leaves in the sheet a column that only its first rows bear out', async () => {
    const content = lines(
      'Customer,Customer city,Terms,Amount',
      20_000,
      (n) => `Firm ${n % 50},Town ${n % 50},T${n <= 10_000 ? n % 50 : n % 47},${n}`,
    );
    const [reported] = (await infer({ 'sales.csv': content })).proposal.splits;
    expect(reported).toMatchObject({
      rows_compared: 10_000,
      parts: [{ columns: ['Customer city', 'Terms'] }],
    });
    const split = await infer({ 'sales.csv': content }, { split: 'all' });
    expect(shapeOf(split)).toEqual({
      'Sales (20000)': 'Customer -> customer, Terms, Amount',
      'Customers (50)': 'Name, City',
    });
  });

  it.each([
    [
      'a town and its country',
      lines(
        'Name,City,Country,Age',
        60,
        (n) => `Person ${n},Town ${n % 9},Land ${(n % 9) % 3},${20 + (n % 31)}`,
      ),
    ],
    [
      'a status and its flag',
      lines('Task,Status,Open,Colour', 60, (n) => `Task ${n},S${n % 4},${n % 4 > 1},C${n % 4}`),
    ],
    [
      'rows that come twice',
      lines('Customer,Email,City', 40, (n) => `C${n % 20},c${n % 20}@example.com,Town ${n % 20}`),
    ],
    ['one name that comes twice', lines('Customer,City,Amount', 8, (n) => `C${n % 7},Town ${n % 7},${n}`)],
  ])('proposes nothing for %s', async (_, content) => {
    expect(await partsOf(content)).toEqual([]);
  });

  it('proposes nothing for small tables whose columns are drawn independently', async () => {
    const header = ['Customer', 'Product', 'Team', 'City', 'Category', 'Grade', 'Amount'];
    const row = fc.tuple(...[6, 5, 4, 5, 3, 3, 99].map((max) => fc.noBias(fc.integer({ min: 1, max }))));
    for (const rows of fc.sample(fc.noBias(fc.array(row, { minLength: 12, maxLength: 30 })), {
      seed: 15,
      numRuns: 25,
    }))
      expect(
        await partsOf(csvOf([header, ...rows.map((cells) => cells.map((n, at) => `${header[at]} ${n}`))])),
      ).toEqual([]);
  });

  it('gives the sheet back when any split is joined', async () => {
    const header =
      'Order ID,Order date,Customer,Customer city,Customer rating,SKU,Product name,Category ID,Category name,Qty'.split(
        ',',
      );
    const sheets = fc.record({
      customers: fc.array(fc.nat(5), { minLength: 20, maxLength: 20 }),
      rows: fc.array(fc.tuple(fc.nat(19), fc.nat(7)), { minLength: 50, maxLength: 80 }),
      // A cell is emptied, mistyped or taken from another row.
      slips: fc.array(
        fc.tuple(fc.nat(49), fc.nat(8), fc.constantFrom('', 'NULL', 'typo', 'copy', 'copy'), fc.nat(49)),
        { maxLength: 8 },
      ),
      declined: fc.subarray([1, 2, 3, 4], { maxLength: 2 }),
    });
    const seen = { splits: 0, differing: 0 };
    await fc.assert(
      fc.asyncProperty(fc.noBias(sheets), async ({ customers, rows, slips, declined }) => {
        const cells = rows.map(([order, product], n) => {
          const customer = customers[order];
          return [
            500 + order,
            `2024-01-${10 + order}`,
            `Firm ${customer}`,
            customer ? `Town ${customer % 4}` : '',
            10 + customer,
          ].concat([`P-${product}`, `Thing ${product}`, 1 + (product % 3), `Kind ${product % 3}`, 2 + n]);
        });
        for (const [row, at, slip, from] of slips) cells[row][at] = slip === 'copy' ? cells[from][at] : slip;
        const files = { 'flat.csv': csvOf([header, ...cells]) };
        const tables = Object.fromEntries(declined.map((id) => [id, { include: false }]));
        const split = await infer(files, { split: 'all', tables });
        await expectJoinsBack(files, split);
        if (Object.keys(shapeOf(split)).length > 1) seen.splits++;
        if (Object.values(shapeOf(split)).join().includes('(if different)')) seen.differing++;
      }),
      { seed: SEED, numRuns: RUNS },
    );
    expect(seen.splits).toBeGreaterThan(RUNS * 0.8);
    expect(seen.differing).toBeGreaterThan(RUNS * 0.4);
  });
});

describe.skipIf(!hasPublicData)('Northwind, joined flat (skipped without ../shared/data/public)', () => {
  const LEFT_OUT = /^(picture|photo)$/;
  /** A table's records, with the prefix on each header that does not have it. */
  async function read(name: string, prefix: string) {
    const content = readFileSync(join(PUBLIC_DATA, 'northwind', `${name}.csv`), 'utf8');
    const headers = content.split(/\r?\n/, 1)[0].split(',');
    const columns = Object.fromEntries(headers.map((_, at) => [at, { type: 'text' as const }]));
    const records = joined(await infer({ 'table.csv': content }, { tables: { 0: { columns } } }));
    const named = (header: string) =>
      !prefix || /ID$/.test(header) || header.startsWith(prefix) ? header : `${prefix}_${header}`;
    return records.map((record) =>
      Object.fromEntries(
        Object.entries(record).flatMap(([header, value]) =>
          LEFT_OUT.test(header) ? [] : [[named(header), value]],
        ),
      ),
    );
  }

  it('splits back into its tables', async () => {
    const [details, orders] = [await read('order_details', ''), await read('orders', '')];
    const [customers, employees, shippers] = [
      await read('customers', 'customer'),
      await read('employees', 'employee'),
      await read('shippers', 'shipper'),
    ];
    const [products, suppliers, categories] = [
      await read('products', 'product'),
      await read('suppliers', 'supplier'),
      await read('categories', 'category'),
    ];
    const find = (records, key) => records.find((record) => Object.values(record)[0] === key);
    const flat = details.map((line) => {
      const [order, product] = [find(orders, line.orderID), find(products, line.productID)];
      const { shipperID, ...shipper } = find(shippers, order.shipVia);
      return {
        ...{
          ...order,
          ...find(customers, order.customerID),
          ...find(employees, order.employeeID),
          ...shipper,
        },
        ...{
          ...line,
          ...product,
          ...find(suppliers, product.supplierID),
          ...find(categories, product.categoryID),
        },
      };
    });
    const files = { 'flat.csv': csvOf([Object.keys(flat[0]), ...flat.map(Object.values)]) };
    const split = await infer(files, { split: 'all' });

    const headersOf = ([record]: object[]) => Object.keys(record).sort();
    const tables = split.proposal.tables.map(({ entity, rows, columns }) => [
      entity,
      [rows, columns.map(({ header }) => header).sort()],
    ]);
    expect(Object.fromEntries(tables)).toEqual({
      order_line: [2155, headersOf(details)],
      order: [830, headersOf(orders)],
      // Two customers have no orders.
      customer: [89, headersOf(customers)],
      employee: [9, headersOf(employees)],
      shipper: [3, ['shipVia', ...headersOf(shippers).slice(1)]],
      product: [77, headersOf(products)],
      supplier: [29, headersOf(suppliers)],
      category: [8, headersOf(categories)],
    });
    expect(shapeOf(split)['Order lines (2155)']).toBe(
      'Order => order, Product -> product, Unit price, Quantity, Discount',
    );
    expect(shapeOf(split)['Employees (9)']).toMatch(/^Employee ID, Last name, .* Reports to -> employee/);
    await expectJoinsBack(files, split);
  });
});
