import { sheetMessages } from '../../core/messages/topics.ts';
import type { Disagreement, ProposedPart, ProposedSplit } from '../../core/protocol/split.ts';
import { distinctCount, type DraftTable } from '../infer/draft.ts';
import { tableLabels } from '../infer/labels.ts';
import { twoSpellingsAmong } from '../infer/remarks.ts';
import { listed, quoted } from '../wording.ts';
import { disagreeingRows } from './disagreements.ts';
import { allParts } from './find-parts.ts';
import type { OfferedPart, SheetSplit } from './splits.ts';

const LISTED_DISAGREEMENTS = 100;
const LISTED_VALUES = 10;

function disagreementsOf({ sheet, names }: SheetSplit, { part, picks }: OfferedPart): Disagreement[] {
  const { columns } = sheet.comparisons.get(part.key)!;
  const all = [...columns].flatMap(([column, { variants }]) =>
    [...variants].map(([key, values]) => ({ column, key, values })),
  );
  return all
    .sort((a, b) => a.values[1]!.rows[0]! - b.values[1]!.rows[0]!)
    .slice(0, LISTED_DISAGREEMENTS)
    .map(({ column, key, values }) => {
      const picked = picks.find((pick) => pick.column === column && pick.text === key);
      return {
        key,
        column: column.id,
        label: names.inSheet(column),
        values: values.slice(0, LISTED_VALUES).map(({ text, count, rows }) => ({ text, count, rows })),
        picked: values.find(({ cell }) => cell === picked?.cell)?.text ?? null,
      };
    });
}

function evidenceOf({ sheet, names }: SheetSplit, { part }: OfferedPart): string[] {
  const { source } = sheet.draft.table;
  const messages = sheetMessages(source).split;
  const { records, keyed, columns } = sheet.comparisons.get(part.key)!;
  const key = names.inSheet(part.key);
  const labels = (wanted: (column: (typeof part)['key']) => boolean): string[] =>
    part.details.filter(wanted).map((column) => names.inSheet(column));
  const [repeated, once] = [labels((one) => !sheet.once.has(one)), labels((one) => sheet.once.has(one))];
  const keyless = [...columns].filter(([, found]) => found.keyless.count > 0);
  const [example] = [...(part.key.column.profile.values?.values() ?? [])].sort((a, b) => b.count - a.count);
  return [
    ...(repeated.length > 0 ? [messages.same({ key, columns: repeated, mostly: columns.size > 0 })] : []),
    ...(once.length > 0 ? [messages.once({ key, columns: once })] : []),
    messages.counted({ records, rows: keyed, isStart: sheet.comparedRows < sheet.draft.table.rows }),
    ...(example ? [messages.example({ value: quoted(example.text), count: example.count })] : []),
    ...twoSpellingsAmong([...(part.key.column.profile.values?.keys() ?? [])], part.key.column),
    ...keyless.slice(0, 1).map(([, found]) => {
      const having = keyless.map(([column]) => names.inSheet(column));
      return messages.keyless({
        key,
        columns: listed(having, having.length, source),
        rows: found.keyless.toString(source),
      });
    }),
  ];
}

function proposedPart(split: SheetSplit, offered: OfferedPart, drafts: DraftTable[]): ProposedPart {
  const { sheet, names } = split;
  const { part, table, isAccepted } = offered;
  const draft = drafts[table ?? -1];
  const found = [...sheet.comparisons.get(part.key)!.columns.values()];
  const above = allParts(sheet.parts).find(({ parts }) => parts.includes(part));
  return {
    table,
    accepted: isAccepted,
    plural: draft ? tableLabels(draft).plural : names.subjectOf(part).plural,
    within: above ? split.offered.findIndex((other) => other.part === above) : null,
    key: part.key.column.header,
    columns: part.details.map(({ column }) => column.header),
    records: isAccepted && draft ? draft.table.rows : distinctCount(part.key),
    evidence: evidenceOf(split, offered),
    disagreeing_cells: found.reduce((sum, one) => sum + disagreeingRows(one), 0),
    disagreements: disagreementsOf(split, offered),
    more_disagreements: Math.max(
      0,
      found.reduce((sum, { variants }) => sum + variants.size, -LISTED_DISAGREEMENTS),
    ),
  };
}

export function proposedSplit(split: SheetSplit, drafts: DraftTable[]): ProposedSplit {
  const { sheet, names, offered, table } = split;
  const lines = names.linesOf(offered.map(({ part }) => part).filter((part) => sheet.parts.includes(part)));
  return {
    table,
    rest: lines?.plural ?? tableLabels(drafts[table]!).plural,
    rows_compared: sheet.comparedRows,
    parts: offered.map((one) => proposedPart(split, one, drafts)),
  };
}
