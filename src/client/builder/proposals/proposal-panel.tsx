import { Button } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useMemo, useState, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { planMessages } from '../../../core/messages/topics.ts';
import type { DefinitionFile } from '../../../core/protocol/definition.ts';
import type { ProposedText } from '../../../core/protocol/proposals.ts';
import { call } from '../../api/call.ts';
import { refreshProposals } from '../../api/inbox.ts';
import { t } from '../../messages/catalogue.ts';
import { Notice } from '../../ui/notice.tsx';
import { Failed, SkeletonRows } from '../../ui/states.tsx';
import { toast, toastFailure } from '../../ui/toasts.tsx';
import { useDefinitionFile } from '../api.ts';
import { Fold } from '../controls/fold.tsx';
import { loadDraft } from '../definition.ts';
import { keepDraft, readKeptDraft, sendDraft } from '../kept-draft.ts';
import { merged } from '../merge.ts';
import { b } from '../messages.ts';
import { viewHref } from '../page/view.ts';
import { PanelFrame } from '../panel/panel-frame.tsx';
import { closePanel } from '../panel/panel-store.ts';
import panel from '../panel/panel.module.css';
import { ApplyButton, Verdict } from '../plan/apply-controls.tsx';
import { PlanDetails } from '../plan/plan-details.tsx';
import { TextDiff } from '../plan/text-diff.tsx';
import { useApply } from '../plan/use-apply.ts';
import classes from './proposals.module.css';

interface ProposalProps {
  proposal: ProposedText;
  file: DefinitionFile;
}

/** Takes a proposal out of the inbox, says so, and closes the panel. */
function useRemoval(id: string): (done: string) => void {
  const { mutate, isPending } = useMutation({
    mutationFn: (_done: string) => call('DELETE /definition/proposals/:id', { params: { id } }),
    async onSuccess(_, done) {
      await refreshProposals();
      toast(done);
      closePanel();
    },
    onError: toastFailure,
  });
  return (done) => void (isPending || mutate(done));
}

/** The text with the proposal's changes made to it, or null where they clash with its own or give it faults. */
function fitted(base: string, present: string, proposed: string, file: DefinitionFile): string | null {
  const text = merged(base, present, proposed);
  return text !== null && loadDraft(text, file) ? text : null;
}

/** The summary is the author's word, and only the plan says what the change does. */
function Summary({ summary, author }: ProposedText): ReactNode {
  return (
    <figure className={classes.summary}>
      <blockquote>{summary}</blockquote>
      <figcaption>{planMessages().proposals.by({ author })}</figcaption>
    </figure>
  );
}

function Unusable({ proposal, reason }: { proposal: ProposedText; reason: string }): ReactNode {
  const words = planMessages().proposals;
  const remove = useRemoval(proposal.id);
  return (
    <PanelFrame
      title={words.one}
      footer={<Button onClick={() => remove(words.removed)}>{words.remove}</Button>}
    >
      <Summary {...proposal} />
      <Notice tone="warning">{reason}</Notice>
      <Fold label={t.definition.plan.text}>
        <TextDiff before={proposal.base} after={proposal.source} />
      </Fold>
    </PanelFrame>
  );
}

function Planned({ proposal, file, text }: ProposalProps & { text: string }): ReactNode {
  const words = planMessages().proposals;
  const { id, base } = proposal;
  const [source, amend] = useState(text);
  const [, navigate] = useLocation();
  const remove = useRemoval(id);
  const applying = useApply(
    source,
    file,
    file.digest,
    () => {
      void refreshProposals();
      toast(b.panel.saved);
      closePanel();
    },
    (body) => call('POST /definition/proposals/:id/apply', { params: { id }, body }),
  );

  async function takeIntoDraft(): Promise<void> {
    const kept = readKeptDraft();
    const draft = kept ? fitted(kept.base.source, kept.text, source, file) : source;
    if (draft === null) return toastFailure(new Error(words.clashesWithDraft));
    keepDraft({ text: draft, base: { source: file.source, digest: file.digest } });
    // The proposal goes only once the server has the draft that holds it.
    await sendDraft();
    remove(b.panel.inDraft);
    navigate(viewHref('plan'));
  }

  const footer = (
    <>
      <Verdict {...applying} />
      <Button variant="subtle" className={panel.apart} onClick={() => remove(words.declined)}>
        {words.decline}
      </Button>
      <Button variant="default" onClick={() => void takeIntoDraft().catch(toastFailure)}>
        {words.takeIntoDraft}
      </Button>
      <ApplyButton {...applying} />
    </>
  );
  const { data: plan, error, refetch } = applying.query;
  return (
    <PanelFrame title={words.one} hint={b.panel.planHint} footer={footer}>
      <Summary {...proposal} />
      {base !== file.applied && <Notice>{words.merged}</Notice>}
      {file.source !== file.applied && <Notice>{t.definition.fileIsAhead}</Notice>}
      {!file.writable && <Notice tone="warning">{t.definition.readOnly}</Notice>}
      {plan && <PlanDetails plan={plan} source={source} file={file} onAmend={amend} />}
      {!plan && (error ? <Failed error={error} onRetry={refetch} /> : <SkeletonRows rows={6} />)}
    </PanelFrame>
  );
}

function Fitted({ proposal, file }: ProposalProps): ReactNode {
  const words = planMessages().proposals;
  const text = useMemo(() => fitted(proposal.base, file.source, proposal.source, file), [proposal, file]);
  if (text === null) return <Unusable proposal={proposal} reason={words.outdated} />;
  if (text === file.applied) return <Unusable proposal={proposal} reason={words.alreadyThere} />;
  return <Planned key={file.digest} proposal={proposal} file={file} text={text} />;
}

/** A proposal's plan against the app as it is now, with the ways to settle it. */
export function ProposalPanel({ id }: { id: string }): ReactNode {
  const file = useDefinitionFile().data!;
  const {
    data: proposal,
    error,
    refetch,
  } = useQuery({
    queryKey: ['proposal', id],
    queryFn: () => call('GET /definition/proposals/:id', { params: { id } }),
    staleTime: Infinity,
    gcTime: 0,
  });
  if (proposal) return <Fitted proposal={proposal} file={file} />;
  return (
    <PanelFrame title={planMessages().proposals.one}>
      {error ? <Failed error={error} onRetry={refetch} /> : <SkeletonRows rows={6} />}
    </PanelFrame>
  );
}
