import { Button, Divider, PasswordInput, Stack } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { useSearch } from 'wouter/use-browser-location';
import { PROVIDER_REFUSALS } from '../../core/protocol/constants.ts';
import { authApi } from '../api/auth.ts';
import { violationsOf } from '../api/http.ts';
import { sortRefusal } from '../api/refusal.ts';
import { refreshSession } from '../api/session.ts';
import { t } from '../messages/catalogue.ts';
import { useApp } from '../model/app.ts';
import { paths } from '../model/paths.ts';
import { CodeInput } from '../ui/code-input.tsx';
import { EmailInput } from '../ui/email-input.tsx';
import { submittedText } from '../ui/form-text.ts';
import { Notice, Refused } from '../ui/notice.tsx';
import { AuthLayout } from './auth-layout.tsx';
import { urlOf } from '../api/call.ts';

export function SignInPage(): ReactNode {
  const app = useApp();
  const search = new URLSearchParams(useSearch());
  const refusal = PROVIDER_REFUSALS.find((reason) => reason === search.get('refused'));
  const next = location.pathname === paths.signIn ? search.get('next') : location.pathname + location.search;
  const forgotten = app.sign_in.mails_links ? (
    <Link href={paths.forgotten}>{t.authPages.forgotten}</Link>
  ) : (
    t.auth.forgotten
  );
  return (
    <AuthLayout title={t.auth.signInTo({ app: app.name })} hint={app.purpose} footnote={forgotten}>
      <Stack>
        {app.needs_admin && <Notice>{t.auth.needsAdmin}</Notice>}
        <Refused messages={refusal ? [t.authPages.refusals[refusal]] : []} />
        <ProviderButton next={next} />
        <SignInForm />
        {app.screens
          .filter(({ type }) => type === 'form')
          .map(({ path, label }) => (
            <Button key={path} component={Link} href={path} variant="default">
              {label}
            </Button>
          ))}
      </Stack>
    </AuthLayout>
  );
}

/** In a new tab, it leaves what has been typed into this one alone. */
export function ProviderButton({ next, inNewTab }: { next?: string | null; inNewTab?: boolean }): ReactNode {
  const { provider } = useApp().sign_in;
  if (!provider) return null;
  return (
    <>
      <Button
        component="a"
        href={urlOf('GET /auth/oidc', { query: { next } })}
        target={inNewTab ? '_blank' : undefined}
        variant="default"
      >
        {t.authPages.withProvider({ provider })}
      </Button>
      <Divider label={t.authPages.or} />
    </>
  );
}

/** With `email`, only that person can sign in. */
export function SignInForm({ email }: { email?: string }): ReactNode {
  const [needsCode, setNeedsCode] = useState(false);
  const signIn = useMutation({
    mutationFn: authApi.signIn,
    onSuccess: refreshSession,
    onError: (error) => setNeedsCode(violationsOf(error).some(({ field }) => field === 'code')),
  });
  const refused = sortRefusal(signIn.error, ['code']);
  return (
    <form
      onSubmit={(event) => {
        const text = submittedText(event);
        signIn.mutate({ email: text('email').trim(), password: text('password'), code: text('code') });
      }}
    >
      <Stack>
        <Refused messages={refused.others} />
        <EmailInput defaultValue={email} readOnly={email !== undefined} autoFocus={email === undefined} />
        <PasswordInput
          name="password"
          label={t.auth.password}
          autoComplete="current-password"
          required
          withAsterisk={false}
          data-autofocus
        />
        {needsCode && <CodeInput autoFocus error={signIn.variables?.code && refused.at('code')} />}
        <Button type="submit" mt={4} loading={signIn.isPending}>
          {t.auth.signIn}
        </Button>
      </Stack>
    </form>
  );
}
