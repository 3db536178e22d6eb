import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { withoutLongTimers } from './shop-support.ts';
import {
  button,
  choose,
  control,
  eventually,
  expectAccessibleInBothSchemes,
  expenses,
  hasChromium,
  link,
  messageOf,
  useSite,
} from './support.ts';

describe.skipIf(!hasChromium)('files in the expenses example', () => {
  const site = useSite(expenses);

  test('a receipt is dropped on a line, waited for, previewed, and kept from a colleague', async () => {
    await site.givePasswords('emma', 'priya');
    const page = await site.open('emma', '/r/claim/new');
    await control(page, 'Purpose').fill('Fair');
    const input = page.locator('input[type=file]');
    await input.setInputFiles({ name: 'page.html', mimeType: 'text/html', buffer: Buffer.from('<script>') });
    await messageOf(input).toBe('page.html: Receipt takes only image, pdf files.');

    const png = await page.screenshot({ clip: { x: 0, y: 0, width: 48, height: 48 } });
    let letThrough = () => {};
    const held = new Promise<void>((resolve) => (letThrough = resolve));
    await page.route('**/api/files?*', (route) => held.then(() => route.continue()));
    const dataTransfer = await page.evaluateHandle(
      (bytes) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], '<b>taxi.png', { type: 'image/png' }));
        return transfer;
      },
      [...png],
    );
    await input.dispatchEvent('drop', { dataTransfer });
    await page.getByRole('progressbar', { name: 'Uploading <b>taxi.png' }).waitFor({ state: 'attached' });
    await control(page, 'Description, line 1').fill('Taxi');
    await choose(page, 'Category, line 1', 'Travel');
    await control(page, 'Amount, line 1').fill('20');
    await button(page, 'Create claim').click();
    await messageOf(input).toBe('Receipt is still being uploaded.');
    letThrough();
    await link(page, '<b>taxi.png').waitFor();
    await expectAccessibleInBothSchemes(page, 'a form with a file');
    await button(page, 'Create claim').click();
    await page.waitForURL(/\/r\/claim\/\w{26}$/);

    await page.reload();
    await link(page, '<b>taxi.png').waitFor();
    await link(page, '<b>taxi.png').click();
    const picture = page.getByRole('dialog').getByRole('img', { name: '<b>taxi.png' });
    await eventually(() => picture.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(
      0,
    );
    await expectAccessibleInBothSchemes(page, 'a picture');
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('link', { name: /^Download/ }).click(),
    ]);
    expect(readFileSync(await download.path()).equals(png)).toBe(true);

    const colleague = await site.open('priya', '/');
    expect((await colleague.request.get((await picture.getAttribute('src'))!)).status()).toBe(404);
  });

  test('an upload is kept when its reply comes between the drawing of the form and its effects', async () => {
    await site.givePasswords('emma');
    const page = await site.open('emma', '/api/health');
    // React tells its developer tools of each drawing, which is the one way to hit that moment every time.
    await page.addInitScript(() => {
      const timing = { deliver: null as (() => void) | null, isDue: false };
      const onCommitFiberRoot = () =>
        timing.isDue && ((timing.isDue = false), queueMicrotask(timing.deliver!));
      const hook = { supportsFiber: true, inject: () => 1, onCommitFiberRoot };
      Object.assign(window, { timing, __REACT_DEVTOOLS_GLOBAL_HOOK__: hook });
      window.XMLHttpRequest = class extends XMLHttpRequest {
        override send(body: File) {
          const onload = this.onload!;
          this.onload = (event) => (timing.deliver = () => onload.call(this, event));
          super.send(body);
        }
      };
    });
    await page.goto('/r/claim/new');
    const file = { name: 'taxi.pdf', mimeType: 'application/pdf', buffer: Buffer.from('%PDF-1.4') };
    await page.locator('input[type=file]').setInputFiles(file);
    await eventually(() => page.evaluate('timing.deliver !== null')).toBe(true);
    // A pause in typing draws the lines again, for the preview of their formulas.
    await withoutLongTimers(page, async () => {
      await control(page, 'Description, line 1').fill('Taxi');
      await page.waitForTimeout(500);
      await page.evaluate('timing.isDue = true');
    });
    await link(page, 'taxi.pdf').waitFor();
  });
});
