import { createContext } from 'react';
import type { Draft } from '../../../core/editing/draft.ts';
import { makeEdit } from '../../../core/editing/edits.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';

/** Gives the open panel's definition another fixed value, which is saved with the panel. */
export const AddConstantContext = createContext<((name: string, keys: YamlMap) => void) | null>(null);

/** The tables and fields stay the very objects that the panel's form holds. */
export function withConstant(draft: Draft, name: string, keys: YamlMap): Draft {
  const { constants, source, document } = makeEdit(draft, {
    kind: 'set',
    path: ['constants', name],
    value: keys,
  });
  return {
    ...draft,
    app: { ...draft.app, constants, source, document },
    opened: draft.opened ?? draft.app.source,
  };
}
