import { draggable } from '@atlaskit/pragmatic-drag-and-drop/adapter/element-adapter';
import { combine } from '@atlaskit/pragmatic-drag-and-drop/utils/combine';
import { Loader } from '@mantine/core';
import { useEffect, useEffectEvent, useRef, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { paths } from '../../model/paths.ts';
import { titleOf } from '../../model/values.ts';
import { ColorLabels, ruleFor, tinted } from '../listing/color-marks.tsx';
import { Details } from '../listing/details.tsx';
import type { BoardContext } from './board-context.ts';
import classes from './board.module.css';
import { startTouchDrag } from './touch-drag.ts';
import { MoveMenu } from './move-menu.tsx';

interface CardProps {
  board: BoardContext;
  record: RecordJson;
  moving: boolean;
}

export function Card({ board, record, moving }: CardProps): ReactNode {
  const { entity, movable, hold, hover } = board;
  const element = useRef<HTMLLIElement>(null);
  const title = titleOf(entity, record);

  const grab = useEffectEvent(() => hold(record));
  const drop = useEffectEvent((lane: number | null) => board.dropOn(lane));
  useEffect(() => {
    if (!movable || moving) return;
    return combine(
      startTouchDrag(element.current!, { onLift: () => grab(), onOver: hover, onDrop: (lane) => drop(lane) }),
      draggable({ element: element.current!, onDragStart: () => grab() }),
    );
  }, [movable, moving, hover]);

  const landed = board.moves.landed === record.id;
  useEffect(() => {
    if (landed && document.activeElement === document.body) element.current?.querySelector('a')?.focus();
  }, [landed]);

  return (
    <li
      ref={element}
      className={classes.card}
      aria-busy={moving}
      {...tinted(ruleFor(board.colors, record))}
      data-held={board.held?.id === record.id || undefined}
    >
      <div className={classes.top}>
        <Link href={paths.record(entity.name, record.id)} draggable={false}>
          {title}
        </Link>
        {moving ? (
          <Loader size={14} m={5} />
        ) : (
          movable && <MoveMenu board={board} record={record} title={title} />
        )}
      </div>
      <Details record={record} columns={board.details} colors={board.colors} />
      <ColorLabels colors={board.colors} record={record} />
    </li>
  );
}
