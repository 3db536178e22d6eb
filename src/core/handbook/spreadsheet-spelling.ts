import { vocabularyOf } from '../conditions/scope.ts';
import type { App, Entity, Input } from '../definition/model.ts';
import { showFormula } from '../formulas/show.ts';
import { DEFAULT_LIMITS as limits } from '../limits.ts';
import { conditionMessages, expressionMessages, formulaMessages } from '../messages/topics.ts';

/** An expression as the formula editor shows it, with labels. Null where it has no such spelling. */
export function inSpreadsheetSpelling(
  text: string,
  { app, entity = null, input }: { app: App; entity?: Entity | null; input?: Map<string, Input> },
): string | null {
  const { me, today } = expressionMessages(app);
  const labels = { ...conditionMessages(app).names, me, today };
  const vocabulary = vocabularyOf(
    { app, limits },
    { entity, input, names: ['me', 'old'], calendars: true },
    labels,
  );
  const functions = Object.entries(formulaMessages(app).functions);
  const functionNames = Object.fromEntries(functions.map(([english, { name }]) => [english, name]));
  return showFormula(text, { locale: app.locale, functionNames, vocabulary, limits })?.text ?? null;
}
