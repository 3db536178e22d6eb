import { Button } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { Plus, SearchX } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { navigate, useSearch } from 'wouter/use-browser-location';
import type { EntityView } from '../../core/protocol/app-view.ts';
import { useRecordPages } from '../api/queries.ts';
import { t } from '../messages/catalogue.ts';
import { paths } from '../model/paths.ts';
import { EndlessEnd } from '../ui/endless-end.tsx';
import { Page } from '../ui/page.tsx';
import { SearchBox } from '../ui/search-box.tsx';
import { EmptyState, Failed, SkeletonRows } from '../ui/states.tsx';
import { Toolbar } from '../ui/toolbar.tsx';
import { AddPersonDialog } from './add-person-dialog.tsx';
import classes from './admin.module.css';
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
        <Button leftSection={<Plus size={15} />} onClick={() => setAdding(true)}>
          {t.people.add}
        </Button>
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
      <div className={classes.people}>
        {!people &&
          (pages.error ? (
            <Failed error={pages.error} onRetry={pages.refetch} />
          ) : (
            <SkeletonRows rows={6} columns={3} />
          ))}
        {people?.length === 0 && <EmptyState icon={SearchX} title={t.table.noMatch(t.people.title)} />}
        <ul aria-label={t.people.title}>
          {people?.map((person) => (
            <PersonRow key={person.id} person={person} />
          ))}
        </ul>
        <EndlessEnd pages={pages} />
      </div>
      {adding && <AddPersonDialog entity={entity} onClose={() => setAdding(false)} />}
    </Page>
  );
}
