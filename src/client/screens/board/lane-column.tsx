import { dropTargetForElements } from '@atlaskit/pragmatic-drag-and-drop/adapter/element-adapter';
import { ActionIcon, Skeleton } from '@mantine/core';
import { ArrowDownToLine, Ban, Plus } from 'lucide-react';
import { useEffect, useEffectEvent, useRef, type ReactNode } from 'react';
import { Link } from 'wouter';
import { isState } from '../../../core/fields/field-types.ts';
import { formatInteger } from '../../../core/format/numbers.ts';
import { useRecordPages } from '../../api/queries.ts';
import { colorOf } from '../../fields/choice-colors.ts';
import { textOf } from '../../fields/registry.tsx';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { paths } from '../../model/paths.ts';
import { InfiniteScroll } from '../../ui/infinite-scroll.tsx';
import { Failed } from '../../ui/states.tsx';
import { Tag } from '../../ui/tag.tsx';
import { useMoveChecks, type BoardContext } from './board-context.ts';
import classes from './board.module.css';
import { Card } from './card.tsx';
import type { Lane } from './lanes.ts';
import { actionsText } from './move-checks.ts';

interface LaneProps {
  board: BoardContext;
  lane: Lane;
}

export function LaneColumn({ board, lane }: LaneProps): ReactNode {
  const { held, moves, hover } = board;
  const position = board.lanes.indexOf(lane);
  const element = useRef<HTMLElement>(null);

  const verdict = useMoveChecks(board, held)(lane);

  const take = useEffectEvent(() => board.dropOn(position));
  useEffect(
    () =>
      dropTargetForElements({
        element: element.current!,
        onDragEnter: () => hover(position),
        onDragLeave: () => hover(null),
        onDrop: () => take(),
      }),
    [hover, position],
  );

  return (
    <section
      ref={element}
      className={classes.lane}
      aria-label={lane.label}
      data-empty={lane.count === 0 || undefined}
      data-takes={verdict && !verdict.refusal}
      data-lane={position}
      data-over={board.over === position || undefined}
    >
      <LaneHeader board={board} lane={lane} />
      <div className={classes.cards}>
        {(lane.count > 0 || moves.pending.some(({ to }) => to.value === lane.value)) && (
          <Cards board={board} lane={lane} />
        )}
      </div>
      {verdict && (
        <p className={classes.verdict}>
          {verdict.refusal ? <Ban size={14} /> : <ArrowDownToLine size={14} />}
          {verdict.refusal ?? (actionsText(verdict) || t.board.dropHere)}
        </p>
      )}
    </section>
  );
}

function LaneHeader({ board: { entity, by, summed }, lane }: LaneProps): ReactNode {
  const app = useApp();
  const { value, label, count, sum } = lane;
  return (
    <div className={classes.header}>
      <h2 title={label}>
        {by.values && value !== null ? (
          <Tag color={colorOf(by, value)} dot={isState(by)}>
            {label}
          </Tag>
        ) : (
          label
        )}
      </h2>
      <span className={classes.count}>{formatInteger(app, count)}</span>
      {summed && sum?.value && (
        <span className={classes.sum} title={t.board.inColumn({ what: summed.label, column: label })}>
          {textOf(summed.field, sum, app)}
        </span>
      )}
      {entity.can.create && by.can.create && value !== null && (
        <ActionIcon
          component={Link}
          href={paths.create(entity.name, { [by.name]: value })}
          size={26}
          aria-label={t.board.inColumn({ what: t.common.newRecord({ label: entity.label }), column: label })}
        >
          <Plus size={14} />
        </ActionIcon>
      )}
    </div>
  );
}

function Cards({ board, lane }: LaneProps): ReactNode {
  const { entity, by, query, moves } = board;
  const pages = useRecordPages(entity.name, {
    ...query,
    filter: `${by.name} == ${JSON.stringify(lane.value)}`,
  });
  const arriving = moves.pending.filter(({ to }) => to.value === lane.value).map(({ record }) => record);
  const resting = pages.data?.items.filter(({ id }) => !moves.pending.some(({ record }) => record.id === id));
  return (
    <>
      <ul>
        {[...arriving, ...(resting ?? [])].map((record) => (
          <Card key={record.id} board={board} record={record} moving={arriving.includes(record)} />
        ))}
      </ul>
      {!resting && pages.error && <Failed error={pages.error} onRetry={pages.refetch} />}
      {pages.isPending && arriving.length === 0 && <Skeleton height={88} radius="md" />}
      <InfiniteScroll pages={pages} />
    </>
  );
}
