import { Button } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { Plus, SearchX } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { navigate, useSearch } from 'wouter/use-browser-location';
import type { EntityView } from '../../core/protocol/app-view.ts';
import { useRecordPages } from '../api/queries.ts';
import { StaffPanel } from '../builder/access/panels.tsx';
import { openPanel } from '../builder/panel/panel-store.ts';
import { t } from '../messages/catalogue.ts';
import { paths } from '../model/paths.ts';
import { Page } from '../ui/page.tsx';
import { RowList } from '../ui/row-list.tsx';
import { SearchBox } from '../ui/search-box.tsx';
import { EmptyState } from '../ui/states.tsx';
import { Toolbar } from '../ui/toolbar.tsx';
import { AddPersonDialog } from './add-person-dialog.tsx';
import { PersonRow } from './person-row.tsx';
import { personFrom } from './person.ts';

export function PeoplePage({ entity }: { entity: EntityView }): ReactNode {
  const typed = new URLSearchParams(useSearch()).get('search') ?? '';
  const [search] = useDebouncedValue(typed.trim(), 200);
  const [adding, setAdding] = useState(false);
  const pages = useRecordPages('user', { search, sort: 'name', fields: 'name,email,roles,active' });
  const people = pages.data?.items.map(personFrom);
  return (
    <Page
      title={t.people.title}
      actions={
        <>
          <Button variant="default" onClick={() => openPanel(<StaffPanel />)}>
            {t.people.fromTable}
          </Button>
          <Button leftSection={<Plus size={15} />} onClick={() => setAdding(true)}>
            {t.people.add}
          </Button>
        </>
      }
    >
      <Toolbar>
        <SearchBox
          value={typed}
          onChange={(text) =>
            navigate(paths.people + (text && `?search=${encodeURIComponent(text)}`), { replace: true })
          }
        />
      </Toolbar>
      <RowList
        label={t.people.title}
        query={pages}
        items={people}
        empty={<EmptyState icon={SearchX} title={t.table.noMatch({ plural: t.people.title })} />}
      >
        {(person) => <PersonRow key={person.id} person={person} />}
      </RowList>
      {adding && <AddPersonDialog entity={entity} onClose={() => setAdding(false)} />}
    </Page>
  );
}
