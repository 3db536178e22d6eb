import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import type { ActionView, EntityView } from '../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { queryClient, refreshRecords } from '../../api/query-client.ts';
import { recordsApi, type RecordBody } from '../../api/records.ts';
import { t } from '../../messages/catalogue.ts';
import { forgetInput } from '../../model/action-input.ts';
import { useApp, type Field } from '../../model/app.ts';
import { titleOf, versionOf } from '../../model/values.ts';
import { toast, toastFailure } from '../../ui/toasts.tsx';
import { moveRecord } from '../listing/move-record.ts';
import type { Lane } from './lanes.ts';
import { permissionsQuery, checkMove } from './move-checks.ts';

export interface Move {
  record: RecordJson;
  to: Lane;
}

/** A move that waits for the person to choose an action, or to give its input. */
export interface MoveQuestion extends Move {
  actions: ActionView[];
}

export interface BoardMoves {
  start: (move: Move) => void;
  /** Moves that are being saved. Their cards show in the new columns until the server has answered. */
  pending: Move[];
  /** The card that was moved last. It gets the focus, since moving it removed its old element. */
  landed: string | null;
  question: MoveQuestion | null;
  answer: (question: MoveQuestion, action: ActionView, body: RecordBody) => void;
  answering: boolean;
  refusal: Error | null;
  dismiss: () => void;
}

export function useMoves(entity: EntityView, by: Field, lanes: Lane[]): BoardMoves {
  const app = useApp();
  const [pending, setPending] = useState<Move[]>([]);
  const [landed, setLanded] = useState<string | null>(null);
  const [question, setQuestion] = useState<MoveQuestion | null>(null);

  function settle({ record }: Move): void {
    setPending((moves) => moves.filter((move) => move.record.id !== record.id));
    setLanded(record.id);
  }

  async function run({ record, to }: Move, action: ActionView, body: RecordBody): Promise<void> {
    // The version keeps anyone from approving a record that has changed since they picked up its card.
    const write = { entity: entity.name, id: record.id, version: versionOf(record), body };
    await recordsApi.run(action.name, write).finally(refreshRecords);
    forgetInput(app, { entity: entity.name, action: action.name, record: record.id });
    toast(t.record.nowInState({ title: titleOf(entity, record), state: to.label }));
  }

  async function carryOut(move: Move): Promise<void> {
    const { record, to } = move;
    const rights = await queryClient.fetchQuery(permissionsQuery(entity, by, lanes, record.id));
    const { refusal, actions } = checkMove(entity, by, record, to, rights);
    if (refusal) throw new Error(refusal);
    const [action, rival] = actions;
    if (action && (rival || action.input.length > 0)) return setQuestion({ ...move, actions });
    setPending((moves) => [...moves, move]);
    const write = action
      ? run(move, action, {})
      : moveRecord(app, entity, record, { [by.name]: to.value }, to.label);
    await write.finally(() => settle(move));
  }

  const answer = useMutation({
    mutationFn: (given: Parameters<typeof run>) => run(...given),
    onSuccess(_, [move]) {
      setQuestion(null);
      settle(move);
    },
  });

  return {
    start(move) {
      setLanded(null);
      carryOut(move).catch(toastFailure);
    },
    pending,
    landed,
    question,
    answer: (...given) => answer.mutate(given),
    answering: answer.isPending,
    refusal: answer.error,
    dismiss() {
      answer.reset();
      setQuestion(null);
    },
  };
}
