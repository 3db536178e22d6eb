import type { ReactNode } from 'react';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { BoardView } from '../../../core/protocol/screens.ts';
import { Toolbar } from '../../ui/toolbar.tsx';
import { AddressSearch, ListingPage } from '../listing/listing-page.tsx';
import { useAddress } from '../listing/use-address.ts';
import { Board } from './board.tsx';

export function BoardScreen({ entity, screen }: { entity: EntityView; screen: BoardView }): ReactNode {
  const address = useAddress();
  return (
    <ListingPage entity={entity} screen={screen} address={address}>
      <Toolbar>
        <AddressSearch address={address} />
      </Toolbar>
      <Board entity={entity} screen={screen} search={address.search} />
    </ListingPage>
  );
}
