import { Select } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { SearchX, Trash2, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { navigate, useSearch } from 'wouter/use-browser-location';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { sortRefusal } from '../../api/refusal.ts';
import { restoreRecord, useTrash } from '../../api/trash.ts';
import { t } from '../../messages/catalogue.ts';
import { named, restorable, useApp } from '../../model/app.ts';
import { paths } from '../../model/paths.ts';
import { lastEntity } from '../../model/navigation.ts';
import { cellAt, titleOf } from '../../model/values.ts';
import { Age } from '../../ui/age.tsx';
import { BusyButton } from '../../ui/busy-button.tsx';
import { Page } from '../../ui/page.tsx';
import { RowList } from '../../ui/row-list.tsx';
import { SearchBox } from '../../ui/search-box.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { toast } from '../../ui/toasts.tsx';
import { Toolbar } from '../../ui/toolbar.tsx';
import { NotFoundPage } from '../placeholders.tsx';
import { RecordRow } from '../record-row.tsx';

export function TrashPage(): ReactNode {
  const entities = restorable(useApp());
  const given = new URLSearchParams(useSearch());
  const typed = given.get('search') ?? '';
  const [search] = useDebouncedValue(typed.trim(), 200);
  const entity = named(entities, given.get('of') ?? lastEntity()) ?? entities[0];
  if (!entity) return <NotFoundPage />;
  return (
    <Page title={t.trash.title}>
      <Toolbar>
        <Select
          aria-label={t.trash.kind}
          flex="0 1 14rem"
          allowDeselect={false}
          data={entities.map(({ name, plural }) => ({ value: name, label: plural }))}
          value={entity.name}
          onChange={(name) => navigate(paths.trashOf(name ?? entity.name, typed))}
        />
        <SearchBox
          value={typed}
          onChange={(text) => navigate(paths.trashOf(entity.name, text), { replace: true })}
        />
      </Toolbar>
      <Deleted entity={entity} search={search} />
    </Page>
  );
}

function Deleted({ entity, search }: { entity: EntityView; search: string }): ReactNode {
  const trash = useTrash(entity.name, search);
  const empty = search ? (
    <EmptyState icon={SearchX} title={t.table.noMatch({ plural: entity.plural })} />
  ) : (
    <EmptyState icon={Trash2} title={t.trash.none({ plural: entity.plural })} hint={t.trash.noneHint} />
  );
  return (
    <RowList label={t.trash.title} query={trash} items={trash.data} empty={empty}>
      {(record) => <DeletedRow key={record.id} entity={entity} record={record} now={trash.dataUpdatedAt} />}
    </RowList>
  );
}

function DeletedRow({
  entity,
  record,
  now,
}: {
  entity: EntityView;
  record: RecordJson;
  now: number;
}): ReactNode {
  const title = titleOf(entity, record);
  const by = cellAt(record, 'updated_by')?.title;
  const restore = useMutation({
    mutationFn: () => restoreRecord(entity.name, record.id),
    onSuccess: () =>
      toast(t.record.restored({ title }), {
        label: t.trash.open,
        run: () => navigate(paths.record(entity.name, record.id)),
      }),
  });
  return (
    <RecordRow
      deleted
      entity={entity}
      record={record}
      title={title}
      note={
        <>
          {by && `${t.trash.deletedBy({ name: by })} · `}
          {typeof record.updated_at === 'string' && <Age at={record.updated_at} now={now} />}
        </>
      }
      refusals={sortRefusal(restore.error).others}
    >
      <BusyButton
        variant="default"
        leftSection={<Undo2 size={14} />}
        aria-label={t.record.listOf({ list: title, action: t.trash.restore })}
        loading={restore.isPending}
        onClick={() => restore.mutate()}
      >
        {t.trash.restore}
      </BusyButton>
    </RecordRow>
  );
}
