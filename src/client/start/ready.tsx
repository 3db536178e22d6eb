import { Anchor, Button } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { Table2 } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import type { Started } from '../../core/protocol/setup.ts';
import { authApi } from '../api/auth.ts';
import { t } from '../messages/catalogue.ts';
import { paths } from '../model/paths.ts';
import { Notices } from '../transfer/findings.tsx';
import { saveCsv } from '../transfer/save-file.ts';
import { Refused } from '../ui/notice.tsx';
import { Avatar, Tag, Tags } from '../ui/tag.tsx';
import { SetupLayout } from './setup-layout.tsx';
import classes from './start.module.css';

/** Continues to the app at once, unless there are notices or passwords to show first. */
export function Ready({ name, started }: { name: string; started: Started }): ReactNode {
  const { next, notices, tables, sign_ins: people } = started;
  const pauses = notices.length + people.length > 0;
  useEffect(() => {
    if (!pauses) location.replace(next);
  }, [pauses, next]);
  if (!pauses) return <SetupLayout title={t.start.ready({ app: name })} />;
  return (
    <SetupLayout
      title={t.start.ready({ app: name })}
      hint={people.length > 0 ? t.start.exampleHint : undefined}
    >
      {people.length > 0 && <SamplePeople people={people} />}
      {tables.length > 0 && (
        <ul className={classes.list} aria-label={t.start.tables}>
          {tables.map(({ entity, plural, rows }) => (
            <li key={entity}>
              <Table2 size={16} />
              <span>{plural}</span>
              <small>{t.transfer.rows({ count: rows })}</small>
            </li>
          ))}
        </ul>
      )}
      <Notices notices={notices} />
      <Button component="a" href={next}>
        {next === paths.home ? t.start.goOn : t.start.toAdmin}
      </Button>
    </SetupLayout>
  );
}

function SamplePeople({ people }: { people: Started['sign_ins'] }): ReactNode {
  const signIn = useMutation({ mutationFn: authApi.signIn, onSuccess: () => location.assign(paths.home) });
  const save = useMutation({
    mutationFn: () =>
      saveCsv(t.start.signInsFile, [
        [t.auth.name, t.people.roles, t.auth.email, t.auth.password],
        ...people.map(({ name, roles, email, password }) => [name, roles.join(', '), email, password]),
      ]),
  });
  return (
    <>
      <ul className={`${classes.list} ${classes.people}`} aria-label={t.start.people}>
        {people.map(({ name, roles, email, password }) => (
          <li key={email}>
            <Avatar name={name} size={28} />
            <span>
              {name}{' '}
              <Tags>
                {roles.map((role) => (
                  <Tag key={role}>{role}</Tag>
                ))}
              </Tags>
              <small>
                <span>{email}</span> <code>{password}</code>
              </small>
            </span>
            <Button
              variant="default"
              aria-label={t.start.signInAs({ name })}
              loading={signIn.isPending && signIn.variables.email === email}
              onClick={() => signIn.mutate({ email, password })}
            >
              {t.auth.signIn}
            </Button>
          </li>
        ))}
      </ul>
      <Refused messages={[signIn.error, save.error].flatMap((error) => error?.message ?? [])} />
      <p className={classes.aside}>
        {t.start.passwordsOnce}{' '}
        <Anchor component="button" inherit fw={500} onClick={() => save.mutate()}>
          {t.start.savePasswords}
        </Anchor>
      </p>
    </>
  );
}
