import { Button, CopyButton, TextInput } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useRef, useState, type ReactNode } from 'react';
import { formatDatetime } from '../../../core/format/dates.ts';
import type { NewLink } from '../../../core/protocol/auth.ts';
import type { Person } from '../../admin/person.ts';
import { call } from '../../api/call.ts';
import { violationsOf } from '../../api/http.ts';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { saveCsv } from '../../transfer/save-file.ts';
import { BusyButton } from '../../ui/busy-button.tsx';
import { Notice, Refused } from '../../ui/notice.tsx';
import { Failed, SkeletonRows } from '../../ui/states.tsx';
import { b } from '../messages.ts';
import { PanelFrame } from '../panel/panel-frame.tsx';
import { closePanel, markPanelChanged, openPanel } from '../panel/panel-store.ts';
import classes from './access.module.css';
import { LongList } from './long-list.tsx';
import { fetchSignInStates } from './people-api.ts';

const fullAddress = (link: string): string => new URL(link, location.href).href;

function LinkToCopy({ name, link }: { name: string; link: string }): ReactNode {
  const copyButton = window.isSecureContext && (
    <CopyButton value={link}>
      {({ copied, copy }) => (
        <Button variant="subtle" size="compact-sm" onClick={copy}>
          {copied ? t.common.copied : t.common.copy}
        </Button>
      )}
    </CopyButton>
  );
  return (
    <TextInput
      readOnly
      aria-label={b.access.invite.linkOf({ name })}
      value={link}
      onFocus={({ target }) => target.select()}
      rightSection={copyButton}
      rightSectionWidth={copyButton ? 76 : undefined}
    />
  );
}

/** Invites people by mail, or gives a link for each where there is no mail server. */
function Invitations({ people }: { people: Person[] }): ReactNode {
  const app = useApp();
  const messages = b.access.invite;
  const { mails_links: canMail, provider } = app.sign_in;
  const states = useQuery({
    queryKey: ['invitations', people.map(({ id }) => id)],
    queryFn: () => fetchSignInStates(people),
    staleTime: Infinity,
    gcTime: 0,
  });
  const [made, setMade] = useState(new Map<string, NewLink>());
  const isRunning = useRef(false);
  const invite = useMutation({
    gcTime: 0,
    // One at a time, so that a request that got no reply is the first to be repeated, under the same key.
    async mutationFn({ invited, mail }: { invited: Person[]; mail: boolean }) {
      for (const { id } of invited) {
        const link = await call('POST /auth/users/:id/link', { params: { id }, body: { mail } });
        if (link.link) markPanelChanged();
        setMade((held) => new Map(held).set(id, link));
      }
    },
    onSettled: () => void (isRunning.current = false),
  });

  const inState = (state: string): Person[] =>
    people.filter(({ id }) => states.data?.get(id) === state && !made.has(id));
  const [waiting, earlier] = [inState('uninvited'), inState('invited')];
  const button = (label: string, invited: Person[], mail: boolean, variant?: 'default'): ReactNode => (
    <BusyButton
      variant={variant}
      loading={invite.isPending}
      onClick={() => {
        if (isRunning.current) return;
        isRunning.current = true;
        invite.mutate({ invited, mail });
      }}
    >
      {label}
    </BusyButton>
  );
  const links = people.flatMap(({ id, name, email }) => {
    const link = made.get(id)?.link;
    return link ? [[name, email, fullAddress(link)]] : [];
  });
  const footer = (
    <>
      <Refused messages={violationsOf(invite.error).map(({ message }) => message)} />
      {links.length > 0 && (
        <Button
          variant="default"
          onClick={() => void saveCsv(messages.file, [[t.auth.name, t.auth.email, messages.link], ...links])}
        >
          {messages.download}
        </Button>
      )}
      <Button variant="default" onClick={closePanel}>
        {waiting.length > 0 ? messages.later : messages.done}
      </Button>
      {waiting.length > 0 &&
        button(
          messages.makeLinks({ count: waiting.length }),
          waiting,
          false,
          canMail ? 'default' : undefined,
        )}
      {waiting.length > 0 && canMail && button(messages.mail({ count: waiting.length }), waiting, true)}
    </>
  );
  const [first] = made.values();
  return (
    <PanelFrame title={messages.title} hint={canMail ? messages.mailHint : messages.linkHint} footer={footer}>
      {provider && <Notice>{messages.provider({ provider })}</Notice>}
      {links.length > 0 && (
        <Notice tone="warning">{messages.keepSafe({ until: formatDatetime(app, first!.expires_at) })}</Notice>
      )}
      {!states.data &&
        (states.error ? <Failed error={states.error} onRetry={states.refetch} /> : <SkeletonRows rows={4} />)}
      {states.data && (
        <LongList label={messages.people({ count: people.length })} items={people}>
          {({ id, name }) => {
            const link = made.get(id);
            return (
              <li key={id}>
                <b>{name}</b>{' '}
                <span>{messages.states[link ? (link.link ? 'link' : 'mailed') : states.data.get(id)!]}</span>
                {link?.link && <LinkToCopy name={name} link={fullAddress(link.link)} />}
              </li>
            );
          }}
        </LongList>
      )}
      {earlier.length > 0 && (
        <div className={classes.stack}>
          <p className={classes.muted}>{messages.againHint}</p>
          {button(messages.again({ count: earlier.length }), earlier, canMail, 'default')}
        </div>
      )}
    </PanelFrame>
  );
}

/** Those who are deactivated cannot be invited. */
export function openInvitations(people: Person[]): void {
  const active = people.filter((person) => person.active);
  if (active.length > 0) openPanel(<Invitations people={active} />);
}
