import type { ReactNode } from 'react';
import { keysAt, textIn } from '../../../core/editing/document.ts';
import type { Edit } from '../../../core/editing/edits.ts';
import { refuse } from '../../../core/editing/splices.ts';
import { RegionSettings } from '../../fields/region-settings.tsx';
import { TextKey } from '../controls/key-inputs.tsx';
import { useFormState } from '../controls/use-form-state.ts';
import { useDefinition } from '../definition.ts';
import type { EditorProps } from '../editors.tsx';
import { b } from '../messages.ts';
import { EditPanel } from '../panel/edit-panel.tsx';

export function AppEditor({ path }: EditorProps): ReactNode {
  const { app } = useDefinition();
  const written = keysAt(app, path);
  const [keys, change] = useFormState(written);
  // The format takes `label` for the name and `help` for the purpose too.
  const name = written.label === undefined ? 'name' : 'label';
  const purpose = written.help !== undefined && written.purpose === undefined ? 'help' : 'purpose';
  const isPurposeNew = keys[purpose] !== undefined && written[purpose] === undefined;
  const value = isPurposeNew ? { name: keys.name, purpose: keys.purpose, ...keys } : keys;
  const edits = (): Edit[] => (textIn(keys[name]) ? [{ kind: 'set', path, value }] : refuse(b.app.needsName));
  const control = { keys, onChange: change };
  return (
    <EditPanel title={b.app.title} edits={edits}>
      <div data-key="name label">
        <TextKey {...control} name={name} label={b.app.name} data-autofocus />
      </div>
      <div data-key="purpose help">
        <TextKey
          {...control}
          name={purpose}
          label={b.app.purpose}
          description={b.app.purposeHint}
          multiline
        />
      </div>
      <RegionSettings
        locale={textIn(keys.locale) || app.locale}
        timezone={textIn(keys.timezone) || app.timezone}
        onChange={change}
      />
    </EditPanel>
  );
}
