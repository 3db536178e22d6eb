import { hasChoices, isDecimal } from '../../core/fields/field-types.ts';
import type { Limits } from '../../core/limits.ts';
import type {
  Corrections,
  LinkTarget,
  Proposal,
  ProposedColumn,
  ProposedTable,
} from '../../core/protocol/proposal.ts';
import { addFirstApp } from '../first-app/first-app.ts';
import { carryFormulas } from '../formulas/carry.ts';
import { readFormulaHints } from '../formulas/hints.ts';
import { constantNotices, withFormula } from '../formulas/report.ts';
import { withListsApart } from '../lists/find-lists.ts';
import { proposedSplit } from '../split/proposed-split.ts';
import { draftSplitTables } from '../split/split-drafts.ts';
import { proposeDashboards } from '../summary/dashboards.ts';
import { columnName } from '../table/spelling.ts';
import { carryValidations } from '../validation/carry-validations.ts';
import { declaredOptions, valuesOf } from '../validation/declared-type.ts';
import { settleLists } from '../validation/list-links.ts';
import { strayNotices } from '../validation/strays.ts';
import {
  draftExisting,
  filledCount,
  isMultiple,
  refsOf,
  type DraftColumn,
  type DraftTable,
  type ExistingTable,
} from './draft.ts';
import { chooseKey } from './keys.ts';
import { fieldLabels, tableLabels } from './labels.ts';
import { chooseLocale } from './locale.ts';
import { nameEverything, type NameAllocator } from './naming.ts';
import { findOwners } from './ownership.ts';
import { chooseFirstColumns, chooseTitle } from './presentation.ts';
import { problemsOf } from './proposal-problems.ts';
import { setNotesAside } from './record-notes.ts';
import { findRefs } from './refs.ts';
import { columnRemarks, sameColumnsNotices, tableNotices } from './remarks.ts';
import { proposedUnmatched } from './unmatched.ts';
import type { FilesProfile } from './profile-files.ts';

export interface Inference {
  proposal: Proposal;
  /** The included tables, with what it takes to load their rows. */
  tables: DraftTable[];
}

function linkTarget(column: DraftColumn): LinkTarget {
  return { table: column.parent.id, column: column.id };
}

function proposedColumn(draft: DraftColumn, label: string, timezone: string): ProposedColumn {
  const { parent, column, target } = draft;
  const type = target ? 'ref' : draft.type;
  return {
    id: draft.id,
    corrected_as: draft.correctionId,
    header: column.header,
    include: parent.columns.includes(draft),
    field: draft.field,
    label: label,
    help: column.help,
    type,
    types: draft.fitting,
    multiple: isMultiple(draft) || undefined,
    may_be_tags: draft.mayBeTags || undefined,
    link: target && {
      ...linkTarget(target),
      to: target.parent.entity,
      inverse: draft.inverse,
      owned: draft === parent.owner,
    },
    links: draft.targets.filter((other) => other.target === null).map(linkTarget),
    unmatched: proposedUnmatched(draft),
    unique: draft === parent.key,
    ...(isDecimal({ type }) && declaredOptions(draft)),
    ...(hasChoices({ type }) && {
      values: valuesOf(draft),
    }),
    samples: column.profile.samples,
    filled: filledCount(draft),
    evidence: columnRemarks(draft, timezone).map(({ text }) => text),
  };
}

