import { Button, Group, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { KeyRound } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { formatDatetime } from '../../core/format/dates.ts';
import type { ApiToken } from '../../core/protocol/auth.ts';
import { accountsApi, useTokens } from '../api/accounts.ts';
import { sortRefusal } from '../api/refusal.ts';
import { t } from '../messages/catalogue.ts';
import { useApp } from '../model/app.ts';
import { FormDialog } from '../ui/form-dialog.tsx';
import { submittedText } from '../ui/form-text.ts';
import { Section } from '../ui/page.tsx';
import { Secret } from '../ui/secret.tsx';
import { Failed } from '../ui/states.tsx';
import { toast } from '../ui/toasts.tsx';
import { AccountItem, AccountList } from './account-list.tsx';

/** One's own tokens, on the Account page. */
export function Tokens(): ReactNode {
  const { data: tokens = [], error, refetch } = useTokens();
  const [revoking, setRevoking] = useState<ApiToken | null>(null);
  const create = useMutation({ mutationFn: accountsApi.createToken, gcTime: 0 });
  // A new token is shown until it is revoked, whether here or by a new password.
  const created = (error ?? tokens.some(({ id }) => id === create.data?.id)) ? create.data : undefined;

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
      {created && <Secret label={t.account.newToken} hint={t.account.shownOnce} value={created.token} />}
      {error && <Failed error={error} onRetry={refetch} />}
      <TokenList tokens={tokens} onRevoke={setRevoking} />
      {revoking && <RevokeTokenDialog token={revoking} onClose={() => setRevoking(null)} />}
    </Section>
  );
}

interface TokenListProps {
  tokens: ApiToken[];
  onRevoke: (token: ApiToken) => void;
}

export function TokenList({ tokens, onRevoke }: TokenListProps): ReactNode {
  const app = useApp();
  return (
    <AccountList>
      {tokens.map((token) => (
        <AccountItem
          key={token.id}
          icon={KeyRound}
          title={token.name}
          facts={t.account.createdOn({ date: formatDatetime(app, token.created_at) })}
        >
          <Button
            variant="subtle"
            aria-label={t.account.revokeNamed({ name: token.name })}
            onClick={() => onRevoke(token)}
          >
            {t.account.revoke}
          </Button>
        </AccountItem>
      ))}
    </AccountList>
  );
}

interface RevokeTokenProps {
  token: ApiToken;
  /** Whose it is, if not one's own. */
  user?: string;
  onClose: () => void;
}

export function RevokeTokenDialog({ token, user, onClose }: RevokeTokenProps): ReactNode {
  const revoke = useMutation({
    mutationFn: () => accountsApi.revokeToken(token.id, user),
    onSuccess() {
      onClose();
      toast(t.account.revoked({ name: token.name }));
    },
  });
  return (
    <FormDialog
      danger
      title={t.account.revokeNamed({ name: token.name })}
      hint={t.account.revokeHint}
      submitLabel={t.account.revoke}
      busy={revoke.isPending}
      messages={sortRefusal(revoke.error).others}
      onSubmit={revoke.mutate}
      onClose={onClose}
    />
  );
}
