import { useEffect, useEffectEvent, type RefObject } from 'react';
import type { WorkingHours } from '../../../../core/protocol/screens.ts';
import type { CalendarFields } from '../schedule.ts';
import type { CalendarEntry } from '../use-entries.ts';
import { dragged, drawn, type Grip } from './gestures.ts';
import { laneAt, minuteAt, type Bar, type Layout } from './layout.ts';
import { followDrags, type Drag, type Point } from './pointer-drag.ts';
import type { Placement } from './use-moves.ts';
import type { Resource } from './use-resources.ts';

/** How near to an entry's end a press takes hold of that end, in pixels. */
const GRIP = { mouse: 7, touch: 14 };

type Part = RefObject<HTMLElement | null>;

interface DragOptions {
  scroller: Part;
  corner: Part;
  /** Covers all that the layout measures. */
  area: Part;
  isRows: boolean;
  layout: Layout<CalendarEntry>;
  resources: Resource[];
  schedule: CalendarFields;
  hours: WorkingHours | null;
  takesNew: (resource: Resource) => boolean;
  isSaving: (entry: CalendarEntry) => boolean;
  /** Null once the drag is over. */
  onDrag: (placement: Placement | null) => void;
  onDrop: (placement: Placement) => void;
}

/** Turns drags over the grid into placements. Returns the placement of a new entry for a click at a point. */
export function useDrags(options: DragOptions): (point: Point) => Placement {
  const { scroller, corner, area, isRows, layout, resources, schedule, hours, takesNew, isSaving } = options;
  const { from, to, by, allDay } = schedule;
  const { unit, ticks } = layout;
  const drawing = { unit, allDay, hours };

  function locate({ x, y }: Point): { pixel: number; minute: number; resource: Resource } {
    const { left, top } = area.current!.getBoundingClientRect();
    const [pixel, side] = isRows ? [x - left, y - top] : [y - top, x - left];
    return { pixel, minute: minuteAt(layout, pixel), resource: resources[laneAt(layout, side)]! };
  }

  function gripOn(
    { entry, along: { offset, size } }: Bar<CalendarEntry>,
    pixel: number,
    reach: number,
  ): Grip {
    if (!to || size < 3 * reach) return 'whole';
    if (pixel < offset + reach && from.can.update && entry.start >= ticks[0]!.start) return 'start';
    return pixel > offset + size - reach && to.can.update && entry.end <= ticks.at(-1)!.end ? 'end' : 'whole';
  }

  // A drag outlasts the render in which it began, and the entries may change meanwhile.
  const locateNow = useEffectEvent(locate);
  const show = useEffectEvent(options.onDrag);
  const finish = useEffectEvent(options.onDrop);
  const press = useEffectEvent(({ target, clientX: x, clientY: y, pointerType }: PointerEvent) => {
    if (!(target instanceof Element) || !target.closest('[data-track]')) return null;
    const start = locate({ x, y });
    const id = target.closest<HTMLElement>('[data-entry]')?.dataset.entry;
    const bar = layout.lanes.flatMap(({ bars }) => bars).find(({ entry }) => entry.record.id === id);
    type Place = (at: typeof start) => Placement;
    const draw: Place = ({ minute }) => ({
      ...drawn(drawing, start.minute, minute),
      resource: start.resource,
    });
    if (!bar) return takesNew(start.resource) ? draw : null;
    const { entry } = bar;
    const grip = gripOn(bar, start.pixel, GRIP[pointerType === 'touch' ? 'touch' : 'mouse']);
    const movesInTime = grip !== 'whole' || from.can.update;
    const changesLane = grip === 'whole' && by!.can.update;
    const carry: Place = ({ minute, resource }) => ({
      ...dragged(entry, grip, unit, start.minute, movesInTime ? minute : start.minute),
      resource: changesLane ? resource : start.resource,
      held: { entry, grip },
    });
    return (movesInTime || changesLane) && !isSaving(entry) ? carry : null;
  });
  useEffect(
    () =>
      followDrags(scroller.current!, corner.current!, (event): Drag | null => {
        const place = press(event);
        return (
          place && {
            move: (point) => show(place(locateNow(point))),
            cancel: () => show(null),
            drop(point) {
              show(null);
              finish(place(locateNow(point)));
            },
          }
        );
      }),
    [scroller, corner],
  );

  return (point) => {
    const { minute, resource } = locate(point);
    return { ...drawn(drawing, minute), resource };
  };
}
