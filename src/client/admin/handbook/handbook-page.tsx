import { Button } from '@mantine/core';
import { Printer } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { t } from '../../messages/catalogue.ts';
import { paths } from '../../model/paths.ts';
import { Page, PageBody } from '../../ui/page.tsx';
import { Tabs } from '../../ui/tabs.tsx';
import { Chapters } from './chapters.tsx';
import { ViewAs } from './view-as.tsx';
import { Why } from './why.tsx';

const VIEWS = [
  { name: 'text', href: paths.handbook, Content: Chapters },
  { name: 'why', href: `${paths.handbook}/why`, Content: Why },
  { name: 'viewing', href: `${paths.handbook}/viewing`, Content: ViewAs },
] as const;

export function HandbookPage(): ReactNode {
  const [path] = useLocation();
  const view = VIEWS.find(({ href }) => href === path) ?? VIEWS[0];
  const print = (
    <Button
      data-screen-only
      variant="default"
      leftSection={<Printer size={15} />}
      onClick={() => window.print()}
    >
      {t.handbook.print}
    </Button>
  );
  return (
    <Page title={t.shell.handbook} actions={view.name === 'text' && print}>
      <div data-screen-only>
        <Tabs
          label={t.shell.handbook}
          tabs={VIEWS.map(({ name, href }) => ({
            label: t.handbook.views[name],
            href,
            current: name === view.name,
          }))}
        />
      </div>
      <PageBody key={view.name}>
        <view.Content />
      </PageBody>
    </Page>
  );
}
