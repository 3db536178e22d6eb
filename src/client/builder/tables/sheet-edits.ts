import type { Edit } from '../../../core/editing/edits.ts';
import { entityKeys, fieldKeys, fullNameFormula } from '../../../core/proposed-keys.ts';
import type { Proposal, ProposedTable, TableCorrection } from '../../../core/protocol/proposal.ts';

export const includedTables = ({ tables }: Proposal): ProposedTable[] =>
  tables.filter(({ include }) => include);

export function addTablesEdits(proposal: Proposal): Edit[] {
  return includedTables(proposal).flatMap((table): Edit[] => {
    const { entity, columns, full_name: fullName, unique } = table;
    const fields = {
      ...(fullName && { [fullName.field]: { type: 'text', formula: fullNameFormula(fullName.parts) } }),
      ...Object.fromEntries(
        columns.filter(({ include }) => include).map((column) => [column.field, fieldKeys(column, entity)]),
      ),
    };
    return [
      { kind: 'set', path: ['entities', entity], value: { ...entityKeys(table, proposal.locale), fields } },
      ...(unique ? [{ kind: 'append' as const, path: ['rules', entity], value: { unique } }] : []),
    ];
  });
}

/** The corrections with each link stated, so that records which change meanwhile cannot lead to other links. */
export function withLinksStated(
  { tables }: Proposal,
  corrections: Record<string, TableCorrection> = {},
): Record<string, TableCorrection> {
  const stated = tables.map(({ id, columns }) => {
    const linked = columns.map((column) => {
      const link = column.link && { table: column.link.table, column: column.link.column };
      return [column.id, { ...corrections[id]?.columns?.[column.id], link }] as const;
    });
    return [id, { ...corrections[id], columns: Object.fromEntries(linked) }] as const;
  });
  return Object.fromEntries(stated);
}
