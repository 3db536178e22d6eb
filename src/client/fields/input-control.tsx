import { Checkbox, Input } from '@mantine/core';
import { useEffect, useRef, type KeyboardEvent, type ReactNode } from 'react';
import { t } from '../messages/catalogue.ts';
import { named, useApp } from '../model/app.ts';
import { describeRecords, distinctNames } from '../model/descriptions.ts';
import lines from '../screens/form/lines-editor.module.css';
import plain from '../ui/plain-table.module.css';
import { Failed, SkeletonRows } from '../ui/states.tsx';
import type { ControlProps } from './field-ui.ts';
import classes from './input-table.module.css';
import { Control, FIELD_UIS, isFigure } from './registry.tsx';
import type { InputRow, InputTableState } from './use-input-tables.ts';

const CELL_CONTROLS = 'input:not([type=hidden]), textarea';

/** The control for one of an action's inputs, which may be a table. */
export function InputControl({ table, ...control }: ControlProps & { table?: InputTableState }): ReactNode {
  if (!table) return <Control {...control} />;
  const { label, description, required, error } = control.frame;
  const { record, rows, failure, retry } = table;
  return (
    <Input.Wrapper
      {...{ label, description, required, error }}
      labelElement="div"
      className={classes.wrapper}
    >
      <div className={classes.frame}>
        {record === null && <p className={plain.none}>{t.inputTable.several}</p>}
        {record !== null &&
          !rows &&
          (failure ? <Failed error={failure} onRetry={retry} /> : <SkeletonRows rows={3} columns={2} />)}
        {rows?.length === 0 && <p className={plain.none}>{t.inputTable.none}</p>}
        {rows && rows.length > 0 && <Rows {...control} rows={rows} within={record!} />}
      </div>
    </Input.Wrapper>
  );
}

/** Enter goes down the column, as in a spreadsheet. Only in the last row does it send the dialog. */
function moveDown(event: KeyboardEvent): void {
  const { key, target, defaultPrevented } = event;
  const cell = target instanceof HTMLInputElement && target.closest('td');
  if (key !== 'Enter' || defaultPrevented || !cell) return;
  const below = [...cell.closest('tbody')!.rows].slice(cell.closest('tr')!.sectionRowIndex + 1);
  const next = below
    .map((row) => row.cells[cell.cellIndex]?.querySelector<HTMLInputElement>(CELL_CONTROLS))
    .find(Boolean);
  if (!next) return;
  event.preventDefault();
  next.focus();
  next.select();
}

function Rows({
  field,
  frame,
  rows,
  within,
}: ControlProps & { rows: InputRow[]; within: string }): ReactNode {
  const app = useApp();
  const body = useRef<HTMLTableSectionElement>(null);
  const entity = named(app.entities, field.to)!;
  const descriptions = describeRecords(
    app,
    entity,
    rows.map(({ record }) => record),
    within,
  );
  const names = distinctNames(descriptions);
  const ticked = rows.filter(({ isTicked }) => isTicked).length;

  // The rows come after the dialog has opened, and so has placed the focus.
  const isFirst = frame['data-autofocus'];
  useEffect(() => {
    if (!isFirst || document.activeElement?.matches(CELL_CONTROLS)) return;
    const first = body.current?.querySelector<HTMLInputElement>(`td + td :is(${CELL_CONTROLS})`);
    first?.setAttribute('data-autofocus', 'true');
    first?.focus();
    first?.select();
  }, [isFirst]);

  return (
    <div className={`${plain.frame} ${lines.frame}`}>
      <table className={`${plain.table} ${lines.table}`} aria-label={field.label} onKeyDown={moveDown}>
        <thead>
          <tr>
            <th scope="col">
              <Checkbox
                size="xs"
                label={entity.label}
                aria-label={t.rowActions.selectAll}
                checked={ticked === rows.length}
                indeterminate={ticked > 0 && ticked < rows.length}
                onChange={() => rows.forEach(({ tick }) => tick(ticked < rows.length))}
              />
            </th>
            {field.columns!.map((column) => (
              <th
                key={column.name}
                scope="col"
                title={column.help}
                data-numeric={isFigure(column) || undefined}
                style={{ width: FIELD_UIS[column.type].width, minWidth: FIELD_UIS[column.type].width * 0.8 }}
              >
                {column.label}
                {column.required && (
                  <span className={lines.required} aria-hidden>
                    {' '}
                    *
                  </span>
                )}
              </th>
            ))}
          </tr>
        </thead>
        <tbody ref={body}>
          {rows.map(({ record, isTicked, tick, cells, error }, index) => (
            <tr key={record.id} className={isTicked ? undefined : classes.leftOut}>
              <td data-wide>
                <Checkbox
                  size="xs"
                  className={classes.name}
                  styles={{ label: { fontSize: 'var(--text-sm)' } }}
                  label={
                    <>
                      {descriptions[index]!.label} <small>{descriptions[index]!.detail}</small>
                    </>
                  }
                  error={error}
                  checked={isTicked}
                  onChange={({ target }) => tick(target.checked)}
                />
              </td>
              {cells.map((cell) => (
                <td
                  key={cell.field.name}
                  data-label={cell.field.label}
                  data-wide={FIELD_UIS[cell.field.type].wide || undefined}
                >
                  {isTicked && (
                    <Control
                      {...cell}
                      frame={{
                        ...cell.frame,
                        'aria-label': t.record.listOf({ action: cell.field.label, list: names[index]! }),
                      }}
                    />
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
