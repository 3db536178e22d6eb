import { beforeAll, describe, expect, it } from 'vitest';
import { button, control, eventually, expectAccessible, hasChromium, messageOf, textOf } from '../support.ts';
import { buildCondition, editorOf } from './conditions-steps.ts';
import { formulaBox, resultsOf, startField } from './formulas-steps.ts';
import { panelOf, pick, pickOption, save, saveAndApply, useBuilderSite } from './support.ts';

const SOURCE = `format: 1
app: { name: Office supplies, locale: en-GB }

entities:
  supplier:
    fields:
      name: text
      terms: { type: choice, values: [prepaid, on_account] }
  purchase:
    fields:
      item: text
      supplier: { type: ref, to: supplier }
      qty: integer
      unit_price: { type: decimal, currency: GBP }
      boxes: { type: integer, formula: ceil(qty/12) } # a dozen each
      spare: { type: integer, formula: qty % 12 }
`;

describe.skipIf(!hasChromium)('formulas', () => {
  const { site, onDisk } = useBuilderSite(SOURCE);
  const editing = (field: string) => `/-/definition?edit=entities.${field.replace('.', '.fields.')}`;

  beforeAll(async () => {
    const paper = await site.admin.create('supplier', { name: 'Paper Mill', terms: 'on_account' });
    const desks = await site.admin.create('supplier', { name: 'Desk Depot', terms: 'prepaid' });
    for (const [item, supplier, qty, price] of [
      ['Copy paper', paper, 40, '4.25'],
      ['Envelopes', paper, 6, '3.10'],
      ['Standing desk', desks, 2, '389.00'],
      ['Monitor arm', desks, null, '54.90'],
    ])
      await site.admin.create('purchase', { item, supplier: supplier.id, qty, unit_price: price });
  });

  it('takes a spreadsheet’s formula from the keyboard, and shows its results', async () => {
    const page = await site.open('admin', '/r/purchase');
    await button(page, 'Add a field').first().click();
    await control(panelOf(page), 'Label').pressSequentially('=if(qty > 0, uni');
    await page.getByRole('option', { name: 'Unit price' }).waitFor();
    await expectAccessible(page, 'the completions');
    await page.keyboard.press('Enter');
    await page.keyboard.type(' * ');
    await button(panelOf(page), 'Qty').click();
    await page.keyboard.type(', 0');
    await messageOf(formulaBox(page)).toMatch(/A closing bracket is missing/);
    await button(page, 'Correct it').click();
    expect(await formulaBox(page).inputValue()).toBe('=if(qty > 0, [Unit price] * Qty, 0)');
    await textOf(resultsOf(page)).toMatch(/Copy paper £170.00.*Monitor arm £0.00/);
    await control(panelOf(page), 'Label').fill('Cost');
    await expectAccessible(page, 'the formula');
    await formulaBox(page).press('Enter');
    await eventually(onDisk).toMatch(
      /cost:[\s{]+formula: .?qty > 0 \? coalesce\(unit_price, 0\) \* coalesce\(qty, 0\) : 0/s,
    );
    await page.getByRole('gridcell', { name: '£778.00' }).waitFor();
  });

  it('leads from VLOOKUP to a look-up, which follows its field', async () => {
    const page = await site.open('admin', '/r/purchase');
    await startField(page, 'Terms', 'Formula');
    await formulaBox(page).fill('=B2*2');
    await messageOf(formulaBox(page)).toMatch(/Name the column/);
    await formulaBox(page).fill('=VLOOKUP(B2, Suppliers!A:C, 2, FALSE)');
    await button(page, 'Add a look-up').click();
    await pick(panelOf(page), 'Show its field', 'Terms');
    await textOf(resultsOf(page)).toMatch(/Envelopes On account/);
    await expectAccessible(page, 'the look-up');
    await save(page, 'Add');
    expect(onDisk()).toContain('terms: { formula: supplier.terms }');

    await page.goto(editing('supplier.terms'));
    await control(panelOf(page), 'Add a value').fill('Card');
    await save(page);
    await site.admin.create('purchase', {
      item: 'Toner',
      supplier: (await site.admin.create('supplier', { terms: 'card' })).id,
    });
    await page.goto('/r/purchase');
    await page.getByRole('gridcell', { name: 'Card' }).waitFor();
  });

  it('totals linked records that had no list, and opens the total as it was built', async () => {
    const page = await site.open('admin', '/r/supplier');
    await startField(page, 'Bulk prices', 'Total');
    await pick(panelOf(page), 'Linked records', 'Purchases');
    await pick(panelOf(page), 'Work out', 'Average');
    await pick(panelOf(page), 'Of the field', 'Unit price');
    await buildCondition(editorOf(page, 'formula'), [['Qty', 'is more than', '5']]);
    await textOf(resultsOf(page)).toMatch(/Paper Mill £3.68 Desk Depot empty/);
    await expectAccessible(page, 'the total');
    await save(page, 'Add');
    expect(onDisk()).toContain('supplier: { type: ref, to: supplier, inverse: purchases }');

    await page.goto(editing('supplier.bulk_prices'));
    expect(await control(panelOf(page), 'Work out').inputValue()).toBe('Average');
    await button(panelOf(page), 'or a field (Value 1)').click();
    await pickOption(page, 'A formula');
    await panelOf(page).locator('textarea').fill('=Boxes * 10');
    await textOf(resultsOf(page)).toMatch(/Paper Mill empty/);
    await panelOf(page).locator('textarea').fill('=Boxes * 8');
    await textOf(resultsOf(page)).toMatch(/Paper Mill £4.25/);
    await saveAndApply(page);
    expect(onDisk()).toContain('purchases.filter(p, p.qty > coalesce(p.boxes, 0) * 8).sum(p, p.unit_price)');
  });

  it('opens a programmer’s formula without respelling it, and lets the type follow a change', async () => {
    const before = onDisk();
    const page = await site.open('admin', editing('purchase.spare'));
    expect(await formulaBox(page).inputValue()).toBe('qty % 12');
    await save(page);
    await page.goto(editing('purchase.boxes'));
    expect(await formulaBox(page).inputValue()).toBe('=CEILING(Qty / 12)');
    expect(await control(page, 'Count an empty number as 0').isChecked()).toBe(false);
    await formulaBox(page).fill('=Boxes + 1');
    await messageOf(formulaBox(page)).toMatch(/cannot use its own result/);
    await formulaBox(page).fill('=ceiling(qty / 12)');
    await save(page);
    expect(onDisk()).toBe(before);

    await page.goto(editing('purchase.boxes'));
    await formulaBox(page).fill('=Qty / 80');
    await textOf(resultsOf(page)).toMatch(/Copy paper 0.50/);
    await pick(panelOf(page), 'Show the result as', 'Percent');
    await textOf(resultsOf(page)).toMatch(/Copy paper 50.00\s?%/);
    await saveAndApply(page);
    expect(onDisk()).toMatch(
      /boxes: \{ type: decimal, formula: qty \/ 80 \* 100, unit: ['"]%['"] \} # a dozen each/,
    );
  });
});
