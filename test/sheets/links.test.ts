import { describe, expect, it } from 'vitest';
import { infer, lines } from './infer.ts';

function linksOf({ tables }) {
  return tables.flatMap(({ entity, columns }) =>
    columns.flatMap(({ field, link }) =>
      link ? [`${entity}.${field} ${link.owned ? 'is a line of' : 'to'} ${link.to}`] : [],
    ),
  );
}

const named = (header: string, count: number, word: string) =>
  lines(header, count, (n) => `${n},${word} ${n}`);

const SHOP = {
  'customers.csv': named('id,name', 6, 'Firm'),
  'invoice_lines.csv': lines(
    'id,invoice_id,product_id,quantity',
    20,
    (n) => `${n},${(n % 10) + 1},${(n % 7) + 1},${(n % 3) + 1}`,
  ),
  'invoices.csv': lines(
    'id,customer_id,rating,products',
    10,
    (n) => `${n},${(n % 5) + 1},${(n % 4) + 1},${(n % 3) + 1}`,
  ),
  'product_tags.csv': 'product_id,tag_id\n1,1\n1,2\n2,1\n',
  'products.csv': named('id,name', 8, 'Ware'),
  'tags.csv': named('id,name', 3, 'Tag'),
};

describe('refs', () => {
  it('links no week to another of the same layout by its days', async () => {
    const week = (...days: string[]) =>
      lines('Day of Week,Hours', days.length, (n) => `${days[n - 1]},${n}.5`);
    const { proposal } = await infer({
      'week 1.csv': week('Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday'),
      'week 2.csv': week('Monday', 'Monday', 'Tuesday', 'Thursday', 'Friday', 'Friday'),
    });
    expect(linksOf(proposal)).toEqual([]);
  });

  it('finds refs, lines and link tables, and takes no other small number for one', async () => {
    const { proposal } = await infer(SHOP);
    expect(linksOf(proposal)).toEqual([
      'invoice_line.invoice is a line of invoice',
      'invoice_line.product to product',
      'invoice.customer to customer',
      'product_tag.product is a line of product',
      'product_tag.tag to tag',
    ]);
    expect(proposal.tables.map(({ key, title, unique }) => [key, title, unique])).toEqual([
      ['source_id', 'name', null],
      ['source_id', 'product', null],
      ['source_id', 'source_id', null],
      [null, 'tag', ['product', 'tag']],
      ['source_id', 'name', null],
      ['source_id', 'name', null],
    ]);
  });

  it.each([
    ['names in capitals', 'CUSTOMERS.csv', 'CUSTOMERID,NAME', 'CUSTOMERID'],
    ['a short form', 'customers.csv', 'id,name', 'cust_no'],
    ['a role before the name', 'customers.csv', 'id,name', 'Billing customer'],
    ['a synonym', 'suppliers.csv', 'id,name', 'vendor_id'],
    ['another language', 'Kunden.csv', 'Nr,Name', 'Kundennr'],
    ['the same header', 'list.csv', 'Account No,Name', 'Account No'],
    ["a person's role", 'staff.csv', 'id,name', 'assigned_to'],
    ['a sheet of users', 'users.csv', 'id,name', 'user_id'],
  ])('goes by %s', async (_, file, header, column) => {
    const { proposal } = await infer({
      [file]: named(header, 5, 'Firm'),
      'rooms.csv': named('id,name', 5, 'Room'),
      'visits.csv': lines(`id,${column},floor`, 8, (n) => `${n},${(n % 4) + 1},${(n % 5) + 1}`),
    });
    const target = proposal.tables.find((table) => table.file === file).entity;
    expect(linksOf(proposal)).toEqual([expect.stringMatching(`^visit\\.\\w+ to ${target}$`)]);
  });

  it.each([
    ['orders.csv', 'sort_order'],
    ['orders.csv', 'order'],
    ['products.csv', 'item_no'],
    ['order_items.csv', 'order_id'],
    ['media_types.csv', 'payment_type_id'],
    ['cars.csv', 'card_id'],
    ['employees.csv', 'lead_time'],
    ['rooms.csv', 'store_id'],
  ])('does not take a column for a ref to %s just because it is called %s', async (file, column) => {
    const visits = lines(`id,${column}`, 8, (n) => `${n},${(n % 4) + 1}`);
    expect(
      linksOf((await infer({ [file]: named('id,name', 20, 'One'), 'visits.csv': visits })).proposal),
    ).toEqual([]);
  });

  it("takes a department's manager for an employee", async () => {
    const { proposal } = await infer({
      'departments.csv': 'id,name,manager_id\n1,Sales,2\n2,Stores,1\n',
      'Employee list.csv': named('id,name', 5, 'Person'),
    });
    expect(linksOf(proposal)).toEqual(['department.manager to employee_list']);
  });

  it('goes by telling values where the names say nothing', async () => {
    const { proposal } = await infer({
      'a.csv': 'Code,Size\nK-1,5\nK-2,6\nK-3,7\n',
      'b.csv': 'Name,Age\nAnn Lee,30\nBo Ek,40\nCy Ott,50\n',
      'c.csv': 'What,Who,Age\nK-1,Bo Ek,30\nK-1,Bo Ek,50\nK-1,Ann Lee,30\nK-3,Bo Ek,40\n',
    });
    expect(linksOf(proposal)).toEqual(['c.what to a', 'c.who to b']);
  });

  it('finds refs within a table, also where an export wrote 1.0', async () => {
    const { proposal, rows } = await infer({
      'people.csv': 'id,name,manager_id,level\n1,Ann,,1\n2,Bo,3.0,2\n3,Cy,1.0,2\n',
    });
    expect(linksOf(proposal)).toEqual(['person.manager to person']);
    expect(rows.person).toHaveLength(3);
  });

  it('links one to one in one direction', async () => {
    const { proposal } = await infer({
      'employee_badges.csv': named('employee_id,colour', 4, 'Shade'),
      'employees.csv': named('employee_id,name', 4, 'Person'),
    });
    expect(linksOf(proposal)).toEqual(['employee_badge.employee to employee']);
  });

  it('does not link tables that lie side by side', async () => {
    const year = 'Id,State,Count\n1,Ohio,2\n2,Utah,3\n3,Iowa,1\n';
    expect(linksOf((await infer({ 'north.csv': year, 'south.csv': year })).proposal)).toEqual([]);
  });

  it('names the values that keep a column from being a ref', async () => {
    const { proposal, notices } = await infer({
      ...SHOP,
      'invoices.csv': `${SHOP['invoices.csv']}11,99,1,1\n`,
    });
    expect(linksOf(proposal)).not.toContain('invoice.customer to customer');
    expect(notices).toContain('customer_id: Not linked, because id of Customers lacks "99".');
  });
});

