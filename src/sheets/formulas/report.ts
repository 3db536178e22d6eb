/** Says what became of each formula, and puts that into the proposal. */
import { toCol, translateFormulaToA1, translateFormulaToR1C1 } from '@borgar/fx/xlsx';
import { sheetFormulaMessages, type LanguageSource } from '../../core/messages/topics.ts';
import type { ProposedColumn } from '../../core/protocol/proposal.ts';
import type { HelperField, ProposedConstant } from '../../core/protocol/sheet-formulas.ts';
import type { DraftColumn } from '../infer/draft.ts';
import type { FilesProfile } from '../infer/profile-files.ts';
import type { CellFormula } from '../read/source.ts';
import { listed, quotedUpTo } from '../wording.ts';
import type { Carried, OddRows } from './carry-column.ts';
import { formulaIn } from './fixed-cells.ts';
import { positionOf } from './places.ts';
import type { Cell } from './nodes.ts';

const SHOWN_ROWS = 5;
const SHOWN_LENGTH = 300;

/** The formula as a spreadsheet program shows it in that cell. */
function sourceOf(formula: CellFormula, at: Cell): string {
  const address = ({ row, position }: Cell): string => toCol(position) + row;
  const isMoved = !formula.fillsRange && address(formula) !== address(at);
  const text = isMoved
    ? translateFormulaToA1(translateFormulaToR1C1(formula.text, address(formula)), address(at))
    : formula.text;
  return `=${text
    .replace(/_xl(fn|ws|pm)\./g, '')
    .replaceAll('[[#This Row],', '[@')
    .trim()}`;
}

const shortened = (source: string): string => quotedUpTo(SHOWN_LENGTH, source).slice(1, -1);

function proofOf({ agree, odd, asOf }: Carried, rows: number, language: LanguageSource): string {
  const messages = sheetFormulaMessages(language);
  const remarks = (Object.entries(odd) as [keyof OddRows, number[]][]).flatMap(([kind, numbers]) => {
    const count = numbers.length;
    const more = count > SHOWN_ROWS ? [messages.moreRows({ count: count - SHOWN_ROWS })] : [];
    const list = [...numbers.slice(0, SHOWN_ROWS).map(String), ...more];
    return count > 0 ? [messages[kind]({ count, rows: messages.rows({ count, list }) })] : [];
  });
  const agreement = agree === rows ? messages.agreeAll({ rows }) : messages.agreeSome({ agree, rows });
  return `${[agreement, ...remarks, ...(asOf ? [messages.asOf({ day: asOf })] : [])].join('; ')}.`;
}

function exceptionFields(
  { typedField, emptyField, plainTotal, keys }: Carried,
  label: string,
  locale: string,
): HelperField[] {
  const { labels, help } = sheetFormulaMessages(locale);
  const typed = typedField && {
    field: typedField,
    label: labels.typed({ label }),
    ...keys,
    help: help.typed({ label }),
  };
  const empty = emptyField && {
    field: emptyField,
    label: labels.empty({ label }),
    type: 'boolean',
    help: help.empty({ label }),
  };
  const plain = plainTotal && {
    field: plainTotal.field,
    label: labels.plain({ label }),
    ...keys,
    formula: plainTotal.expression,
    help: help.plain({ label }),
  };
  return [typed || [], plain ?? [], empty || []].flat();
}

function linkFields({ computedLinks = [] }: DraftColumn, label: string, locale: string): HelperField[] {
  const { labels, help } = sheetFormulaMessages(locale);
  return computedLinks
    .filter(({ isUsed }) => isUsed)
    .map(({ field, to, expression }) => ({
      field,
      label: labels.link({ label: to.subject.label }),
      type: 'ref',
      to: to.entity,
      formula: expression,
      help: help.link({ label }),
    }));
}

/** The column with what formulas make of it: its own formula, and what those that read it need. */
export function withFormula(plain: ProposedColumn, draft: DraftColumn, locale: string): ProposedColumn {
  const { formula, column, namedValues, parent } = draft;
  const { label } = plain;
  const links = linkFields(draft, label, locale);
  const proposed = {
    ...plain,
    ...draft.unrounded,
    ...(plain.values && namedValues && { values: [...new Set([...plain.values, ...namedValues])] }),
    ...(links.length > 0 && { helpers: links }),
  };
  if (!formula) return proposed;

  const { help, labels } = sheetFormulaMessages(locale);
  const source = sourceOf(formula.form.formula, { row: formula.form.row, position: positionOf(draft) });
  const about = { source, carried: formula.carried, agree: formula.agree, rows: parent.table.rows };
  const helpWith = (...more: (string | false | undefined)[]): string | undefined =>
    [plain.help, ...more].filter(Boolean).join(' ') || undefined;
  if (!formula.carried) {
    const reason = formula.obstacle.in(column);
    return {
      ...proposed,
      help: helpWith(help.notCarried({ formula: shortened(source), reason: formula.obstacle.in(locale) })),
      formula: { ...about, reason, outcome: sheetFormulaMessages(column).notCarried({ reason }) },
    };
  }
  return {
    ...proposed,
    ...{ scale: undefined, currency: undefined, unit: undefined, ...formula.keys },
    help: helpWith(
      formula.typedField && help.typedOver({ typed: labels.typed({ label }) }),
      formula.emptyField && help.leftEmpty({ empty: labels.empty({ label }) }),
    ),
    // What was guessed from its values no longer holds.
    evidence: [],
    helpers: [...exceptionFields(formula, label, locale), ...links],
    formula: {
      ...about,
      reason: null,
      outcome: proofOf(formula, about.rows, column),
      expression: formula.expression,
    },
  };
}

/** For a column of typed values that has a few formulas among them. */
export function strayFormulaRemarks({ column, formula, computes }: DraftColumn): string[] {
  const count = formula || computes || column.holds ? 0 : (column.forms?.cells ?? 0);
  return count > 0 ? [sheetFormulaMessages(column).strayFormulas({ count })] : [];
}

export function constantNotices(
  { settings }: FilesProfile,
  constants: ProposedConstant[],
  language?: string,
): string[] {
  const messages = sheetFormulaMessages(language);
  const list = listed(
    constants.map(({ label, value }) => `${label} (${value})`),
    constants.length,
    language,
  );
  const workedOut = settings.flatMap(({ row, position, label, source }) => {
    const formula = formulaIn(row, position);
    const text = formula && shortened(sourceOf(formula, { row: row.number, position }));
    return text
      ? [messages.workedOutSetting({ label, sheet: source.sheet ?? source.file, formula: text })]
      : [];
  });
  const copies = constants.flatMap(({ label, help }) =>
    help && !settings.some(({ remark }) => remark === help) ? `${label}: ${help}` : [],
  );
  return [...(constants.length > 0 ? [messages.constants({ list })] : []), ...copies, ...workedOut];
}
