import type { Locator, Page } from 'playwright-core';
import { button, control } from '../support.ts';
import { panelOf, pick, pickAll, pickOption } from './support.ts';

/** The editor of a condition or a value, by the key of the format that it writes. */
export const editorOf = (page: Page, key: string) =>
  panelOf(page).locator(`[role=group][data-key~="${key}"]`).last();

/** A text is typed, a list of choices or `{ record }` is picked, and `{ other }` names "Me", "Today", a field or a fixed value. */
export type Given = string | string[] | { record: string } | { other: string; minus?: Given; plus?: Given };

/** Fills in the value whose control has this label. */
export async function giveValue(editor: Locator, label: string, given: Given) {
  const page = editor.page();
  if (typeof given === 'string') return control(editor, label).fill(given);
  if (Array.isArray(given)) return pickAll(editor, label, ...given);
  if ('record' in given) {
    await control(editor, label).fill(given.record);
    return page.getByRole('option', { name: given.record }).first().click();
  }
  const instead = editor.getByRole('button', { name: `(${label})` });
  await ((await instead.count()) > 0 ? instead : control(editor, label)).click();
  await page.locator('input:focus').fill(given.other);
  await pickOption(page, given.other);
  const amount = given.minus ?? given.plus;
  if (!amount) return;
  await pick(editor, `${label}: earlier or later`, given.minus ? 'minus' : 'plus');
  await giveValue(editor, `${label}: by how many`, amount);
}

/** Such as `['Owner › Manager', 'is', { other: 'Me' }]`. */
export type Sentence = [field: string, operator: string, value?: Given];

/** Fills in the row at a position such as "2" or "2.1". */
export async function fillSentence(editor: Locator, position: string, [field, operator, value]: Sentence) {
  await pick(editor, `Field ${position}`, field, field);
  await pick(editor, `Condition ${position}`, operator);
  if (value !== undefined) await giveValue(editor, `Value ${position}`, value);
}

/** Writes a condition into an editor that is empty or has one row. With `any`, one of the sentences is enough. */
export async function buildCondition(editor: Locator, sentences: Sentence[], { any = false } = {}) {
  await button(editor, 'Add condition').waitFor();
  for (const [index, sentence] of sentences.entries()) {
    if ((await control(editor, `Field ${index + 1}`).count()) === 0)
      await button(editor, 'Add condition').click();
    await fillSentence(editor, String(index + 1), sentence);
  }
  if (any) await pick(editor, 'How the conditions combine', 'Match any');
}

/** Writes a message, in which `{ value }` is inserted by its label. */
export async function writeMessage(scope: Locator, label: string, ...pieces: (string | { value: string })[]) {
  const page = scope.page();
  const box = control(scope, label);
  await box.fill('');
  for (const piece of pieces) {
    if (typeof piece === 'string') await box.fill((await box.inputValue()) + piece);
    else {
      await button(scope, `Insert a value (${label})`).click();
      await page.locator('input:focus').fill(piece.value);
      await pickOption(page, piece.value);
    }
  }
}
