import { Checkbox } from '@mantine/core';
import type { ReactNode } from 'react';
import type { ProposedTable } from '../../core/protocol/proposal.ts';
import { t } from '../messages/catalogue.ts';
import { Notices } from '../transfer/findings.tsx';
import shared from '../transfer/transfer.module.css';
import plain from '../ui/plain-table.module.css';
import { ColumnRow } from './column-row.tsx';
import { correctionOf } from './draft.ts';
import { NameInput } from './name-input.tsx';
import classes from './proposal.module.css';
import type { Start } from './use-start.ts';

interface TableEditorProps {
  start: Start;
  tables: ProposedTable[];
  table: ProposedTable;
}

export function TableEditor({ start, tables, table }: TableEditorProps): ReactNode {
  const correction = correctionOf(start.draft, table.id);
  const correct = start.correct.bind(null, table.id);
  const { include = table.include, plural = table.plural, label = table.label } = correction;
  const source = [
    [table.file, table.sheet].filter(Boolean).join(' › '),
    t.transfer.rows({ count: table.rows }),
    table.encoding,
  ];
  return (
    <section className={classes.editor} aria-label={plural}>
      <div className={classes.about}>
        <NameInput
          label={t.start.plural}
          value={plural}
          disabled={!include}
          onRename={(name) => correct({ plural: name })}
        />
        <NameInput
          label={t.start.label}
          value={label}
          disabled={!include}
          onRename={(name) => correct({ label: name })}
        />
        <div>
          <p>{source.filter(Boolean).join(' · ')}</p>
          <Checkbox
            label={t.start.include}
            checked={include}
            onChange={() => correct({ include: !include })}
          />
        </div>
      </div>
      <Notices notices={table.notices} />
      {include && (
        <div className={plain.frame}>
          <table
            className={`${plain.table} ${shared.columns} ${classes.columns}`}
            aria-label={t.start.columnsOf({ table: plural })}
          >
            <thead>
              <tr>
                {[t.start.keep, t.transfer.column, t.start.type, t.transfer.samples].map((header) => (
                  <th key={header} scope="col">
                    {header}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {table.columns.map((column) => {
                const held = correction.columns?.[column.id] ?? {};
                return (
                  <ColumnRow
                    key={column.id}
                    {...{ tables, table, column }}
                    correction={held}
                    onCorrect={(change) =>
                      correct({ columns: { ...correction.columns, [column.id]: { ...held, ...change } } })
                    }
                  />
                );
              })}
            </tbody>
          </table>
        </div>
      )}
    </section>
  );
}
