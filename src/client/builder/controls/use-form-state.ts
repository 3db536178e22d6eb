import { useState } from 'react';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import { markPanelChanged } from '../panel/panel-store.ts';

/** A panel's state, changed some keys at a time. After a change, closing the panel asks first. */
export function useFormState<State extends object = YamlMap>(
  initial: State | (() => State),
): [State, (changed: Partial<State>) => void] {
  const [state, setState] = useState(initial);
  return [
    state,
    (changed) => {
      markPanelChanged();
      setState((held) => ({ ...held, ...changed }));
    },
  ];
}
