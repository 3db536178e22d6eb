import { Anchor, Breadcrumbs } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { t } from '../../messages/catalogue.ts';
import { paths } from '../../model/paths.ts';

/** The records above this one in its tree, from the top. */
export function TreePath({ entity, record }: { entity: EntityView; record: RecordJson }): ReactNode {
  if (!record._path?.length) return null;
  return (
    <nav aria-label={t.outline.path}>
      <Breadcrumbs separator="›" separatorMargin={6} style={{ flexWrap: 'wrap', rowGap: 4 }}>
        {record._path.map(({ id, title }) => (
          <Anchor key={id} component={Link} href={paths.record(entity.name, id)} size="sm">
            {title ?? entity.label}
          </Anchor>
        ))}
      </Breadcrumbs>
    </nav>
  );
}
