import type { Locator, Page } from 'playwright-core';
import { ok } from '../support/client.ts';
import { PASSWORD, type useSite } from './support.ts';

export async function addClerk(site: ReturnType<typeof useSite>, name: string) {
  const email = `${name.toLowerCase()}@example.com`;
  const { id } = await site.admin.create('user', { name, email, roles: ['clerk'] });
  ok(await site.admin.send('PUT', `/auth/users/${id}/password`, { password: PASSWORD }), 204);
}

/** The paths of the page's writes from now on. */
export function writesOf(page: Page) {
  const writes: string[] = [];
  page.on('request', (request) => {
    const { pathname, searchParams } = new URL(request.url());
    if (request.method() !== 'GET' && !searchParams.has('dry_run')) writes.push(pathname);
  });
  return writes;
}

export async function middleOf(target: Locator) {
  await target.hover();
  const { x, y, width, height } = (await target.boundingBox())!;
  return [x + width / 2, y + height / 2] as const;
}

/** Two clicks that come before the page has been drawn again. */
export const clickTwiceAtOnce = (target: Locator) =>
  target.and(target.page().locator(':enabled')).evaluate((element: HTMLElement) => {
    element.click();
    element.click();
  });

/** The server carries out the page's next write. Its reply waits until it is delivered or lost. */
export async function holdNextReply(page: Page, address = /\/api\/(records|batch)/) {
  let [arrive, decide] = [() => {}, (_delivers: boolean) => {}];
  const arrived = new Promise<void>((resolve) => (arrive = resolve));
  const decided = new Promise<boolean>((resolve) => (decide = resolve));
  let isTaken = false;
  await page.route(address, async (route) => {
    const request = route.request();
    if (isTaken || request.method() === 'GET' || request.url().includes('dry_run')) return route.fallback();
    isTaken = true;
    const response = await route.fetch({ headers: await request.allHeaders() });
    arrive();
    await ((await decided) ? route.fulfill({ response }) : route.abort('connectionreset'));
  });
  return { arrived, deliver: () => decide(true), lose: () => decide(false) };
}

export async function loseNextReply(page: Page, address?: RegExp) {
  (await holdNextReply(page, address)).lose();
}

/** Holds back timers of a fifth of a second or more until `work` is done, however slow the machine is. */
export async function withoutLongTimers(page: Page, work: () => Promise<unknown>) {
  const resume = await page.evaluateHandle(() => {
    const real = window.setTimeout;
    const go = Promise.withResolvers<void>();
    window.setTimeout = ((run: () => void, ms = 0) =>
      real(ms < 200 ? run : () => void go.promise.then(run), ms)) as typeof real;
    return () => ((window.setTimeout = real), go.resolve());
  });
  await work();
  await resume.evaluate((run) => run());
}
