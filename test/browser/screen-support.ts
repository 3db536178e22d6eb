import type { Locator, Page } from 'playwright-core';

export interface Point {
  x: number;
  y: number;
}

/** A point of an element, by fractions of its width and height. */
export async function pointOf(locator: Locator, across = 0.5, down = 0.5): Promise<Point> {
  const { x, y, width, height } = (await locator.boundingBox())!;
  return { x: x + width * across, y: y + height * down };
}

/** A resource's column or row. */
export const lane = (page: Page, name: string) => page.getByRole('group', { name, exact: true });
export const tick = (page: Page, time: string) =>
  page.locator(`[data-minute="${Date.parse(`${time}Z`) / 60_000}"]`);

/** The point of a room's column at which the day's clock shows this hour. */
export async function atHour(page: Page, room: string, date: string, hour: number): Promise<Point> {
  const whole = String(Math.floor(hour)).padStart(2, '0');
  const { y } = await pointOf(tick(page, `${date}T${whole}:00`), 0, hour % 1);
  return { x: (await pointOf(lane(page, room))).x, y };
}

/** Leaves the button down, so that a test can look before it drops. */
export async function carry({ mouse }: Page, from: Point, to: Point) {
  await mouse.move(from.x, from.y);
  await mouse.down();
  await mouse.move(to.x, to.y, { steps: 4 });
  await mouse.move(to.x + 1, to.y);
}

export async function drag(page: Page, from: Point, to: Point) {
  await carry(page, from, to);
  await page.mouse.up();
}

export const TOUCH = { hasTouch: true, isMobile: true };

/** Rests a finger on `from` until `lifted` shows, and draws it to `to`. Gives the function that lets go. */
export async function carryByFinger(page: Page, from: Point, lifted: Locator, to: Point) {
  const session = await page.context().newCDPSession(page);
  const touch = (type: 'touchStart' | 'touchMove' | 'touchEnd', ...touchPoints: Point[]) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', from);
  await lifted.waitFor();
  for (const share of [0.25, 0.5, 0.75, 1])
    await touch('touchMove', { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
  return () => touch('touchEnd');
}
