import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import axe from 'axe-core';
import {
  chromium,
  request,
  type Browser,
  type BrowserContextOptions,
  type Locator,
  type Page,
} from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { Client, ok } from '../support/client.ts';
import { ninefold, serving } from '../support/command.ts';
import { scratchFolder } from '../support/databases.ts';
import { findChromium } from '../support/programs.ts';

export const hasChromium = findChromium() !== null;
export const PASSWORD = 'correct horse battery';
export const PHONE = { viewport: { width: 375, height: 720 } };

/** What markup in users' text would leave in a page, if it were not kept as text. */
export const PLANTED = 'body img[src=x], body script, a[href^="javascript:"]';

const PATIENCE = 15_000;

/** A test's page is gone before optimising its script would pay, and needs no processes for graphics. */
const THRIFTY = [
  '--js-flags=--max-opt=1 --single-threaded-gc --min-semi-space-size=16',
  '--in-process-gpu',
  '--disable-gpu',
  '--disable-software-rasterizer',
];

async function succeed(args: string[]) {
  const { status, stdout, stderr } = await ninefold(args);
  expect(status, stderr).toBe(0);
  return stdout.trim();
}

const initialised = new Map<string, Promise<string>>();

/** The command runs once for each set of arguments, and every test file gets a copy of what it made. */
export const fromInit =
  (...args: string[]) =>
  async (folder: string) => {
    const [key, first] = [args.join(' '), join(scratchFolder(), 'app')];
    if (!initialised.has(key))
      initialised.set(
        key,
        succeed(['init', first, ...args]).then(() => first),
      );
    cpSync(await initialised.get(key)!, folder, { recursive: true });
  };
export const expenses = fromInit('--example', 'expenses');
export const testApp = (name: string) => (folder: string) =>
  cpSync(fileURLToPath(new URL(`apps/${name}`, import.meta.url)), folder, { recursive: true });
export const workshop = testApp('workshop');

/** Follows the link that the server printed, which spares starting the command twice more. */
async function firstAdminToken({ url, output }: Awaited<ReturnType<typeof serving>>) {
  const api = await request.newContext({
    baseURL: url,
    failOnStatusCode: true,
  });
  const secret = /first-admin#(\S+)/.exec(output.stdout)![1];
  const admin = { name: 'Admin', email: 'admin@example.com', password: PASSWORD };
  await api.post('/api/auth/first-admin', { data: { token: secret, ...admin } });
  const { token } = await (await api.post('/api/auth/tokens', { data: { name: 'Command line' } })).json();
  await api.dispose();
  return token as string;
}

/** Serves an app with the built command for the tests around it. A script error, a failed load or a breach of the content policy fails the test. */
export function useSite(create: (folder: string) => unknown, { withAdmin = true, env = {} } = {}) {
  let browser: Browser;
  let server: Awaited<ReturnType<typeof serving>>;
  let token = '';
  const faults: string[] = [];

  beforeAll(async () => {
    const folder = join(scratchFolder(), 'app');
    await create(folder);
    [server, browser] = await Promise.all([
      serving(['serve', folder], { env }),
      chromium.launch({ executablePath: findChromium()!, args: THRIFTY }),
    ]);
    if (withAdmin) token = await firstAdminToken(server);
  });

  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(faults.splice(0)).toEqual([]);
  });

  afterAll(async () => {
    await browser?.close();
    await server?.stop();
  });

  const site = {
    get printed() {
      return server.output.stdout;
    },
    get admin() {
      return new Client(server.url, { authorization: `Bearer ${token}` });
    },

    /** Lets people of the sample data sign in. */
    async givePasswords(...names: string[]) {
      for (const name of names) {
        const [user] = await site.admin.list('user', { filter: `email == "${name}@example.com"` });
        ok(await site.admin.send('PUT', `/auth/users/${user.id}/password`, { password: PASSWORD }), 204);
      }
    },

    /** Opens a page in a browser of its own, signed in as `name` if one is given. */
    async open(name: string | null, path: string, options: BrowserContextOptions = {}) {
      const context = await browser.newContext({
        baseURL: server.url,
        viewport: { width: 1280, height: 800 },
        timezoneId: 'America/Los_Angeles',
        reducedMotion: 'reduce',
        ...options,
      });
      context.setDefaultTimeout(PATIENCE);
      if (name) {
        const data = { email: `${name}@example.com`, password: PASSWORD };
        await context.request.post('/api/auth/sign-in', {
          data,
          headers: { origin: server.url },
          failOnStatusCode: true,
        });
      }
      await context.addInitScript(() =>
        addEventListener('securitypolicyviolation', ({ violatedDirective, sourceFile, blockedURI }) =>
          console.error(`The content policy (${violatedDirective}) stopped ${blockedURI} in ${sourceFile}.`),
        ),
      );
      const page = await context.newPage();
      page.on('pageerror', (error) => faults.push(error.message));
      page.on('console', (message) => {
        const isRefusal =
          message.text().startsWith('Failed to load resource') && message.location().url.includes('/api/');
        if (['error', 'warning'].includes(message.type()) && !isRefusal) faults.push(message.text());
      });
      await page.goto(path);
      return page;
    },
  };
  return site;
}

