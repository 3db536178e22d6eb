// Times a table of tickets in Chromium: a cold load, scrolling to the last row, typing and saving.
/* global document, requestAnimationFrame */
import assert from 'node:assert/strict';
import { chromium } from 'playwright-core';
import { copyOfApp, IDS } from './contenders/ninefold-data.mjs';
import { emailOf, PEOPLE } from './data.mjs';
import { describeMachine, remark, serve } from './harness.mjs';
import { commandOnTickets, multipleOf } from './options.mjs';
import { startPostgres } from './postgres.mjs';
import { table } from './report.mjs';

const PASSWORD = 'correct horse battery';
const VIEWPORT = { width: 1280, height: 800 };

const options = commandOnTickets('node bench/browser.mjs')
  .option('--postgres', 'use PostgreSQL')
  .option('--rounds <number>', 'how often each is measured', multipleOf(1), 5)
  .option('--chromium <file>', 'the browser', '/usr/bin/chromium-headless-shell')
  .parse()
  .opts();

/** Runs in the page. The browser reports tasks of 50 ms and more. */
function observe() {
  const tasks = (globalThis.longTasks = []);
  new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: 'longtask' });
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  /** When an element that holds the text has been painted. */
  globalThis.shownAt = async (selector, text) => {
    const deadline = performance.now() + 30_000;
    while (!document.querySelector(selector)?.textContent.includes(text)) {
      if (performance.now() > deadline) throw new Error(`${selector} does not show "${text}".`);
      await painted();
    }
    await painted();
    return performance.now();
  };
  globalThis.firstRows = globalThis.shownAt('[data-row="0"] [data-column=title]', 'ref');
}

const cellAt = (row, column) => `[role=row][data-row="${row}"] [data-column=${column}]`;
const now = (page) => page.evaluate(() => performance.now());
const shownAt = (page, ...what) => page.evaluate((given) => globalThis.shownAt(...given), what);

async function timed(page, act, ...awaited) {
  const started = await now(page);
  await act();
  return (await shownAt(page, ...awaited)) - started;
}

/** Includes what follows within a second, such as a reload. */
async function longestTask(page, act) {
  const started = await now(page);
  await act();
  await page.waitForTimeout(1000);
  return page.evaluate(
    (since) =>
      Math.max(
        0,
        ...globalThis.longTasks.filter((task) => task.startTime >= since).map((task) => task.duration),
      ),
    started,
  );
}

async function turnWheel(page) {
  await page.mouse.move(VIEWPORT.width / 2, VIEWPORT.height / 2);
  for (let notch = 0; notch < 60; notch++) {
    await page.mouse.wheel(0, 120);
    await page.waitForTimeout(16);
  }
  await shownAt(page, '[data-row] [data-column=title]', 'ref');
  assert.ok(await page.locator('[role=grid]').evaluate(({ scrollTop }) => scrollTop > 6000));
}

/** As dragging the scroll bar does. */
function dragToEnd(page) {
  return page.locator('[role=grid]').evaluate(async (viewport) => {
    for (let step = 1; step <= 40; step++) {
      viewport.scrollTop = (viewport.scrollHeight * step) / 40;
      await new Promise(requestAnimationFrame);
    }
  });
}

async function round(browser, url, number) {
  const context = await browser.newContext({ baseURL: url, viewport: VIEWPORT });
  const data = { email: emailOf(PEOPLE.admin), password: PASSWORD };
  await context.request.post('/api/auth/sign-in', { data, headers: { origin: url }, failOnStatusCode: true });
  await context.addInitScript(observe);
  const page = await context.newPage();
  const { keyboard } = page;
  const last = options.rows - 1;
  const times = {};

  await page.goto('/tickets', { waitUntil: 'commit' });
  times['first rows of a cold load'] = await page.evaluate(() => globalThis.firstRows);
  await shownAt(page, 'main [role=status]', options.rows.toLocaleString('en'));
  await page.waitForTimeout(2000);

  times['longest task, wheel'] = await longestTask(page, () => turnWheel(page));
  times['longest task, dragging to the end'] = await longestTask(page, async () => {
    await dragToEnd(page);
    times['last row after the drag'] = await timed(page, () => {}, cellAt(last, 'title'), 'ref');
  });

  const title = `Edited in round ${number} ref`;
  await page.locator(cellAt(last, 'title')).click({ position: { x: 4, y: 4 } });
  times['longest task, typing in a cell'] = await longestTask(page, async () => {
    await keyboard.type(title, { delay: 80 });
    const saved = page.waitForResponse((reply) => reply.request().method() !== 'GET');
    const started = await now(page);
    await keyboard.press('Tab');
    assert.ok((await (await saved).text()).includes(title));
    times['saving the last row'] = (await now(page)) - started;
  });

  await page.getByRole('searchbox').click();
  times['longest task, typing a search'] = await longestTask(page, async () => {
    const term = `ref${options.rows / 2 + number}`;
    await keyboard.type(term.slice(0, -1), { delay: 80 });
    times['result of the search'] = await timed(
      page,
      () => keyboard.type(term.at(-1)),
      cellAt(0, 'title'),
      term,
    );
  });
  await context.close();
  return times;
}

const postgres = options.postgres && (await startPostgres(options.cache));
const { folder, env, tokens } = await copyOfApp({ ...options, postgres, people: [PEOPLE.admin] });
const server = await serve(folder, env);
const browser = await chromium.launch({ executablePath: options.chromium });
const { status } = await fetch(`${server.url}/api/auth/users/${IDS.user(PEOPLE.admin)}/password`, {
  method: 'PUT',
  headers: { authorization: `Bearer ${tokens[PEOPLE.admin]}`, 'content-type': 'application/json' },
  body: JSON.stringify({ password: PASSWORD }),
});
assert.equal(status, 204);

const rounds = [];
for (let number = 1; number <= options.rounds; number++) {
  remark(`Round ${number}`);
  rounds.push(await round(browser, server.url, number));
}
const lines = Object.keys(rounds[0]).map((name) => {
  const times = rounds.map((times) => times[name]).sort((a, b) => a - b);
  const shown = (time) => (name.startsWith('longest') && time === 0 ? 'under 50' : time.toFixed());
  return [name, ...[times[times.length >> 1], times[0], times.at(-1)].map(shown)];
});
console.log(table([`${options.rows.toLocaleString('en')} rows, ms`, 'median', 'least', 'most'], lines));
console.log(`Chromium ${browser.version()}, ${VIEWPORT.width} × ${VIEWPORT.height}; ${describeMachine()}`);
await browser.close();
await server.stop();
