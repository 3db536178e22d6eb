import { Button, Select } from '@mantine/core';
import { ChevronLeft } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Entity } from '../../../core/definition/model.ts';
import { itemsAt, keysAt, textIn } from '../../../core/editing/document.ts';
import type { Edit } from '../../../core/editing/edits.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import { ConditionEditor } from '../conditions/condition-editor.tsx';
import { RefusalEditor } from '../conditions/refusal-editor.tsx';
import { useVocabulary } from '../conditions/use-scope.tsx';
import { useFormState } from '../controls/use-form-state.ts';
import { useDefinition } from '../definition.ts';
import type { EditorProps } from '../editors.tsx';
import { b } from '../messages.ts';
import { EditPanel } from '../panel/edit-panel.tsx';
import { PanelFrame } from '../panel/panel-frame.tsx';
import { PresetInputs } from './preset-inputs.tsx';
import { PresetList } from './preset-list.tsx';
import { keysOfPicks, startOf, type Picks, type Preset } from './presets.ts';
import { RuleCount } from './rule-count.tsx';
import { RuleInputs } from './rule-inputs.tsx';
import { kindOf, scopesOf } from './rule-kinds.ts';
import { RuleOptions } from './rule-options.tsx';
import { suggestMessage } from './suggest-message.ts';

interface RuleFormProps {
  entity: Entity;
  position: number;
  start: { keys: YamlMap; picks: Picks };
  /** For a new rule. */
  preset?: Preset;
  onBack?: () => void;
}

/** The order in which a person would write the keys of a new rule. */
const KEY_ORDER =
  'check always unique no_overlap lock except on when field warn error message label help'.split(' ');

function RuleForm({ entity, position, start, preset, onBack }: RuleFormProps): ReactNode {
  const draft = useDefinition();
  const [own, change] = useFormState(start.keys);
  const [picks, setPicks] = useState(start.picks);
  const kind = kindOf(own);
  const scopes = scopesOf(entity, own);
  const vocabulary = useVocabulary(scopes.test);

  // A new rule's message and its place on the form follow the sentence, until someone sets them.
  const [subject = ''] = /^\w+(?= |$)/.exec(textIn(own.check ?? own.always)) ?? [];
  const suggested = preset && {
    message: own.error ? undefined : suggestMessage(draft, scopes.test, vocabulary, own) || undefined,
    field: entity.fields.get(subject)?.system === false ? subject : undefined,
  };
  // A saved message that is still the suggested one follows too, or it would state the old rule.
  const [wasSuggested] = useState(
    () => !preset && start.keys.message === suggestMessage(draft, scopes.test, vocabulary, start.keys),
  );
  const [isRetyped, setRetyped] = useState(false);
  const followed = wasSuggested && !isRetyped && suggestMessage(draft, scopes.test, vocabulary, own);
  const keys: YamlMap = { ...suggested, ...own, ...(followed && { message: followed }) };
  const path = ['rules', entity.name, position];
  const edits = (): Edit[] => [
    {
      kind: 'set',
      path,
      value: preset ? Object.fromEntries(KEY_ORDER.map((key) => [key, keys[key]])) : keys,
    },
  ];

  function pick(changed: Picks): void {
    setPicks(changed);
    const { check, ...rest } = keysOfPicks(preset!, entity, changed);
    change({ [kind]: check, ...rest, ...(rest.on && { always: undefined, check }) });
  }

  const props = { entity, keys, onChange: change };
  const isPicked = preset === 'required' || preset === 'order' || preset === 'future' || preset === 'persons';
  return (
    <EditPanel
      title={
        preset
          ? b.rules.titleOfNew({ rule: b.rules.presets[preset], table: entity.plural })
          : b.rules.title({ table: entity.plural })
      }
      edits={edits}
      done={preset && b.rules.added}
      removes={preset ? undefined : path}
    >
      {onBack && (
        <Button
          variant="subtle"
          me="auto"
          ms={-8}
          my={-8}
          leftSection={<ChevronLeft size={14} />}
          onClick={onBack}
        >
          {b.rules.otherKind}
        </Button>
      )}
      {isPicked ? (
        <PresetInputs preset={preset} entity={entity} picks={picks} onChange={pick} />
      ) : (
        <RuleInputs {...props} />
      )}
      {(!isPicked || preset === 'required') && (kind !== 'lock' || start.keys.when !== undefined) && (
        <ConditionEditor
          name="when"
          label={preset === 'required' ? b.rules.requiredWhen : b.rules.when}
          empty={b.rules.whenEmpty}
          scope={scopes.test}
          value={textIn(keys.when)}
          onChange={(text) => change({ when: text || undefined })}
        />
      )}
      <RuleCount {...props} position={position} />
      <RefusalEditor
        keys={keys}
        scope={scopes.refusal}
        placeholder={b.rules.standardMessage}
        onChange={(changed) => (setRetyped(true), change(changed))}
      />
      <RuleOptions {...props} isOpen={!preset && ['on', 'warn', 'always'].some((key) => key in start.keys)} />
    </EditPanel>
  );
}

/** Edits the rule at `rules.TABLE.N`. With a shorter path it adds one, starting from the given field. */
export function RuleEditor({ path, field }: EditorProps & { field?: string }): ReactNode {
  const { app } = useDefinition();
  const tables = [...app.entities.values()].toSorted(
    (one, other) => Number(one === app.user) - Number(other === app.user),
  );
  const [table, setTable] = useState(String(path[1] ?? tables[0]!.name));
  const [preset, setPreset] = useState<Preset>();
  const entity = app.entities.get(table);
  if (!entity) return <PanelFrame title={b.rules.add}>{b.rules.gone}</PanelFrame>;
  const count = itemsAt(app, ['rules', table]).length;
  const position = path[2];
  if (typeof position === 'number' && position < count)
    return <RuleForm entity={entity} position={position} start={{ keys: keysAt(app, path), picks: {} }} />;
  if (preset) {
    const start = startOf(preset, entity, entity.fields.get(field ?? ''));
    return (
      <RuleForm
        entity={entity}
        position={count}
        start={start}
        preset={preset}
        onBack={() => setPreset(undefined)}
      />
    );
  }
  return (
    <PanelFrame title={b.rules.add} hint={b.rules.hint}>
      {path.length === 1 && (
        <Select
          label={b.rules.table}
          data={tables.map(({ name, plural }) => ({ value: name, label: plural }))}
          allowDeselect={false}
          value={table}
          onChange={(name) => setTable(name!)}
        />
      )}
      <PresetList entity={entity} onPick={setPreset} />
    </PanelFrame>
  );
}
