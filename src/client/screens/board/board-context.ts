import { useQuery } from '@tanstack/react-query';
import type { EntityView, FieldView } from '../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import type { ColorsView } from '../../../core/protocol/screens.ts';
import type { ListQuery } from '../../api/records.ts';
import type { Column } from '../../model/app.ts';
import type { Lane } from './lanes.ts';
import type { BoardMoves } from './use-moves.ts';
import { laneValue, permissionsQuery, checkMove, type MoveCheck } from './move-checks.ts';

/** What the columns and cards of one board share. */
export interface BoardContext {
  entity: EntityView;
  by: FieldView;
  lanes: Lane[];
  details: Column[];
  colors: ColorsView | null;
  /** The detail that each column adds up. */
  summed: Column | undefined;
  query: ListQuery;
  /** False where this person could move no card at all. */
  movable: boolean;
  moves: BoardMoves;
  held: RecordJson | null;
  hold: (record: RecordJson | null) => void;
  /** The position of the column that the card is over. */
  over: number | null;
  hover: (lane: number | null) => void;
  /** Ends the drag, and moves the card if that is another column. */
  dropOn: (lane: number | null) => void;
}

/** Whether each column would take a card. Gives nothing for its own, or until the server has said. */
export function useMoveChecks(
  board: BoardContext,
  record: RecordJson | null,
): (lane: Lane) => MoveCheck | undefined {
  const { entity, by, lanes } = board;
  const { data } = useQuery({
    ...permissionsQuery(entity, by, lanes, record?.id ?? ''),
    enabled: record !== null,
  });
  return (lane) =>
    record && data && lane.value !== laneValue(record, by)
      ? checkMove(entity, by, record, lane, data)
      : undefined;
}
