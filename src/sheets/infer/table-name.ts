import { sentenceCase } from '../../core/definition/names.ts';
import type { SheetSource } from '../read/source.ts';
import { plural, singular, wordsOf } from '../header-words.ts';

/** What a table's records are, going by the name of its file or sheet. */
export interface TableSubject {
  /** The last is in the singular. */
  words: string[];
  label: string;
  plural: string;
}

const UNNAMED_SHEET =
  /^(sheet|table|tabelle|blatt|feuille|feuil|hoja|foglio|planilha|blad|arkusz|лист|工作表|シート|data|export) ?\d*$/iu;

/** Sheets are often named for months, of which there is no plural. */
const MONTH = /^(jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)(r?uary|ch|il|e|y|ust|[eo]m?ber)?$/;

/** What programs and people add to a name: `01_`, `tbl`, `-Grid view`, Notion's hash, ` (2)`, ` export 2024-03-01`, an account number. */
const TRIMMINGS = [
  /^\d{1,3}[-_. ]+(?=\p{L})/u,
  /^(tbl_?|dbo\.|copy of )(?=\p{L})/iu,
  / [\da-f]{32}(_all)?$/,
  /(?<=\S)-((grid|main|gallery|kanban|calendar|list|timeline) view|Kanban|Gallery|Rasteransicht)( \d+| copy)?$/i,
  /( \(responses\))?( - form responses \d+)?$/i,
  / ?(\(\d+\)|- copy)$/i,
  /[-_ ]+(\d{4}[-._]?\d\d[-._]?\d\d|\d\d[-._]\d\d[-._]\d{4})([-_T ][\d-]+)?$/,
  /[-_ ]+[A-Z]{0,2}\d{8,}$/,
  /([-_ ]+(export([-_ ]\d+)?|final|v\d+))+$/i,
];

export function isSheetNamed({ sheet }: SheetSource): boolean {
  return sheet !== null && !UNNAMED_SHEET.test(sheet.trim());
}

export function subjectOf(source: SheetSource, isOnlyTable: boolean): TableSubject {
  const { file, sheet, part, language = 'en' } = source;
  const stem = file.replace(/\.[a-z]+$/i, '');
  const written =
    part?.name ?? (isSheetNamed(source) ? sheet! : isOnlyTable || sheet === null ? stem : `${stem} ${sheet}`);
  const name = TRIMMINGS.reduce(
    (text, trimming) => text.replace(trimming, '') || text,
    written.normalize('NFC').trim(),
  );
  const all = wordsOf(name);
  const last = all.at(-1) ?? 'record';
  const lead = all.slice(0, -1);
  if (/[^ -~]/.test(name)) {
    const label = name.replace(/[_\s]+/g, ' ');
    return { words: [...lead, last], label, plural: label };
  }
  const words = [...lead, singular(last)];
  // A name that is not an English plural may be in another language, so it stays as its author wrote it.
  const many =
    language.startsWith('en') &&
    singular(last) === last &&
    all.length === 1 &&
    /^[a-z]{3,}$/.test(last) &&
    !/(en|[ai]|tze|kte|ung)$/.test(last) &&
    !MONTH.test(last);
  return {
    words,
    label: sentenceCase(words.join('_')),
    plural: sentenceCase([...lead, many ? plural(last) : last].join('_')),
  };
}
