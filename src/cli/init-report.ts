import { localeSamples } from '../core/locale-samples.ts';
import { shownTables } from '../core/proposed-keys.ts';
import type { Proposal, ProposedTable } from '../core/protocol/proposal.ts';
import type { ProposedFormula } from '../core/protocol/sheet-formulas.ts';
import type { ProposedValidation } from '../core/protocol/validations.ts';
import { sourceName } from '../sheets/read/source.ts';
import { counted, quotedUpTo } from '../sheets/wording.ts';
import { describeSplits, splitsJson } from './split-report.ts';

const SHOWN_FORMULA = 80;

function accountOf({
  rows,
  left_out: leftOut,
  blank_rows: blank,
  encoding,
  split_from,
  cross_tab: crossTab,
}: ProposedTable): string {
  if (split_from !== undefined) return `${counted(rows, 'record')} split off`;
  const unloaded = [leftOut.length > 0 && `${leftOut.length} left out`, blank > 0 && `${blank} blank`].filter(
    Boolean,
  );
  const own = crossTab?.rows ?? rows;
  const read = own + leftOut.length + blank;
  const records = crossTab?.is_wide === false ? ` as ${counted(rows, 'record')}` : '';
  const loaded =
    unloaded.length > 0
      ? `${own.toLocaleString('en')} loaded${records}, ${unloaded.join(', ')}`
      : `all loaded${records}`;
  return `${counted(read, 'row')} read, ${loaded}${encoding ? ` (${encoding})` : ''}`;
}

/** With `onlyNotable`, without those that agree in every row. */
function formulaLines({ columns }: ProposedTable, onlyNotable = false): string[] {
  return columns.flatMap(({ header, label, formula }) => {
    if (!formula || (onlyNotable && formula.carried && formula.agree === formula.rows)) return [];
    const source = quotedUpTo(SHOWN_FORMULA, formula.source).slice(1, -1);
    return `${formula.carried ? 'Formula: ' : ''}${header || label} ${source}. ${formula.outcome}`;
  });
}

export function describeNewApp(proposal: Proposal, laterNotices: string[]): string {
  const lines = shownTables(proposal).flatMap((table) => {
    const links = table.columns.flatMap(({ include, field, link }) =>
      include && link
        ? [link.owned ? `lines of ${link.to}` : field === link.to ? field : `${link.to} (${field})`]
        : [],
    );
    return [
      table.include ? `${sourceName(table)} -> ${table.entity}: ${accountOf(table)}` : sourceName(table),
      ...(links.length > 0 ? [`  Links: ${links.join(', ')}`] : []),
      ...formulaLines(table).map((line) => `  ${line}`),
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

function formulaJson({ source, carried, agree, rows, reason }: ProposedFormula): object {
  return { source, carried, agree, rows, reason };
}

function validationJson({ source, carried, reason, broken, broken_rows }: ProposedValidation): object {
  return { source, carried, reason, broken, broken_rows };
}

export function newAppJson(proposal: Proposal, laterNotices: string[]): object {
  const tables = proposal.tables
    .filter(({ include }) => include)
    .map(
      ({
        file,
        sheet,
        entity,
        rows,
        encoding,
        header_row,
        blank_rows,
        left_out,
        key,
        columns,
        ...table
      }) => ({
        ...{ file, sheet, entity, rows, encoding, header_row, blank_rows, left_out, key },
        cells: table.cells,
        cross_tab: table.cross_tab,
        columns: columns.map(({ header, field, type, link, formula, validation }) => ({
          header,
          field,
          type,
          ...(link && { to: link.to }),
          ...(formula && { formula: formulaJson(formula) }),
          ...(validation && { validation: validationJson(validation) }),
        })),
      }),
    );
  const ofTables = shownTables(proposal).flatMap((table) =>
    [...formulaLines(table, true), ...table.notices].map((notice) => `${sourceName(table)}: ${notice}`),
  );
  const { locale, timezone } = proposal;
  return {
    locale,
    timezone,
    tables,
    splits: splitsJson(proposal),
    dashboards: proposal.dashboards,
    stray_validations: proposal.stray_validations,
    notices: [...ofTables, ...proposal.notices, ...laterNotices],
  };
}
