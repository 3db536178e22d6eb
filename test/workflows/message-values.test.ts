import { expect, it } from 'vitest';
import { useApp } from '../support/app.ts';
import { onBothDatabases } from '../support/databases.ts';
import { noticesOf } from './support.ts';

/** A message, and how it prints in en-GB. */
const PRINTED = [
  ['{total} by {due}', '£3,060.00 by 14 Jan 2027'],
  ['{sent_at}, {opens}', '15 Jan 2027, 00:30, 09:30'],
  ['{status}; {tags}; {paid}', 'On hold; Rush job, Export; no'],
  ['{weight} and {rate}', '1,250.5\u00a0kg and 15.00%'],
  ['{year} {copies} {number}', '2027 12,000 100234'],
  ['{client} may owe {client.credit}', 'Acme may owe £5,000.00'],
  ['{total - client.credit} {lines.sum(l, l.amount)}', '-£1,940.00 £1,502.50'],
  ['{paid ? 0 : total} {input.offer}', '£3,060.00 €1,000.00'],
  ['{total * rate} {total / 8} {total - weight}', '45,900 382.5 1,809.50'],
  ['{lines.sort_by(l, l.amount).map(l, l.amount)}', '£2.50, £1,500.00'],
  ['{due + days(1)} {lines.size()}', '15 Jan 2027 2'],
  ['£{total}, {total} GBP, {weight} kg, {rate}%', '£3,060.00, 3,060.00 GBP, 1,250.5 kg, 15.00%'],
  ['{string(total)} {string(due)} {string(status)}', '3060.00 2027-01-14 on_hold'],
  ['[{discount}]', '[]'],
];

const source = (locale: string) => `
format: 1
app: { name: Test, timezone: Europe/Berlin, locale: ${locale} }
entities:
  client:
    fields: { name: text, credit: { type: decimal, currency: GBP } }
  invoice:
    key: number
    fields:
      number: { type: integer, unique: true }
      client: { type: ref, to: client }
      total: { type: decimal, currency: GBP }
      discount: { type: decimal, currency: GBP }
      weight: { type: decimal, scale: 1, unit: kg }
      rate: { type: decimal, unit: '%' }
      year: integer
      copies: integer
      due: date
      opens: time
      sent_at: datetime
      paid: boolean
      status: { type: choice, values: [open, on_hold] }
      tags: { type: choice, multiple: true, values: [rush_job, export] }
      note: text
  line:
    fields:
      invoice: { type: ref, to: invoice, owned: true }
      amount: { type: decimal, currency: GBP }
workflows:
  invoice:
    remind:
      input: { offer: { type: decimal, currency: EUR } }
      do:
${PRINTED.map(([message]) => `        - { notify: me, message: ${JSON.stringify(message)} }`).join('\n')}
        - set: { note: "string(total) + ' ' + string(due)" }
rules:
  invoice:
    - { check: total < 9000, message: '{total} is too much for {due} ({paid}).' }
`;

async function invoiceIn({ admin }) {
  return admin.create('invoice', {
    number: 100234,
    client: (await admin.create('client', { name: 'Acme', credit: '5000' })).id,
    total: '3060',
    weight: '1250.5',
    rate: '15',
    year: 2027,
    copies: 12000,
    due: '2027-01-14',
    opens: '09:30',
    sent_at: '2027-01-14T23:30:00Z',
    paid: false,
    status: 'on_hold',
    tags: ['rush_job', 'export'],
    lines: [{ amount: '1500' }, { amount: '2.5' }],
  });
}

onBothDatabases('the values in a message', (kind) => {
  const [british, german] = ['en-GB', 'de-DE'].map((locale) => useApp(kind, source(locale)));

  it('print in a notice as they do on a page, and are stored as they were', async () => {
    const { id } = await invoiceIn(british);
    await british.admin.run('invoice', id, 'remind', { offer: '1000' });
    expect((await noticesOf(british.admin)).sort()).toEqual(PRINTED.map(([, printed]) => printed).sort());
    expect((await british.admin.read('invoice', id)).note).toBe('3060.00 2027-01-14');
  });

  it("print in a refusal in the app's locale", async () => {
    const { id } = await invoiceIn(german);
    const { body } = await german.admin.patch(`/records/invoice/${id}`, { total: '12345.6' });
    expect(body.errors[0].message).toBe('12.345,60\u00a0£ is too much for 14.01.2027 (nein).');
  });
});