describe('cells without a match', () => {
  const FILES = {
    'customers.csv': 'Name,City\nAcme Ltd,Leeds\nBolt & Co,York\nCrane,Hull\nDelta,Bath\n',
    'orders.csv': 'Item,Customer\nTea,Acme Ltd\nJam,Acme Ldt\nOil,crane\nRye,Delta\nNut,Zenith\nFig,Zenith\n',
  };

  it('are listed with what they may mean, where the column stays text', async () => {
    const { proposal, notices } = await infer(FILES);
    expect(linksOf(proposal)).toEqual([]);
    expect(notices).toContain(
      'Customer: Not linked, because Name of Customers lacks "Acme Ldt", "Zenith". See rows 3, 6. "Acme Ldt" in row 3 may mean "Acme Ltd".',
    );
  });

  it('stand in the way of the proposed link until they are mended', async () => {
    const { proposal } = await infer(FILES, { unmatched: 'ask' });
    expect(linksOf(proposal)).toEqual(['order.customer to customer']);
    expect(proposal.problems).toMatchObject([{ code: 'UNMATCHED', table: 1, column: 1 }]);
    expect(proposal.tables[1].columns[1].unmatched.values).toMatchObject([
      { text: 'Acme Ldt', row: 3, count: 1, has_suggestion: true, nearest: [{ id: '2', label: 'Acme Ltd' }] },
      { text: 'Zenith', row: 6, count: 2, has_suggestion: false, nearest: [], can_add: true },
    ]);
  });

  it('are named when they are left empty', async () => {
    const { notices } = await infer(FILES, { unmatched: 'empty' });
    expect(notices).toContain(
      'Left empty in 3 cells, as Customers has no match: "Acme Ldt" in row 3, "Zenith" in row 6.',
    );
  });

  it('do not keep a column from being linked to any table', async () => {
    const link = { table: 5, column: 0 };
    const { proposal } = await infer(SHOP, { tables: { 1: { columns: { 1: { link } } } } });
    expect(new Set(proposal.tables[0].columns[1].links.map(({ table }) => table)).size).toBeGreaterThan(3);
    expect(proposal.problems).toMatchObject([{ code: 'UNMATCHED', table: 1, column: 1 }]);
    // A number is never taken for a slip of another.
    expect(proposal.tables[1].columns[1].unmatched.values.flatMap(({ nearest }) => nearest)).toEqual([]);
  });

  it('include a name that several records have', async () => {
    const { proposal } = await infer(
      {
        'staff.csv': 'Name,Team\nAnn,Sales\nBo,Sales\nAnn,Stores\n',
        'tasks.csv': 'Task,Who\nCall,Ann\nPack,Bo\n',
      },
      { tables: { 1: { columns: { 1: { link: { table: 0, column: 0 } } } } } },
    );
    expect(proposal.tables[1].columns[1].unmatched.values).toMatchObject([
      {
        text: 'Ann',
        is_ambiguous: true,
        can_add: false,
        has_suggestion: false,
        nearest: [{ label: 'Ann · Sales (row 2)' }, { label: 'Ann · Stores (row 4)' }],
      },
    ]);
  });
});

