import { localeSamples } from '../core/locale-samples.ts';
import { shownTables } from '../core/proposed-keys.ts';
import type { Proposal, ProposedTable } from '../core/protocol/proposal.ts';
import type { ProposedValidation } from '../core/protocol/validations.ts';
import { sourceName } from '../sheets/read/source.ts';
import { counted } from '../sheets/wording.ts';
import { describeSplits, splitsJson } from './split-report.ts';

function accountOf({
  rows,
  left_out: leftOut,
  blank_rows: blank,
  encoding,
  split_from,
}: ProposedTable): string {
  if (split_from !== undefined) return `${counted(rows, 'record')} split off`;
  const unloaded = [leftOut.length > 0 && `${leftOut.length} left out`, blank > 0 && `${blank} blank`].filter(
    Boolean,
  );
  const read = rows + leftOut.length + blank;
  const loaded =
    unloaded.length > 0 ? `${rows.toLocaleString('en')} loaded, ${unloaded.join(', ')}` : 'all loaded';
  return `${counted(read, 'row')} read, ${loaded}${encoding ? ` (${encoding})` : ''}`;
}

export function describeNewApp(proposal: Proposal, laterNotices: string[]): string {
  const lines = shownTables(proposal).flatMap((table) => {
    const links = table.columns.flatMap(({ field, link }) =>
      link ? [link.owned ? `lines of ${link.to}` : field === link.to ? field : `${link.to} (${field})`] : [],
    );
    return [
      table.include ? `${sourceName(table)} -> ${table.entity}: ${accountOf(table)}` : sourceName(table),
      ...(links.length > 0 ? [`  Links: ${links.join(', ')}`] : []),
      ...table.columns.flatMap(({ validation }) =>
        validation ? [`  ${validation.carried ? 'Rule: ' : ''}${validation.summary}`] : [],
      ),
      ...table.notices.map((notice) => `  ${notice}`),
    ];
  });
  return [...lines, ...proposal.notices, ...laterNotices, ...describeSplits(proposal)].join('\n');
}

export const NEAR_LINKS =
  'A column marked "Not linked" above would be a link but for the cells that it lists, and keeps all of its values. To ' +
  'link it, start again with those cells corrected, with --unmatched add or --unmatched empty, or from "ninefold serve" ' +
  'on an empty folder, where you can mend each cell.';

export function describeRegion({ locale, timezone }: Proposal): string {
  const { typed, meant, number } = localeSamples(locale, 'en-GB');
  return (
    `Its locale is ${locale}: a typed ${typed} is ${meant}, and numbers look like ${number}. ` +
    `Its time zone is ${timezone}.\nTo change either, edit the top of that file.`
  );
}

function validationJson({ source, carried, reason, broken, broken_rows }: ProposedValidation): object {
  return { source, carried, reason, broken, broken_rows };
}

export function newAppJson(proposal: Proposal, laterNotices: string[]): object {
  const tables = proposal.tables
    .filter(({ include }) => include)
    .map(({ file, sheet, entity, rows, encoding, header_row, blank_rows, left_out, key, columns }) => ({
      ...{ file, sheet, entity, rows, encoding, header_row, blank_rows, left_out, key },
      columns: columns.map(({ header, field, type, link, validation }) => ({
        header,
        field,
        type,
        ...(link && { to: link.to }),
        ...(validation && { validation: validationJson(validation) }),
      })),
    }));
  const ofTables = shownTables(proposal).flatMap((table) =>
    table.notices.map((notice) => `${sourceName(table)}: ${notice}`),
  );
  const { locale, timezone } = proposal;
  return {
    locale,
    timezone,
    tables,
    splits: splitsJson(proposal),
    stray_validations: proposal.stray_validations,
    notices: [...ofTables, ...proposal.notices, ...laterNotices],
  };
}
