import { Button } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useMemo, type ReactNode } from 'react';
import type { Entity } from '../../../core/definition/model.ts';
import { makeEdit } from '../../../core/editing/edits.ts';
import { EditRefused } from '../../../core/editing/splices.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import type { Preview } from '../../../core/protocol/definition.ts';
import { CountBox } from '../conditions/count-box.tsx';
import { usePreview } from '../conditions/use-preview.ts';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';

const TYPING_PAUSE_MS = 150;

interface RuleCountProps {
  entity: Entity;
  /** Where the rule stands, or will, among the table's rules. */
  position: number;
  keys: YamlMap;
  onChange: (changed: YamlMap) => void;
}

/** "14 records break this", for the rule as it stands in the form. */
export function RuleCount({ entity, position, keys, onChange }: RuleCountProps): ReactNode {
  const draft = useDefinition();
  const { check, always, unique, no_overlap, lock, when, on } = keys;
  const [counted] = useDebouncedValue(
    JSON.stringify({ check, always, unique, no_overlap, lock, when, on }),
    TYPING_PAUSE_MS,
  );
  const source = useMemo(() => {
    try {
      const value = JSON.parse(counted) as YamlMap;
      return makeEdit(draft, { kind: 'set', path: ['rules', entity.name, position], value }).source;
    } catch (error) {
      if (error instanceof EditRefused) return null;
      throw error;
    }
  }, [draft, entity, position, counted]);
  const preview = usePreview(source === null ? null : { source, entity: entity.name, rule: position });
  const words = b.rules.count;
  const say = ({ count, total }: Preview): string =>
    count === null ? words.untested : words[lock === undefined ? 'broken' : 'locked']({ count, total });
  const mustHoldAlready = (always ?? unique ?? no_overlap) !== undefined && keys.warn === undefined;
  return (
    <CountBox entity={entity} preview={preview} say={say} warns={lock === undefined}>
      {mustHoldAlready && Boolean(preview.data?.count) && (
        <>
          <p>{words.mendFirst}</p>
          <Button variant="default" me="auto" onClick={() => onChange({ warn: true })}>
            {words.onlyWarn}
          </Button>
        </>
      )}
    </CountBox>
  );
}
