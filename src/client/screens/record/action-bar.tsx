import { Group, Stack } from '@mantine/core';
import { Info } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import type { ActionView, EntityView } from '../../../core/protocol/app-view.ts';
import type { RecordPermissions } from '../../../core/protocol/records.ts';
import { named } from '../../model/app.ts';
import { BusyButton } from '../../ui/busy-button.tsx';
import { deferred } from '../../ui/deferred.tsx';
import classes from './record.module.css';
import type { RecordCommands } from './use-record-commands.ts';

const ActionDialog = deferred(async () => (await import('./action-dialog.tsx')).ActionDialog);

interface ActionBarProps {
  entity: EntityView;
  offered: RecordPermissions['actions'];
  commands: RecordCommands;
}

/** Whether an action moves a record to a further stage. A red or grey one is usually a rejection or an end, whose button should not stand out. */
function advancesStage(entity: EntityView, { state, to }: ActionView): boolean {
  const stage = named(entity.fields, state)?.values?.find(({ value }) => value === to);
  return stage !== undefined && stage.color !== 'red' && stage.color !== 'gray';
}

export function ActionBar({ entity, offered, commands }: ActionBarProps): ReactNode {
  const id = useId();
  const actions = offered.flatMap(({ name, blocked }) => {
    const action = named(entity.actions, name);
    return action ? [{ action, blocked }] : [];
  });
  const leading = actions.find(
    ({ action, blocked }) => blocked === null && advancesStage(entity, action),
  )?.action;
  return (
    <>
      {actions.length > 0 && (
        <Stack gap="xs" data-screen-only>
          <Group gap="xs">
            {actions.map(({ action, blocked }) => (
              <BusyButton
                key={action.name}
                variant={action === leading ? 'filled' : 'default'}
                title={action.help ?? undefined}
                disabled={blocked !== null}
                aria-describedby={blocked === null ? undefined : id + action.name}
                loading={commands.running === action.name}
                onClick={() => commands.running === null && commands.start(action)}
              >
                {action.label}
              </BusyButton>
            ))}
          </Group>
          {actions.map(
            ({ action, blocked }) =>
              blocked !== null && (
                <p key={action.name} className={classes.reason}>
                  <Info size={14} />
                  <span>
                    <strong>{action.label}:</strong> <span id={id + action.name}>{blocked}</span>
                  </span>
                </p>
              ),
          )}
        </Stack>
      )}
      {commands.asking && <ActionDialog action={commands.asking} commands={commands} />}
    </>
  );
}
