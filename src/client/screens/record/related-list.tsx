import { ActionIcon, Box, Button } from '@mantine/core';
import { Maximize2, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { formatInteger } from '../../../core/format/numbers.ts';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import { PLAIN_VIEW, writeView } from '../../../core/protocol/table-view.ts';
import { useRecordPages } from '../../api/queries.ts';
import { t } from '../../messages/catalogue.ts';
import { columnsOf, named, useApp } from '../../model/app.ts';
import { paths } from '../../model/paths.ts';
import { Section } from '../../ui/page.tsx';
import { ShowMore } from '../../ui/show-more.tsx';
import { SkeletonRows } from '../../ui/states.tsx';
import { filterOf } from '../table/conditions.ts';
import { AddToList, TakeOffList } from './far-side.tsx';
import { ActionTable } from './row-actions/action-table.tsx';

const ROWS = 10;
const COLUMNS = 5;

interface RelatedListProps {
  label: string;
  entity: EntityView;
  /** The ref of `entity` that points at the record `id`. */
  via: string;
  id: string;
}

export function RelatedList({ label, entity, via, id }: RelatedListProps): ReactNode {
  const app = useApp();
  const ref = named(entity.fields, via);
  const view = {
    ...PLAIN_VIEW,
    conditions: [{ path: via, operator: ref?.multiple ? 'has_any' : 'is', value: id }],
  };
  const side = ref?.multiple && ref.can.update ? { label, entity, via, id } : undefined;
  const columns = columnsOf(
    app,
    entity,
    entity.columns.filter(({ path }) => path !== via),
  ).slice(0, COLUMNS);
  const pages = useRecordPages(entity.name, {
    filter: filterOf(app, entity, view),
    // An action's dialog names its record, and is meant for the version that was seen.
    fields: [
      ...columns.map(({ path }) => path),
      ...(entity.actions.length > 0 ? ['version', ...entity.details] : []),
    ].join(','),
    limit: ROWS,
    count: true,
  });
  const total = pages.data?.total;

  const actions = (
    <>
      {entity.can.create && ref?.can.create && (
        <Button
          component={Link}
          href={paths.create(entity.name, { [via]: id })}
          variant="subtle"
          aria-label={t.common.newRecord({ label: entity.label })}
          leftSection={<Plus size={14} />}
        >
          {t.common.new}
        </Button>
      )}
      <ActionIcon
        component={Link}
        href={paths.table(entity.name) + writeView(view)}
        title={t.record.viewAll}
        aria-label={t.record.listOf({ list: label, action: t.record.viewAll })}
      >
        <Maximize2 size={14} />
      </ActionIcon>
    </>
  );

  return (
    <Section label={label} count={total === undefined ? '' : formatInteger(app, total)} actions={actions}>
      {pages.data && (
        <ActionTable
          within={id}
          opens
          label={label}
          entity={entity}
          columns={columns}
          records={pages.data.items}
          actionOn={side && ((record) => <TakeOffList {...side} record={record} />)}
        />
      )}
      {pages.isPending && <SkeletonRows rows={2} columns={columns.length} />}
      <ShowMore pages={pages} label={t.common.showMore} />
      {side && (
        <Box mt="xs" maw="20rem">
          <AddToList {...side} />
        </Box>
      )}
    </Section>
  );
}
