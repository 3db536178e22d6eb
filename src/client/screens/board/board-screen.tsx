import type { ReactNode } from 'react';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { BoardView } from '../../../core/protocol/screens.ts';
import { Toolbar } from '../../ui/toolbar.tsx';
import { UrlSearch, ListingPage } from '../listing/listing-page.tsx';
import { useUrlState } from '../listing/use-url-state.ts';
import { Board } from './board.tsx';

export function BoardScreen({ entity, screen }: { entity: EntityView; screen: BoardView }): ReactNode {
  const address = useUrlState();
  return (
    <ListingPage entity={entity} screen={screen} address={address}>
      <Toolbar>
        <UrlSearch address={address} />
      </Toolbar>
      <Board entity={entity} screen={screen} search={address.search} />
    </ListingPage>
  );
}
