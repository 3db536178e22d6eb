import { Group, Stack, Text } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { useRef, useState, type ReactNode } from 'react';
import type { Condition } from '../../../core/protocol/table-view.ts';
import type { Entry } from '../../fields/field-ui.ts';
import { Control } from '../../fields/registry.tsx';
import { t } from '../../messages/catalogue.ts';
import { columnAt, named, useApp, type Column } from '../../model/app.ts';
import { toastFailure } from '../../ui/toasts.tsx';
import { newCondition, operatorsOf } from './conditions.ts';
import { columnOptions, PanelFooter, PanelSelect, RemoveButton } from './panel-parts.tsx';
import classes from './table.module.css';
import type { TableState, ViewChange } from './use-table.ts';

export function FilterPanel({ table }: { table: TableState }): ReactNode {
  const app = useApp();
  const { conditions, any } = table.view;
  const changedBefore = useRef(false);

  // A press outside takes the panel away before the focus can leave, and with it a name that is being typed.
  const panel = useRef<HTMLDivElement>(null);
  const isLeft = useRef(false);
  useWindowEvent(
    'pointerdown',
    ({ target }) => {
      isLeft.current = !panel.current?.contains(target as Node);
      if (isLeft.current) panel.current?.querySelector<HTMLElement>(':focus')?.blur();
    },
    true,
  );

  // All that is done in one opening of the panel is one step for Back.
  function change(view: ViewChange): void {
    table.change(view, { replace: changedBefore.current });
    changedBefore.current = true;
  }

  // A typed name is looked up first, and its condition may have been removed by then.
  function replace(index: number, old: Condition, changed: Condition): void {
    change(({ conditions: now }) =>
      now[index]?.path === old.path ? { conditions: now.with(index, changed) } : {},
    );
  }

  const unused = table.available.filter((column) => !conditions.some(({ path }) => path === column.path));
  const [first] = [...unused, ...table.available];
  return (
    <Stack ref={panel} gap="xs">
      {conditions.length === 0 && (
        <Text size="sm" c="dimmed">
          {t.filter.none}
        </Text>
      )}
      {conditions.length > 1 && (
        <div className={classes.match}>
          <PanelSelect
            label={t.filter.match}
            options={[
              { value: 'all', label: t.filter.all },
              { value: 'any', label: t.filter.any },
            ]}
            value={any ? 'any' : 'all'}
            onChange={(match) => change({ any: match === 'any' })}
          />
        </div>
      )}
      {conditions.map((condition, index) => {
        const column = columnAt(app, table.entity, condition.path);
        const remove = (): void => change({ conditions: conditions.toSpliced(index, 1) });
        return !column || table.unusable.includes(condition) ? (
          <Group key={index} justify="space-between" wrap="nowrap">
            <Text size="sm">{t.filter.unusable({ label: column?.label })}</Text>
            <RemoveButton label={t.filter.remove({ position: index + 1 })} onClick={remove} />
          </Group>
        ) : (
          <ConditionRow
            key={index}
            position={index + 1}
            condition={condition}
            column={column}
            available={table.available}
            onChange={(changed) => replace(index, condition, changed)}
            onFault={(fault) => isLeft.current && toastFailure(new Error(fault))}
            onRemove={remove}
          />
        );
      })}
      <PanelFooter
        addLabel={t.filter.add}
        onAdd={
          first && (() => change({ conditions: [...conditions, newCondition(first.path, first.field)] }))
        }
        clearLabel={t.filter.clear}
        onClear={conditions.length > 0 ? () => change({ conditions: [], any: false }) : undefined}
      />
    </Stack>
  );
}

interface ConditionRowProps {
  position: number;
  condition: Condition;
  column: Column;
  available: Column[];
  onChange: (condition: Condition) => void;
  /** Is told why a typed text is no value, since the panel may be gone by then. */
  onFault: (fault: string) => void;
  onRemove: () => void;
}

function ConditionRow({
  position,
  condition,
  column,
  available,
  onChange,
  onFault,
  onRemove,
}: ConditionRowProps): ReactNode {
  const operators = operatorsOf(column.field);
  const operand = named(operators, condition.operator)?.operand;
  // The URL holds the value alone; half-typed text and a ref's title are held here for as long as they go with it.
  const [held, setHeld] = useState<Entry & { path: string }>();
  const entry: Entry =
    held?.value === condition.value && held.path === condition.path ? held : { value: condition.value };

  function chooseColumn(path: string): void {
    const chosen = available.find((candidate) => candidate.path === path);
    if (chosen) onChange(newCondition(path, chosen.field));
  }

  return (
    <div className={classes.condition}>
      <PanelSelect
        label={t.filter.field({ position })}
        options={columnOptions(available)}
        value={column.path}
        onChange={chooseColumn}
      />
      <PanelSelect
        label={t.filter.operator({ position })}
        options={operators.map(({ name }) => ({ value: name, label: t.filter.operators[name] }))}
        value={condition.operator}
        onChange={(operator) =>
          onChange({
            ...condition,
            operator,
            value: named(operators, operator)?.operand ? condition.value : null,
          })
        }
      />
      <div className={classes.operand}>
        {operand && (
          <Control
            inPanel
            field={{ ...column.field, required: true, ...operand }}
            entry={entry}
            frame={{ 'aria-label': t.filter.value({ position }), error: entry.fault }}
            onChange={(changed) => {
              setHeld({ ...changed, path: condition.path });
              onChange({ ...condition, value: changed.value });
              if (changed.fault) onFault(changed.fault);
            }}
          />
        )}
      </div>
      <RemoveButton label={t.filter.remove({ position })} onClick={onRemove} />
    </div>
  );
}
