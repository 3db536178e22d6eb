import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useLocationProperty } from 'wouter/use-browser-location';
import type { StartOffer } from '../../core/protocol/setup.ts';
import { hasCode } from '../api/http.ts';
import { startApi } from '../api/transfer.ts';
import { t } from '../messages/catalogue.ts';
import { FileDrop } from '../transfer/file-drop.tsx';
import { ProgressBar } from '../transfer/progress-bar.tsx';
import { Failed } from '../ui/states.tsx';
import { BlankForm } from './blank-form.tsx';
import { SetupLayout } from './setup-layout.tsx';
import { ProposalPage } from './proposal-page.tsx';
import { Ready } from './ready.tsx';
import classes from './start.module.css';
import { useStart } from './use-start.ts';
import { Welcome } from './welcome.tsx';

/** All that shows while the server has no app. */
export function StartPage(): ReactNode {
  const secret = useLocationProperty(() => location.hash.slice(1));
  const {
    data: offer,
    error,
    refetch,
  } = useQuery({
    queryKey: ['start', secret],
    queryFn: () => startApi.offer(secret),
    staleTime: Infinity,
  });
  if (offer) return <AppSetup key={secret} secret={secret} offer={offer} />;
  if (hasCode(error, 'UNAUTHENTICATED'))
    return <SetupLayout title={t.start.noApp} hint={t.start.needsLink} />;
  return (
    error && (
      <SetupLayout title={t.start.product}>
        <Failed error={error} onRetry={refetch} />
      </SetupLayout>
    )
  );
}

function AppSetup({ secret, offer }: { secret: string; offer: StartOffer }): ReactNode {
  const start = useStart(secret);
  const { create, proposal, shown, uploading } = start;
  const origin = create.variables;
  const name = origin && 'example' in origin ? origin.example.label : (start.draft.name ?? offer.name);
  if (create.data) return <Ready name={name} started={create.data} />;
  if (create.isPending) {
    return (
      <SetupLayout title={t.start.creating({ app: name })} hint={t.start.creatingHint}>
        <div className={classes.card}>
          <ProgressBar label={t.transfer.stages.loading} progress={create.progress} />
        </div>
      </SetupLayout>
    );
  }
  if (start.isBlank) return <BlankForm start={start} name={name} />;
  return (
    <FileDrop multiple disabled={uploading !== null} onFiles={(files) => void start.add(files)}>
      {(choose) =>
        proposal && shown !== null && uploading === null ? (
          <ProposalPage start={start} proposal={proposal} />
        ) : (
          <Welcome start={start} offer={offer} onChoose={choose} />
        )
      }
    </FileDrop>
  );
}
