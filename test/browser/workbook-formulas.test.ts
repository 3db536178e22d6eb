import { describe, expect, test } from 'vitest';
import { workbookOf } from '../sheets/files.ts';
import { SHOP } from '../sheets/formula-sheets.ts';
import { chooseFiles, createAdmin, expectAccessibleTwice, startLink, useEmptyFolder } from './files.ts';
import { button, control, hasChromium, link, textOf } from './support.ts';

describe.skipIf(!hasChromium)('starting from a workbook with formulas', () => {
  const site = useEmptyFolder();

  test('shows each formula with its proof, and keeps plain values on request', async () => {
    const page = await site.open(null, startLink(site));
    const formulas = page.getByRole('region', { name: 'Formulas from the workbook' });
    const keep = (column: string) => page.getByRole('checkbox', { name: `Keep plain values in ${column}` });
    await chooseFiles(page, 'Choose files', { 'shop.xlsx': await workbookOf(SHOP) });
    await textOf(formulas).toContain('3 of 4 go on computing');
    await textOf(formulas).toMatch(/Total =C2\*D2\s*4 of 5 agree with the workbook; row 4 was typed over/);
    await textOf(formulas).toMatch(/no longer computes\. Ninefold does not have the function BESSELJ/);
    await expectAccessibleTwice(page, 'workbook-formulas');

    await keep('Total').click();
    await keep('Price').click();
    await textOf(formulas).toContain('1 of 4 goes on computing');
    await keep('Total').click();
    await textOf(formulas).toContain('2 of 4 go on computing');
    await control(page, 'App name').fill('Shop');
    await button(page, 'Create app').click();

    await createAdmin(page, 'Shop');
    await link(page, 'Products').waitFor();
    const { items } = await (await page.request.get('/api/records/sale')).json();
    const typedOver = items.find(({ buyer }) => buyer === 'Cy');
    expect(typedOver).toMatchObject({ price: '2.50', total: '9.00', total_typed: '9.00', share: '0.160714' });
    await page.goto(`/r/sale/${typedOver.id}`);
    await textOf(page.getByRole('main')).toMatch(/Total \(typed over\)[^]*Share\s*0\.1607(?!\d)/);
    await expectAccessibleTwice(page, 'typed-over');
  });
});
