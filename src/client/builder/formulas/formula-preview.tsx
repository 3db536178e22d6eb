import { useDebouncedValue } from '@mantine/hooks';
import { useMemo, useState, type ReactNode } from 'react';
import { isUnfinished } from '../../../core/conditions/model.ts';
import type { Entity } from '../../../core/definition/model.ts';
import { textIn } from '../../../core/editing/document.ts';
import { fieldPath, type Draft } from '../../../core/editing/draft.ts';
import { makeEdit } from '../../../core/editing/edits.ts';
import { newMemberName } from '../../../core/editing/new-name.ts';
import { EditRefused } from '../../../core/editing/splices.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import type { PreviewRequest } from '../../../core/protocol/definition.ts';
import { usePreview } from '../conditions/use-preview.ts';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { withNeededList } from './formula-edits.ts';
import classes from './formulas.module.css';
import { resultKeysIn } from './result-keys.ts';

const RECORDS = 5;
const PAUSE_MS = 100;

interface PreviewProps {
  entity: Entity;
  /** Null while there is nothing to work out. */
  request: Pick<PreviewRequest, 'source' | 'values'> | null;
  isPending?: boolean;
}

/** What the first real records would get. */
export function FormulaPreview({ entity, request, isPending }: PreviewProps): ReactNode {
  const words = b.formulas.preview;
  const {
    data: fresh,
    error,
    isStale,
  } = usePreview(request && { ...request, entity: entity.name, limit: RECORDS });
  // The rows stay while the formula is unfinished, so that the form does not jump at each key.
  const [data, setData] = useState(fresh);
  if (fresh && fresh !== data) setData(fresh);
  if (error || data?.total === 0)
    return (
      <p role="status" className={classes.note}>
        {error ? words.failed({ reason: error.message }) : words.noRecords}
      </p>
    );
  if (!data) return null;
  return (
    <table className={classes.preview} aria-label={words.title} aria-busy={!fresh || isStale || isPending}>
      <thead>
        <tr>
          <th scope="col">{entity.label}</th>
          <th scope="col">{words.result}</th>
        </tr>
      </thead>
      <tbody>
        {data.records.map(({ id, title, values: [value] }, index) => (
          <tr key={id}>
            <th scope="row">{title || `${entity.label} ${index + 1}`}</th>
            <td>{fresh ? value || <i>{words.empty}</i> : '…'}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function requestFor(draft: Draft, entity: Entity, given: YamlMap): PreviewProps['request'] {
  const formula = textIn(given.formula);
  if (formula === '' || isUnfinished(formula)) return null;
  const name = newMemberName(entity, 'formula preview');
  const { edits, keys } = withNeededList(entity, name, given);
  try {
    const { source } = makeEdit(draft, ...edits, {
      kind: 'set',
      path: fieldPath(entity.name, name),
      value: keys,
    });
    return { source, values: [name] };
  } catch (error) {
    if (error instanceof EditRefused) return null;
    throw error;
  }
}

/** Previews a field with these keys, so that its values are rounded and written as its column will have them. */
export function FieldPreview({ entity, keys }: { entity: Entity; keys: YamlMap }): ReactNode {
  const draft = useDefinition();
  const wanted = JSON.stringify({ ...resultKeysIn(keys), formula: keys.formula });
  const [asked] = useDebouncedValue(wanted, PAUSE_MS);
  const request = useMemo(
    () => requestFor(draft, entity, JSON.parse(asked) as YamlMap),
    [draft, entity, asked],
  );
  return <FormulaPreview entity={entity} request={request} isPending={asked !== wanted} />;
}
