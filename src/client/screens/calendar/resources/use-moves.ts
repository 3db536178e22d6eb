import { useQuery } from '@tanstack/react-query';
import { useMemo, useState } from 'react';
import type { EntityView } from '../../../../core/protocol/app-view.ts';
import type { FieldValue } from '../../../../core/protocol/records.ts';
import { queryClient } from '../../../api/query-client.ts';
import { useApp } from '../../../model/app.ts';
import { toastFailure } from '../../../ui/toasts.tsx';
import { moveEntry } from '../move-entry.ts';
import { changesTo, refusalOf, rightsQuery } from '../rights.ts';
import { slotOf, valuesFor, type CalendarFields } from '../schedule.ts';
import type { CalendarEntry } from '../use-entries.ts';
import { valueAt, type Interval } from '../wall-time.ts';
import type { Grip } from './gestures.ts';
import type { Resource } from './use-resources.ts';

/** Where a drag would put an entry, or a new one. */
export interface Placement extends Interval {
  resource: Resource;
  held?: { entry: CalendarEntry; grip: Grip };
}

export interface Moves {
  /** With those that are being saved at their new places. */
  entries: CalendarEntry[];
  isSaving: (entry: CalendarEntry) => boolean;
  /** Why the dragged entry may not go where it is held, once that is known. */
  refusal: string | null;
  save: (placement: Placement) => void;
}

export function useMoves(
  entity: EntityView,
  schedule: CalendarFields,
  stored: CalendarEntry[],
  dragging: Placement | null,
): Moves {
  const app = useApp();
  const [saving, setSaving] = useState<Placement[]>([]);
  const heldId = dragging?.held?.entry.record.id;
  const { data: rights } = useQuery({ ...rightsQuery(entity, heldId ?? ''), enabled: heldId !== undefined });

  function valuesOf({ start, end, resource, held }: Placement): Record<string, FieldValue> {
    const { entry, grip } = held!;
    const { allDay, by } = schedule;
    const before = slotOf(schedule, entry.record);
    // An entry with no end, or one "until further notice", stays so when it is moved.
    const isOpen = before.end === null || before.end >= '9999';
    const keepsEnd = end === entry.end || (isOpen && grip !== 'end');
    const slot = {
      start: start === entry.start ? before.start : valueAt(app, start, allDay),
      end: keepsEnd ? (isOpen ? null : before.end) : valueAt(app, end, allDay),
    };
    return { ...valuesFor(schedule, slot, 'update'), [by!.name]: resource.value };
  }

  const changesOf = (placement: Placement): Record<string, FieldValue> =>
    changesTo(placement.held!.entry.record, valuesOf(placement));

  async function save(placement: Placement): Promise<void> {
    const { record } = placement.held!.entry;
    const refusal = refusalOf(
      entity,
      changesOf(placement),
      await queryClient.fetchQuery(rightsQuery(entity, record.id)),
    );
    if (refusal) throw new Error(refusal);
    await moveEntry(app, entity, schedule, record, valuesOf(placement), placement.resource.label);
  }

  const entries = useMemo(
    () =>
      stored.map((entry) => {
        const moved = saving.find(({ held }) => held!.entry.record.id === entry.record.id);
        return moved
          ? { ...entry, start: moved.start, end: moved.end, resource: moved.resource.value }
          : entry;
      }),
    [stored, saving],
  );

  return {
    entries,
    isSaving: ({ record }) => saving.some(({ held }) => held!.entry.record.id === record.id),
    refusal: dragging?.held && rights ? refusalOf(entity, changesOf(dragging), rights) : null,
    save(placement) {
      setSaving((others) => [...others, placement]);
      save(placement)
        .catch(toastFailure)
        // Whether or not the move succeeded, the entry is then shown where the server has it.
        .finally(() => setSaving((all) => all.filter((one) => one !== placement)));
    },
  };
}
