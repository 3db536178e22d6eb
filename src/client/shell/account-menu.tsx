import { Menu, useMantineColorScheme } from '@mantine/core';
import { Braces, Check, ChevronsUpDown, CircleUser, LogOut, Monitor, Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Me } from '../../core/protocol/app-view.ts';
import { signOut } from '../api/session.ts';
import { t } from '../messages/catalogue.ts';
import { useApp } from '../model/app.ts';
import { paths } from '../model/paths.ts';
import { Avatar } from '../ui/tag.tsx';
import { toastFailure } from '../ui/toasts.tsx';
import classes from './sidebar.module.css';

const SCHEMES = [
  ['light', Sun],
  ['dark', Moon],
  ['auto', Monitor],
] as const;

export function AccountMenu({ me }: { me: Me }): ReactNode {
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  const { viewed_by } = useApp();
  return (
    <Menu position="top-start" width="target" offset={4}>
      <Menu.Target>
        <button className={classes.account} aria-label={t.shell.accountMenu({ name: me.name })}>
          <Avatar name={me.name} />
          <span>{me.name}</span>
          <ChevronsUpDown size={14} />
        </button>
      </Menu.Target>
      <Menu.Dropdown>
        {!viewed_by && (
          <>
            <Menu.Item component={Link} href={paths.account} leftSection={<CircleUser size={15} />}>
              {t.account.title}
            </Menu.Item>
            <Menu.Item component={Link} href={paths.reference} leftSection={<Braces size={15} />}>
              {t.reference.title}
            </Menu.Item>
            <Menu.Divider />
          </>
        )}
        <Menu.Label>{t.shell.appearance}</Menu.Label>
        {SCHEMES.map(([scheme, Icon]) => (
          <Menu.Item
            key={scheme}
            aria-current={scheme === colorScheme}
            leftSection={<Icon size={15} />}
            rightSection={scheme === colorScheme && <Check size={14} />}
            onClick={() => setColorScheme(scheme)}
          >
            {t.shell.schemes[scheme]}
          </Menu.Item>
        ))}
        <Menu.Divider />
        <Menu.Item leftSection={<LogOut size={15} />} onClick={() => void signOut().catch(toastFailure)}>
          {t.auth.signOut}
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
