import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { t } from '../../messages/catalogue.ts';
import { PageBody, Section } from '../../ui/page.tsx';
import { useDefinition } from '../definition.ts';
import { editPart } from '../editors.tsx';
import { b } from '../messages.ts';

export function SettingsView(): ReactNode {
  const { app } = useDefinition();
  const edit = (
    <Button variant="default" onClick={() => editPart(['app'])}>
      {b.app.edit}
    </Button>
  );
  return (
    <PageBody>
      <Section label={app.name} help={app.purpose ?? undefined} actions={edit}>
        <p>{`${t.start.locale}: ${app.locale} · ${t.start.timezone}: ${app.timezone}`}</p>
      </Section>
    </PageBody>
  );
}
