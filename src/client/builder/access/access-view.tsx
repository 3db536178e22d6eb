import { Button, UnstyledButton } from '@mantine/core';
import { Globe, Pencil, Plus, Sheet } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { App, Entity } from '../../../core/definition/model.ts';
import { PUBLIC } from '../../../core/definition/names.ts';
import { paths } from '../../model/paths.ts';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { openPanel } from '../panel/panel-store.ts';
import { AccessLines, IncludedLines } from './access-lines.tsx';
import classes from './access.module.css';
import { AudienceEditor } from './audience-inputs.tsx';
import { CellEditor } from './cell-editor.tsx';
import { editableRoles, includedLines, ownLines, roleLabel, tableLabel } from './describe.ts';
import { StaffPanel } from './panels.tsx';
import { usePeople } from './people-api.ts';
import { RoleEditor } from './role-editor.tsx';

function Cell({ app, role, entity }: { app: App; role: string; entity: Entity }): ReactNode {
  const lines = ownLines(app, role, entity);
  const isEmpty = lines.length + includedLines(app, role, entity).length === 0;
  return (
    <td data-public={(role === PUBLIC && !isEmpty) || undefined}>
      <UnstyledButton
        className={classes.cell}
        onClick={() => openPanel(<CellEditor role={role} table={entity.name} />)}
      >
        <span className={classes.unseen}>
          {b.access.cell.title({ role: roleLabel(app, role), table: tableLabel(entity) })}{' '}
        </span>
        {isEmpty && <span className={classes.muted}>{b.access.nothing}</span>}
        <AccessLines lines={lines} />
        <IncludedLines app={app} role={role} entity={entity} brief />
      </UnstyledButton>
    </td>
  );
}

function RoleHeading({ app, role }: { app: App; role: string }): ReactNode {
  const count = usePeople().data?.filter(({ active, roles }) => active && roles.includes(role)).length;
  return (
    <th scope="col">
      <UnstyledButton
        className={classes.heading}
        onClick={() => openPanel(<RoleEditor path={['roles', role]} />)}
      >
        {role === PUBLIC && <Globe size={14} />}
        {roleLabel(app, role)}
        <Pencil size={12} />
      </UnstyledButton>
      {role === PUBLIC ? (
        <small>{b.access.publicHint}</small>
      ) : (
        <Link href={paths.people}>{count === undefined ? b.access.people : b.access.holders({ count })}</Link>
      )}
    </th>
  );
}

/** The matrix of tables and roles. */
export function AccessView(): ReactNode {
  const { app } = useDefinition();
  const messages = b.access;
  const roles = editableRoles(app).map(({ name }) => name);
  const tables = [...[...app.entities.values()].filter((entity) => entity !== app.user), app.user];
  return (
    <div className={classes.view}>
      <div className={classes.bar}>
        <p>{roles.length > 1 ? messages.lead : messages.noRoles}</p>
        <Button variant="default" leftSection={<Sheet size={14} />} onClick={() => openPanel(<StaffPanel />)}>
          {messages.staff.open}
        </Button>
        <Button leftSection={<Plus size={14} />} onClick={() => openPanel(<RoleEditor path={['roles']} />)}>
          {messages.role.add}
        </Button>
      </div>
      <div className={classes.frame}>
        <table className={classes.matrix} aria-label={messages.matrix}>
          <thead>
            <tr>
              <th scope="col">{messages.table}</th>
              {roles.map((role) => (
                <RoleHeading key={role} app={app} role={role} />
              ))}
            </tr>
          </thead>
          <tbody>
            {tables.map((entity) => (
              <tr key={entity.name}>
                <th scope="row">
                  {tableLabel(entity)}
                  {entity.ownedBy && (
                    <small>{messages.linesOf({ parent: entity.ownedBy.via.target.plural })}</small>
                  )}
                  <UnstyledButton onClick={() => openPanel(<AudienceEditor table={entity.name} />)}>
                    {messages.audience.open}
                  </UnstyledButton>
                </th>
                {roles.map((role) => (
                  <Cell key={role} app={app} role={role} entity={entity} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
