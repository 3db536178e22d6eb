import { describe, test } from 'vitest';
import { fileOf, formula, workbookOf } from '../sheets/files.ts';
import { createAdmin, expectAccessibleTwice, startLink, useEmptyFolder } from './files.ts';
import { button, control, hasChromium, link, textOf } from './support.ts';

describe.skipIf(!hasChromium)('starting from a workbook with a cross-tab and a summary', () => {
  const site = useEmptyFolder();

  test('keeps the cross-tab wide on request, and opens the summary as a dashboard', async () => {
    const sum = (row: number, result: number) => formula(`SUMIF(Orders!B:B,A${row},Orders!C:C)`, result);
    const book = await workbookOf({
      Targets: [
        ['Team', 'Jan', 'Feb', 'Mar', 'Total'],
        ['Red', 120, 140, 90, 350],
        ['Blue', 80, 95, 110, 285],
      ],
      Orders: [
        ['Item', 'Region', 'Net'],
        ['Rope', 'North', 110],
        ['Tarp', 'South', 220],
        ['Peg', 'North', 55],
      ],
      Summary: [
        ['Region', 'Sales'],
        ['North', sum(2, 165)],
        ['South', sum(3, 220)],
        ['Total', formula('SUM(B2:B3)', 385)],
      ],
    });
    const page = await site.open(null, startLink(site));
    const [main, wide] = [
      page.getByRole('main'),
      page.getByRole('checkbox', { name: 'Keep a column for each period' }),
    ];
    await button(page, 'Choose files').waitFor();
    await page.locator('input[type=file]').first().setInputFiles(fileOf('shop.xlsx', book));
    await textOf(main).toContain('2 tables · 0 links · 9 rows');
    await control(page, 'Name of Value').fill('Target');
    await expectAccessibleTwice(page, 'cross-tab');

    await wide.click();
    await textOf(main).toContain('2 tables · 0 links · 5 rows');
    await page.reload();
    await control(page, 'Name of Feb').waitFor();
    await wide.click();
    await textOf(main).toContain('2 tables · 0 links · 9 rows');
    await control(page, 'App name').fill('Shop');
    await button(page, 'Create app').click();

    await createAdmin(page, 'Shop');
    await link(page, 'Summary').click();
    await textOf(main).toMatch(/385[^]*Sales by Region/);
    await expectAccessibleTwice(page, 'summary-dashboard');
  });
});
