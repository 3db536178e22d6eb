import { queryOptions, type UseQueryOptions } from '@tanstack/react-query';
import { isState } from '../../../core/fields/field-types.ts';
import type { ActionView, EntityView } from '../../../core/protocol/app-view.ts';
import type { RecordJson, RecordPermissions } from '../../../core/protocol/records.ts';
import { recordsApi } from '../../api/records.ts';
import { t } from '../../messages/catalogue.ts';
import { named, type Field } from '../../model/app.ts';
import { cellAt } from '../../model/values.ts';
import type { Lane } from './lanes.ts';

/** What the person may do with one card. `choosable` is set if a ref limits its targets. */
export interface CardPermissions extends RecordPermissions {
  choosable?: string[];
}

/** Whether a column takes a card. With no refusal and no actions, the move edits the field. */
export interface MoveCheck {
  refusal: string | null;
  actions: ActionView[];
}

const refused = (refusal: string): MoveCheck => ({ refusal, actions: [] });

export function laneValue(record: RecordJson, by: Field): string | null {
  return (cellAt(record, by.name)?.value ?? null) as string | null;
}

export function permissionsQuery(
  entity: EntityView,
  by: Field,
  lanes: Lane[],
  id: string,
): UseQueryOptions<CardPermissions> {
  const ids = by.limited ? lanes.flatMap(({ value }) => value ?? []) : [];
  return queryOptions<CardPermissions>({
    queryKey: ['records', entity.name, 'rights', id, by.name, ids],
    async queryFn() {
      const permissions = await recordsApi.permissions(entity.name, id);
      if (!by.to || ids.length === 0 || !permissions.update.includes(by.name)) return permissions;
      const { items } = await recordsApi.list(by.to, {
        for: `${entity.name}.${by.name}`,
        record: id,
        filter: `id in ${JSON.stringify(ids)}`,
        fields: 'id',
      });
      return { ...permissions, choosable: items.map((item) => item.id) };
    },
    // Any write refreshes it, so what was read as the drag began serves for the drop.
    staleTime: 10_000,
  });
}

function onState(
  entity: EntityView,
  by: Field,
  from: string,
  to: string | null,
  rights: CardPermissions,
): MoveCheck {
  const leading = entity.actions.filter(
    (action) => action.state === by.name && action.to === to && (action.from?.includes(from) ?? true),
  );
  const offered = leading.map(({ name }) => named(rights.actions, name));
  const actions = leading.filter((_, index) => offered[index]?.blocked === null);
  if (actions.length > 0) return { refusal: null, actions };
  const blocked = offered.find((action) => action?.blocked)?.blocked;
  if (blocked) return refused(blocked);
  if (leading[0]) return refused(t.board.notYours({ action: leading[0].label }));
  return refused(t.board.noWay({ from: by.values?.find(({ value }) => value === from)?.label ?? from }));
}

export function checkMove(
  entity: EntityView,
  by: Field,
  record: RecordJson,
  lane: Lane,
  rights: CardPermissions,
): MoveCheck {
  if (isState(by)) return onState(entity, by, laneValue(record, by) ?? '', lane.value, rights);
  if (!rights.update.includes(by.name)) return refused(rights.locked ?? t.board.fixed({ label: by.label }));
  if (lane.value === null && by.required) return refused(t.board.needed({ label: by.label }));
  if (lane.value !== null && rights.choosable?.includes(lane.value) === false)
    return refused(t.board.notOffered);
  return { refusal: null, actions: [] };
}

export function actionsText({ actions }: MoveCheck): string {
  return t.board.either({ actions: actions.map(({ label }) => label) });
}
