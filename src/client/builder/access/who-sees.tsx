import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { accessOf } from '../../../core/access/access.ts';
import { implies } from '../../../core/analysis/conditions.ts';
import type { App } from '../../../core/definition/model.ts';
import type { Expression } from '../../../core/expression/expression.ts';
import type { Person } from '../../admin/person.ts';
import { paths } from '../../model/paths.ts';
import { b } from '../messages.ts';
import classes from './access.module.css';
import { LongList } from './long-list.tsx';
import type { Owners } from './use-owners.ts';

type Reach = 'own' | 'someOwn' | 'others' | 'all' | 'none';

/** How the records that these roles read compare with those that `own` holds for. */
function reachOf(app: App, roles: string[], table: string, own: Expression): Reach {
  const conditions = accessOf(app, roles)
    .grants(app.entities.get(table)!, 'read')
    .map(({ where }) => where);
  if (conditions.length === 0) return 'none';
  if (conditions.includes(null)) return 'all';
  if (!conditions.every((where) => implies(where, own))) return 'others';
  return conditions.some((where) => implies(own, where)) ? 'own' : 'someOwn';
}

interface WhoSeesProps {
  /** With the change made. */
  app: App;
  table: string;
  own: Expression;
  people: Person[];
  owners: Owners;
}

export function WhoSees({
  app,
  table,
  own,
  people,
  owners: { counts, total, owned },
}: WhoSeesProps): ReactNode {
  const messages = b.access.ownRows;
  const rows = people
    .filter(({ active }) => active)
    .map((person) => ({
      person,
      count: counts.get(person.id) ?? 0,
      reach: reachOf(app, person.roles, table, own),
    }))
    .toSorted((one, other) => other.count - one.count);
  const unowned = total - owned;
  return (
    <div className={classes.stack}>
      <LongList label={messages.whoSees} items={rows}>
        {({ person, count, reach }) => (
          <li key={person.id}>
            <b>{person.name}</b>{' '}
            <span>
              {messages.reach[reach]({ count, total })}{' '}
              {reach === 'none' && count > 0 && (
                <Link href={`${paths.people}?${new URLSearchParams({ search: person.email })}`}>
                  {messages.giveRole}
                </Link>
              )}
            </span>
          </li>
        )}
      </LongList>
      {unowned > 0 && <p className={classes.muted}>{messages.unowned({ count: unowned })}</p>}
    </div>
  );
}
