import { CircleCheckBig } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { Inbox } from '../../../core/protocol/inbox.ts';
import { useInbox, useProposals } from '../../api/inbox.ts';
import { t } from '../../messages/catalogue.ts';
import { named, useApp } from '../../model/app.ts';
import { paths } from '../../model/paths.ts';
import { rememberTable } from '../../model/navigation.ts';
import { titleOf } from '../../model/values.ts';
import { Age } from '../../ui/age.tsx';
import { BusyButton } from '../../ui/busy-button.tsx';
import { deferred } from '../../ui/deferred.tsx';
import { RowList } from '../../ui/row-list.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { RecordRow } from '../record-row.tsx';
import { ActionDialog } from '../record/action-dialog.tsx';
import { useRecordCommands } from '../record/use-record-commands.ts';
import classes from './inbox.module.css';

type InboxItem = Inbox['groups'][number]['items'][number];

const ProposalRows = deferred(
  async () => (await import('../../builder/proposals/proposal-rows.tsx')).ProposalRows,
);

export function Waiting(): ReactNode {
  const app = useApp();
  const inbox = useInbox();
  const proposals = useProposals(true);
  return (
    <RowList
      label={t.inbox.waiting}
      query={inbox}
      items={inbox.data && [...(proposals.length > 0 ? [proposals] : []), ...inbox.data.groups]}
      empty={<EmptyState icon={CircleCheckBig} title={t.inbox.none} hint={t.inbox.noneHint} />}
    >
      {(group) => {
        if (Array.isArray(group)) return <ProposalRows key="" proposals={group} now={inbox.dataUpdatedAt} />;
        const { entity: name, items, more } = group;
        const entity = named(app.entities, name);
        if (!entity) return null;
        return (
          <Fragment key={name}>
            <li className={classes.group}>
              <h2>{entity.plural}</h2>
              {more ? t.inbox.longestWaiting({ count: items.length }) : items.length}
            </li>
            {items.map((item) => (
              <WaitingRow key={item.record.id} entity={entity} now={inbox.dataUpdatedAt} {...item} />
            ))}
          </Fragment>
        );
      }}
    </RowList>
  );
}

function WaitingRow({
  entity,
  record,
  actions,
  now,
}: InboxItem & { entity: EntityView; now: number }): ReactNode {
  const commands = useRecordCommands(entity, record, { staysOnPage: true });
  const title = titleOf(entity, record);
  const leadBackHere = (): void => rememberTable(entity.name, { label: t.inbox.title, href: paths.inbox });
  return (
    <RecordRow
      entity={entity}
      record={record}
      title={
        <Link href={paths.record(entity.name, record.id)} onClick={leadBackHere}>
          {title}
        </Link>
      }
      note={typeof record.updated_at === 'string' && <Age at={record.updated_at} now={now} />}
      refusals={commands.refusals}
    >
      {entity.actions
        .filter(({ name }) => actions.includes(name))
        .map((action) => (
          <BusyButton
            key={action.name}
            variant="default"
            aria-label={t.record.listOf({ list: title, action: action.label })}
            loading={commands.running === action.name}
            onClick={() => commands.running === null && commands.start(action)}
          >
            {action.label}
          </BusyButton>
        ))}
      {commands.asking && <ActionDialog action={commands.asking} commands={commands} />}
    </RecordRow>
  );
}