function proposedTable(
  draft: DraftTable,
  names: NameAllocator | undefined,
  timezone: string,
  locale: string,
): ProposedTable {
  const { table } = draft;
  const fields = (columns: DraftColumn[]): string[] => columns.map(({ field }) => field);
  const titleColumns = chooseTitle(draft);
  const fullName =
    names && titleColumns.length > 1
      ? { field: names.claim('name', 'full_name'), parts: fields(titleColumns) }
      : null;
  const title = fullName?.field ?? titleColumns[0]?.field ?? null;
  const first = chooseFirstColumns(draft, titleColumns);
  const titleAt =
    first[0] && (first[0] === draft.key || first[0] === draft.owner) && first[0].id === 0 ? 1 : 0;
  const labels = fieldLabels(draft);
  return {
    id: draft.id,
    file: table.source.file,
    sheet: table.source.sheet,
    split_from: draft.splitFrom,
    cells: table.source.part?.cells,
    cross_tab: table.crossTab && { is_wide: !table.source.isReshaped, rows: table.crossTab.wide.rows },
    encoding: table.source.encoding,
    include: draft.include,
    entity: draft.entity,
    ...tableLabels(draft),
    header_row: table.headerRow,
    rows: table.rows,
    blank_rows: table.blankRows,
    left_out: table.leftOut,
    key: draft.key?.field ?? null,
    title,
    full_name: fullName,
    unique: draft.uniquePair && fields(draft.uniquePair),
    first_columns: title === null ? fields(first) : fields(first).toSpliced(titleAt, 0, title),
    columns: draft.allColumns.map((column) =>
      withFormula(proposedColumn(column, labels[column.id] ?? '', timezone), column, locale),
    ),
    totals: [],
    views: [],
    notices: tableNotices(draft, timezone),
  };
}

/** Infers an app from profiled files, taking a person's corrections into account. With `appTables`, it adds to an app. */
export async function propose(
  filesProfile: FilesProfile,
  corrections: Corrections & { name: string; timezone: string; language?: string },
  limits: Limits,
  appTables: ExistingTable[] = [],
  takenConstants: string[] = [],
): Promise<Inference> {
  const { drafts, splits } = await draftSplitTables(filesProfile, corrections, appTables);
  const tables = drafts.filter((draft) => draft.include);
  const existing = draftExisting(appTables, drafts.length, corrections.timezone);
  const hints = await readFormulaHints(drafts, filesProfile.sheets);
  settleLists(tables);
  // The search for links compares each column with every other, and what is too large is refused anyway.
  if (tables.length < limits.entities && tables.every(({ columns }) => columns.length <= limits.fields))
    await withListsApart(tables, existing, hints.read, () =>
      findRefs(tables, existing, corrections.unmatched),
    );
  const refs = tables.flatMap(refsOf);
  for (const draft of tables) draft.key = chooseKey(draft, refs);
  await findOwners(tables);
  tables.forEach(setNotesAside);
  const names = nameEverything(drafts, existing);
  const { name, timezone, language } = corrections;
  const locale = corrections.locale ?? chooseLocale(tables, corrections);
  const formulas = await carryFormulas(
    {
      ...{
        profile: filesProfile,
        corrections,
        drafts,
        existing,
        hints,
        names,
        takenConstants,
        timezone,
        locale,
        limits,
      },
      describe: (column) => proposedColumn(column, '', timezone),
    },
    language,
  );
  const { dashboards, notices } = await proposeDashboards(filesProfile, tables, formulas, locale);
  const proposal: Proposal = {
    name,
    timezone,
    locale,
    tables: drafts.map((draft) => proposedTable(draft, names.get(draft), timezone, locale)),
    existing: existing.map(({ id, subject, columns }) => ({
      id,
      plural: subject.plural,
      columns: columns.map(({ column }) => ({ label: columnName(column) })),
    })),
    splits: splits.map((split) => proposedSplit(split, drafts)),
    constants: [],
    overview: [],
    dashboards,
    stray_validations: filesProfile.strayValidations,
    notices: [
      ...filesProfile.notices,
      ...notices,
      ...strayNotices(filesProfile.strayValidations, corrections.language),
      ...sameColumnsNotices(tables),
    ],
    problems: problemsOf(tables, existing, limits, corrections.language),
  };
  await carryValidations(proposal, tables, formulas);
  addFirstApp(proposal, tables, names);
  // This comes last, since whatever translates a formula may add a constant.
  proposal.constants = formulas.constants;
  proposal.notices.push(...constantNotices(filesProfile, proposal.constants, language));
  return { proposal, tables };
}
