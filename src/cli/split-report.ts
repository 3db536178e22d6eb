import type { Proposal } from '../core/protocol/proposal.ts';
import type { Disagreement, ProposedPart } from '../core/protocol/split.ts';
import { sheetMessages } from '../core/messages/topics.ts';
import { sourceName } from '../sheets/read/source.ts';
import { counted, listed, quoted } from '../sheets/wording.ts';

const SHOWN_DISAGREEMENTS = 10;

function describeDisagreement({ key, label, values }: Disagreement): string {
  const having = values.map(({ text, count, rows }) => {
    const where = sheetMessages().rows({ count, list: listed(rows, count) });
    return `${text === '' ? 'empty' : quoted(text)} in ${where}`;
  });
  return `${label} of ${quoted(key)} is ${having.join('; ')}.`;
}

function describePart(part: ProposedPart): string[] {
  const { plural, records, evidence, disagreeing_cells: cells, disagreements } = part;
  const more = Math.max(0, disagreements.length - SHOWN_DISAGREEMENTS) + part.more_disagreements;
  return [
    `  ${plural} (${records.toLocaleString('en')}): ${evidence.join(' ')}`,
    ...(cells > 0
      ? [
          `    ${counted(cells, 'cell disagrees', 'cells disagree')}. Each keeps its value, in a field marked "if different".`,
        ]
      : []),
    ...disagreements.slice(0, SHOWN_DISAGREEMENTS).map((one) => `    ${describeDisagreement(one)}`),
    ...(more > 0 ? [`    And ${more.toLocaleString('en')} more.`] : []),
  ];
}

export function describeSplits({ splits, tables }: Proposal): string[] {
  return splits.flatMap(({ table, rest, parts }) => {
    const isSplit = parts.some(({ accepted }) => accepted);
    const into = new Intl.ListFormat('en-GB').format([...parts.map(({ plural }) => plural), rest]);
    return [
      '',
      `${sourceName(tables[table]!)} ${isSplit ? 'was' : 'repeats details, and could be'} split into ${into}:`,
      ...parts.flatMap(describePart),
      ...(isSplit ? [] : ['  It was loaded as one table. To split it, start again with --split.']),
    ];
  });
}

export function splitsJson({ splits, tables }: Proposal): object[] {
  return splits.map(({ table, rows_compared, parts }) => ({
    ...{ file: tables[table]!.file, sheet: tables[table]!.sheet, rows_compared },
    parts: parts.map(({ table: id, within, ...part }) => ({
      entity: part.accepted ? tables[id!]!.entity : null,
      ...part,
    })),
  }));
}
