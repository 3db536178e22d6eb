import { TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { isEnglish } from '../../../core/definition/load-entities.ts';
import { declaredFields, type App } from '../../../core/definition/model.ts';
import { entityIn } from '../../../core/editing/draft.ts';
import type { Edit } from '../../../core/editing/edits.ts';
import { newMemberName } from '../../../core/editing/new-name.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import { t } from '../../messages/catalogue.ts';
import { paths } from '../../model/paths.ts';
import { editableRoles } from '../access/describe.ts';
import { useOffers } from '../access/use-offers.tsx';
import { useFormState } from '../controls/use-form-state.ts';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { EditPanel } from '../panel/edit-panel.tsx';
import { addTableEdit, singularOf } from '../tables/table-edits.ts';
import { addFieldEdits, checkedLabel, showOnRecordPage } from './field-edits.ts';
import { withKind } from './field-keys.ts';
import { FIELD_KINDS, kindNamed, kindOf } from './field-kinds.ts';
import { KindOptions } from './field-options.tsx';
import { KindPicker } from './kind-picker.tsx';
import { LINES, type FieldKind } from './kinds.ts';
import { withLikelyTarget } from './link-options.tsx';
import { grantEdits, ListedGrants } from './listed-grants.tsx';

export interface NewFieldProps {
  entity: string;
  /** The table screen that gets the column. */
  screen?: string | null;
  /** Is told the field's name once the app has it. */
  onAdded?: (name: string) => void;
}

const TEXT: YamlMap = { type: 'text' };

export function NewField({ entity: entityName, screen, onAdded }: NewFieldProps): ReactNode {
  const draft = useDefinition();
  const { app } = draft;
  const words = b.fields;
  const entity = entityIn(app, entityName);
  const [keys, changeKeys] = useFormState(TEXT);
  const [{ label, kind, line, grants, typed, showsKinds }, change] = useFormState({
    label: '',
    kind: kindOf(TEXT),
    line: '',
    showsKinds: true,
    typed: undefined as string | undefined,
    grants: [] as string[],
  });
  const name = newMemberName(entity, label);
  const suggestedLine = singularOf(label, app);

  // Those who may not see the other table would have nothing to choose from.
  const isLink = kind !== LINES && keys.to !== undefined && keys.formula === undefined;
  const link: Edit = {
    kind: 'set',
    path: ['entities', entityName, 'fields', name],
    value: { type: 'ref', to: keys.to, label: label.trim() || undefined },
  };
  const roles = isLink ? editableRoles(app).map((role) => role.name) : [];
  const offers = useOffers(isLink ? [link, ...grantEdits(app, grants, name)] : [], roles, entityName, {
    onlyNew: true,
  });
  const accessEdits = (): Edit[] =>
    isLink ? offers.allEdits().filter((edit) => edit !== link) : grantEdits(app, grants, name);

  function choose(chosen: FieldKind, formula?: string): void {
    change({ kind: chosen, typed: formula, ...(formula && { showsKinds: false }) });
    changeKeys(withLikelyTarget(app, label, withKind(keys, chosen.preset(app, keys))));
  }

  // As in a cell, `=` starts a formula.
  function changeLabel(text: string): void {
    if (label === '' && text.startsWith('=') && kind.name !== 'formula') choose(kindNamed('formula'), text);
    else change({ label: text });
  }

  function edits(): Edit[] {
    if (kind !== LINES) return [...addFieldEdits(draft, entity, label, keys, screen), ...accessEdits()];
    checkedLabel(entity, label);
    // Only an English name gives its own plural.
    const plural = line.trim() && isEnglish(line, app.locale) ? undefined : label;
    const table = addTableEdit(app, line.trim() || suggestedLine, plural, {
      entity,
      list: name,
      label: label.trim(),
    });
    return [table, ...showOnRecordPage(app, entity, name), ...grantEdits(app, grants, name)];
  }

  function onApplied(applied: App): void {
    const owner = applied.entities.get(entityName)!;
    // The lines' own table is where they get their fields.
    if (kind === LINES) navigate(paths.table(owner.lists.get(name)!.via.entity.name));
    else onAdded?.(declaredFields(owner).findLast((field) => field.label === label.trim())!.name);
  }

  return (
    <EditPanel
      title={t.build.addField}
      saveLabel={words.add}
      done={words[kind === LINES ? 'linesAdded' : 'added']({ label: label.trim() })}
      edits={edits}
      onApplied={onApplied}
    >
      <TextInput
        data-key="label"
        data-autofocus
        autoComplete="off"
        label={words.label}
        value={label}
        onChange={({ target }) => changeLabel(target.value)}
      />
      <KindPicker open={showsKinds} kinds={[...FIELD_KINDS, LINES]} kind={kind} onChange={choose} />
      {kind === LINES ? (
        <TextInput
          label={words.line}
          description={words.lineHint({ table: entity.label })}
          placeholder={suggestedLine}
          value={line}
          onChange={({ target }) => change({ line: target.value })}
        />
      ) : (
        <KindOptions
          key={kind.name}
          kind={kind}
          entity={entity}
          label={label}
          keys={keys}
          onChange={changeKeys}
          onKind={(other) => choose(kindNamed(other))}
          typed={typed}
        />
      )}
      <ListedGrants entity={entity} chosen={grants} onChange={(chosen) => change({ grants: chosen })} />
      {offers.checkboxes}
    </EditPanel>
  );
}
