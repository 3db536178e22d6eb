import { useMutation, type UseQueryResult } from '@tanstack/react-query';
import { useState } from 'react';
import type { AppliedEdit, DefinitionFile } from '../../../core/protocol/definition.ts';
import type { Plan } from '../../../core/protocol/plan.ts';
import { violationsOf } from '../../api/http.ts';
import { refreshSession } from '../../api/session.ts';
import { t } from '../../messages/catalogue.ts';
import { toast, toastFailure } from '../../ui/toasts.tsx';
import { applyDefinition, refreshDefinition, usePlan } from '../api.ts';

export interface Applying {
  query: UseQueryResult<Plan>;
  isLossAccepted: boolean;
  acceptLoss: (accepted: boolean) => void;
  canApply: boolean;
  isBusy: boolean;
  refusals: string[];
  apply: () => void;
}

/** Tells of anything unusual that happened to app.yaml. */
export function announceFile({ kept, unwritten }: Partial<Pick<AppliedEdit, 'kept' | 'unwritten'>>): void {
  const words = t.definition.plan;
  if (kept) toast(words.kept({ path: kept }));
  if (unwritten) toastFailure(new Error(words.unwritten({ cause: unwritten })));
}

/** The plan of a text, and applying it. `digest` is that of the file from which the text came. */
export function useApply(
  source: string,
  file: DefinitionFile,
  digest: string,
  onApplied: (outcome: AppliedEdit) => void,
  send = applyDefinition,
): Applying {
  const query = usePlan(source, file.revision);
  const plan = query.data;
  // The tick is for the losses of one plan, and not for those of the next.
  const [accepted, setAccepted] = useState<Plan>();
  const mutation = useMutation({
    mutationFn: (approved: Plan) =>
      send({ source, digest, approved, allow_data_loss: accepted === approved }),
    async onSuccess(outcome) {
      announceFile(outcome);
      await refreshSession();
      onApplied(outcome);
    },
    onError: () => Promise.all([refreshDefinition(), query.refetch()]),
  });
  const isLossAccepted = plan !== undefined && accepted === plan;
  const isAgreed =
    plan !== undefined && plan.verdict !== 'blocked' && (plan.verdict !== 'loses_data' || isLossAccepted);
  return {
    query,
    isLossAccepted,
    acceptLoss: (isAccepted) => setAccepted(isAccepted ? plan : undefined),
    canApply: isAgreed && digest === file.digest && file.writable,
    isBusy: mutation.isPending,
    refusals: violationsOf(mutation.error).map(({ message }) => message),
    apply: () => mutation.mutate(plan!),
  };
}
