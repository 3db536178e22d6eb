import type { EntityView } from '../../../../core/protocol/app-view.ts';
import type { CalendarView } from '../../../../core/protocol/screens.ts';
import { useDefaults } from '../../../api/queries.ts';
import { useApp } from '../../../model/app.ts';
import { paths } from '../../../model/paths.ts';
import { own } from '../../../model/values.ts';
import { calendarFieldsOf, valuesFor } from '../schedule.ts';
import { valueAt } from '../wall-time.ts';
import type { Placement } from './use-moves.ts';
import type { Resource } from './use-resources.ts';

export interface NewEntries {
  /** Whether the person may add an entry for this resource. */
  takesNew: (resource: Resource) => boolean;
  /** The address of the form for a new entry there. */
  formFor: (placement: Placement) => string;
}

export function useNewEntries(entity: EntityView, screen: CalendarView): NewEntries {
  const app = useApp();
  const schedule = calendarFieldsOf(entity, screen);
  const { from, allDay } = schedule;
  const by = schedule.by!;
  // Someone who may not choose the resource gets the one that a new record starts with, often themselves.
  const mayCreate = entity.can.create && from.can.create;
  const { data: defaults } = useDefaults(mayCreate && !by.can.create ? [entity.name] : []);
  const usual = defaults?.get(entity.name);
  const takesNew = ({ value }: Resource): boolean =>
    mayCreate &&
    (!screen.adds_own_only || value === app.me?.id) &&
    (by.can.create
      ? value !== null || !by.required
      : usual !== undefined && value === (own(usual.values, by.name) ?? null));

  function formFor({ start, end, resource }: Placement): string {
    const slot = { start: valueAt(app, start, allDay), end: valueAt(app, end, allDay) };
    const chosen = by.can.create && resource.value !== null && { [by.name]: resource.value };
    return paths.create(entity.name, { ...valuesFor(schedule, slot, 'create'), ...chosen });
  }

  return { takesNew, formFor };
}
