import type { Page } from 'playwright-core';
import { beforeAll, describe, expect, test } from 'vitest';
import {
  button,
  choose,
  control,
  eventually,
  expectAccessible,
  hasChromium,
  heading,
  link,
  PHONE,
  testApp,
  textOf,
  useSite,
} from './support.ts';

const PLACES = {
  'North campus': null,
  'Science building': 'North campus',
  'Ground floor': 'Science building',
  'Lecture hall': 'Ground floor',
  Library: 'North campus',
  'South campus': null,
  'Sports hall': 'South campus',
};

const firstCells = (page: Page) => page.locator('[data-cell-position$=":0"] a').allInnerTexts();

describe.skipIf(!hasChromium)('trees and series', () => {
  const site = useSite(testApp('campus'));
  const ids: Record<string, string> = {};

  beforeAll(async () => {
    const byDepth = [
      'South campus',
      'North campus',
      'Science building',
      'Sports hall',
      'Library',
      'Ground floor',
      'Lecture hall',
    ];
    for (const name of byDepth)
      ids[name] = (
        await site.admin.create('place', { name, seats: name.length * 10, within: ids[PLACES[name]] })
      ).id;
  });

  test('an outline folds, a picker leaves out the own branch, and a record shows its path', async () => {
    const page = await site.open('admin', '/r/place');
    const all = [
      'South campus',
      'Sports hall',
      'North campus',
      'Science building',
      'Ground floor',
      'Lecture hall',
      'Library',
    ];
    await eventually(() => firstCells(page)).toEqual(all);
    await expectAccessible(page, 'an outline');
    await button(page, 'The one record below Science building').click();
    await eventually(() => firstCells(page)).toEqual(all.toSpliced(4, 2));
    await page.keyboard.press('Alt+ArrowRight');
    await eventually(() => firstCells(page)).toEqual(all);

    await page.locator('[data-cell-position="3:2"]').dblclick({ position: { x: 150, y: 10 } });
    await eventually(() => page.getByRole('option').allInnerTexts()).toEqual([
      'North campus',
      'Library',
      'South campus',
      'Sports hall',
    ]);
    await page.keyboard.press('Escape');
    await link(page, 'Lecture hall').click();
    await heading(page, 'Lecture hall').waitFor();
    expect(
      await page.getByRole('navigation', { name: 'Above this record' }).getByRole('link').allInnerTexts(),
    ).toEqual(all.slice(2, 5));

    const phone = await site.open('admin', '/r/place', { ...PHONE, colorScheme: 'dark' });
    await button(phone, 'The one record below South campus').click();
    await eventually(() => phone.locator('li strong').allInnerTexts()).toEqual(all.toSpliced(1, 1));
    expect(await phone.locator('li dt').allInnerTexts()).not.toContain('Within');
  });

  test('a form builds a rule, and says which dates were left out', async () => {
    await site.admin.create('lesson', { place: ids.Library, day: '2027-02-26' });
    const page = await site.open(
      'admin',
      `/r/course/new?name=Latin&place=${ids.Library}&first_day=2027-01-01&last_day=2027-03-31`,
    );
    await choose(page, 'Repeats', 'Custom…');
    const dialog = page.getByRole('dialog', { name: 'Repeats' });
    await dialog.getByText('Tue', { exact: true }).click();
    await dialog.getByLabel('Period', { exact: true }).selectOption('month');
    await dialog.getByLabel('On', { exact: true }).selectOption('The last');
    await dialog.getByLabel('Weekday', { exact: true }).selectOption('Friday');
    await textOf(dialog.getByRole('status')).toBe('Every month on the last Friday');
    await expectAccessible(page, 'a rule for repeating');
    await button(dialog, 'Done').click();
    await page
      .getByRole('button', { name: /^(Save|Create)/ })
      .first()
      .click();

    const report = page.getByRole('dialog', { name: 'One was left out' });
    await textOf(report.getByRole('listitem')).toMatch(/^26 Feb 2027\s+Library is taken on that day\.$/);
    await button(report, 'Close').last().click();
    const lessons = await site.admin.list('lesson', { filter: 'course != null' });
    expect(lessons.map(({ day }) => day)).toEqual(['2027-01-29', '2027-03-26']);

    await link(page, 'Courses').click();
    await page.getByRole('gridcell', { name: 'Every month on the last Friday' }).dblclick();
    await page.getByRole('option', { name: 'Every weekday' }).click();
    await eventually(async () => (await site.admin.list('course'))[0].repeats).toBe(
      'FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR',
    );
    await page.getByRole('gridcell', { name: 'Every weekday' }).dblclick();
    await page.getByRole('option', { name: 'Custom…' }).click();
    await control(dialog, 'Every').fill('3');
    await page.keyboard.press('Enter');
    await dialog.waitFor({ state: 'detached' });
    await page.getByRole('gridcell', { name: 'Latin' }).click({ position: { x: 90, y: 10 } });
    await eventually(async () => (await site.admin.list('course'))[0].repeats).toContain('INTERVAL=3');
  });
});
