import { Group, Stack } from '@mantine/core';
import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { hasCode } from '../../api/http.ts';
import { useRecord, type OpenRecord } from '../../api/queries.ts';
import { Value } from '../../fields/registry.tsx';
import { named, useApp } from '../../model/app.ts';
import { blocksOf, type Block } from '../../model/layout.ts';
import { tableFor } from '../../model/places.ts';
import { cellAt, linesOf, titleOf } from '../../model/values.ts';
import { Notice, Refused } from '../../ui/notice.tsx';
import { Heading, Page } from '../../ui/page.tsx';
import { PendingPage } from '../placeholders.tsx';
import { ActionBar } from './action-bar.tsx';
import { FieldList } from './field-list.tsx';
import { History } from './history.tsx';
import { Lines } from './lines.tsx';
import { RecordMenu } from './record-menu.tsx';
import classes from './record.module.css';
import { RelatedList } from './related-list.tsx';
import { useRecordCommands } from './use-record-commands.ts';

export function RecordScreen({ entity, id }: { entity: EntityView; id: string }): ReactNode {
  const { data, error, refetch } = useRecord(entity.name, id);
  if (!data || hasCode(error, 'NOT_FOUND')) return <PendingPage error={error} onRetry={refetch} />;
  return <LoadedRecord entity={entity} {...data} />;
}

function LoadedRecord({ entity, record, permissions }: OpenRecord & { entity: EntityView }): ReactNode {
  const app = useApp();
  const commands = useRecordCommands(entity, record);
  const title = titleOf(entity, record);
  const states = entity.fields.filter((field) => field.type === 'state');
  return (
    <Page
      title={title}
      parent={tableFor(app, entity)}
      actions={
        <RecordMenu entity={entity} record={record} permissions={permissions} onDelete={commands.remove} />
      }
    >
      <div className={classes.frame}>
        <div className={classes.layout}>
          <div className={classes.content}>
            <Stack>
              <Group gap="sm">
                <Heading>{title}</Heading>
                {states.map((field) => (
                  <Value key={field.name} field={field} cell={cellAt(record, field.name)} />
                ))}
              </Group>
              <ActionBar entity={entity} offered={permissions.actions} commands={commands} />
              <Refused messages={commands.refusals} />
              {permissions.locked && <Notice icon={Lock}>{permissions.locked}</Notice>}
            </Stack>
            {blocksOf(entity).map((block) => (
              <RecordBlock key={block.key} entity={entity} record={record} block={block} />
            ))}
          </div>
          <aside className={classes.side}>
            <History entity={entity} id={record.id} />
          </aside>
        </div>
      </div>
    </Page>
  );
}

function RecordBlock({
  entity,
  record,
  block,
}: {
  entity: EntityView;
  record: RecordJson;
  block: Block;
}): ReactNode {
  const app = useApp();
  if (block.kind === 'fields') {
    // The heading shows the title and a lone state already. A title that is a ref stays, for its link.
    const loneState = entity.fields.filter((field) => field.type === 'state').length === 1;
    const fields = block.fields.filter(({ name, type }) =>
      type === 'state' ? !loneState : name !== entity.title || type === 'ref',
    );
    return <FieldList label={block.label} fields={fields} record={record} />;
  }
  const { label, list } = block;
  const target = named(app.entities, list.entity);
  if (!target) return null;
  if (!list.owned)
    return (
      named(target.fields, list.via)?.can.read && (
        <RelatedList label={label} entity={target} via={list.via} id={record.id} />
      )
    );
  const lines = linesOf(record, list.name);
  return lines && <Lines label={label} entity={target} lines={lines} />;
}