type Scope = Page | Locator;

export const button = (scope: Scope, name: string) => scope.getByRole('button', { name, exact: true });
export const link = (scope: Scope, name: string) => scope.getByRole('link', { name, exact: true }).first();
export const heading = (page: Page, name: string | RegExp) =>
  page.getByRole('heading', { name, exact: true }).first();

/** A control by its label, whether or not that carries the star of a required field. */
export function control(scope: Scope, label: string) {
  return scope.getByLabel(new RegExp(`^${label}( \\*)?$`)).and(scope.locator('input, textarea'));
}

export const eventually = <Value>(read: () => Value | Promise<Value>) =>
  expect.poll(read, { timeout: PATIENCE });

export const textOf = (locator: Locator) =>
  eventually(async () => (await locator.innerText()).replace(/\s+/g, ' '));

/** The message that assistive technology reads out with a control. */
export function messageOf(field: Locator) {
  return eventually(() =>
    field.evaluate((input) =>
      (input.getAttribute('aria-describedby') ?? '')
        .split(' ')
        .map((id) => document.getElementById(id)?.textContent ?? '')
        .join(' ')
        .trim(),
    ),
  );
}

export async function choose(page: Page, label: string, option: string) {
  await control(page, label).click();
  await page.getByRole('option', { name: option }).first().click();
}

export async function signIn(page: Page, email: string, password = PASSWORD) {
  await control(page, 'Email').fill(email);
  await control(page, 'Password').fill(password);
  await button(page, 'Sign in').click();
}

export async function expectAccessible(page: Page, what: string, onlyRules?: string[]) {
  // Colours are judged once they have settled. A spinner never does.
  await page.waitForFunction(() =>
    document
      .getAnimations()
      .every(
        ({ playState, effect }) => playState !== 'running' || effect?.getTiming().iterations === Infinity,
      ),
  );
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const rules = onlyRules ? { runOnly: onlyRules } : { rules: { 'target-size': { enabled: true } } };
  const { violations } = await page.evaluate<axe.AxeResults>(
    `axe.run(${JSON.stringify({ resultTypes: ['violations'], ...rules })})`,
  );
  const grave = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect
    .soft(
      grave.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
      what,
    )
    .toEqual([]);
  expect
    .soft(
      await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
      `${what} fits the width`,
    )
    .toBe(true);
}

/** For a page that follows the device's scheme. Only colours differ in the dark, so only they are judged again. */
export async function expectAccessibleInBothSchemes(page: Page, what: string) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await page.locator(`html[data-mantine-color-scheme=${colorScheme}]`).waitFor({ state: 'attached' });
    const rules = colorScheme === 'dark' ? ['color-contrast', 'link-in-text-block'] : undefined;
    await expectAccessible(page, `${what}, ${colorScheme}`, rules);
  }
}
