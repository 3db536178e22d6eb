import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { button, control, hasChromium, heading, link, PASSWORD, textOf, useSite } from './support.ts';

describe.skipIf(!hasChromium)('the helpdesk example in German', () => {
  const site = useSite((folder) => {
    const definition = readFileSync(new URL('../../examples/helpdesk/app.yaml', import.meta.url), 'utf8');
    mkdirSync(folder);
    writeFileSync(join(folder, 'app.yaml'), definition.replace('locale: en-GB', 'locale: de-AT'));
  });

  test('the public gets sign-in and a bare form, and the product speaks German', async () => {
    const page = await site.open(null, '/', { locale: 'de-AT' });
    await heading(page, 'Bei Helpdesk anmelden').waitFor();
    await link(page, 'Contact us').click();
    await heading(page, 'Contact us').waitFor();
    expect(await page.getByRole('navigation').count()).toBe(0);

    await page.goto('/r/sla/new?name=Gold&rank=5&enabled=false&valid_from=2026-03-02&valid_until=soon');
    await control(page, 'E-Mail').fill('admin@example.com');
    await control(page, 'Passwort').fill(PASSWORD);
    await button(page, 'Anmelden').click();
    expect(await control(page, 'Valid from').inputValue()).toBe('02.03.2026');
    expect(await control(page, 'Valid until').inputValue()).toBe('');
    expect(await control(page, 'Rank').inputValue()).toBe('5');
    expect(await control(page, 'Enabled').isChecked()).toBe(false);
    await control(page, 'Valid until').fill('1.4.26');
    await control(page, 'Name').focus();
    expect(await control(page, 'Valid until').inputValue()).toBe('01.04.2026');
    page.on('dialog', (asked) => void asked.accept());
    await page.goto('/r/customer/new?name=Gold');
    await button(page, 'Customer anlegen').click();
    await textOf(page.getByRole('list', { name: 'Verlauf' })).toContain(
      'Admin hat dies angelegt gerade eben',
    );
    await heading(page, 'Gold').waitFor();
    await link(page, 'Automatisierung').click();
    await link(page, 'Zeitpläne').waitFor();
  });
});
