import type { ReactNode } from 'react';
import { useSearch } from 'wouter/use-browser-location';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import { useDefaults, useRecord, type OpenRecord } from '../../api/queries.ts';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { paths } from '../../model/paths.ts';
import { tableFor } from '../../model/navigation.ts';
import { titleOf } from '../../model/values.ts';
import { PendingPage } from '../placeholders.tsx';
import { FormPage } from './form-page.tsx';
import { addableLines, planToCreate, planToEdit } from './form-plan.ts';

export function CreateScreen({ entity }: { entity: EntityView }): ReactNode {
  const app = useApp();
  const given = new URLSearchParams(useSearch());
  const { data, error, refetch } = useDefaults([entity.name, ...addableLines(entity)]);
  if (!data) return <PendingPage error={error} onRetry={refetch} />;
  const plan = planToCreate(app, entity, data, given);
  return (
    <FormPage
      key={plan.key}
      plan={plan}
      title={t.common.newRecord({ label: entity.label })}
      parent={tableFor(app, entity)}
    />
  );
}

export function EditScreen({ entity, id }: { entity: EntityView; id: string }): ReactNode {
  const { data, error, refetch } = useRecord(entity.name, id);
  return data ? <EditForm entity={entity} open={data} /> : <PendingPage error={error} onRetry={refetch} />;
}

function EditForm({ entity, open }: { entity: EntityView; open: OpenRecord }): ReactNode {
  const app = useApp();
  const { data, error, refetch } = useDefaults(addableLines(entity, open));
  if (!data) return <PendingPage error={error} onRetry={refetch} />;
  const label = titleOf(entity, open.record);
  return (
    <FormPage
      plan={planToEdit(app, entity, data, open)}
      title={t.form.edit({ title: label })}
      parent={{ label, href: paths.record(entity.name, open.record.id) }}
      locked={open.permissions.locked}
    />
  );
}
