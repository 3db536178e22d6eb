import { Button, Stack } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useLocationProperty } from 'wouter/use-browser-location';
import { pathWithinApp } from '../../core/protocol/constants.ts';
import { authApi } from '../api/auth.ts';
import { sortRefusal } from '../api/refusal.ts';
import { t } from '../messages/catalogue.ts';
import { useApp } from '../model/app.ts';
import { paths } from '../model/paths.ts';
import { CodeInput } from '../ui/code-input.tsx';
import { EmailInput } from '../ui/email-input.tsx';
import { submittedText } from '../ui/form-text.ts';
import { NewPasswordInput } from '../ui/new-password-input.tsx';
import { Notice, Refused } from '../ui/notice.tsx';
import { AuthLayout } from './auth-layout.tsx';

const BACK = <Link href={paths.signIn}>{t.authPages.back}</Link>;

const useToken = (): string => useLocationProperty(() => location.hash.slice(1));

/**
 * Reloads the page, since someone else may have been signed in here, and the secret should leave the
 * browser's history.
 */
function enter(): void {
  sessionStorage.clear();
  location.replace(pathWithinApp(new URLSearchParams(location.search).get('next')));
}

export function ForgottenPage(): ReactNode {
  const ask = useMutation({ mutationFn: authApi.requestReset });
  return (
    <AuthLayout title={t.authPages.forgotten} hint={t.authPages.forgottenHint} footnote={BACK}>
      <form onSubmit={(event) => ask.mutate(submittedText(event)('email').trim())}>
        <Stack>
          <Refused messages={sortRefusal(ask.error).others} />
          {ask.isSuccess && <Notice>{t.authPages.sent({ email: ask.variables })}</Notice>}
          <EmailInput autoFocus />
          <Button type="submit" mt={4} loading={ask.isPending}>
            {t.authPages.sendLink}
          </Button>
        </Stack>
      </form>
    </AuthLayout>
  );
}

export function SetPasswordPage(): ReactNode {
  const app = useApp();
  const token = useToken();
  const link = useQuery({
    queryKey: ['link', token],
    queryFn: () => authApi.checkLink(token),
    staleTime: Infinity,
  });
  const save = useMutation({ mutationFn: authApi.redeemLink, onSuccess: enter });
  const refused = sortRefusal(save.error, ['password', 'code']);
  if (link.isPending) return null;
  if (!link.data) {
    return (
      <AuthLayout title={app.name} hint={null} footnote={BACK}>
        <Refused messages={sortRefusal(link.error).others} />
      </AuthLayout>
    );
  }
  const { kind, email, needs_code } = link.data;
  const isNew = kind === 'invitation';
  return (
    <AuthLayout
      title={isNew ? t.authPages.welcome({ app: app.name }) : t.authPages.reset}
      hint={isNew ? t.authPages.welcomeHint : t.authPages.resetHint}
    >
      <form
        onSubmit={(event) => {
          const text = submittedText(event);
          save.mutate({ token, password: text('password'), code: text('code') });
        }}
      >
        <Stack>
          <Refused messages={refused.others} />
          <EmailInput value={email} readOnly />
          <NewPasswordInput autoFocus error={refused.at('password')} />
          {needs_code && <CodeInput error={refused.at('code')} />}
          <Button type="submit" mt={4} loading={save.isPending || save.isSuccess}>
            {t.authPages.savePassword}
          </Button>
        </Stack>
      </form>
    </AuthLayout>
  );
}

export function SecondStepPage(): ReactNode {
  const token = useToken();
  const give = useMutation({ mutationFn: authApi.secondStep, onSuccess: enter });
  const refused = sortRefusal(give.error, ['code']);
  return (
    <AuthLayout title={t.authPages.oneMoreStep} hint={null} footnote={BACK}>
      <form onSubmit={(event) => give.mutate({ token, code: submittedText(event)('code') })}>
        <Stack>
          <Refused messages={refused.others} />
          <CodeInput autoFocus error={refused.at('code')} />
          <Button type="submit" mt={4} loading={give.isPending || give.isSuccess}>
            {t.auth.signIn}
          </Button>
        </Stack>
      </form>
    </AuthLayout>
  );
}
