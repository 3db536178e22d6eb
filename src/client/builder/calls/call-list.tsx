import type { ReactNode } from 'react';
import type { NamedQuery, Webhook } from '../../../core/definition/model.ts';
import { Section } from '../../ui/page.tsx';
import controls from '../controls/controls.module.css';
import { AddMenu } from '../controls/list-buttons.tsx';
import { PartRow } from '../controls/part-list.tsx';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { openPanel } from '../panel/panel-store.ts';
import { CallEditor } from './call-editor.tsx';

export function CallList(): ReactNode {
  const { app } = useDefinition();
  const messages = b.workflows.calls;
  const row = ({ name, label }: Webhook | NamedQuery, detail: string): ReactNode => (
    <PartRow
      key={name}
      title={label}
      detail={detail}
      onOpen={() => openPanel(<CallEditor path={['calls', name]} />)}
    />
  );
  const rows = [
    ...[...app.webhooks.values()].map((one) =>
      row(one, messages.sends({ names: [...one.body.keys()], variable: one.addressVariable })),
    ),
    ...[...app.queries.values()].map((one) => row(one, messages.answers({ names: [...one.returns.keys()] }))),
  ];
  const adds = (
    <AddMenu
      label={messages.add}
      entries={[
        [messages.addWebhook, () => openPanel(<CallEditor path={['calls']} addsWebhook />)],
        [messages.addQuery, () => openPanel(<CallEditor path={['calls']} />)],
      ]}
    />
  );
  return (
    <Section label={messages.label} actions={adds}>
      {rows.length > 0 ? (
        <ul className={controls.parts}>{rows}</ul>
      ) : (
        <p className={controls.empty}>{messages.empty}</p>
      )}
    </Section>
  );
}
