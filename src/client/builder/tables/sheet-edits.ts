import { allScreens } from '../../../core/access/screen-views.ts';
import type { App } from '../../../core/definition/model.ts';
import { keysAt } from '../../../core/editing/document.ts';
import type { Edit } from '../../../core/editing/edits.ts';
import { labelToWrite, newName } from '../../../core/editing/new-name.ts';
import type { YamlValue } from '../../../core/editing/write-yaml.ts';
import {
  addedKeys,
  constantKeys,
  correctionId,
  entityKeys,
  fieldKeys,
  fullNameFormula,
  screensOf,
} from '../../../core/proposed-keys.ts';
import type { Proposal, ProposedTable, TableCorrection } from '../../../core/protocol/proposal.ts';

export const includedTables = ({ tables }: Proposal): ProposedTable[] =>
  tables.filter(({ include }) => include);

/** A table that has a board or a calendar is listed in the menu with them. */
function screenEdits(table: ProposedTable, app: App): Edit[] {
  const listed = Object.keys(keysAt(app, ['screens']));
  // Screens that are listed come first, so these would take the place of the app's first page.
  if (table.views.length === 0 || (listed.length === 0 && app.entities.size > 1)) return [];
  const claim = (...names: string[]): string => names.find((name) => !listed.includes(name)) ?? '';
  const screens = screensOf(table, claim, '').filter(([name]) => name !== '');
  return screens.map(([name, value]) => ({ kind: 'set', path: ['screens', name], value }));
}

function dashboardEdits({ dashboards }: Proposal, app: App): Edit[] {
  const taken = ['api', 'r', ...allScreens(app).map(({ name }) => name)];
  return dashboards.map(({ label, tiles }): Edit => {
    const name = newName(label, 'dashboard', (one) => taken.includes(one));
    taken.push(name);
    return {
      kind: 'set',
      path: ['screens', name],
      value: { type: 'dashboard', label: labelToWrite(label, name), tiles },
    };
  });
}

export function addTablesEdits(proposal: Proposal, app: App): Edit[] {
  const constants = proposal.constants.map((constant): Edit => ({
    kind: 'set',
    path: ['constants', constant.name],
    value: constantKeys(constant),
  }));
  const tables = includedTables(proposal).flatMap((table): Edit[] => {
    const { entity, columns, full_name: fullName, unique } = table;
    const fields = {
      ...(fullName && { [fullName.field]: { type: 'text', formula: fullNameFormula(fullName.parts) } }),
      ...Object.fromEntries(
        columns
          .filter(({ include }) => include)
          .flatMap((column): [string, YamlValue][] => [
            [column.field, fieldKeys(column, entity)],
            ...(column.helpers ?? []).map((helper): [string, YamlValue] => [helper.field, addedKeys(helper)]),
          ]),
      ),
      ...Object.fromEntries(table.totals.map((total) => [total.field, addedKeys(total)])),
    };
    return [
      { kind: 'set', path: ['entities', entity], value: { ...entityKeys(table, proposal.locale), fields } },
      ...(unique ? [{ kind: 'append' as const, path: ['rules', entity], value: { unique } }] : []),
      ...columns.flatMap(({ validation }): Edit[] =>
        validation?.rule ? [{ kind: 'append', path: ['rules', entity], value: validation.rule }] : [],
      ),
      ...screenEdits(table, app),
    ];
  });
  return [...constants, ...tables, ...dashboardEdits(proposal, app)];
}

/** The corrections with each link stated, so that records which change meanwhile cannot lead to other links. */
export function withLinksStated(
  { tables }: Proposal,
  corrections: Record<string, TableCorrection> = {},
): Record<string, TableCorrection> {
  const stated = tables.map(({ id, columns }) => {
    const linked = columns.map((column) => {
      const link = column.link && { table: column.link.table, column: column.link.column };
      const key = correctionId(column);
      return [key, { ...corrections[id]?.columns?.[key], link }] as const;
    });
    return [id, { ...corrections[id], columns: Object.fromEntries(linked) }] as const;
  });
  return Object.fromEntries(stated);
}
