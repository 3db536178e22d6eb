import { Checkbox } from '@mantine/core';
import { CircleCheck, CircleSlash } from 'lucide-react';
import type { ReactNode } from 'react';
import { correctionId } from '../../core/proposed-keys.ts';
import type { ProposedColumn, ProposedTable } from '../../core/protocol/proposal.ts';
import { t } from '../messages/catalogue.ts';
import { correctColumn, correctionOf, type Correcting } from './draft.ts';
import classes from './formula-list.module.css';

interface FormulaListProps {
  start: Correcting;
  table: ProposedTable;
}

function FormulaItem({ start, table, column }: FormulaListProps & { column: ProposedColumn }): ReactNode {
  const { source, carried, outcome } = column.formula!;
  const isKept = correctionOf(start.draft, table.id).columns?.[correctionId(column)]?.values_only;
  const Icon = carried ? CircleCheck : CircleSlash;
  // A formula decides its field's type, so a type or a link that was chosen for the plain values goes.
  const toggle = (): void =>
    correctColumn(start, table.id, column, { values_only: !isKept, type: undefined, link: undefined });
  return (
    <li data-carried={carried || undefined}>
      <Icon size={16} aria-hidden />
      <div>
        <p>
          <strong>{column.label}</strong> <code>{source}</code>
        </p>
        <small>{outcome}</small>
      </div>
      {(carried || isKept !== undefined) && (
        <Checkbox
          label={t.start.plainValues}
          aria-label={t.start.plainValuesOf({ column: column.label })}
          checked={isKept ?? false}
          onChange={toggle}
        />
      )}
    </li>
  );
}

/** Each formula of a table's columns with its proof, or with why it no longer computes. */
export function FormulaList({ start, table }: FormulaListProps): ReactNode {
  const columns = table.columns.filter(({ formula, include }) => formula && include);
  if (columns.length === 0) return null;
  const carried = columns.filter(({ formula }) => formula!.carried).length;
  return (
    <section className={classes.formulas} aria-label={t.start.formulas}>
      <h2>
        {t.start.formulas} <span>{t.start.formulasCarried({ carried, count: columns.length })}</span>
      </h2>
      <ul>
        {columns.map((column) => (
          <FormulaItem key={correctionId(column)} {...{ start, table, column }} />
        ))}
      </ul>
    </section>
  );
}
