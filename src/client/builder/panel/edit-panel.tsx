import { Button } from '@mantine/core';
import { Activity, useEffect, useEffectEvent, type ReactNode } from 'react';
import type { Edit } from '../../../core/editing/edits.ts';
import type { Path } from '../../../core/editing/path.ts';
import { t } from '../../messages/catalogue.ts';
import { BusyButton } from '../../ui/busy-button.tsx';
import { Refused } from '../../ui/notice.tsx';
import { useAfterInput } from '../../ui/unfinished-input.ts';
import { useDefinition } from '../definition.ts';
import { useKeptDraft } from '../kept-draft.ts';
import { b } from '../messages.ts';
import { FaultNotice } from './fault-notice.tsx';
import { PanelFrame, type PanelFrameProps } from './panel-frame.tsx';
import { dismissPanel } from './panel-store.ts';
import classes from './panel.module.css';
import { PlanPanel } from './plan-panel.tsx';
import { useStandingRefusals } from './save-blockers.ts';
import { useSave, type SaveOptions } from './use-save.ts';

export interface EditPanelProps extends Omit<PanelFrameProps, 'footer'>, SaveOptions {
  /** What the form stands for. Where something is missing, it calls `refuse` with a sentence for the person. */
  edits: () => Edit[];
  saveLabel?: string;
  /** The part that the panel's Remove button takes away, with all that uses it. */
  removes?: Path;
  /** Presses that button on opening, for a command in a menu. Back then leads to the form. */
  startsWith?: 'save' | 'remove';
  /** What stands above the plan. */
  summary?: ReactNode;
  /** What stands above the buttons, and so is seen before a save. */
  warning?: ReactNode;
}

/** A form that changes the definition. A harmless change is applied at once, and any other shows its plan in its place. */
export function EditPanel(props: EditPanelProps): ReactNode {
  const { title, hint, size, edits, saveLabel = b.panel.save, removes, startsWith, children } = props;
  const { app } = useDefinition();
  const saving = useSave(props);
  const submit = useAfterInput(() => saving.save(edits));
  const start = useEffectEvent(() => {
    if (startsWith === 'save') saving.save(edits);
    else if (startsWith && removes) saving.remove(removes);
  });
  useEffect(() => start(), []);
  const refusals = useStandingRefusals(saving.refusals);
  const hasDraft = useKeptDraft() !== null;
  const footer = (
    <>
      {props.warning}
      <Refused messages={refusals} />
      <FaultNotice edit={saving.faulty} before={app.document} />
      {removes && (
        <Button variant="subtle" className={classes.apart} onClick={() => saving.remove(removes)}>
          {b.panel.remove}
        </Button>
      )}
      <Button variant="default" onClick={dismissPanel}>
        {t.common.cancel}
      </Button>
      <BusyButton type="submit" loading={saving.isBusy}>
        {hasDraft ? b.panel.addToDraft : saveLabel}
      </BusyButton>
    </>
  );
  return (
    <>
      {saving.planned && (
        <PlanPanel title={title} summary={props.summary} {...saving.planned} onBack={saving.back} />
      )}
      <Activity mode={saving.planned ? 'hidden' : 'visible'}>
        <form
          noValidate
          onSubmit={(event) => {
            event.preventDefault();
            if (event.target === event.currentTarget) void submit();
          }}
        >
          <PanelFrame title={title} hint={hint} size={size} footer={footer}>
            {children}
          </PanelFrame>
        </form>
      </Activity>
    </>
  );
}
