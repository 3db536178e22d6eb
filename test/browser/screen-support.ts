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
