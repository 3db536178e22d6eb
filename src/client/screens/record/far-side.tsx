import { ActionIcon } from '@mantine/core';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { plainField } from '../../../core/conditions/vocabulary.ts';
import { idsIn } from '../../../core/fields/ref.ts';
import type { AppView, EntityView } from '../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { refreshRecords } from '../../api/query-client.ts';
import { recordsApi } from '../../api/records.ts';
import { saveChanges } from '../../api/save-changes.ts';
import { NO_ENTRY } from '../../fields/field-ui.ts';
import { RefPicker } from '../../fields/ref-picker.tsx';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { titleOf } from '../../model/values.ts';
import { toast, toastFailure } from '../../ui/toasts.tsx';

/* A list of links can be changed from its far side too. What changes is still the record that has the list. */

interface FarSide {
  /** What the related list is called. */
  label: string;
  entity: EntityView;
  /** The multiple ref of `entity` that lists the record `id`. */
  via: string;
  id: string;
}

async function setLinked(
  app: AppView,
  { entity, via, id }: FarSide,
  source: string,
  isLinked: boolean,
): Promise<void> {
  const record = await recordsApi.get(entity.name, source);
  const listed = idsIn(record[via]);
  if (listed.includes(id) === isLinked) return;
  const changed = isLinked ? [...listed, id] : listed.filter((other) => other !== id);
  await saveChanges(app, entity, record, { [via]: changed }).finally(refreshRecords);
}

export function AddToList(side: FarSide): ReactNode {
  const app = useApp();
  const { label, entity } = side;
  return (
    <RefPicker
      field={plainField('ref', { to: entity.name, label })}
      entry={NO_ENTRY}
      frame={{ 'aria-label': t.record.addTo({ list: label }) }}
      placeholder={t.record.addTo({ list: label })}
      onChange={({ value, fault }) => {
        if (fault) toastFailure(new Error(fault));
        else if (typeof value === 'string') setLinked(app, side, value, true).catch(toastFailure);
      }}
    />
  );
}

export function TakeOffList({ record, ...side }: FarSide & { record: RecordJson }): ReactNode {
  const app = useApp();
  const about = { title: titleOf(side.entity, record), list: side.label };
  const undo = {
    label: t.record.undo,
    run: () => void setLinked(app, side, record.id, true).catch(toastFailure),
  };
  return (
    <ActionIcon
      size={24}
      title={t.record.takeOff(about)}
      aria-label={t.record.takeOff(about)}
      onClick={({ detail }) => {
        // The second click of a double one would land on the row that moves up.
        if (detail > 1) return;
        setLinked(app, side, record.id, false).then(() => toast(t.record.tookOff(about), undo), toastFailure);
      }}
    >
      <X size={14} />
    </ActionIcon>
  );
}
