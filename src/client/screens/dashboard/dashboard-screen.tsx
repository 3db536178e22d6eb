import type { ReactElement, ReactNode } from 'react';
import type { DashboardView } from '../../../core/protocol/screens.ts';
import { EditScreenButton } from '../../builder/screens/triggers.tsx';
import { useApp } from '../../model/app.ts';
import { Page } from '../../ui/page.tsx';
import { useUrlState } from '../listing/use-url-state.ts';
import { ChartTile, SeriesTile } from './chart-tile.tsx';
import classes from './dashboard.module.css';
import { FigureTile } from './figure-tile.tsx';
import { FilterBar } from './filter-bar.tsx';
import { tileFilter, type TileFilter } from './filters.ts';
import { ScreenTile } from './screen-tile.tsx';

type TileView = DashboardView['tiles'][number];

const kindOf = (tile: TileView): string => (tile.type === 'figure' && tile.chart ? 'chart' : tile.type);

/** Adjacent tiles of one kind share a row, which keeps their order and leaves no gaps. */
function runsOf(tiles: TileView[]): TileView[][] {
  const starts = tiles.flatMap((tile, index) =>
    index > 0 && kindOf(tile) === kindOf(tiles[index - 1]!) ? [] : index,
  );
  return starts.map((start, index) => tiles.slice(start, starts[index + 1]));
}

function drawn(tile: TileView, index: number, filterOf: (entity: string) => TileFilter): ReactElement {
  switch (tile.type) {
    case 'screen':
      return (
        <ScreenTile
          key={index}
          label={tile.label}
          screen={tile.screen}
          filtered={filterOf(tile.screen.entity)}
        />
      );
    case 'figure': {
      const Shown = tile.series ? SeriesTile : tile.chart ? ChartTile : FigureTile;
      return <Shown key={tile.name} tile={tile} filtered={filterOf(tile.entity)} />;
    }
  }
}

export function DashboardScreen({ screen }: { screen: DashboardView }): ReactNode {
  const app = useApp();
  const address = useUrlState();
  const filterOf = (entity: string): TileFilter => tileFilter(app, screen.filters, address.params, entity);
  return (
    <Page title={screen.label} help={screen.help} actions={<EditScreenButton name={screen.name} />}>
      {screen.filters.length > 0 && <FilterBar filters={screen.filters} address={address} />}
      <div className={classes.dashboard}>
        {runsOf(screen.tiles).map((run, place) => (
          <div key={place} className={classes.run} data-kind={kindOf(run[0]!)}>
            {run.map((tile, index) => drawn(tile, index, filterOf))}
          </div>
        ))}
      </div>
    </Page>
  );
}
