import { useDebouncedValue } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Field } from '../../../core/definition/model.ts';
import { fieldPath } from '../../../core/editing/draft.ts';
import { makeEdit } from '../../../core/editing/edits.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import { isLink, isLinkList, traitsOf } from '../../../core/fields/field-types.ts';
import type { Finding } from '../../../core/protocol/plan.ts';
import { Notice } from '../../ui/notice.tsx';
import { fetchPlan } from '../api.ts';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { isComputed, takes, typeIn } from './field-keys.ts';

const PAUSE_MS = 250;

/** How many cells a field's new type would take, as the plan of that change alone counts them. */
export function ConversionPreview({ field, keys }: { field: Field; keys: YamlMap }): ReactNode {
  const draft = useDefinition();
  const words = b.fields.conversion;
  const { type, to, scale, multiple, was } = keys;
  const needed = traitsOf(typeIn(keys)).requiredOption;
  const losesList = isLinkList(field) && multiple !== true;
  const converts =
    (type !== field.type || to !== field.to || losesList) && !isComputed(keys) && !takes(keys, 'values');
  const wanted =
    converts && (!needed || keys[needed]) ? JSON.stringify({ type, to, scale, multiple, was }) : null;
  const [asked] = useDebouncedValue(wanted, PAUSE_MS);
  const { data: findings } = useQuery({
    queryKey: ['conversion', draft.app.source, field.entity.name, field.name, asked],
    async queryFn() {
      const path = fieldPath(field.entity.name, field.name);
      const value = JSON.parse(asked!) as YamlMap;
      const { source } = makeEdit(draft, { kind: 'set', path, value }, { kind: 'remove_broken_uses', path });
      return (await fetchPlan(source)).findings.filter(
        ({ subject }) => subject === `${field.entity.name}.${field.name}`,
      );
    },
    enabled: asked !== null,
    retry: false,
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const of = (...kinds: Finding['kind'][]): Finding[] =>
    (findings ?? []).filter(({ kind }) => kinds.includes(kind));
  const sum = (found: Finding[]): number => found.reduce((total, { count }) => total + count, 0);
  const misfits = of('not_converted', 'rounded', 'misfit');
  const [fit, failed] = [
    sum(of('converted')),
    Math.max(sum(of('not_converted', 'rounded')), sum(of('misfit'))),
  ];
  if (wanted !== asked || fit + failed === 0) return null;
  const total = Math.max(sum(of('converted', 'not_converted', 'rounded')), failed);
  // The values are then ids, which say nothing to anyone.
  const keepsTarget = to !== undefined && to === field.to;
  const values = [...new Set(misfits.flatMap(({ samples }) => samples.map(({ value }) => String(value))))];
  return (
    <Notice>
      <p>
        {words[isLink(typeIn(keys)) && !keepsTarget ? 'matched' : 'converted']({
          count: total - failed,
          total,
        })}
      </p>
      {failed > 0 && !keepsTarget && <p>{words.others({ values })}</p>}
    </Notice>
  );
}
