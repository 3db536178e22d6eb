import type { ReactNode } from 'react';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { BoardView, CalendarView } from '../../../core/protocol/screens.ts';
import { EditScreenButton } from '../../builder/screens/triggers.tsx';
import { useAsWayBack } from '../../model/preview.ts';
import { Page } from '../../ui/page.tsx';
import { SearchBox } from '../../ui/search-box.tsx';
import { NewButton } from '../new-button.tsx';
import type { UrlState } from './use-url-state.ts';

interface ListingPageProps {
  entity: EntityView;
  screen: BoardView | CalendarView;
  address: UrlState;
  /** What a new record starts with. */
  prefill?: Record<string, string>;
  actions?: ReactNode;
  children: ReactNode;
}

/** The frame of a board or a calendar, to which its records' pages lead back. */
export function ListingPage({
  entity,
  screen,
  address,
  prefill,
  actions,
  children,
}: ListingPageProps): ReactNode {
  const { label } = screen;
  useAsWayBack(entity.name, label, address.href);
  return (
    <Page
      title={label}
      help={screen.help}
      actions={
        <>
          <EditScreenButton name={screen.name} />
          {actions}
          <NewButton entity={entity} prefill={prefill} />
        </>
      }
    >
      {children}
    </Page>
  );
}

export function UrlSearch({ address }: { address: UrlState }): ReactNode {
  const typed = address.params.get('search') ?? '';
  return (
    <SearchBox value={typed} onChange={(search) => address.change({ search }, { replace: typed !== '' })} />
  );
}
