import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import {
  button,
  choose,
  control,
  hasChromium,
  heading,
  messageOf,
  signIn,
  textOf,
  useSite,
} from './support.ts';

const BILLS = `
format: 1
app: { name: Bills, locale: en-GB }
entities:
  invoice:
    fields:
      name: { type: text, required: true, unique: true }
      total: { type: decimal, currency: GBP }
      due: date
`;

describe.skipIf(!hasChromium)('one British app in two languages', () => {
  const site = useSite((folder) => {
    mkdirSync(folder);
    writeFileSync(join(folder, 'app.yaml'), BILLS);
  });
  beforeAll(async () => {
    await site.admin.create('user', { name: 'Greta', email: 'greta@example.com', roles: ['admin'] });
    await site.givePasswords('greta');
  });

  test("two people each read their browser's language, and the same figures", async () => {
    const { id } = await site.admin.create('invoice', { name: 'Roof', total: '3060', due: '2027-01-14' });
    const people = [
      ['admin', 'en-US', 'Create invoice', 'Name is required.', 'Another invoice'],
      ['greta', 'de-DE', 'Invoice anlegen', 'Name muss ausgefüllt sein.', 'Ein anderer Eintrag'],
    ];
    for (const [name, locale, create, required, taken] of people) {
      const page = await site.open(name, `/r/invoice/${id}`, { locale });
      await textOf(page.getByRole('main')).toMatch(/£3,060\.00.*14 Jan 2027/);
      await page.goto('/r/invoice/new');
      await button(page, create).click();
      await messageOf(control(page, 'Name')).toBe(required);
      await control(page, 'Name').fill('Roof');
      await button(page, create).click();
      await messageOf(control(page, 'Name')).toContain(taken);
    }
  });

  test('a chosen language follows the person to another browser, until they take it back', async () => {
    const page = await site.open('greta', '/-/account');
    await choose(page, 'Language', 'Deutsch');
    await heading(page, 'Konto').waitFor();
    expect(await page.locator('html').getAttribute('lang')).toBe('de');

    const other = await site.open(null, '/-/account');
    await signIn(other, 'greta@example.com');
    await choose(other, 'Sprache', 'Wie im Browser');
    await heading(other, 'Account').waitFor();
    expect(await other.locator('html').getAttribute('lang')).toBe('en-GB');
  });
});
