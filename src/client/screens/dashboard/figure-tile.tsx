import { Anchor, Skeleton } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import { ArrowUpRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { formatInteger } from '../../../core/format/numbers.ts';
import { reportWords, t } from '../../messages/catalogue.ts';
import { named, useApp } from '../../model/app.ts';
import { paths } from '../../model/paths.ts';
import classes from './dashboard.module.css';
import type { TileFilter } from './filters.ts';
import { valueText } from './series.ts';
import { useTile, type TileProps } from './use-tile.ts';

export function FigureTile({ tile, filtered }: TileProps): ReactNode {
  const app = useApp();
  const query = useTile({ tile, filtered });
  const { data } = query;
  const { label, plural } = named(app.entities, tile.entity)!;
  const basis =
    data &&
    tile.total !== 'count' &&
    t.table.count({ count: data.count, shown: formatInteger(app, data.count), one: label, many: plural });
  return (
    <section className={classes.figure} aria-label={tile.label} aria-busy={query.isPlaceholderData}>
      <h2>
        <Link href={paths.behind(tile.entity, tile.name, tile.label, filtered.kept)}>{tile.label}</Link>
        <ArrowUpRight size={14} />
      </h2>
      {data && <strong>{valueText(tile, data, app)}</strong>}
      {query.isPending && <Skeleton height={24} width="50%" my={6} />}
      {query.error ? <TileFailure query={query} /> : <p>{tile.help ?? basis}</p>}
      <IgnoredFilters filtered={filtered} />
    </section>
  );
}

export function IgnoredFilters({ filtered: { ignored } }: { filtered: TileFilter }): ReactNode {
  return (
    ignored.length > 0 && <p className={classes.note}>{reportWords.filters.ignored({ labels: ignored })}</p>
  );
}

export function TileFailure({ query }: { query: Pick<UseQueryResult, 'error' | 'refetch'> }): ReactNode {
  return (
    <p role="alert" className={classes.failure}>
      {query.error?.message}{' '}
      <Anchor component="button" size="xs" underline="always" onClick={() => void query.refetch()}>
        {t.common.retry}
      </Anchor>
    </p>
  );
}
