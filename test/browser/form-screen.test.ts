import { describe, expect, test } from 'vitest';
import {
  button,
  choose,
  control,
  fromInit,
  expectAccessibleInBothSchemes,
  hasChromium,
  heading,
  link,
  messageOf,
  PHONE,
  textOf,
  useSite,
} from './support.ts';

describe.skipIf(!hasChromium)("the helpdesk example's forms", () => {
  const site = useSite(fromInit('--example', 'helpdesk'), { env: { NINEFOLD_MAX_PUBLIC_WRITES: '1' } });

  test('a guest sees the form alone, is thanked, and loses nothing to the rate limit', async () => {
    const page = await site.open(null, '/contact-us?subject=Prices', PHONE);
    await heading(page, 'Contact us').waitFor();
    await button(page, 'Send').click();
    await messageOf(control(page, 'Your name')).toContain('required');
    await page.getByText('Not sent yet').waitFor();
    await messageOf(page.getByLabel('How can we help?')).toBe('Please answer “How can we help?”');
    expect(await page.locator('a, nav').count()).toBe(0);
    await expectAccessibleInBothSchemes(page, 'a public form');

    async function send(question: string) {
      await control(page, 'Your name').fill('Zoe');
      await control(page, 'Email').fill('zoe@example.com');
      await page.getByLabel('How can we help?').fill(question);
      await button(page, 'Send').click();
    }
    await send('For two tills?');
    await textOf(page.getByRole('status')).toBe(
      'Thank you We have your message, and will get in touch. Send another',
    );
    expect(await site.admin.list('ticket', { search: 'For two tills' })).toMatchObject([
      { subject: 'Prices', channel: 'website' },
    ]);

    await button(page, 'Send another').click();
    expect(await control(page, 'Your name').inputValue()).toBe('');
    await send('And for three?');
    await textOf(page.getByRole('alert').first()).toContain('Too much has been sent');
    expect(await page.getByLabel('How can we help?').inputValue()).toBe('And for three?');
  });

  test("a customer is asked for the screen's fields in its order, and led to what they sent", async () => {
    await site.givePasswords('tom');
    const page = await site.open('tom', '/ask-for-help');
    await control(page, 'Subject').fill('The drawer sticks');
    expect(await page.locator('form label').allInnerTexts()).toEqual(['Subject *', 'Type', 'Description']);
    await choose(page, 'Type', 'Fault');
    await button(page, 'Send').click();
    await link(page, 'Open The drawer sticks').click();
    await heading(page, 'The drawer sticks').waitFor();
    await textOf(page.getByRole('main')).toContain('High');
  });
});
