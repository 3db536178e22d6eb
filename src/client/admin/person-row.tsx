import { ActionIcon, Menu } from '@mantine/core';
import {
  Ellipsis,
  Eye,
  KeyRound,
  Link2,
  Pencil,
  ScrollText,
  ShieldCheck,
  UserCheck,
  UserX,
} from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { t } from '../messages/catalogue.ts';
import { named, useApp } from '../model/app.ts';
import { paths } from '../model/paths.ts';
import { Avatar, Tag, Tags } from '../ui/tag.tsx';
import { toast, toastFailure } from '../ui/toasts.tsx';
import classes from './admin.module.css';
import { startViewingAs } from './handbook/handbook-api.ts';
import { PasswordDialog, RolesDialog } from './person-dialogs.tsx';
import { setActive, type Person } from './person.ts';
import { SignInMethodsDialog } from './sign-in-methods-dialog.tsx';

function reactivate(person: Person, version?: number): void {
  setActive(person, true, version).then(
    () => toast(t.people.reactivated({ name: person.name })),
    toastFailure,
  );
}

/** The undo names the version, so that it takes back this deactivation and no later one by someone else. */
function deactivate(person: Person): void {
  setActive(person, false).then(
    (version) =>
      toast(t.people.deactivated({ name: person.name }), {
        label: t.record.undo,
        run: () => reactivate(person, version),
      }),
    toastFailure,
  );
}

export function PersonRow({ person }: { person: Person }): ReactNode {
  const app = useApp();
  const [dialog, setDialog] = useState<'roles' | 'password' | 'waysIn' | null>(null);
  const isMe = person.id === app.me?.id;
  return (
    <li className={classes.person}>
      <Avatar name={person.name} size={30} />
      <div className={classes.who}>
        <Link href={paths.record('user', person.id)}>{person.name}</Link> {isMe && <Tag>{t.people.you}</Tag>}
        {!person.active && (
          <Tag color="orange" dot>
            {t.people.inactive}
          </Tag>
        )}
        <p>{person.email}</p>
      </div>
      <div className={classes.roles}>
        <Tags>
          {person.roles.map((role) => (
            <Tag key={role} color={role === 'admin' ? 'indigo' : 'gray'}>
              {named(app.roles, role)?.label ?? role}
            </Tag>
          ))}
        </Tags>
        {person.roles.length === 0 && t.people.noRoles}
      </div>
      <Menu width={220}>
        <Menu.Target>
          <ActionIcon aria-label={t.people.menu({ name: person.name })}>
            <Ellipsis size={16} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item leftSection={<ShieldCheck size={15} />} onClick={() => setDialog('roles')}>
            {t.people.changeRoles}
          </Menu.Item>
          <Menu.Item component={Link} href={paths.edit('user', person.id)} leftSection={<Pencil size={15} />}>
            {t.people.editDetails}
          </Menu.Item>
          <Menu.Item
            component={Link}
            href={`${paths.accessLog}?user=${person.id}`}
            leftSection={<ScrollText size={15} />}
          >
            {t.accessLog.title}
          </Menu.Item>
          {!isMe && (
            <>
              <Menu.Item leftSection={<Link2 size={15} />} onClick={() => setDialog('waysIn')}>
                {t.signInMethods.open}
              </Menu.Item>
              <Menu.Item leftSection={<KeyRound size={15} />} onClick={() => setDialog('password')}>
                {t.people.setPassword}
              </Menu.Item>
              {person.active && (
                <Menu.Item
                  leftSection={<Eye size={15} />}
                  onClick={() => void startViewingAs(person.id).catch(toastFailure)}
                >
                  {t.viewing.asThem}
                </Menu.Item>
              )}
              <Menu.Divider />
              <Menu.Item
                data-danger={person.active || undefined}
                leftSection={person.active ? <UserX size={15} /> : <UserCheck size={15} />}
                onClick={() => (person.active ? deactivate : reactivate)(person)}
              >
                {person.active ? t.people.deactivate : t.people.reactivate}
              </Menu.Item>
            </>
          )}
        </Menu.Dropdown>
      </Menu>
      {dialog === 'roles' && <RolesDialog person={person} onClose={() => setDialog(null)} />}
      {dialog === 'password' && <PasswordDialog person={person} onClose={() => setDialog(null)} />}
      {dialog === 'waysIn' && <SignInMethodsDialog person={person} onClose={() => setDialog(null)} />}
    </li>
  );
}
