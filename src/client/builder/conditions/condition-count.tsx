import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { QUOTED } from '../../../core/conditions/model.ts';
import { quoted } from '../../../core/conditions/print.ts';
import { plainField } from '../../../core/conditions/vocabulary.ts';
import type { Entity } from '../../../core/definition/model.ts';
import { USER } from '../../../core/definition/names.ts';
import type { Preview } from '../../../core/protocol/definition.ts';
import { recordsApi } from '../../api/records.ts';
import type { Entry } from '../../fields/field-ui.ts';
import { RefPicker } from '../../fields/ref-picker.tsx';
import { useApp } from '../../model/app.ts';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { CountBox } from './count-box.tsx';
import { usePreview } from './use-preview.ts';

interface ConditionCountProps {
  kind: 'matches' | 'sees';
  /** Someone with this role is counted for, until another person is picked. */
  role?: string;
  entity: Entity;
  /** Null while the condition is unfinished. */
  where: string | null;
}

function useHolder(role: string | undefined): Entry {
  const { me, roles } = useApp();
  const { data } = useQuery({
    queryKey: ['records', USER, 'holder', role],
    queryFn: () =>
      recordsApi.list(USER, { filter: `active && ${quoted(role!)} in roles`, fields: 'name', limit: 1 }),
    enabled: roles.some(({ name }) => name === role),
  });
  const [holder] = data?.items ?? [];
  return holder ? { value: holder.id, title: holder._title } : { value: me!.id, title: me!.name };
}

/** "Matches 12 of 40", or "Ann would see 32 of 40". */
export function ConditionCount({ kind, role, entity, where }: ConditionCountProps): ReactNode {
  const { app } = useDefinition();
  const holder = useHolder(role);
  const [picked, setPicked] = useState<Entry>();
  const person = picked?.value ? picked : holder;
  const code = where?.replace(QUOTED, '') ?? '';
  const isAboutEdit = /\b(old|input|it)\b/.test(code);
  const isPersonal = kind === 'sees' || /\b(me|has_role)\b/.test(code);
  const preview = usePreview(
    where === null || isAboutEdit || (where === '' && kind === 'matches')
      ? null
      : {
          source: app.source,
          entity: entity.name,
          where,
          me: String(person.value),
          is_grant: kind === 'sees',
        },
  );
  if (!preview.data && !preview.error) return null;
  const words = b.conditions.count;
  const say = ({ count, total }: Preview): string =>
    count === null ? words.tooMany : words[kind]({ count, total, name: person.title ?? '' });
  return (
    <CountBox entity={entity} preview={preview} say={say}>
      {isPersonal && (
        <RefPicker
          field={plainField('ref', { to: USER, label: words.person, required: true })}
          entry={picked ?? holder}
          frame={{ label: words.person }}
          onChange={setPicked}
        />
      )}
    </CountBox>
  );
}
