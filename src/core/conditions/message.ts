/** A message with its `{…}` in labels, as people edit it: "{Category › Name}" for `{category.name}`. */
import { TEMPLATE_PIECE } from '../expression/template.ts';

/** The label of each expression in a message, and so the way back. */
export type PlaceholderLabels = Map<string, string>;

/** Gives the expression a label that no other has, and that can stand in braces. */
export function addPlaceholder(labels: PlaceholderLabels, expression: string, wanted: string): string {
  const stem = wanted.replace(/[{}]/g, '').replace(/['"]/g, '’');
  let label = stem;
  for (let count = 2; (labels.get(label) ?? expression) !== expression; count++) label = `${stem} ${count}`;
  labels.set(label, expression);
  return label;
}

const mapPlaceholders = (text: string, change: (inner: string) => string): string =>
  text.replace(TEMPLATE_PIECE, (piece) =>
    /^\{.+\}$/s.test(piece) ? `{${change(piece.slice(1, -1))}}` : piece,
  );

/** An expression without a label stays as it is written. */
export const showMessage = (
  text: string,
  labels: PlaceholderLabels,
  labelOf: (expression: string) => string | null,
): string =>
  mapPlaceholders(text, (expression) => {
    const label = labelOf(expression);
    return label === null ? expression : addPlaceholder(labels, expression, label);
  });

/** `lookUp` finds what a label that was typed by hand stands for. */
export const writeMessage = (
  shown: string,
  labels: PlaceholderLabels,
  lookUp: (label: string) => string | undefined,
): string => mapPlaceholders(shown, (label) => labels.get(label) ?? lookUp(label) ?? label);
