import { Checkbox } from '@mantine/core';
import type { ReactNode } from 'react';
import { correctionId } from '../../core/proposed-keys.ts';
import type { Proposal, ProposedTable } from '../../core/protocol/proposal.ts';
import { t } from '../messages/catalogue.ts';
import { Notices } from '../transfer/findings.tsx';
import shared from '../transfer/transfer.module.css';
import plain from '../ui/plain-table.module.css';
import { ColumnRow } from './column-row.tsx';
import { CrossTabChoice } from './cross-tab-choice.tsx';
import { correctColumn, correctionOf, type Correcting } from './draft.ts';
import { FormulaList } from './formula-list.tsx';
import { NameInput } from './name-input.tsx';
import classes from './proposal.module.css';
import { SplitQuestion } from './split-question.tsx';
import { UnmatchedValues } from './unmatched-values.tsx';
import { ValidationList } from './validation-list.tsx';

interface TableEditorProps {
  start: Correcting;
  proposal: Proposal;
  table: ProposedTable;
}

export function TableEditor({ start, proposal, table }: TableEditorProps): ReactNode {
  const tables = [...proposal.tables, ...proposal.existing];
  const correction = correctionOf(start.draft, table.id);
  const correct = start.correct.bind(null, table.id);
  const { include = table.include, plural = table.plural, label = table.label } = correction;
  const source = [
    [table.file, table.sheet, table.cells].filter(Boolean).join(' › '),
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
          {table.split_from === undefined && (
            <Checkbox
              label={t.start.include}
              checked={include}
              onChange={() => correct({ include: !include })}
            />
          )}
        </div>
      </div>
      <CrossTabChoice start={start} table={table} />
      <SplitQuestion start={start} proposal={proposal} table={table} />
      {include &&
        table.columns.map((column) => (
          <UnmatchedValues
            key={correctionId(column)}
            column={column}
            target={tables[column.link?.table ?? -1]?.plural ?? ''}
            correction={correction.columns?.[correctionId(column)] ?? {}}
            onCorrect={(change) => correctColumn(start, table.id, column, change)}
          />
        ))}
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
              {table.columns.map((column) => (
                <ColumnRow
                  key={correctionId(column)}
                  {...{ tables, table, column }}
                  correction={correction.columns?.[correctionId(column)] ?? {}}
                  onCorrect={(change) => correctColumn(start, table.id, column, change)}
                />
              ))}
            </tbody>
          </table>
        </div>
      )}
      {include && <FormulaList start={start} table={table} />}
      {include && <ValidationList start={start} table={table} />}
    </section>
  );
}
