import { describe, expect, test } from 'vitest';
import { startLink, useEmptyFolder } from '../files.ts';
import { button, expectAccessible, hasChromium, heading } from '../support.ts';
import { startBlank } from './start-steps.ts';
import { panelOf, save } from './support.ts';

describe.skipIf(!hasChromium)('a blank start', () => {
  const site = useEmptyFolder();

  test('leads to a first table', async () => {
    const page = await site.open(null, startLink(site));
    await startBlank(page, 'Club', { locale: 'English (United Kingdom)', timezone: 'Europe/London' });
    await expectAccessible(page, 'the empty home page');
    await button(page, 'Add a first table').click();
    await panelOf(page).getByRole('textbox').first().fill('Teams');
    await save(page, 'Add');
    await heading(page, 'Teams').waitFor();
    const { source } = await (await page.request.get('/api/definition')).json();
    expect(source).toBe(
      'format: 1\n\napp:\n  name: Club\n  timezone: Europe/London\n  locale: en-GB\n\n' +
        'entities:\n  team:\n    fields:\n      name: text\n',
    );
  });
});
