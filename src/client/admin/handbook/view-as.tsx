import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { USER } from '../../../core/definition/names.ts';
import { formatDatetime } from '../../../core/format/dates.ts';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { BusyButton } from '../../ui/busy-button.tsx';
import { Refused } from '../../ui/notice.tsx';
import { Section } from '../../ui/page.tsx';
import tables from '../../ui/plain-table.module.css';
import { ShowMore } from '../../ui/show-more.tsx';
import { SkeletonRows } from '../../ui/states.tsx';
import { startViewingAs, useViewings } from './handbook-api.ts';
import classes from './handbook.module.css';
import { RecordChoice } from './record-choice.tsx';

export function ViewAs(): ReactNode {
  const [user, setUser] = useState<string | null>(null);
  const start = useMutation({ mutationFn: startViewingAs });
  return (
    <>
      <Section label={t.viewing.title} help={t.viewing.help}>
        <div className={classes.choices}>
          <RecordChoice label={t.viewing.person} entity={USER} id={user} onChange={setUser} />
          <BusyButton disabled={!user} loading={start.isPending} onClick={() => start.mutate(user!)}>
            {t.viewing.start}
          </BusyButton>
        </div>
        <Refused messages={start.error ? [start.error.message] : []} />
      </Section>
      <Section label={t.viewing.log}>
        <Log />
      </Section>
    </>
  );
}

function Log(): ReactNode {
  const app = useApp();
  const log = useViewings();
  const head = [t.viewing.admin, t.viewing.person, t.viewing.from, t.viewing.until, t.viewing.address];
  if (log.isPending) return <SkeletonRows rows={3} columns={4} />;
  if (log.data?.length === 0) return <p className={tables.none}>{t.viewing.none}</p>;
  return (
    <>
      <div className={tables.frame}>
        <table className={`${tables.table} ${tables.stacks}`} aria-label={t.viewing.log}>
          <thead>
            <tr>
              {head.map((label) => (
                <th key={label}>{label}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {log.data?.map(({ id, admin, person, at, until, address }) => (
              <tr key={id}>
                {[admin.name, person.name, formatDatetime(app, at), formatDatetime(app, until), address].map(
                  (text, index) => (
                    <td key={index} data-label={head[index]}>
                      {text}
                    </td>
                  ),
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <ShowMore pages={log} label={t.viewing.more} />
    </>
  );
}
