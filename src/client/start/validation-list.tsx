import { Checkbox } from '@mantine/core';
import { CircleSlash } from 'lucide-react';
import type { ReactNode } from 'react';
import { correctionId } from '../../core/proposed-keys.ts';
import type { ProposedTable } from '../../core/protocol/proposal.ts';
import { t } from '../messages/catalogue.ts';
import { correctColumn, correctionOf, type Correcting } from './draft.ts';
import classes from './validation-list.module.css';

/** What becomes of the validations of a table's columns. Each one that is carried can be turned off. */
export function ValidationList({ start, table }: { start: Correcting; table: ProposedTable }): ReactNode {
  const { columns: corrections } = correctionOf(start.draft, table.id);
  const columns = table.columns.filter(({ validation }) => validation);
  if (columns.length === 0) return null;
  return (
    <section className={classes.rules} aria-label={t.start.rules}>
      <h2>{t.start.rules}</h2>
      <ul>
        {columns.map((column) => {
          const id = correctionId(column);
          const { carried, is_off: isOff, summary } = column.validation!;
          const isOn = corrections?.[id]?.validation ?? true;
          return (
            <li key={id}>
              {carried || isOff ? (
                <Checkbox
                  label={summary}
                  checked={isOn}
                  onChange={() => correctColumn(start, table.id, column, { validation: !isOn })}
                />
              ) : (
                <p>
                  <CircleSlash size={16} aria-hidden />
                  {summary}
                </p>
              )}
            </li>
          );
        })}
      </ul>
    </section>
  );
}
