import { Button } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { Field } from '../../../core/definition/model.ts';
import { USER } from '../../../core/definition/names.ts';
import { FaultyEdit, type Draft } from '../../../core/editing/draft.ts';
import { makeEdit, type Edit } from '../../../core/editing/edits.ts';
import { parsePath } from '../../../core/editing/path.ts';
import { EditRefused } from '../../../core/editing/splices.ts';
import { isDated, isFile } from '../../../core/fields/field-types.ts';
import type { Finding } from '../../../core/protocol/plan.ts';
import { queryClient } from '../../api/query-client.ts';
import { transferApi } from '../../api/transfer.ts';
import { saveFile } from '../../transfer/save-file.ts';
import { BusyButton } from '../../ui/busy-button.tsx';
import { Refused } from '../../ui/notice.tsx';
import { toastFailure } from '../../ui/toasts.tsx';
import { Fold } from '../controls/fold.tsx';
import { storedFieldOf } from '../fields/field-edits.ts';
import { b } from '../messages.ts';
import { FaultNotice } from '../panel/fault-notice.tsx';
import { NewValues } from './new-values.tsx';
import classes from './remedies.module.css';
import * as edits from './remedy-edits.ts';

interface RemediesProps {
  finding: Finding;
  /** The definition that the plan is of. */
  draft: Draft;
  onAmend: (source: string) => void;
}

/** The ways on that need no more than a click, each as its words and its edits. */
function offersFor({ kind, values = [], rule }: Finding, draft: Draft, field?: Field): [string, Edit[]][] {
  const words = b.fields.remedies;
  const { app } = draft;
  const olds = values.map(({ value }) => value);
  if (kind === 'fault' && rule?.startsWith('rules.'))
    return [[words.withoutRule, [{ kind: 'remove', path: parsePath(rule) }]]];
  if (kind === 'fault' && field?.formula)
    return [
      [storedFieldOf(draft, field) ? words.keepField : words.withoutField, edits.takeBackEdits(draft, field)],
    ];
  if (rule && kind !== 'locked') {
    const path = parsePath(rule);
    return [
      [words.fromNow, edits.checkFromNowEdits(app, path)],
      [words.onlyWarn, edits.onlyWarnEdits(app, path)],
    ];
  }
  if (!field) return [];
  const emptied = field.required
    ? []
    : edits.mapEdits(
        field,
        olds.map((old) => [old, null]),
      );
  if (kind === 'required')
    return field.entity.ownedBy?.via === field ? [] : [[words.fromNow, edits.requireFromNowEdits(field)]];
  // A misfit with no old value behind it comes from the fill.
  if (kind === 'fault' || (kind === 'misfit' && olds.length === 0))
    return [[words.removeFill, edits.removeFillEdits(field)]];
  // A value that was removed may have taken its uses along, which only going back restores.
  const wasNoChoice = kind === 'stranded' && !storedFieldOf(draft, field)?.values;
  return [
    [words.keepValues({ count: olds.length }), wasNoChoice ? edits.keepValuesEdits(field, olds) : []],
    [words.empty, kind === 'stranded' || kind === 'misfit' ? emptied : []],
  ];
}

/** What each record knows of itself that suits the field. */
function ownFillOf(field: Field): 'created_by' | 'created_at' | null {
  return field.to === USER ? 'created_by' : isDated(field) ? 'created_at' : null;
}

function changesSomething(draft: Draft, tried: Edit[]): boolean {
  try {
    return makeEdit(draft, ...tried).source !== draft.app.source;
  } catch (error) {
    if (error instanceof EditRefused) return false;
    throw error;
  }
}

function Download({ entity, label }: { entity: string; label: string }): ReactNode {
  const download = useMutation({
    mutationFn: async () => saveFile(`${label}.xlsx`, await transferApi.export(entity, {}, 'xlsx')),
    onError: toastFailure,
  });
  return (
    <BusyButton variant="default" loading={download.isPending} onClick={() => download.mutate()}>
      {b.fields.remedies.download({ table: label })}
    </BusyButton>
  );
}

/** The ways on from one finding of a plan. Each changes the planned text, whose plan then takes this one's place. */
export function Remedies({ finding, draft, onAmend }: RemediesProps): ReactNode {
  const words = b.fields.remedies;
  const { kind, effect, subject, values, samples } = finding;
  const [entity = '', name = ''] = subject.split('.');
  const field = draft.app.entities.get(entity)?.fields.get(name);
  const fills = kind === 'required' && field && !isFile(field);
  const [offers] = useState(() => {
    const own = fills && ownFillOf(field);
    const all = offersFor(finding, draft, field);
    if (own) all.unshift([words[own], edits.fillEdits(draft, field, own)]);
    return all.filter(([, tried]) => changesSomething(draft, tried));
  });
  const [refusal, setRefusal] = useState<EditRefused>();

  function amend(made: Edit[]): void {
    try {
      onAmend(makeEdit(draft, ...made).source);
    } catch (error) {
      if (!(error instanceof EditRefused)) throw error;
      setRefusal(error);
    }
  }

  const losing = effect === 'loses' ? draft.applied.entities.get(samples[0]?.entity ?? '') : undefined;
  const isMendedByHand = samples.length > 0 && (effect === 'blocks' || values !== undefined);
  if (offers.length === 0 && !losing && !isMendedByHand && !fills) return null;
  const form = field && (fills || values) && (
    <NewValues draft={draft} field={field} olds={values} onEdit={amend} />
  );
  return (
    <div className={classes.remedies}>
      {form && kind === 'rounded' ? <Fold label={words.chooseValues}>{form}</Fold> : form}
      {refusal instanceof FaultyEdit ? (
        <FaultNotice edit={refusal} />
      ) : (
        <Refused messages={refusal?.reasons ?? []} />
      )}
      <div className={classes.buttons}>
        {offers.map(([label, made]) => (
          <Button key={label} variant="default" onClick={() => amend(made)}>
            {label}
          </Button>
        ))}
        {losing && <Download entity={losing.name} label={losing.plural} />}
      </div>
      {isMendedByHand && (
        <p className={classes.byHand}>
          {words.byHand}
          <Button
            variant="subtle"
            size="compact-sm"
            onClick={() => void queryClient.invalidateQueries({ queryKey: ['definition-plan'] })}
          >
            {words.checkAgain}
          </Button>
        </p>
      )}
    </div>
  );
}
