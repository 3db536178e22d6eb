import type { Overflow } from '../expression/values.ts';
import { compile, tagsOf } from './compile.ts';
import { languageOf, type Localizable } from './languages.ts';
import { readCatalogue, readGrammar } from './locale-files.ts';
import type { Messages, Topic } from './types.ts';

/** A language, a locale, or something that has one. */
export type LanguageSource = string | Localizable | undefined;

/** Reads a language's file when it is first asked for. */
function perLanguage<Result>(load: (language: string) => Result): (source?: LanguageSource) => Result {
  const loaded = new Map<string | undefined, Result>();
  const get = (source?: LanguageSource): Result => {
    const tag = typeof source === 'object' ? (source.language ?? source.locale) : source;
    if (!loaded.has(tag)) {
      const language = languageOf(tag);
      loaded.set(tag, language === tag ? load(language) : get(language));
    }
    return loaded.get(tag)!;
  };
  return get;
}

export const grammarOf = perLanguage(readGrammar);

const topic = <Name extends Topic>(name: Name): ((source?: LanguageSource) => Messages<Name>) =>
  perLanguage(
    (language) =>
      compile(readCatalogue(language, name), language, tagsOf(grammarOf(language))) as Messages<Name>,
  );

// Faults that only a programmer meets are in English alone, and have no topic.
export const recordMessages = topic('records');
export const valueMessages = topic('values');
export const refusalMessages = topic('refusals');
export const reportMessages = topic('reports');
export const sheetMessages = topic('sheets');
export const summaryMessages = topic('summaries');
export const firstAppMessages = topic('first-app');
export const sheetFormulaMessages = topic('sheet-formulas');
export const validationMessages = topic('validation');
export const planMessages = topic('plan');
export const expressionMessages = topic('expressions');
export const handbookMessages = topic('handbook');
export const editingMessages = topic('editing');
export const conditionMessages = topic('builder-conditions');
export const formulaMessages = topic('builder-formulas');
export const reasonMessages = topic('reasons');

export type RecordMessages = Messages<'records'>;
export type SheetMessages = Messages<'sheets'>;
export type PlanMessages = Messages<'plan'>;
export type ExpressionMessages = Messages<'expressions'>;
export type HandbookMessages = Messages<'handbook'>;
export type ReasonMessages = Messages<'reasons'>;

/** Why a value does not fit this field, in words that follow its label. */
export function faultsOf(field: Localizable): RecordMessages['value'] {
  return recordMessages(field).value;
}

/** A refusal's message, for code that does not know the reader's language. */
export const localized =
  (pick: (messages: Messages<'refusals'>) => string) =>
  (language?: string): string =>
    pick(refusalMessages(language));

export const aboutOverflow = ({ of, most }: Overflow): ((language?: string) => string) =>
  localized(({ overflow }) => {
    const message = overflow[of];
    return typeof message === 'string' ? message : message({ most });
  });
