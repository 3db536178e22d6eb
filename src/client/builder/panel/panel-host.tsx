import { useWindowEvent } from '@mantine/hooks';
import { useLayoutEffect, type KeyboardEvent, type ReactNode } from 'react';
import { t } from '../../messages/catalogue.ts';
import { CrashBoundary } from '../../shell/crash-boundary.tsx';
import { deferred } from '../../ui/deferred.tsx';
import { DiscardDialog } from '../../ui/form-dialog.tsx';
import { SkeletonRows } from '../../ui/states.tsx';
import { keepFocusIn } from './keep-focus.ts';
import { dismissPanel, keepPanel, markPanelChanged, panelHasChanges, usePanelState } from './panel-store.ts';
import classes from './panel.module.css';
import './toasts.css';
import { startCollecting } from './typed-ahead.ts';

export const PanelDefinition = deferred(
  async () => (await import('./panel-definition.tsx')).PanelDefinition,
  () => <SkeletonRows rows={6} />,
);

function closeOnEscape({ key, target, currentTarget, defaultPrevented }: KeyboardEvent): void {
  // An open list or menu takes its own Escape.
  const isOurs =
    currentTarget.contains(target as Node) &&
    !(target as Element).matches('[data-mantine-stop-propagation=true]');
  if (key === 'Escape' && isOurs && !defaultPrevented) dismissPanel();
}

/** The builder's panel. It stands beside the page, which stays in sight and in use. */
export function PanelHost(): ReactNode {
  const { open, onDiscard } = usePanelState();
  useWindowEvent('beforeunload', (event) => panelHasChanges() && event.preventDefault());
  useLayoutEffect(() => (open ? startCollecting() : undefined), [open]);
  if (!open) return null;
  return (
    <>
      <div
        key={open.id}
        ref={keepFocusIn}
        role="dialog"
        aria-label={t.build.panel}
        aria-labelledby="panel-title"
        data-screen-only
        className={classes.panel}
        onInput={markPanelChanged}
        onKeyDown={closeOnEscape}
      >
        <CrashBoundary>
          <PanelDefinition>{open.content}</PanelDefinition>
        </CrashBoundary>
      </div>
      {onDiscard && <DiscardDialog onDiscard={onDiscard} onClose={keepPanel} />}
    </>
  );
}
