import { Stack } from '@mantine/core';
import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { isLink, isState } from '../../../core/fields/field-types.ts';
import type { ActionView, EntityView, FieldView } from '../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { hasCode } from '../../api/http.ts';
import { useRecord, type OpenRecord } from '../../api/queries.ts';
import { Value } from '../../fields/registry.tsx';
import { named, useApp } from '../../model/app.ts';
import { nameOf } from '../../model/descriptions.ts';
import { blocksOf, type LayoutBlock } from '../../model/layout.ts';
import { tableFor } from '../../model/navigation.ts';
import { cellAt, linesOf } from '../../model/values.ts';
import { deferred } from '../../ui/deferred.tsx';
import { Notice, Refused } from '../../ui/notice.tsx';
import { Heading, Page } from '../../ui/page.tsx';
import { SkeletonRows } from '../../ui/states.tsx';
import { PendingPage } from '../placeholders.tsx';
import { ActionBar } from './action-bar.tsx';
import { Comments } from './comments/comments.tsx';
import type { ReplyBoxProps } from './conversation/reply-box.tsx';
import { FieldList } from './field-list.tsx';
import { History } from './history.tsx';
import { InPlaceField } from './in-place-field.tsx';
import { Lines } from './lines.tsx';
import { RecordMenu } from './record-menu.tsx';
import classes from './record.module.css';
import { RelatedList } from './related-list.tsx';
import { SaveBar } from './save-bar.tsx';
import { TreePath } from './tree-path.tsx';
import { useInPlace, type InPlace } from './use-in-place.ts';
import { useRecordCommands } from './use-record-commands.ts';

const Conversation = deferred(async () => (await import('./conversation/conversation.tsx')).Conversation);

export function RecordScreen({ entity, id }: { entity: EntityView; id: string }): ReactNode {
  const { data, error, refetch } = useRecord(entity.name, id);
  if (!data || hasCode(error, 'NOT_FOUND')) return <PendingPage error={error} onRetry={refetch} />;
  return <LoadedRecord entity={entity} {...data} />;
}

/** The heading shows the title and a lone state. A title that is a ref stays among the fields, for its link. */
function isInHeading(entity: EntityView, field: FieldView): boolean {
  if (isState(field)) return entity.fields.filter(isState).length === 1;
  return field.name === entity.title && !isLink(field);
}

function LoadedRecord({ entity, record, permissions }: OpenRecord & { entity: EntityView }): ReactNode {
  const app = useApp();
  const commands = useRecordCommands(entity, record);
  const editing = useInPlace(entity, { record, permissions });
  const { form } = editing;
  const title = nameOf(app, entity, record);
  const titleField = entity.fields.find(
    (field) => field.name === entity.title && !isState(field) && isInHeading(entity, field),
  );
  const states = entity.fields.filter(isState);
  const blocks = blocksOf(entity);
  const placed = [titleField, ...blocks.flatMap((block) => (block.kind === 'fields' ? block.fields : []))];
  const unplaced = entity.fields
    .map(({ name }) => name)
    .filter((name) => !placed.some((field) => field?.name === name));
  const heading = <Heading>{title}</Heading>;

  // An action is meant for the record as it stands on the page, so what is typed there is saved first.
  function start(action: ActionView): void {
    if (form.dirty) void form.submit().then((saved) => saved && commands.start(action, saved));
    else commands.start(action, form.draft.record.base);
  }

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
              <p data-print-only className={classes.quiet}>
                {app.name} · {entity.label}
              </p>
              <TreePath entity={entity} record={record} />
              <div className={classes.heading}>
                {titleField ? (
                  <InPlaceField editing={editing} field={titleField}>
                    {heading}
                  </InPlaceField>
                ) : (
                  heading
                )}
                {states.map((field) => (
                  <Value key={field.name} field={field} cell={cellAt(record, field.name)} />
                ))}
              </div>
              <ActionBar entity={entity} offered={permissions.actions} commands={{ ...commands, start }} />
              <Refused messages={commands.refusals} />
              {permissions.locked && (
                <div data-screen-only>
                  <Notice icon={Lock}>{permissions.locked}</Notice>
                </div>
              )}
            </Stack>
            {!form.shown.isKnown && <SkeletonRows rows={6} />}
            {form.shown.isKnown &&
              blocks.map((block) => (
                <RecordBlock
                  key={block.key}
                  {...{ entity, record, block, editing }}
                  offered={permissions.actions}
                  commands={{ ...commands, start }}
                />
              ))}
          </div>
          {(permissions.comments || permissions.history) && (
            <aside className={classes.side}>
              {permissions.comments && <Comments thread={{ entity: entity.name, id: record.id }} />}
              {permissions.history && <History entity={entity} id={record.id} />}
            </aside>
          )}
        </div>
      </div>
      {editing.waits && <SaveBar editing={editing} unplaced={unplaced} />}
    </Page>
  );
}

interface RecordBlockProps extends Pick<ReplyBoxProps, 'offered' | 'commands'> {
  entity: EntityView;
  record: RecordJson;
  block: LayoutBlock;
  editing: InPlace;
}

function RecordBlock({ entity, record, block, editing, ...replying }: RecordBlockProps): ReactNode {
  const app = useApp();
  const isShown = (name: string, section: string | null): boolean =>
    !editing.form.shown.hides(name, section) || editing.isOpen(name);
  if (block.kind === 'fields') {
    const fields = block.fields.filter((field) => !isInHeading(entity, field));
    const items = block.items.filter((item) => isShown(item, block.label));
    return <FieldList label={block.label} items={items} fields={fields} record={record} editing={editing} />;
  }
  const { label, list } = block;
  const target = named(app.entities, list.entity);
  if (!target || !isShown(list.name, block.section)) return null;
  if (list.conversation)
    return (
      <Conversation
        {...replying}
        label={label}
        entity={target}
        via={list.via}
        conversation={list.conversation}
      />
    );
  if (!list.owned)
    return (
      named(target.fields, list.via)?.can.read && (
        <RelatedList label={label} entity={target} via={list.via} id={record.id} />
      )
    );
  const lines = linesOf(record, list.name);
  const plan = editing.form.plan.lists.find((candidate) => candidate.list.name === list.name);
  return (
    lines && plan && <Lines label={label} plan={plan} lines={lines} within={record.id} editing={editing} />
  );
}
