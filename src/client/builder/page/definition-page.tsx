import { Button } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useEffect, useMemo, type ReactNode } from 'react';
import { Link } from 'wouter';
import { loadDefinition } from '../../../core/definition/load-definition.ts';
import { parsePath } from '../../../core/editing/path.ts';
import type { DefinitionFile } from '../../../core/protocol/definition.ts';
import { t } from '../../messages/catalogue.ts';
import { deferred } from '../../ui/deferred.tsx';
import { Page } from '../../ui/page.tsx';
import { Failed, SkeletonRows } from '../../ui/states.tsx';
import { Tabs } from '../../ui/tabs.tsx';
import { toast } from '../../ui/toasts.tsx';
import { useDefinitionFile } from '../api.ts';
import { DraftNotices, HasFaults } from './draft-notices.tsx';
import { DraftPlan } from '../plan/review.tsx';
import { Revisions } from './revisions.tsx';
import { useDraft } from '../use-draft.ts';
import { useView, viewHref } from './view.ts';
import { SECTIONS } from './sections.tsx';
import { DefinitionContext } from '../definition.ts';
import { TryDraftButton } from '../trial/try-draft-button.tsx';
import { editPart } from '../editors.tsx';

const TYPING_PAUSE_MS = 300;

const loading = (): ReactNode => <SkeletonRows rows={8} />;
const YamlEditor = deferred(async () => (await import('../yaml/yaml-editor.tsx')).YamlEditor, loading);

export function DefinitionPage(): ReactNode {
  const { data: file, error, refetch } = useDefinitionFile();
  if (file) return <Workbench file={file} />;
  return (
    <Page title={t.shell.definition}>{error ? <Failed error={error} onRetry={refetch} /> : loading()}</Page>
  );
}

function Workbench({ file }: { file: DefinitionFile }): ReactNode {
  const { view: asked, of, edit } = useView();
  const tabs = [
    ...Object.entries(SECTIONS).map(([name, { label }]) => ({ name, label })),
    ...Object.entries(t.definition.views).map(([name, label]) => ({ name, label })),
  ];
  const view = (tabs.find(({ name }) => name === asked) ?? tabs[0]!).name;
  const Section = SECTIONS[view]?.View;
  useEffect(() => void (edit && editPart(parsePath(edit))), [edit]);
  const draft = useDraft(file);
  const { limits } = file;
  const [paused] = useDebouncedValue(draft.text, TYPING_PAUSE_MS);
  const judged = view === 'yaml' ? paused : draft.text;
  const { app, problems } = useMemo(() => loadDefinition(judged, limits), [judged, limits]);
  const applied = useMemo(() => loadDefinition(file.applied, limits).app!, [file.applied, limits]);
  const definition = useMemo(() => app && { app, applied, limits }, [app, applied, limits]);

  const discard = (): unknown =>
    toast(t.definition.discarded, { label: t.definition.undo, run: draft.discard() });
  const actions = (
    <>
      {draft.isEdited && (
        <Button variant="default" onClick={discard}>
          {t.definition.discard}
        </Button>
      )}
      {draft.text !== file.applied && app && <TryDraftButton />}
      {draft.text !== file.applied && view !== 'plan' && (
        <Button component={Link} href={viewHref('plan')}>
          {t.definition.review}
        </Button>
      )}
    </>
  );
  return (
    <Page title={t.shell.definition} actions={actions}>
      <Tabs
        label={t.shell.definition}
        tabs={tabs.map(({ name, label }) => ({
          label,
          href: viewHref(name),
          current: name === view,
          count: name === 'yaml' && !app ? problems.length : 0,
        }))}
      />
      <DraftNotices draft={draft} />
      {Section &&
        (definition ? (
          <DefinitionContext value={definition}>
            <Section />
          </DefinitionContext>
        ) : (
          <HasFaults />
        ))}
      {view === 'yaml' && (
        <YamlEditor
          text={draft.text}
          judged={judged}
          app={app}
          applied={applied}
          faults={problems}
          onEdit={draft.edit}
        />
      )}
      {view === 'plan' && (app ? <DraftPlan draft={draft} /> : <HasFaults />)}
      {view === 'revisions' && <Revisions file={file} chosen={of} />}
    </Page>
  );
}
