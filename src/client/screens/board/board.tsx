import { monitorForElements } from '@atlaskit/pragmatic-drag-and-drop/adapter/element-adapter';
import { Inbox, SearchX } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import type { BoardView } from '../../../core/protocol/screens.ts';
import { t } from '../../messages/catalogue.ts';
import { columnsOf, named, useApp } from '../../model/app.ts';
import { addsUp } from '../../model/sums.ts';
import { EmptyState, Failed, SkeletonRows } from '../../ui/states.tsx';
import { stepBetweenCards } from './arrow-keys.ts';
import type { BoardContext } from './board-context.ts';
import classes from './board.module.css';
import { LaneColumn } from './lane-column.tsx';
import { useLanes } from './lanes.ts';
import { MoveDialog } from './move-dialog.tsx';
import { useMoves } from './use-moves.ts';
import { laneValue } from './move-checks.ts';

const CARDS_A_PAGE = 25;

interface BoardProps {
  entity: EntityView;
  screen: BoardView;
  search?: string;
}

export function Board({ entity, screen, search }: BoardProps): ReactNode {
  const by = named(entity.fields, screen.by)!;
  const details = columnsOf(useApp(), entity, screen.card);
  const summed = details.find(({ path, field }) => !path.includes('.') && addsUp(field));
  const selection = { screen: screen.name, search };
  const { data, error, refetch } = useLanes(entity.name, by, selection, summed?.path);
  const moves = useMoves(entity, by, data?.lanes ?? []);
  const [held, hold] = useState<RecordJson | null>(null);
  const [over, hover] = useState<number | null>(null);
  // The card cannot say that its drag is over: someone else's change may have taken it off the board.
  useEffect(() => monitorForElements({ onDrop: () => hold(null) }), []);

  if (!data)
    return error ? <Failed error={error} onRetry={refetch} /> : <SkeletonRows rows={8} columns={4} />;
  const { lanes, leftOut } = data;
  const board: BoardContext = {
    entity,
    by,
    lanes,
    details,
    colors: screen.colors,
    summed,
    query: {
      ...selection,
      sort: screen.sort.join(','),
      fields: ['version', by.name, ...details.map(({ path }) => path)].join(','),
      colors: screen.colors?.name,
      limit: CARDS_A_PAGE,
    },
    movable: by.can.update || entity.actions.some(({ state, to }) => state === by.name && to !== null),
    moves,
    held,
    hold,
    over,
    hover,
    dropOn(position) {
      const to = lanes[position ?? -1];
      if (held && to && laneValue(held, by) !== to.value) moves.start({ record: held, to });
      hold(null);
      hover(null);
    },
  };

  const empty = search ? (
    <EmptyState
      icon={SearchX}
      title={t.table.noMatch({ plural: entity.plural })}
      hint={t.board.noMatchHint}
    />
  ) : (
    <EmptyState
      icon={Inbox}
      title={t.table.empty({ plural: entity.plural })}
      hint={screen.help ?? t.board.emptyHint}
    />
  );
  return (
    <>
      {lanes.every(({ count }) => count === 0) ? (
        empty
      ) : (
        <div
          className={classes.board}
          data-dragging={held !== null || undefined}
          onKeyDown={stepBetweenCards}
        >
          {lanes.map((lane) => (
            <LaneColumn key={lane.value ?? ''} board={board} lane={lane} />
          ))}
          {leftOut > 0 && <p className={classes.leftOut}>{t.board.moreColumns({ count: leftOut })}</p>}
        </div>
      )}
      {moves.question && <MoveDialog entity={entity} question={moves.question} moves={moves} />}
    </>
  );
}
