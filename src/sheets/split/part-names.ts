import pluralize from 'pluralize';
import { sheetMessages } from '../../core/messages/topics.ts';
import { ID_WORDS, singular, wordsOf } from '../header-words.ts';
import type { DraftColumn } from '../infer/draft.ts';
import { isShortFor } from '../infer/keys.ts';
import { fieldLabels } from '../infer/labels.ts';
import { subjectOf, type TableSubject } from '../infer/table-name.ts';
import { allParts, type Part } from './find-parts.ts';
import type { FlatSheet } from './flat-sheet.ts';
import { isCode, kindNamed, kindOf, NAME_WORDS, nounsOf } from './key-words.ts';

const TOKEN = /[^\s_.:/]+/gu;
/** What German writes in one word with the thing's name, as in "Kundenname". */
const JOINED_ENDING = /(?<=\p{L}{4})-?(nr|nummer|name|bezeichnung|datum|adresse|ort|telefon|preis|status)$/iu;
/** A header in capitals, such as ORDERNUMBER, does not show where its words end. */
const SHOUTED_ENDING = /^([a-z]{4,}?)(number|code|date|line|email|phone|address|city)$/i;
/** The forms that such words begin with, and the singular and plural that they stand for. */
const JOINED_NOUNS: Record<string, [string, string]> = Object.fromEntries(
  [
    'Kunde Kunden',
    'Lieferant Lieferanten',
    'Auftrag Aufträge Auftrags',
    'Bestellung Bestellungen Bestell',
    'Rechnung Rechnungen Rechnungs',
    'Angebot Angebote Angebots',
    'Artikel Artikel',
    'Produkt Produkte',
    'Projekt Projekte',
    'Mitarbeiter Mitarbeiter',
  ].flatMap((line) => {
    const forms = line.split(' ');
    return forms.map((form) => [form.toLowerCase(), [forms[0]!, forms[1]!]]);
  }),
);

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
const wordOf = (token: string): string => singular(wordsOf(token.replace(/['’]s$/, '')).join(''));
const tokensOf = (label: string): string[] =>
  label
    .replace(JOINED_ENDING, ' $1')
    .replace(SHOUTED_ENDING, (whole, noun: string, ending: string) =>
      kindNamed(wordOf(noun)) ? `${noun} ${ending}` : whole,
    )
    .match(TOKEN) ?? [];

/** The word that most of the labels start with, if several do. */
function sharedStart(labels: string[]): string | undefined {
  const starts = labels.map(tokensOf).flatMap(([first, second]) => (first && second ? [first] : []));
  const count = (start: string): number => starts.filter((other) => wordOf(other) === wordOf(start)).length;
  const [best] = starts.toSorted((a, b) => count(b) - count(a));
  return best && (count(best) * 2 > labels.length || kindNamed(wordOf(best))) ? best : undefined;
}

/** The names of a flat sheet's parts and of their columns. */
export class PartNames {
  private readonly labels: string[];
  private readonly subjects = new Map<DraftColumn, TableSubject>();

  constructor(private readonly sheet: FlatSheet) {
    this.labels = fieldLabels(sheet.draft);
    for (const part of allParts(sheet.parts)) {
      const wanted = this.subjectNamed(this.nounOf(part));
      const isTaken = [...this.subjects.values()].some(({ label }) => label === wanted.label);
      this.subjects.set(part.key, isTaken ? this.subjectNamed(this.inSheet(part.key)) : wanted);
    }
  }

  subjectOf({ key }: Part): TableSubject {
    return this.subjects.get(key)!;
  }

  inSheet(column: DraftColumn): string {
    return this.labels[column.id]!;
  }

  /** In the table of customers, "Customer city" is "City", and a key "Customer" is "Name". */
  inPart(part: Part, column: DraftColumn, label = this.inSheet(column)): string {
    const hasDigitsOnly = column.column.profile.samples.every((sample) => !/\p{L}{2}/u.test(sample));
    if (column === part.key && (isCode(column) || hasDigitsOnly)) return label;
    const nouns = [...this.subjectOf(part).words, ...nounsOf(part.key)];
    const isNoun = (token: string): boolean =>
      nouns.some(
        (noun) => noun === wordOf(token) || (wordOf(token).length < 5 && isShortFor(wordOf(token), noun)),
      );
    const tokens = tokensOf(label);
    const start = tokens.findIndex((token) => !isNoun(token) && /[\p{L}\d#&]/u.test(token));
    if (start < 0) return hasDigitsOnly ? label : this.words.name;
    const rest = label.slice(label.indexOf(tokens[start]!, tokens.slice(0, start).join('').length));
    return start === 0 || /^([(\d&]|and )/.test(rest) || ID_WORDS.has(wordOf(rest))
      ? label
      : capitalised(rest);
  }

  /** The name of what is left of the sheet, if its rows are the lines of one of the parts that it links to. */
  linesOf(parts: Part[]): TableSubject | undefined {
    const own = this.sheet.draft.subject.words.join();
    const owner =
      parts.find(({ key }) => kindOf(key) === 'document') ??
      parts.find((part) => this.subjectOf(part).words.join() === own);
    if (!owner) return undefined;
    const { words, label } = this.subjectOf(owner);
    return {
      words: [...words, 'line'],
      label: this.words.line({ label }),
      plural: this.words.lines({ label }),
    };
  }

  private get words(): ReturnType<typeof sheetMessages>['split'] {
    return sheetMessages(this.sheet.draft.table.source).split;
  }

  private nounOf({ key, details }: Part): string {
    const nouns = nounsOf(key);
    const isNoun = (token: string): boolean =>
      !ID_WORDS.has(wordOf(token)) && !NAME_WORDS.has(wordOf(token)) && !/^e?mail$|^$/.test(wordOf(token));
    const own = tokensOf(this.inSheet(key))
      .filter(isNoun)
      .join(' ')
      .replace(/ company$/i, '');
    const shared = sharedStart(details.map((column) => this.inSheet(column)));
    const isFuller =
      shared && nouns.some((noun) => noun !== wordOf(shared) && isShortFor(noun, wordOf(shared)));
    if (isFuller) return shared;
    if (nouns.length === 0 && kindOf(key)) return this.sheet.draft.subject.label;
    if (own && wordsOf(own).some((word) => nouns.includes(singular(word)))) return own;
    return shared ?? (kindOf(key) === 'product' ? this.words.product : own || this.inSheet(key));
  }

  private subjectNamed(noun: string): TableSubject {
    const { source } = this.sheet.draft.table;
    const [label, plural] = JOINED_NOUNS[noun.toLowerCase()] ?? [];
    if (label && plural) return { words: wordsOf(label), label, plural };
    const subject = subjectOf({ ...source, sheet: null, file: `${noun}.csv` }, true);
    const isEnglish = kindNamed(subject.words.at(-1)) ?? (source.language ?? 'en').startsWith('en');
    return isEnglish && /^[ -~]*[a-z]$/.test(noun)
      ? { ...subject, plural: pluralize.plural(subject.label) }
      : subject;
  }
}
