import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { useRecordPages } from '../../api/queries.ts';
import { textOf, Value } from '../../fields/registry.tsx';
import { useApp } from '../../model/app.ts';
import { paths } from '../../model/paths.ts';
import { cellAt, isBlank, titleOf } from '../../model/values.ts';
import { EndlessEnd } from '../../ui/endless-end.tsx';
import { Failed } from '../../ui/states.tsx';
import classes from './cards.module.css';
import type { RowsProps } from './rows-props.ts';
import type { Table } from './use-table.ts';

const USUAL_DETAILS = 4;

export function Cards({ table, loading, empty }: RowsProps): ReactNode {
  const pages = useRecordPages(table.entity.name, { ...table.query, limit: 30 });
  if (!pages.data) return pages.error ? <Failed error={pages.error} onRetry={pages.refetch} /> : loading;
  if (pages.data.items.length === 0) return empty;
  return (
    <div className={classes.cards}>
      <ul>
        {pages.data.items.map((record) => (
          <Card key={record.id} table={table} record={record} />
        ))}
      </ul>
      <EndlessEnd pages={pages} />
    </div>
  );
}

function Card({ table, record }: { table: Table; record: RecordJson }): ReactNode {
  const app = useApp();
  const { entity, columns } = table;
  const state = columns.find(({ field }) => field.type === 'state');
  const details = columns
    .filter((column) => column !== state && column.path !== entity.title)
    .filter(({ path }) => !isBlank(cellAt(record, path)?.value))
    .slice(0, table.view.columns ? undefined : USUAL_DETAILS);
  return (
    <li>
      <Link href={paths.record(entity.name, record.id)} className={classes.card}>
        <div className={classes.top}>
          <strong>{titleOf(entity, record)}</strong>
          {state && <Value field={state.field} cell={cellAt(record, state.path)} />}
        </div>
        <dl>
          {details.map(({ path, label, field }) => (
            <div key={path}>
              <dt>{label}</dt>
              {/* The whole card is a link, so it can hold no others. */}
              <dd>
                {field.values ? (
                  <Value field={field} cell={cellAt(record, path)} />
                ) : (
                  textOf(field, cellAt(record, path), app)
                )}
              </dd>
            </div>
          ))}
        </dl>
      </Link>
    </li>
  );
}
