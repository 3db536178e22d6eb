import type { MessageFormatElement } from '@formatjs/icu-messageformat-parser';
import type builder from '../../locales/en/builder.json';
import type builderAccess from '../../locales/en/builder-access.json';
import type builderConditions from '../../locales/en/builder-conditions.json';
import type builderFields from '../../locales/en/builder-fields.json';
import type builderFormulas from '../../locales/en/builder-formulas.json';
import type builderRules from '../../locales/en/builder-rules.json';
import type builderScreens from '../../locales/en/builder-screens.json';
import type builderTables from '../../locales/en/builder-tables.json';
import type builderWorkflows from '../../locales/en/builder-workflows.json';
import type editing from '../../locales/en/editing.json';
import type expressions from '../../locales/en/expressions.json';
import type firstApp from '../../locales/en/first-app.json';
import type handbook from '../../locales/en/handbook.json';
import type plan from '../../locales/en/plan.json';
import type reasons from '../../locales/en/reasons.json';
import type summaries from '../../locales/en/summaries.json';
import type records from '../../locales/en/records.json';
import type refusals from '../../locales/en/refusals.json';
import type reports from '../../locales/en/reports.json';
import type sheetFormulas from '../../locales/en/sheet-formulas.json';
import type sheets from '../../locales/en/sheets.json';
import type ui from '../../locales/en/ui.json';
import type validation from '../../locales/en/validation.json';
import type values from '../../locales/en/values.json';
import type { Filling } from '../handbook/prose.ts';
import type { Prose } from '../protocol/handbook.ts';
import type { Arguments } from './arguments.generated.ts';

interface English {
  builder: typeof builder;
  'builder-access': typeof builderAccess;
  'builder-conditions': typeof builderConditions;
  'builder-fields': typeof builderFields;
  'builder-formulas': typeof builderFormulas;
  'builder-rules': typeof builderRules;
  'builder-screens': typeof builderScreens;
  'builder-tables': typeof builderTables;
  'builder-workflows': typeof builderWorkflows;
  editing: typeof editing;
  expressions: typeof expressions;
  'first-app': typeof firstApp;
  handbook: typeof handbook;
  plan: typeof plan;
  reasons: typeof reasons;
  summaries: typeof summaries;
  records: typeof records;
  refusals: typeof refusals;
  reports: typeof reports;
  'sheet-formulas': typeof sheetFormulas;
  sheets: typeof sheets;
  ui: typeof ui;
  validation: typeof validation;
  values: typeof values;
}

/** One file of a language's folder. */
export type Topic = keyof English;

export interface Message<Values> {
  (values: Values): string;
  /** Also takes code and bold text, and keeps them apart from the plain text around them. */
  rich(values: { [Name in keyof Values]: Values[Name] | Filling }): Prose;
}

type Compiled<Json, Path extends string> = Path extends keyof Arguments
  ? Message<Arguments[Path]>
  : Json extends string
    ? string
    : { [Key in keyof Json & string]: Compiled<Json[Key], `${Path}.${Key}`> };

/** A topic's messages: a function for each that takes arguments, and a string for each of the others. */
export type Messages<Name extends Topic> = Compiled<English[Name], Name>;

/** A topic in one language. A message that takes arguments is held as its ICU syntax tree. */
export interface Catalogue {
  [key: string]: string | MessageFormatElement[] | Catalogue;
}

/** A language's `language.json`. docs/contributing/translating.md explains each key. */
export interface Grammar {
  name: string;
  quotes: [open: string, close: string];
  listLocale: string;
  clauseBreaks: string[];
  inflections: Record<string, Record<string, string>>;
}
