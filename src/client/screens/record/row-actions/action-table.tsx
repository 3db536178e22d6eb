import { Checkbox } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useRef, useState, type MouseEvent, type ReactNode } from 'react';
import type { EntityView } from '../../../../core/protocol/app-view.ts';
import type { RecordJson, RecordPermissions } from '../../../../core/protocol/records.ts';
import { call } from '../../../api/call.ts';
import { t } from '../../../messages/catalogue.ts';
import { useApp } from '../../../model/app.ts';
import { describeRecords, distinctNames } from '../../../model/descriptions.ts';
import { deferred } from '../../../ui/deferred.tsx';
import { Failed } from '../../../ui/states.tsx';
import { inChunks } from '../../table/limits.ts';
import { RecordsTable, type RecordsTableProps } from '../records-table.tsx';
import classes from './row-actions.module.css';
import { RowButtons } from './row-buttons.tsx';

const TickedBar = deferred(async () => (await import('./ticked-bar.tsx')).TickedBar);

/** As many ids as fit well into an address. */
const IDS_AT_ONCE = 100;
const COLUMNS_THAT_FILL = 5;

type ActionsById = Record<string, RecordPermissions['actions']>;

async function fetchActions({ name: entity }: EntityView, ids: string[]): Promise<ActionsById> {
  const replies = await Promise.all(
    inChunks(ids, IDS_AT_ONCE).map((some) =>
      call('GET /actions/:entity', { params: { entity }, query: { ids: some.join(), each: true } }),
    ),
  );
  return Object.fromEntries(replies.flatMap(({ each = {} }) => Object.entries(each)));
}

/** A click on a row opens or edits it. One on these controls, or in their dialogs, must not. */
const keepClick = (event: MouseEvent): void => event.stopPropagation();

interface ActionTableProps extends Omit<RecordsTableProps, 'footer'> {
  /** The id of the record on whose page the table stands. */
  within: string;
  /** Gets the cell to put under the buttons, if there are any. */
  footer?: (end: ReactNode) => ReactNode;
}

/** Lines or related records, with their actions on their rows, and on several that are ticked. */
export function ActionTable({ within, footer, actionOn, ...table }: ActionTableProps): ReactNode {
  const { entity, records } = table;
  const app = useApp();
  const frame = useRef<HTMLDivElement>(null);
  const [ticked, setTicked] = useState<string[]>([]);
  const ids = records.map(({ id }) => id);
  const {
    data: offered = {},
    error,
    isLoadingError,
    refetch,
  } = useQuery({
    queryKey: ['records', entity.name, 'actions of each', ids],
    queryFn: () => fetchActions(entity, ids),
    placeholderData: keepPreviousData,
    enabled: entity.actions.length > 0 && ids.length > 0,
  });
  const openOn = (id: string): string[] =>
    (offered[id] ?? []).filter(({ blocked }) => blocked === null).map(({ name }) => name);

  // Dialogs and reports name a record by its title, so each gets one that tells it from the others.
  const names = entity.actions.length > 0 ? distinctNames(describeRecords(app, entity, records, within)) : [];
  const titled = new Map(records.map((record, index) => [record.id, { ...record, _title: names[index] }]));
  const tickable = ids.filter((id) => openOn(id).length > 0);
  const chosen = tickable.filter((id) => ticked.includes(id));
  const hasTicks = tickable.length > 1 || chosen.length > 0;
  // A related list does not wrap its cells, so with this many it fills the page.
  const isWide = table.opens && table.columns.length >= COLUMNS_THAT_FILL;
  const hasButtons = ids.some((id) => offered[id]?.length);

  function tickOn(record: RecordJson | null): ReactNode {
    const own = record ? tickable.filter((id) => id === record.id) : tickable;
    const isAll = own.every((id) => chosen.includes(id));
    return (
      <label data-screen-only className={classes.tick} onClick={keepClick}>
        {own.length > 0 && (
          <Checkbox
            size="xs"
            aria-label={
              record ? t.bulk.select({ record: titled.get(record.id)!._title! }) : t.rowActions.selectAll
            }
            checked={isAll}
            indeterminate={!isAll && !record && chosen.length > 0}
            onChange={() => setTicked(isAll ? chosen.filter((id) => !own.includes(id)) : [...chosen, ...own])}
          />
        )}
      </label>
    );
  }

  const buttonsOn = (record: RecordJson): ReactNode => (
    <div data-screen-only onClick={keepClick}>
      <RowButtons
        entity={entity}
        record={titled.get(record.id)!}
        offered={offered[record.id] ?? []}
        inMenu={isWide}
      >
        {actionOn?.(record)}
      </RowButtons>
    </div>
  );

  return (
    <div ref={frame} style={{ display: 'contents' }}>
      <RecordsTable
        {...table}
        footer={footer?.((hasButtons || actionOn) && <td />)}
        tickOn={hasTicks ? tickOn : undefined}
        actionOn={hasButtons ? buttonsOn : actionOn}
      />
      {isLoadingError && <Failed error={error} onRetry={refetch} />}
      {entity.actions.length > 0 && records.length > 0 && (
        <div style={{ display: 'contents' }} onClick={keepClick}>
          <TickedBar
            entity={entity}
            within={within}
            records={chosen.map((id) => titled.get(id)!)}
            actions={entity.actions.filter(({ name }) => chosen.some((id) => openOn(id).includes(name)))}
            onUntick={(done) => setTicked((held) => held.filter((id) => !done.includes(id)))}
            onLeave={() => frame.current?.querySelector<HTMLElement>('[role=group]')?.focus()}
          />
        </div>
      )}
    </div>
  );
}
