import { ActionIcon, Menu } from '@mantine/core';
import { Ellipsis } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ActionView, EntityView } from '../../../../core/protocol/app-view.ts';
import type { RecordJson, RecordPermissions } from '../../../../core/protocol/records.ts';
import { t } from '../../../messages/catalogue.ts';
import { named } from '../../../model/app.ts';
import { BusyButton } from '../../../ui/busy-button.tsx';
import { deferred } from '../../../ui/deferred.tsx';
import { useRecordCommands } from '../use-record-commands.ts';
import classes from './row-actions.module.css';

const ActionDialog = deferred(async () => (await import('../action-dialog.tsx')).ActionDialog);

const MOST_BUTTONS = 2;

interface RowButtonsProps {
  entity: EntityView;
  record: RecordJson;
  offered: RecordPermissions['actions'];
  /** Puts all actions into the menu, where the columns need the room. */
  inMenu?: boolean;
  children?: ReactNode;
}

/** A row's actions: as buttons while they are few, and otherwise in a menu, which also says why one is blocked. */
export function RowButtons({ entity, record, offered, inMenu, children }: RowButtonsProps): ReactNode {
  const commands = useRecordCommands(entity, record, { staysOnPage: true });
  const actions = offered.flatMap(({ name, blocked }) => {
    const action = named(entity.actions, name);
    return action ? [{ action, blocked }] : [];
  });
  const open = actions.filter(({ blocked }) => blocked === null);
  const buttons = open.length <= MOST_BUTTONS && !inMenu ? open : [];
  const others = actions.filter((one) => !buttons.includes(one));
  const start = (action: ActionView): unknown => commands.running === null && commands.start(action);
  return (
    <>
      <div className={classes.buttons}>
        {buttons.map(({ action }) => (
          <BusyButton
            key={action.name}
            variant="default"
            size="compact-sm"
            title={action.help ?? undefined}
            aria-label={t.record.listOf({ list: commands.title, action: action.label })}
            loading={commands.running === action.name}
            onClick={() => start(action)}
          >
            {action.label}
          </BusyButton>
        ))}
        {others.length > 0 && (
          <Menu width={260} position="bottom-end">
            <Menu.Target>
              <ActionIcon size={26} aria-label={t.rowActions.menu({ record: commands.title })}>
                <Ellipsis size={15} />
              </ActionIcon>
            </Menu.Target>
            <Menu.Dropdown>
              {others.map(({ action, blocked }) => (
                <Menu.Item key={action.name} disabled={blocked !== null} onClick={() => start(action)}>
                  {action.label}
                  {blocked !== null && <span className={classes.reason}>{blocked}</span>}
                </Menu.Item>
              ))}
            </Menu.Dropdown>
          </Menu>
        )}
        {children}
      </div>
      {commands.refusals.length > 0 && (
        <p role="alert" className={classes.refusal}>
          {commands.refusals.join(' ')}
        </p>
      )}
      {commands.asking && <ActionDialog action={commands.asking} commands={commands} />}
    </>
  );
}
