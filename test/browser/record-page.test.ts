import type { Page, Request } from 'playwright-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { ok } from '../support/client.ts';
import {
  button,
  control,
  eventually,
  expectAccessibleInBothSchemes,
  expenses,
  hasChromium,
  heading,
  link,
  messageOf,
  PHONE,
  PLANTED,
  signIn,
  textOf,
  useSite,
} from './support.ts';

const MARKUP = '<script>document.title=1</script><img src=x> javascript:alert(1)';

const fields = (page: Page) => page.locator('dl');
const lines = (page: Page) => page.getByRole('table', { name: 'Lines' });
const comments = (page: Page) => page.getByRole('list', { name: 'Comments' });
const conflict = (page: Page) => page.getByRole('dialog', { name: 'Choose what to keep' });

async function type(page: Page, label: string, text: string) {
  await button(page, `Edit ${label}`).click();
  await control(page, label).fill(text);
}

describe.skipIf(!hasChromium)('records that several people use, on the expenses example', () => {
  const site = useSite(expenses);
  beforeAll(() => site.givePasswords('emma', 'marco'));

  /** A draft of Emma's, with a line for each amount. */
  async function claimOf(purpose: string, ...amounts: number[]) {
    const [owner] = await site.admin.list('user', { search: 'emma' });
    const [travel] = await site.admin.list('category', { search: 'Travel' });
    const lines = amounts.map((amount, index) => ({
      description: `Leg ${index + 1}`,
      category: travel.id,
      amount,
    }));
    const claim = await site.admin.create('claim', { purpose, owner: owner.id, lines });
    return { ...claim, path: `/r/claim/${claim.id}` };
  }

  test('two people edit one record at once, and the second chooses where they clash', async () => {
    const claim = await claimOf('Utrecht', 10, 20);
    const [emma, admin] = await Promise.all([site.open('emma', claim.path), site.open('admin', claim.path)]);

    await type(emma, 'Purpose', 'Utrecht and Delft');
    await type(admin, 'Audit note', 'Looks fine');
    await admin.keyboard.press('Control+Enter');
    await admin.getByText('edited this').waitFor();
    await emma.keyboard.press('Enter');
    await textOf(fields(admin)).toMatch(/Purpose Utrecht and Delft .* Audit note Looks fine/);
    await eventually(() => emma.locator(':focus').getAttribute('aria-label')).toBe('Edit Purpose');

    await emma.keyboard.press('Enter');
    await emma.keyboard.type('Mine');
    await type(admin, 'Purpose', MARKUP);
    await admin.keyboard.press('Tab');
    await messageOf(control(emma, 'Purpose')).toBe(`Someone else has just changed this to: ${MARKUP}`);
    await emma.keyboard.press('Enter');
    await textOf(conflict(emma)).toContain(`Purpose Yours Mine Theirs ${MARKUP}`);
    expect(await emma.locator(PLANTED).count()).toBe(0);
    await expectAccessibleInBothSchemes(emma, 'conflict');
    await button(conflict(emma), 'Cancel').click();
    expect(await control(emma, 'Purpose').inputValue()).toBe('Mine');

    await lines(emma).getByText('€10.00').click();
    await emma.keyboard.press('Control+a');
    await emma.keyboard.type('11');
    await textOf(emma.locator('tfoot')).toContain('€31.00');
    await button(admin, 'Edit Lines').click();
    await control(admin, 'Amount, line 1').fill('12');
    await control(admin, 'Amount, line 2').fill('22');
    await expectAccessibleInBothSchemes(admin, 'lines being edited');
    await button(admin, 'Save').click();
    await textOf(lines(admin)).toContain('€22.00');

    await button(emma, 'Save').click();
    await conflict(emma).getByText('Theirs €12.00').click();
    await button(conflict(emma), 'Save').click();
    await textOf(fields(admin)).toContain('Purpose Mine');
    await textOf(lines(emma)).toMatch(/€12.00 .*€22.00 Total €34.00/);
    expect(await button(emma, 'Save').count()).toBe(0);
  });

  test('where two people attach different files, the choice names both', async () => {
    const claim = await claimOf('Breda', 10);
    const page = await site.open('emma', claim.path);
    const buffer = Buffer.from('%PDF-1.4');
    await button(page, 'Edit Lines').click();
    await page
      .locator('input[type=file]')
      .setInputFiles({ name: 'mine.pdf', mimeType: 'application/pdf', buffer });
    await link(page, 'mine.pdf').waitFor();
    const theirs = ok(
      await site.admin.post('/files?name=theirs.pdf', buffer, { 'content-type': 'application/octet-stream' }),
      201,
    );
    await site.admin.update('expense', claim.lines[0].id, { receipt: theirs.id });
    await button(page, 'Save').click();
    await textOf(conflict(page)).toContain('Yours mine.pdf Theirs theirs.pdf');
  });

  test('a refused edit stays where it was typed, and an action saves what is typed first', async () => {
    const claim = await claimOf('Ghent', 10);
    const page = await site.open('emma', claim.path);
    await type(page, 'Purpose', '');
    await page.keyboard.press('Enter');
    await messageOf(control(page, 'Purpose')).toBe('Purpose is required.');
    await page.keyboard.press('Escape');
    await textOf(fields(page)).toContain('Purpose Ghent');

    await button(page, 'Add expense').click();
    await page.keyboard.type('Dinner');
    await control(page, 'Category, line 2').fill('Meals');
    await page.getByRole('option', { name: 'Meals' }).click();
    await control(page, 'Amount, line 2').fill('75');
    await button(page, 'Save').click();
    await messageOf(control(page, 'Amount, line 2')).toBe('Meals is limited to €60.00 an item.');
    await control(page, 'Amount, line 2').fill('50');
    await page.keyboard.press('Control+Enter');
    await textOf(fields(page)).toContain('Total €60.00');

    await type(page, 'Purpose', 'Ghent and Bruges');
    await button(page, 'Submit').click();
    await page.getByText('This claim is locked').waitFor();
    expect(await button(page, 'Edit Purpose').count()).toBe(0);
    expect(await site.admin.read('claim', claim.id)).toMatchObject({
      purpose: 'Ghent and Bruges',
      status: 'submitted',
    });
  });

  test('a list follows changes over one stream, and catches up after a lost connection or a hidden tab', async () => {
    const page = await site.open('emma', '/-/account');
    const streams = new Set<Request>();
    page.on('request', (request) => request.url().endsWith('/api/events') && streams.add(request));
    page.on('requestfailed', (request) => streams.delete(request));
    await page.goto('/my-claims');
    const row = (words: string) => page.getByRole('row').filter({ hasText: words });
    await row('Hamburg').waitFor();
    const claim = await claimOf('While watching');
    await row('While watching').waitFor();

    await page.context().setOffline(true);
    await page.getByText('Reconnecting…').waitFor();
    await site.admin.update('claim', claim.id, { purpose: 'While offline' });
    await page.context().setOffline(false);
    await row('While offline').waitFor();
    await page.getByText('Reconnecting…').waitFor({ state: 'detached' });

    await row('While offline').getByRole('link').first().click();
    await heading(page, claim.number).waitFor();
    expect(streams.size).toBe(1);
    const show = (value: string) =>
      page.evaluate((value) => {
        Object.defineProperty(document, 'visibilityState', { value, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
      }, value);
    await show('hidden');
    await eventually(() => streams.size).toBe(0);
    await site.admin.update('claim', claim.id, { purpose: 'While hidden' });
    await show('visible');
    await textOf(fields(page)).toContain('While hidden');
    expect(streams.size).toBe(1);

    ok(await site.admin.delete(`/records/claim/${claim.id}`), 204);
    await heading(page, 'Nothing here').waitFor();
  });

  test('a mention reaches the inbox, beside the records that wait for an action', async () => {
    const claim = await claimOf(`Leiden ${MARKUP}`, 10);
    const [emma, marco] = await Promise.all([site.open('emma', claim.path), site.open('marco', '/-/inbox')]);
    await marco.getByText('Cologne').waitFor();
    const waiting = await marco.getByRole('listitem').getByRole('link').count();
    await link(marco, `Inbox ${waiting} for you`).waitFor();
    await button(emma, 'Submit').click();
    await link(marco, claim.number).waitFor();

    const box = control(emma, 'Write a comment');
    await box.fill('Could you look, @mar');
    await eventually(() => emma.getByRole('option').allInnerTexts()).toEqual([
      expect.stringContaining('Marco Ferri'),
    ]);
    await emma.keyboard.press('Enter');
    await emma.keyboard.insertText('and @kw');
    await emma.getByRole('option', { name: 'Kwame Mensah' }).click();
    await emma.keyboard.insertText(`${MARKUP} https://example.com/a.`);
    await emma.keyboard.press('Control+Enter');
    await textOf(emma.getByRole('alert')).toBe('Kwame Mensah cannot see this, and was not told.');
    expect(await box.inputValue()).toBe('');

    await link(marco, `Inbox ${waiting + 2} for you`).waitFor();
    await expectAccessibleInBothSchemes(marco, 'inbox');
    expect(await marco.locator(PLANTED).count()).toBe(0);
    await link(marco, 'Notices 1').click();
    await marco.getByRole('link', { name: MARKUP }).click();
    await textOf(comments(marco)).toContain(`Could you look, @Marco Ferri and @Kwame Mensah ${MARKUP}`);
    expect(await comments(marco).getByRole('link').getAttribute('href')).toBe('https://example.com/a');
    expect(await marco.locator(PLANTED).count()).toBe(0);
    expect(await comments(marco).getByRole('button').count()).toBe(0);

    await control(marco, 'Write a comment').fill('Half a thought @');
    await marco.getByRole('option').first().waitFor();
    await expectAccessibleInBothSchemes(marco, 'comments');
    async function manage(item: string) {
      await button(emma, 'Manage the comment by Emma Lindqvist').click();
      await emma.getByRole('menuitem', { name: item }).click();
    }
    await manage('Edit');
    await control(emma, 'Edit the comment').fill('Never mind');
    await button(emma, 'Save').click();
    await textOf(comments(marco)).toMatch(/edited Never mind$/);
    await manage('Delete');
    await button(emma.getByRole('dialog'), 'Delete').click();
    await comments(marco).waitFor({ state: 'hidden' });

    await link(marco, `Inbox ${waiting + 1} for you`).click();
    await button(marco, `Approve: ${claim.number}`).click();
    await link(marco, claim.number).waitFor({ state: 'detached' });
    await emma.getByText('Marco Ferri chose Approve').waitFor();
    await marco.goBack();
    expect(await control(marco, 'Write a comment').inputValue()).toBe('Half a thought @');
  });

  test('on a phone, the trash gives a record back, and search finds only what is readable', async () => {
    const claim = await claimOf(`Zwolle ${MARKUP}`, 10);
    ok(await site.admin.delete(`/records/claim/${claim.id}`), 204);
    const page = await site.open('emma', '/', PHONE);
    await button(page, 'Open the menu').click();
    await link(page, 'Trash').click();
    await page.getByRole('searchbox').fill('Zwolle');
    await textOf(page.getByRole('list', { name: 'Trash' })).toMatch(
      /^EXP\S+ Draft Zwolle <script>.* Deleted by Admin · just now Restore$/,
    );
    await expectAccessibleInBothSchemes(page, 'trash');
    expect(await page.locator(PLANTED).count()).toBe(0);
    await button(page, `Restore: ${claim.number}`).click();
    await heading(page, 'No claims match').waitFor();

    await page.keyboard.press('Control+k');
    const finder = page.getByRole('dialog', { name: 'Search' });
    await finder.getByRole('combobox').fill('Trade fair in Lyon');
    await finder.getByText('Nothing matches').waitFor();
    await finder.getByRole('combobox').fill('EXP');
    await finder.getByRole('option', { name: 'All matching claims' }).waitFor();
    await expectAccessibleInBothSchemes(page, 'search');
    await finder.getByRole('combobox').fill('zwolle');
    await page.keyboard.press('Enter');
    await heading(page, claim.number).waitFor();
    await textOf(lines(page)).toContain('Leg 1');
  });

  test('a record prints whole and light, without its controls, whichever scheme is chosen', async () => {
    const claim = await claimOf('A long tour', ...Array(40).fill(5));
    const page = await site.open('emma', claim.path);
    const ink = () => page.evaluate(() => getComputedStyle(document.body).color);
    await lines(page).waitFor();
    const light = await ink();
    await button(page, 'Account menu: Emma Lindqvist').click();
    await page.getByRole('menuitem', { name: 'Dark' }).click();
    await page.reload();
    await page.getByText('created this').waitFor();
    expect(await ink()).not.toBe(light);

    await page.emulateMedia({ media: 'print' });
    expect(await ink()).toBe(light);
    expect(await page.locator('button:visible, textarea:visible, nav:visible').count()).toBe(0);
    await textOf(page.locator('body')).toMatch(
      /^Expenses · Claim EXP.* Leg 40 .* Total €200.00 History Admin created this \d+ \w+ \d{4}/,
    );
    const pdf = (await page.pdf({ format: 'A4' })).toString('latin1');
    expect(pdf.match(/\/Type \/Page\b/g)).toHaveLength(2);
  });

  test('scripts come compressed, cacheable and under a strict policy: under 250 kB for signing in, and under 550 kB for a table', async () => {
    const page = await site.open(null, '/api/health');
    const scripts: Request[] = [];
    page.on('request', (request) => request.resourceType() === 'script' && scripts.push(request));
    async function kilobytes() {
      let bytes = 0;
      for (const request of [...scripts]) {
        expect((await request.response())!.headers()).toMatchObject({
          'content-encoding': 'gzip',
          'cache-control': 'public, max-age=31536000, immutable',
        });
        bytes += (await request.sizes()).responseBodySize;
      }
      return bytes / 1000;
    }
    const policy = (await page.goto('/my-claims'))!.headers()['content-security-policy'];
    expect(policy).toMatch(/^default-src 'self'; style-src 'self' 'nonce-[^']{22,}';/);
    expect(policy).not.toContain('unsafe');
    await heading(page, 'Sign in to Expenses').waitFor();
    const forSignIn = await kilobytes();
    await signIn(page, 'emma@example.com');
    await page.getByRole('row').filter({ hasText: 'Hamburg' }).waitFor();
    const forTable = await kilobytes();
    console.info(
      `Gzipped script: ${forSignIn.toFixed()} kB to sign in, ${forTable.toFixed()} kB in all for a table.`,
    );
    expect(forSignIn).toBeGreaterThan(0);
    expect(forSignIn).toBeLessThan(250);
    expect(forTable).toBeGreaterThan(forSignIn);
    expect(forTable).toBeLessThan(550);
  });
});
