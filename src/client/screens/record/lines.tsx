import { ActionIcon, Button } from '@mantine/core';
import { randomId, useDidUpdate } from '@mantine/hooks';
import { Pencil, Plus } from 'lucide-react';
import { useRef, type MouseEvent, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { formatInteger } from '../../../core/format/numbers.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { cellAt } from '../../model/values.ts';
import { Section } from '../../ui/page.tsx';
import { withRows } from '../form/draft.ts';
import { newRow, type ListPlan } from '../form/form-plan.ts';
import { LinesEditor } from '../form/lines-editor.tsx';
import { LineTotals } from '../line-totals.tsx';
import { opensRow } from '../row-cell.tsx';
import { ActionTable } from './row-actions/action-table.tsx';
import type { InPlace } from './use-in-place.ts';

const CONTROLS = 'input:not([type=hidden]), textarea';

interface LinesProps {
  label: string;
  plan: ListPlan;
  lines: RecordJson[];
  /** The id of their parent. */
  within: string;
  editing: InPlace;
}

/** A record's lines: a table to read, which a click turns into one to edit. */
export function Lines({ label, plan, lines, within, editing }: LinesProps): ReactNode {
  const app = useApp();
  const frame = useRef<HTMLDivElement>(null);
  const { list, entity, can } = plan;
  const { openList, form } = editing;
  const open = editing.isOpen(list.name);
  const fields = plan.fields.filter((field) => lines.some((line) => cellAt(line, field.name)));
  const changeable = lines.length > 0 && (can.update || can.delete);

  useDidUpdate(() => {
    if (!open && document.activeElement === document.body) frame.current?.querySelector('button')?.focus();
  }, [open]);

  function edit(position: number, column?: string): void {
    flushSync(() => openList?.(list.name));
    const row = frame.current?.querySelector('tbody')?.rows[position];
    const cell = [...(row?.cells ?? [])].find(({ dataset }) => dataset.label === column);
    (
      cell?.querySelector<HTMLElement>(CONTROLS) ?? row?.querySelector<HTMLElement>(`${CONTROLS}, button`)
    )?.focus();
  }

  function add(): void {
    form.update((draft) => withRows(draft, list.name, (rows) => [...rows, newRow(randomId(), plan.blank)]));
    edit(lines.length);
  }

  function onClick({ target }: MouseEvent): void {
    const cell = (target as Element).closest<HTMLElement>('tbody td');
    if (!open && changeable && cell && opensRow(target))
      edit(cell.closest('tr')!.sectionRowIndex, cell.dataset.label);
  }

  const actions = openList && (
    <>
      {can.create && (
        <Button variant="subtle" leftSection={<Plus size={14} />} onClick={add}>
          {t.form.addLine({ label: entity.label })}
        </Button>
      )}
      {changeable && (
        <ActionIcon aria-label={t.form.edit({ title: label })} title={t.record.edit} onClick={() => edit(0)}>
          <Pencil size={14} />
        </ActionIcon>
      )}
    </>
  );

  return (
    <div
      ref={frame}
      onClick={onClick}
      onKeyDown={(event) =>
        open && event.key === 'Enter' && (event.ctrlKey || event.metaKey) && editing.commit()
      }
    >
      {open ? (
        <LinesEditor form={form} label={label} plan={plan} />
      ) : (
        <Section label={label} count={formatInteger(app, lines.length)} actions={actions}>
          <ActionTable
            within={within}
            label={label}
            entity={entity}
            columns={fields.map((field) => ({ path: field.name, label: field.label, field }))}
            records={lines}
            footer={(end) => (
              <LineTotals
                fields={fields}
                valuesOf={({ name }) => lines.map((line) => cellAt(line, name)?.value)}
              >
                {end}
              </LineTotals>
            )}
          />
        </Section>
      )}
    </div>
  );
}
