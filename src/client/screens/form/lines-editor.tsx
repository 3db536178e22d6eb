import { ActionIcon, Button, Input, VisuallyHidden } from '@mantine/core';
import { randomId } from '@mantine/hooks';
import { Plus, Trash2 } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import type { FieldView } from '../../../core/protocol/app-view.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import { Control, FIELD_UIS, isFigure, Value } from '../../fields/registry.tsx';
import { t } from '../../messages/catalogue.ts';
import { named, useApp, type Field } from '../../model/app.ts';
import { lineageOf } from '../../model/lineage.ts';
import { cellAt, own, type CellValue } from '../../model/values.ts';
import { Section } from '../../ui/page.tsx';
import plain from '../../ui/plain-table.module.css';
import { toast } from '../../ui/toasts.tsx';
import { LineTotals } from '../line-totals.tsx';
import { entryOf, rowsOf, withRows, type DraftRow } from './draft.ts';
import { newRow, type ListPlan } from './form-plan.ts';
import classes from './lines-editor.module.css';
import { enteredLineFields, isInUse, errorKeyOf } from './submission.ts';
import { useLinePreview } from './use-line-preview.ts';
import type { RecordForm } from './use-record-form.ts';

export function LinesEditor({
  form,
  label,
  plan,
}: {
  form: RecordForm;
  label: string;
  plan: ListPlan;
}): ReactNode {
  const list = plan.list.name;
  const rows = rowsOf(form.draft, list);
  const body = useRef<HTMLTableSectionElement>(null);
  const addButton = useRef<HTMLButtonElement>(null);
  // The offer to undo a removal ends with the next one, or with the form.
  const [undoOffer, setUndoOffer] = useState<{ withdraw: () => void }>();
  useEffect(() => undoOffer?.withdraw, [undoOffer]);
  const preview = useLinePreview(form, plan);
  const fields = plan.fields.filter(
    (field) =>
      field.can.create ||
      field.can.update ||
      field.computed ||
      rows.some((row) => cellAt(row.base, field.name)),
  );
  const changeRows = (change: (rows: DraftRow[]) => DraftRow[]): void =>
    form.update((draft) => withRows(draft, list, change));

  function cellOf(row: DraftRow, field: FieldView): CellValue | undefined {
    if (!field.computed) return entryOf(row, field.name);
    const line = preview(row);
    return line && cellAt(line, field.name);
  }

  function valuesOf({ name }: Field): (FieldValue | undefined)[] | null {
    const field = named(fields, name);
    const cells = rows.filter((row) => isInUse(plan, row)).map((row) => field && cellOf(row, field));
    return field?.computed && cells.includes(undefined) ? null : cells.map((cell) => cell?.value);
  }

  function add(): void {
    flushSync(() => changeRows((held) => [...held, newRow(randomId(), plan.blank)]));
    body.current?.lastElementChild?.querySelector<HTMLElement>('input, textarea')?.focus();
  }

  function remove(row: DraftRow, index: number): void {
    changeRows((held) => held.filter(({ key }) => key !== row.key));
    addButton.current?.focus();
    const undo = (): void => changeRows((held) => held.toSpliced(index, 0, row));
    if (isInUse(plan, row))
      setUndoOffer({ withdraw: toast(t.form.lineRemoved, { label: t.record.undo, run: undo }) });
  }

  if (rows.length === 0 && !plan.can.create) return null;
  return (
    <Section label={label}>
      {rows.length > 0 && (
        <div className={`${plain.frame} ${classes.frame}`}>
          {/* Enter in a cell must not save a half-entered record. */}
          <table
            className={`${plain.table} ${classes.table}`}
            aria-label={label}
            onKeyDown={(event) =>
              event.key === 'Enter' && event.target instanceof HTMLInputElement && event.preventDefault()
            }
          >
            <Head fields={fields} />
            <tbody ref={body}>
              {rows.map((row, index) => (
                <Line
                  key={row.firstKey ?? row.key}
                  {...{ form, plan, fields, row, cellOf }}
                  position={index + 1}
                  onRemove={() => remove(row, index)}
                />
              ))}
            </tbody>
            <LineTotals fields={fields} valuesOf={valuesOf}>
              <td />
            </LineTotals>
          </table>
        </div>
      )}
      {form.marks.has(list) && <Input.Error>{form.marks.get(list)}</Input.Error>}
      {plan.can.create && (
        <Button
          ref={addButton}
          variant="default"
          className={classes.add}
          leftSection={<Plus size={15} />}
          onClick={add}
        >
          {t.form.addLine({ label: plan.entity.label })}
        </Button>
      )}
    </Section>
  );
}

function Head({ fields }: { fields: FieldView[] }): ReactNode {
  return (
    <thead>
      <tr>
        {fields.map((field) => {
          const { width, stretches } = FIELD_UIS[field.type];
          return (
            <th
              key={field.name}
              scope="col"
              title={field.help}
              data-numeric={isFigure(field) || undefined}
              style={stretches ? { minWidth: width * 0.8 } : { width, minWidth: width }}
            >
              {field.label}
              {field.required && (
                <span className={classes.required} aria-hidden>
                  {' '}
                  *
                </span>
              )}
            </th>
          );
        })}
        <th scope="col" className={classes.end}>
          <VisuallyHidden>{t.form.remove}</VisuallyHidden>
        </th>
      </tr>
    </thead>
  );
}

interface LineProps {
  form: RecordForm;
  plan: ListPlan;
  fields: FieldView[];
  row: DraftRow;
  position: number;
  cellOf: (row: DraftRow, field: FieldView) => CellValue | undefined;
  onRemove: () => void;
}

function Line({ form, plan, fields, row, position, cellOf, onRemove }: LineProps): ReactNode {
  const app = useApp();
  const at = { list: plan.list.name, key: row.key };
  const entered = enteredLineFields(plan, row);
  const mark = form.marks.get(errorKeyOf(at));
  return (
    <>
      <tr>
        {fields.map((field) => {
          const control = entered.includes(field) && form.control(at, row, field);
          return (
            <td
              key={lineageOf(app, 'field', field.name, plan.entity.name)}
              data-label={field.label}
              data-wide={FIELD_UIS[field.type].wide || undefined}
              onBlur={() => own(row.edits, field.name) && form.leave(errorKeyOf(at, field.name))}
            >
              {control ? (
                <Control
                  {...control}
                  frame={{
                    ...control.frame,
                    'aria-label': t.form.cell({ label: field.label, line: position }),
                  }}
                />
              ) : (
                <div className={classes.fixed} data-numeric={isFigure(field) || undefined}>
                  <Value field={field} cell={cellOf(row, field)} />
                </div>
              )}
            </td>
          );
        })}
        <td className={classes.end}>
          {(!row.saved || plan.can.delete) && (
            <ActionIcon aria-label={t.form.removeLine({ line: position })} onClick={onRemove}>
              <Trash2 size={14} />
            </ActionIcon>
          )}
        </td>
      </tr>
      {mark && (
        <tr className={classes.mark}>
          <td colSpan={fields.length + 1}>
            <Input.Error>{mark}</Input.Error>
          </td>
        </tr>
      )}
    </>
  );
}
