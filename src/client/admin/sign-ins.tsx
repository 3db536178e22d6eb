import { Button } from '@mantine/core';
import { Monitor, Smartphone } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatDatetime } from '../../core/format/dates.ts';
import { accountsApi, useSignIns } from '../api/accounts.ts';
import { t } from '../messages/catalogue.ts';
import { useApp } from '../model/app.ts';
import { Section } from '../ui/page.tsx';
import { Failed } from '../ui/states.tsx';
import { Tag } from '../ui/tag.tsx';
import { toast, toastFailure } from '../ui/toasts.tsx';
import { AccountItem, AccountList } from './account-list.tsx';

/** The first match wins, since each browser's user agent also names those after it. */
const BROWSERS = {
  Edge: /Edg/,
  Opera: /OPR/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /Safari/,
};
const SYSTEMS = {
  Android: /Android/,
  iOS: /iPhone|iPad/,
  Windows: /Windows/,
  macOS: /Mac OS/,
  ChromeOS: /CrOS/,
  Linux: /Linux/,
};

function deviceOf(userAgent: string): string {
  const [browser, system] = [BROWSERS, SYSTEMS].map(
    (known) => Object.entries(known).find(([, pattern]) => pattern.test(userAgent))?.[0],
  );
  return browser && system
    ? t.signIns.device({ browser, system })
    : userAgent.slice(0, 40) || t.signIns.unknown;
}

function announce(ending: Promise<void>): void {
  ending.then(() => toast(t.signIns.ended), toastFailure);
}

export function SignIns(): ReactNode {
  const app = useApp();
  const { data: signIns = [], error, refetch } = useSignIns();
  const endOthers = signIns.length > 1 && (
    <Button variant="subtle" onClick={() => announce(accountsApi.endOtherSignIns())}>
      {t.signIns.endOthers}
    </Button>
  );
  return (
    <Section label={t.signIns.title} help={t.signIns.hint} actions={endOthers}>
      {error && <Failed error={error} onRetry={refetch} />}
      <AccountList>
        {signIns.map(({ id, created_at, address, user_agent, current }) => {
          const device = deviceOf(user_agent ?? '');
          const facts = [formatDatetime(app, created_at), address].filter(Boolean).join(' · ');
          return (
            <AccountItem
              key={id}
              icon={user_agent?.includes('Mobile') ? Smartphone : Monitor}
              title={device}
              facts={facts}
            >
              {current ? (
                <Tag>{t.signIns.current}</Tag>
              ) : (
                <Button
                  variant="subtle"
                  aria-label={t.signIns.endNamed({ name: device })}
                  onClick={() => announce(accountsApi.endSignIn(id))}
                >
                  {t.signIns.end}
                </Button>
              )}
            </AccountItem>
          );
        })}
      </AccountList>
    </Section>
  );
}
