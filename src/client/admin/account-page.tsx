import { Button, Group, PasswordInput, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Me } from '../../core/protocol/app-view.ts';
import { refreshAccounts, useAccount } from '../api/accounts.ts';
import { authApi } from '../api/auth.ts';
import { sortRefusal } from '../api/refusal.ts';
import { t } from '../messages/catalogue.ts';
import { named, useApp } from '../model/app.ts';
import { paths } from '../model/paths.ts';
import { submittedText } from '../ui/form-text.ts';
import { NewPasswordInput } from '../ui/new-password-input.tsx';
import { Refused } from '../ui/notice.tsx';
import { Page, PageBody, Section } from '../ui/page.tsx';
import { Failed } from '../ui/states.tsx';
import { Avatar, Tag, Tags } from '../ui/tag.tsx';
import { toast } from '../ui/toasts.tsx';
import classes from './admin.module.css';
import { Feeds } from './feeds.tsx';
import { LanguageChoice } from './language-choice.tsx';
import { SecondFactor } from './second-factor.tsx';
import { SignIns } from './sign-ins.tsx';
import { Tokens } from './tokens.tsx';

export function AccountPage({ me }: { me: Me }): ReactNode {
  const app = useApp();
  const { data: account, error, refetch } = useAccount();
  return (
    <Page title={t.account.title}>
      <PageBody>
        <div className={classes.account}>
          <Group>
            <Avatar name={me.name} size={52} />
            <Stack gap={2} flex="1 0 12rem" align="flex-start">
              <Text size="lg" fw={600} lh={1.3}>
                {me.name}
              </Text>
              <Text size="sm" c="dimmed">
                {me.email}
              </Text>
              <Tags>
                {me.roles.map((role) => (
                  <Tag key={role}>{named(app.roles, role)?.label ?? role}</Tag>
                ))}
              </Tags>
            </Stack>
            {named(app.entities, 'user')?.can.read && (
              <Button component={Link} href={paths.record('user', me.id)} variant="default">
                {t.account.profile}
              </Button>
            )}
          </Group>
          <LanguageChoice />
          {account ? (
            <>
              {account.has_password ? (
                <ChangePassword email={me.email} />
              ) : (
                <Section label={t.account.password}>{t.signIns.throughProvider}</Section>
              )}
              {account.has_password && <SecondFactor factor={account.second_factor} />}
              <SignIns />
              <Feeds />
              <Tokens />
            </>
          ) : (
            error && <Failed error={error} onRetry={refetch} />
          )}
        </div>
      </PageBody>
    </Page>
  );
}

function ChangePassword({ email }: { email: string }): ReactNode {
  const change = useMutation({
    mutationFn: authApi.changePassword,
    onSuccess: () => (toast(t.account.changed), refreshAccounts()),
  });
  const refused = sortRefusal(change.error, ['current', 'password']);
  return (
    <Section label={t.account.password} help={t.account.passwordHint}>
      <form
        onSubmit={(event) => {
          const form = event.currentTarget;
          const text = submittedText(event);
          change.mutate(
            { current: text('current'), password: text('password') },
            { onSuccess: () => form.reset() },
          );
        }}
      >
        {/* Tells a password manager whose password this is. */}
        <input hidden readOnly autoComplete="username" value={email} />
        <Stack maw="22rem">
          <Refused messages={refused.others} />
          <PasswordInput
            name="current"
            label={t.account.current}
            autoComplete="current-password"
            required
            withAsterisk={false}
            error={refused.at('current')}
          />
          <NewPasswordInput label={t.account.next} error={refused.at('password')} />
          <Button
            type="submit"
            variant="default"
            loading={change.isPending}
            style={{ alignSelf: 'flex-start' }}
          >
            {t.account.change}
          </Button>
        </Stack>
      </form>
    </Section>
  );
}
