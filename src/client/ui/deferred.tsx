import { useEffect, useState, type ComponentType, type ReactNode } from 'react';

interface Deferred<Props> {
  (props: Props): ReactNode;
  preload: () => void;
}

/**
 * A component whose script is fetched when it is first needed. Unlike `lazy` it shows the moment that it can:
 * React keeps each Suspense fallback up for 300 ms, which adds up from shell to screen to grid.
 */
export function deferred<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  placeholder: (props: Props) => ReactNode = () => null,
): Deferred<Props> {
  let loaded: { Component: ComponentType<Props> } | undefined;
  const fetchOnce = async (): Promise<typeof loaded> => (loaded ??= { Component: await load() });

  function Shown(props: Props): ReactNode {
    const [ready, setReady] = useState(loaded);
    const [failure, setFailure] = useState<Error>();
    useEffect(() => void fetchOnce().then(setReady, setFailure), []);
    if (failure) throw failure;
    return ready ? <ready.Component {...props} /> : placeholder(props);
  }

  // A failure to load ahead shows when the component is really needed.
  return Object.assign(Shown, { preload: () => void fetchOnce().catch(() => {}) });
}
