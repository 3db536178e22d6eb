import { Button } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { Draft } from '../../../core/editing/draft.ts';
import { useApp } from '../../model/app.ts';
import { Notice } from '../../ui/notice.tsx';
import { Failed, SkeletonRows } from '../../ui/states.tsx';
import { useDefinitionFile } from '../api.ts';
import { AddConstantContext, withConstant } from '../conditions/add-constant.ts';
import { DefinitionContext, loadDraft } from '../definition.ts';
import { keepDraft, useKeptDraft } from '../kept-draft.ts';
import { b } from '../messages.ts';
import { PanelFrame } from './panel-frame.tsx';

/** Gives a panel the definition as it is on opening. What others apply meanwhile is merged in when the panel saves. */
export function PanelDefinition({ children }: { children: ReactNode }): ReactNode {
  const { data: file, error, refetch } = useDefinitionFile();
  const { revision } = useApp();
  const kept = useKeptDraft();
  const [start, setStart] = useState<{ text: string; draft: Draft | null }>();
  const text = kept?.text ?? file?.source;
  if (file && file.revision >= revision && !start?.draft && start?.text !== text)
    setStart({ text: text!, draft: loadDraft(text!, file) });

  if (start?.draft)
    return (
      <DefinitionContext value={start.draft}>
        <AddConstantContext
          value={(name, keys) => setStart({ ...start, draft: withConstant(start.draft!, name, keys) })}
        >
          {children}
        </AddConstantContext>
      </DefinitionContext>
    );
  if (!start && !error) return <SkeletonRows rows={6} />;
  return (
    <PanelFrame title={b.panel.unavailable}>
      {file && start ? (
        <Notice tone="warning">
          <p>{b.panel.hasFaults}</p>
          <Button
            mt="xs"
            onClick={() =>
              keepDraft(file.source === file.applied ? null : { text: file.applied, base: file })
            }
          >
            {b.panel.startFromApplied}
          </Button>
        </Notice>
      ) : (
        <Failed error={error!} onRetry={refetch} />
      )}
    </PanelFrame>
  );
}
