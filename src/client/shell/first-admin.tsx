import { Button, Stack, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useLocationProperty } from 'wouter/use-browser-location';
import { authApi } from '../api/auth.ts';
import { sortRefusal } from '../api/refusal.ts';
import { refreshSession } from '../api/session.ts';
import { t } from '../messages/catalogue.ts';
import { useApp } from '../model/app.ts';
import { EmailInput } from '../ui/email-input.tsx';
import { submittedText } from '../ui/form-text.ts';
import { NewPasswordInput } from '../ui/new-password-input.tsx';
import { Refused } from '../ui/notice.tsx';
import { AuthLayout } from './auth-layout.tsx';

export function FirstAdminPage(): ReactNode {
  const token = useLocationProperty(() => location.hash.slice(1));
  const create = useMutation({ mutationFn: authApi.createFirstAdmin, onSuccess: refreshSession });
  const refused = sortRefusal(create.error, ['name', 'email', 'password']);
  return (
    <AuthLayout title={t.auth.setUp({ app: useApp().name })} hint={t.auth.setUpHint}>
      <form
        onSubmit={(event) => {
          const text = submittedText(event);
          create.mutate({
            token,
            name: text('name'),
            email: text('email').trim(),
            password: text('password'),
          });
        }}
      >
        <Stack>
          <Refused messages={token ? refused.others : [t.auth.linkIncomplete]} />
          <TextInput
            required
            withAsterisk={false}
            name="name"
            label={t.auth.name}
            autoComplete="name"
            error={refused.at('name')}
            autoFocus
          />
          <EmailInput error={refused.at('email')} />
          <NewPasswordInput error={refused.at('password')} />
          <Button type="submit" mt={4} loading={create.isPending} disabled={!token}>
            {t.auth.createAdmin}
          </Button>
        </Stack>
      </form>
    </AuthLayout>
  );
}
