import { Button, Group, TextInput } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { KeyRound } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { ApiToken } from '../../core/protocol/auth.ts';
import { authApi } from '../api/auth.ts';
import { sortRefusal } from '../api/refusal.ts';
import { formatDatetime } from '../formats/dates.ts';
import { t } from '../messages/catalogue.ts';
import { useApp } from '../model/app.ts';
import { FormDialog } from '../ui/form-dialog.tsx';
import { submittedText } from '../ui/form-text.ts';
import { Section } from '../ui/page.tsx';
import { Secret } from '../ui/secret.tsx';
import { Failed } from '../ui/states.tsx';
import { toast } from '../ui/toasts.tsx';
import { AccountItem, AccountList } from './account-list.tsx';

export function Tokens(): ReactNode {
  const app = useApp();
  const tokens = useQuery({ queryKey: ['tokens'], queryFn: authApi.tokens });
  const [revoking, setRevoking] = useState<ApiToken | null>(null);
  const create = useMutation({
    mutationFn: authApi.createToken,
    onSuccess: () => tokens.refetch(),
    gcTime: 0,
  });
  const revoke = useMutation({
    mutationFn: (token: ApiToken) => authApi.revokeToken(token.id),
    async onSuccess(_, token) {
      if (token.id === create.data?.id) create.reset();
      await tokens.refetch();
      setRevoking(null);
      toast(t.account.revoked(token.name));
    },
  });

  return (
    <Section label={t.account.tokens} help={t.account.tokensHint}>
      <form
        onSubmit={(event) => {
          const form = event.currentTarget;
          create.mutate(submittedText(event)('name'), { onSuccess: () => form.reset() });
        }}
      >
        <Group gap="xs" align="flex-start" wrap="nowrap">
          <TextInput
            name="name"
            required
            flex="0 1 22rem"
            autoComplete="off"
            aria-label={t.account.tokenName}
            placeholder={t.account.tokenName}
            error={create.error?.message}
          />
          <Button type="submit" variant="default" loading={create.isPending}>
            {t.account.createToken}
          </Button>
        </Group>
      </form>
      {create.data && (
        <Secret label={t.account.newToken} hint={t.account.shownOnce} value={create.data.token} />
      )}
      {tokens.error && <Failed error={tokens.error} onRetry={tokens.refetch} />}
      <AccountList>
        {tokens.data?.items.map((token) => (
          <AccountItem
            key={token.id}
            icon={KeyRound}
            title={token.name}
            facts={t.account.createdOn(formatDatetime(app, token.created_at))}
          >
            <Button
              variant="subtle"
              aria-label={t.account.revokeNamed(token.name)}
              onClick={() => setRevoking(token)}
            >
              {t.account.revoke}
            </Button>
          </AccountItem>
        ))}
      </AccountList>
      {revoking && (
        <FormDialog
          danger
          title={t.account.revokeNamed(revoking.name)}
          hint={t.account.revokeHint}
          submitLabel={t.account.revoke}
          busy={revoke.isPending}
          messages={sortRefusal(revoke.error).others}
          onSubmit={() => revoke.mutate(revoking)}
          onClose={() => setRevoking(null)}
        />
      )}
    </Section>
  );
}
