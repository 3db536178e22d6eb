import { isFreeLine, isMultiline } from '../../core/fields/field-types.ts';
import { isDetail, isProminent, mayStandInAsTitle } from './column-type.ts';
import {
  distinctCount,
  filledCount,
  isMultiple,
  refsOf,
  type DraftColumn,
  type DraftTable,
} from './draft.ts';
import { isIdentifier, isNameColumn } from './keys.ts';
import { CODE_WORDS, hasAny, MONEY_WORDS } from '../header-words.ts';

const FIRST_COLUMNS = 8;
const FIRST_NAME = /^(first|given|fore)name$|^(first|vorname|prenom|voornaam|imie|imya)$/;
const LAST_NAME = /^(last|family|sur)name$|^(last|nachname|nom|achternaam|apellidos?|nazwisko|familiya)$/;
const SUMMARY = /^(subject|summary|description|task|item|topic|beschreibung)$/;

function share(column: DraftColumn, count: number): number {
  return count / Math.max(1, column.parent.table.rows);
}

function shortTexts(draft: DraftTable): DraftColumn[] {
  return draft.columns.filter((column) => {
    const { longest, multiline } = column.column.profile;
    const isShort = longest <= 120 || isNameColumn(column);
    // Indented names are long text only so that they keep their indentation.
    const isText = isFreeLine(column) || (isMultiline(column) && !multiline && longest <= 120);
    const isFilled = share(column, filledCount(column)) >= 0.8 || draft.table.rows === 0;
    return isText && !column.target && !column.column.holds && isShort && isFilled;
  });
}

/** A first and a last name, or else the one column that best names a record. */
export function chooseTitle(draft: DraftTable): DraftColumn[] {
  if (draft.title) return [draft.title];
  const texts = shortTexts(draft);
  const [first, last] = [FIRST_NAME, LAST_NAME].map((name) =>
    texts.find(({ words }) => name.test(words.join(''))),
  );
  // Beside a person's names, "title" is a job or a form of address.
  const named = texts.find(
    (column) => isNameColumn(column) && !(first && last && column.words.includes('title')),
  );
  if (!named && first && last) return [first, last];

  const varied = texts.filter((column) => distinctCount(column) > 1 || draft.table.rows <= 1);
  const isSummary = ({ words }: DraftColumn): boolean => SUMMARY.test(words.at(-1) ?? '');
  const telling = varied.filter((column) => {
    const isCode = isIdentifier(column) || hasAny(column.words, CODE_WORDS) || column.guess.notable;
    return !isCode && share(column, distinctCount(column)) >= 0.5;
  });
  const refs = refsOf(draft).filter(
    (ref) => ref !== draft.owner && !isMultiple(ref) && ref.target?.parent !== draft,
  );
  const isWordy = (column: DraftColumn): boolean =>
    column.column.profile.samples.some((text) => /\p{L}{3}/u.test(text));
  const title =
    named ??
    // The records of a cross-tab go by the label of their row, though that repeats.
    (draft.table.crossTab ? texts.find(({ id }) => id === 0) : undefined) ??
    telling.find(isSummary) ??
    telling.find((column) => column.id === 0) ??
    (draft.owner ? refs[0] : undefined) ??
    (refs.length > 0 ? draft.key : undefined) ??
    telling.find(isWordy) ??
    draft.key ??
    varied.find(isSummary) ??
    telling[0] ??
    draft.columns.find((column) => mayStandInAsTitle(column) && !column.target && !column.list) ??
    varied.find(({ guess }) => !guess.notable) ??
    refs[0] ??
    texts[0] ??
    draft.columns.find(({ target, list }) => !target && !list);
  return title ? [title] : [];
}

function interestOf(column: DraftColumn): number {
  const { longest, spaced } = column.column.profile;
  if (column === column.parent.key) return longest > 20 && spaced === 0 ? 0 : 9;
  if (isMultiline(column) || longest > 120 || distinctCount(column) <= 1) return 0;
  const filled = share(column, filledCount(column));
  if (column.target) return 6 + filled;
  if (isProminent(column) || hasAny(column.words, MONEY_WORDS)) return 3 + 2 * filled;
  const isMinor =
    isDetail(column) || column.words.some((word) => /^(address|street|fax|postal|zip)$/.test(word));
  return (isMinor ? 1 : 2) + 2 * filled;
}

/** The columns worth seeing first, beside the title, in the file's order. */
export function chooseFirstColumns(draft: DraftTable, title: DraftColumn[]): DraftColumn[] {
  const others = draft.columns.filter((column) => !title.includes(column));
  if (others.length < FIRST_COLUMNS) return others;
  const best = others.toSorted((a, b) => interestOf(b) - interestOf(a)).slice(0, FIRST_COLUMNS - 1);
  return others.filter((column) => best.includes(column));
}
