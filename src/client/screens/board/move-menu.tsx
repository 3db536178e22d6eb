import { ActionIcon, Menu } from '@mantine/core';
import { ArrowRightLeft } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { isState } from '../../../core/fields/field-types.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { t } from '../../messages/catalogue.ts';
import { useMoveChecks, type BoardContext } from './board-context.ts';
import classes from './board.module.css';
import { actionsText, laneValue } from './move-checks.ts';

interface MoveMenuProps {
  board: BoardContext;
  record: RecordJson;
  title: string;
}

/**
 * Moves a card without dragging, for the keyboard and for touch. A column that would refuse stays selectable,
 * to show why.
 */
export function MoveMenu({ board, record, title }: MoveMenuProps): ReactNode {
  const [opened, setOpened] = useState(false);
  const verdictOn = useMoveChecks(board, opened ? record : null);
  const others = board.lanes.filter(({ value }) => value !== laneValue(record, board.by));
  return (
    <Menu opened={opened} onChange={setOpened} width={260} transitionProps={{ duration: 0 }}>
      <Menu.Target>
        <ActionIcon
          className={classes.mover}
          size={24}
          aria-label={t.board.move({ title })}
          title={t.listing.move}
        >
          <ArrowRightLeft size={14} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown className={classes.menu}>
        <Menu.Label>{t.board.moveTo}</Menu.Label>
        {others.map((lane) => {
          const verdict = verdictOn(lane);
          const refused = Boolean(verdict?.refusal);
          return (
            <Menu.Item
              key={lane.value ?? ''}
              aria-disabled={refused}
              closeMenuOnClick={!refused}
              onClick={() => refused || board.moves.start({ record, to: lane })}
            >
              {lane.label}
              {/* A state's line is kept free, so that nothing shifts under a finger when the answer comes. */}
              <small data-kept={isState(board.by) || undefined}>
                {verdict && (verdict.refusal ?? actionsText(verdict))}
              </small>
            </Menu.Item>
          );
        })}
      </Menu.Dropdown>
    </Menu>
  );
}
