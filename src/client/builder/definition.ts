import { createContext, use } from 'react';
import { loadDefinition } from '../../core/definition/load-definition.ts';
import type { App } from '../../core/definition/model.ts';
import type { Draft } from '../../core/editing/draft.ts';
import type { DefinitionFile } from '../../core/protocol/definition.ts';

export const DefinitionContext = createContext<Draft | null>(null);

/** The definition that is being edited, with the changes in the admin's draft. In a panel it stays as it was on opening. */
export function useDefinition(): Draft {
  const draft = use(DefinitionContext);
  if (!draft) throw new Error('useDefinition needs a DefinitionContext above it.');
  return draft;
}

let lastApplied: App | undefined;

/** Null where the text has faults. */
export function loadDraft(text: string, { applied: source, limits }: DefinitionFile): Draft | null {
  if (lastApplied?.source !== source) lastApplied = loadDefinition(source, limits).app!;
  const app = text === source ? lastApplied : loadDefinition(text, limits).app;
  return app && { app, applied: lastApplied, limits };
}
