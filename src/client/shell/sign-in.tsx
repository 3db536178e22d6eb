import { Button, PasswordInput, Stack, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { authApi } from '../api/auth.ts';
import { sortRefusal } from '../api/refusal.ts';
import { refreshSession } from '../api/session.ts';
import { t } from '../messages/catalogue.ts';
import { useApp } from '../model/app.ts';
import { submittedText } from '../ui/form-text.ts';
import { Notice, Refused } from '../ui/notice.tsx';
import { Door } from './door.tsx';

export function SignInPage(): ReactNode {
  const app = useApp();
  return (
    <Door title={t.auth.signInTo(app.name)} hint={app.purpose} footnote={t.auth.forgotten}>
      <Stack>
        {app.needs_admin && <Notice>{t.auth.needsAdmin}</Notice>}
        <SignInForm />
        {app.screens
          .filter(({ type }) => type === 'form')
          .map(({ path, label }) => (
            <Button key={path} component={Link} href={path} variant="default">
              {label}
            </Button>
          ))}
      </Stack>
    </Door>
  );
}

/** With `email`, only that person can sign in. */
export function SignInForm({ email }: { email?: string }): ReactNode {
  const signIn = useMutation({ mutationFn: authApi.signIn, onSuccess: refreshSession });
  return (
    <form
      onSubmit={(event) => {
        const text = submittedText(event);
        signIn.mutate({ email: text('email').trim(), password: text('password') });
      }}
    >
      <Stack>
        <Refused messages={sortRefusal(signIn.error).others} />
        <TextInput
          name="email"
          label={t.auth.email}
          inputMode="email"
          autoComplete="username"
          autoCapitalize="none"
          required
          withAsterisk={false}
          defaultValue={email}
          readOnly={email !== undefined}
          autoFocus={email === undefined}
        />
        <PasswordInput
          name="password"
          label={t.auth.password}
          autoComplete="current-password"
          required
          withAsterisk={false}
          data-autofocus
        />
        <Button type="submit" mt={4} loading={signIn.isPending}>
          {t.auth.signIn}
        </Button>
      </Stack>
    </form>
  );
}
