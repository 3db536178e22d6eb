import type { ReactNode } from 'react';
import { t } from '../../messages/catalogue.ts';
import { Page } from '../../ui/page.tsx';

export function DefinitionPage(): ReactNode {
  return <Page title={t.shell.definition}>{null}</Page>;
}
