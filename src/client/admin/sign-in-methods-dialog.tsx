import { Button, Group, Modal, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { Building2, KeyRound, Monitor, ShieldCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { formatDatetime } from '../../core/format/dates.ts';
import type { ApiToken, NewLink } from '../../core/protocol/auth.ts';
import { accountsApi, useAccount, useSignIns, useTokens } from '../api/accounts.ts';
import { sortRefusal } from '../api/refusal.ts';
import { t } from '../messages/catalogue.ts';
import { useApp } from '../model/app.ts';
import { FormDialog, useReturnFocus } from '../ui/form-dialog.tsx';
import { Notice, Refused } from '../ui/notice.tsx';
import { Secret } from '../ui/secret.tsx';
import { AccountItem, AccountList } from './account-list.tsx';
import type { Person } from './person.ts';
import { RevokeTokenDialog, TokenList } from './tokens.tsx';

interface SignInMethodsProps {
  person: Person;
  /** A password link that has just been created. */
  link?: NewLink;
  onClose: () => void;
}

/** Someone's password, second factor, link to the provider, sign-ins and tokens, and what an admin can do about each. */
export function SignInMethodsDialog({ person, link: given, onClose }: SignInMethodsProps): ReactNode {
  const app = useApp();
  const messages = t.signInMethods;
  const { data: account, error } = useAccount(person.id);
  const signIns = useSignIns(person.id);
  const tokens = useTokens(person.id);
  const [revoking, setRevoking] = useState<ApiToken | null>(null);
  const [removing, setRemoving] = useState(false);
  const create = useMutation({
    mutationFn: (mail: boolean) => accountsApi.createLink(person.id, mail),
    gcTime: 0,
  });
  const unlink = useMutation({ mutationFn: () => accountsApi.unlinkProvider(person.id) });
  const signOut = useMutation({ mutationFn: () => accountsApi.endSignInsOf(person.id) });
  useReturnFocus();
  if (revoking)
    return <RevokeTokenDialog token={revoking} user={person.id} onClose={() => setRevoking(null)} />;
  if (removing) return <RemoveSecondFactor person={person} onClose={() => setRemoving(false)} />;

  const made = create.isIdle ? given : create.data;
  const factor = account?.second_factor;
  const failure = error ?? signIns.error ?? tokens.error ?? create.error ?? unlink.error ?? signOut.error;
  const action = (label: string, run: () => void): ReactNode => (
    <Button variant="default" onClick={run}>
      {label}
    </Button>
  );
  return (
    <Modal
      opened
      title={messages.of({ name: person.name })}
      size="lg"
      returnFocus={false}
      closeOnClickOutside={false}
      onClose={onClose}
    >
      <Stack>
        <Refused messages={sortRefusal(failure).others} />
        {account && (
          <AccountList>
            <AccountItem
              icon={KeyRound}
              title={t.auth.password}
              facts={account.has_password ? messages.hasPassword : messages.noPassword}
            >
              {app.sign_in.mails_links && action(messages.mailLink, () => create.mutate(true))}
              {action(messages.createLink, () => create.mutate(false))}
            </AccountItem>
            <AccountItem
              icon={ShieldCheck}
              title={t.secondFactor.title}
              facts={factor ? t.secondFactor.on({ date: formatDatetime(app, factor.since) }) : messages.off}
            >
              {factor && action(messages.remove, () => setRemoving(true))}
            </AccountItem>
            {(app.sign_in.provider !== null || account.has_provider_link) && (
              <AccountItem
                icon={Building2}
                title={app.sign_in.provider ?? messages.provider}
                facts={account.has_provider_link ? messages.linked : messages.notLinked}
              >
                {account.has_provider_link && action(messages.unlink, () => unlink.mutate())}
              </AccountItem>
            )}
            {signIns.data && (
              <AccountItem
                icon={Monitor}
                title={t.signIns.title}
                facts={messages.signedIn({ count: signIns.data.length })}
              >
                {signIns.data.length > 0 && action(messages.signOut, () => signOut.mutate())}
              </AccountItem>
            )}
          </AccountList>
        )}
        {made?.link === null && <Notice>{messages.mailed({ email: person.email })}</Notice>}
        {made?.link && (
          <Secret
            label={messages.link[made.kind]}
            hint={messages.linkHint({ until: formatDatetime(app, made.expires_at) })}
            value={new URL(made.link, location.href).href}
          />
        )}
        {tokens.data && (
          <Stack gap={4}>
            <Text fw={600}>{t.account.tokens}</Text>
            <Text size="sm" c="dimmed">
              {tokens.data.length > 0 ? messages.tokensHint : messages.noTokens}
            </Text>
            <TokenList tokens={tokens.data} onRevoke={setRevoking} />
          </Stack>
        )}
        <Group justify="flex-end">{action(messages.done, onClose)}</Group>
      </Stack>
    </Modal>
  );
}

function RemoveSecondFactor({ person, onClose }: SignInMethodsProps): ReactNode {
  const remove = useMutation({
    mutationFn: () => accountsApi.removeSecondFactor(person.id),
    onSuccess: onClose,
  });
  return (
    <FormDialog
      danger
      title={t.signInMethods.removeNamed({ name: person.name })}
      hint={t.signInMethods.removeHint}
      submitLabel={t.signInMethods.remove}
      busy={remove.isPending}
      messages={sortRefusal(remove.error).others}
      onSubmit={remove.mutate}
      onClose={onClose}
    />
  );
}
