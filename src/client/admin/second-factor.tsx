import { Button, CopyButton, Group, Modal, PasswordInput, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { ShieldCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { renderSVG } from 'uqr';
import { formatDatetime } from '../../core/format/dates.ts';
import type { AccountView, NewSecondFactor, RecoveryCodes } from '../../core/protocol/auth.ts';
import { accountsApi } from '../api/accounts.ts';
import { sortRefusal } from '../api/refusal.ts';
import { t } from '../messages/catalogue.ts';
import { useApp } from '../model/app.ts';
import { CodeInput } from '../ui/code-input.tsx';
import { FormDialog } from '../ui/form-dialog.tsx';
import { Section } from '../ui/page.tsx';
import { toast } from '../ui/toasts.tsx';
import { AccountItem, AccountList } from './account-list.tsx';
import classes from './admin.module.css';

type SetupStep = 'password' | 'renew' | 'remove' | NewSecondFactor | RecoveryCodes | null;

export function SecondFactor({ factor }: { factor: AccountView['second_factor'] }): ReactNode {
  const app = useApp();
  const messages = t.secondFactor;
  const [step, setStep] = useState<SetupStep>(null);
  const close = (): void => setStep(null);

  function dialog(): ReactNode {
    if (step === null) return null;
    if (step === 'password') return <PasswordStep onDone={setStep} onClose={close} />;
    if (step === 'renew') {
      const send = (code: string): Promise<void> => accountsApi.renewRecoveryCodes(code).then(setStep);
      return (
        <CodeDialog
          title={messages.renew}
          hint={messages.renewHint}
          submitLabel={messages.next}
          send={send}
          onClose={close}
        />
      );
    }
    if (step === 'remove') {
      const send = (code: string): Promise<void> =>
        accountsApi.removeOwnSecondFactor(code).then(() => {
          close();
          toast(messages.turnedOff);
        });
      return (
        <CodeDialog
          title={messages.turnOffTitle}
          submitLabel={messages.turnOff}
          send={send}
          onClose={close}
        />
      );
    }
    if ('recovery_codes' in step) return <RecoveryCodesDialog codes={step.recovery_codes} onClose={close} />;
    const send = (code: string): Promise<void> => accountsApi.confirmSecondFactor(code).then(setStep);
    return (
      <CodeDialog
        title={messages.setUpTitle}
        hint={messages.scan}
        submitLabel={messages.turnOn}
        newKey={step}
        send={send}
        onClose={close}
      />
    );
  }

  return (
    <Section label={messages.title} help={messages.hint}>
      {factor ? (
        <AccountList>
          <AccountItem
            icon={ShieldCheck}
            title={messages.on({ date: formatDatetime(app, factor.since) })}
            facts={messages.codesLeft({ count: factor.recovery_codes_left })}
          >
            <Button variant="subtle" onClick={() => setStep('renew')}>
              {messages.renew}
            </Button>
            <Button variant="subtle" onClick={() => setStep('remove')}>
              {messages.turnOff}
            </Button>
          </AccountItem>
        </AccountList>
      ) : (
        <div>
          <Button variant="default" onClick={() => setStep('password')}>
            {messages.setUp}
          </Button>
        </div>
      )}
      {dialog()}
    </Section>
  );
}

function PasswordStep({
  onDone,
  onClose,
}: {
  onDone: (key: NewSecondFactor) => void;
  onClose: () => void;
}): ReactNode {
  const [password, setPassword] = useState('');
  const begin = useMutation({ mutationFn: accountsApi.beginSecondFactor, onSuccess: onDone, gcTime: 0 });
  const refused = sortRefusal(begin.error, ['current']);
  return (
    <FormDialog
      title={t.secondFactor.setUpTitle}
      submitLabel={t.secondFactor.next}
      busy={begin.isPending}
      messages={refused.others}
      onSubmit={() => begin.mutate(password)}
      onClose={onClose}
    >
      <PasswordInput
        data-autofocus
        label={t.account.current}
        autoComplete="current-password"
        value={password}
        error={refused.at('current')}
        onChange={(event) => setPassword(event.currentTarget.value)}
      />
    </FormDialog>
  );
}

interface CodeDialogProps {
  title: string;
  hint?: string;
  submitLabel: string;
  /** The key that the code is to come from, while that is being set up. */
  newKey?: NewSecondFactor;
  send: (code: string) => Promise<void>;
  onClose: () => void;
}

function CodeDialog({ newKey, send, ...frame }: CodeDialogProps): ReactNode {
  const [code, setCode] = useState('');
  const sending = useMutation({ mutationFn: send });
  const refused = sortRefusal(sending.error, ['code']);
  return (
    <FormDialog
      {...frame}
      busy={sending.isPending}
      messages={refused.others}
      onSubmit={() => sending.mutate(code)}
    >
      {newKey && (
        <>
          <img
            className={classes.qr}
            width={176}
            height={176}
            alt={t.secondFactor.picture}
            src={`data:image/svg+xml,${encodeURIComponent(renderSVG(newKey.uri, { border: 4 }))}`}
          />
          <Stack gap={4}>
            <Text size="sm" c="dimmed">
              {t.secondFactor.key}
            </Text>
            <code className={classes.codes}>{newKey.secret.match(/.{1,4}/g)!.join(' ')}</code>
          </Stack>
        </>
      )}
      <CodeInput
        data-autofocus
        {...(newKey && { description: undefined, inputMode: 'numeric' })}
        value={code}
        error={refused.at('code')}
        onChange={(event) => setCode(event.currentTarget.value)}
      />
    </FormDialog>
  );
}

/** The codes are shown only once, so only the button closes the dialog. */
function RecoveryCodesDialog({ codes, onClose }: { codes: string[]; onClose: () => void }): ReactNode {
  return (
    <Modal opened title={t.secondFactor.recoveryCodes} withCloseButton={false} onClose={() => {}}>
      <Stack>
        <Text size="sm" c="dimmed">
          {t.secondFactor.recoveryHint}
        </Text>
        <ul className={classes.codes}>
          {codes.map((code) => (
            <li key={code}>{code}</li>
          ))}
        </ul>
        <Group justify="flex-end" gap="xs">
          {window.isSecureContext && (
            <CopyButton value={codes.join('\n')}>
              {({ copied, copy }) => (
                <Button variant="default" onClick={copy}>
                  {copied ? t.common.copied : t.common.copy}
                </Button>
              )}
            </CopyButton>
          )}
          <Button onClick={onClose}>{t.secondFactor.saved}</Button>
        </Group>
      </Stack>
    </Modal>
  );
}
