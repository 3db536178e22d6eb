import type { ComponentType } from 'react';
import { deferred } from '../../ui/deferred.tsx';
import { b } from '../messages.ts';

/** The builder page's tabs that need a definition with no faults, in order. Each reads it with `useDefinition`. */
export const SECTIONS: Record<string, { label: string; View: ComponentType }> = {
  tables: {
    label: b.tables.tab,
    View: deferred(async () => (await import('../tables/tables-view.tsx')).TablesView),
  },
  workflows: {
    label: b.workflows.view.tab,
    View: deferred(async () => (await import('../workflows/workflows-view.tsx')).WorkflowsView),
  },
  rules: {
    label: b.rules.tab,
    View: deferred(async () => (await import('../rules/rules-view.tsx')).RulesView),
  },
  access: {
    label: b.access.tab,
    View: deferred(async () => (await import('../access/access-view.tsx')).AccessView),
  },
  screens: {
    label: b.screens.tab,
    View: deferred(async () => (await import('../screens/screens-view.tsx')).ScreensView),
  },
  settings: {
    label: b.app.tab,
    View: deferred(async () => (await import('../settings/settings-view.tsx')).SettingsView),
  },
};