describe('corrections', () => {
  it('are followed, and the rest is inferred in their light', async () => {
    const { proposal, rows } = await infer(SHOP, {
      tables: {
        0: { label: 'Client', columns: { 1: { label: 'Firm name' } } },
        1: { columns: { 1: { owned: false }, 2: { link: null }, 3: { type: 'decimal' } } },
        2: { columns: { 2: { link: { table: 4, column: 0 } }, 3: { include: false } } },
        5: { include: false },
      },
    });
    expect(linksOf(proposal)).toEqual([
      'invoice_line.invoice to invoice',
      'invoice.customer to client',
      'invoice.rating to product',
      'product_tag.product to product',
    ]);
    expect(proposal.tables[0]).toMatchObject({ plural: 'Clients', title: 'firm_name' });
    expect(proposal.tables[1].columns[3].type).toBe('decimal');
    expect(rows.invoice[0]).toHaveLength(3);
    expect(rows.tag).toBeUndefined();
  });

  it.each([
    [{ 0: { columns: { 1: { type: 'integer' } } } }, 'cannot be integer, because of "Firm 1" in row 2'],
    [{ 0: { columns: { 1: { field: 'id' } } } }, '"id" is reserved'],
    [{ 0: { entity: 'Bad name' } }, 'must start with a letter'],
    [{ 0: { entity: 'firm' }, 4: { entity: 'firm' } }, '"firm" is used twice'],
    [{ 1: { columns: { 1: { link: { table: 5, column: 9 } } } } }, 'cannot be that link'],
    [{ 0: { columns: { 1: { owned: true } } } }, 'cannot be lines'],
  ])('are held to the data: %j', async (tables, message) => {
    const { proposal } = await infer(SHOP, { tables });
    expect(proposal.problems).toMatchObject([
      { code: 'BAD_CORRECTION', message: expect.stringContaining(message) },
    ]);
  });
});
