/** What an admin finds in a column's menu. Every page loads this, so each editor is `deferred`. */
import {
  Asterisk,
  Pencil,
  Replace,
  ShieldCheck,
  Trash2,
  UserLock,
  Workflow,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import {
  hasChoices,
  ignoresCase,
  isBoolean,
  isFreeLine,
  isLink,
  isPicked,
  isSetByEngine,
  isState,
} from '../../../../core/fields/field-types.ts';
import type { EntityView, FieldView } from '../../../../core/protocol/app-view.ts';
import { OwnCellPanel, OwnRowsPanel } from '../../../builder/access/panels.tsx';
import { RuleEditor } from '../../../builder/editors.tsx';
import type { FieldEditorProps } from '../../../builder/fields/field-editor.tsx';
import { t } from '../../../messages/catalogue.ts';
import { deferred } from '../../../ui/deferred.tsx';

const FieldEditor = deferred(
  async () => (await import('../../../builder/fields/field-editor.tsx')).FieldEditor,
);
const WorkflowEditor = deferred(
  async () => (await import('../../../builder/workflows/workflow-editor.tsx')).WorkflowEditor,
);

export interface BuilderEntry {
  icon: LucideIcon;
  label: string;
  /** What it opens beside the grid. */
  panel: ReactNode;
}

const OF_EVERY_PERSON = ['name', 'email', 'roles', 'active'];

function mayNameOwner(entity: EntityView, field: FieldView): boolean {
  if ((field.multiple && field.to !== 'user') || field.name === 'updated_by') return false;
  if (entity.name === 'user')
    return ['name', 'email'].includes(field.name) || (field.to === 'user' && !field.system);
  if (isLink(field) || ignoresCase(field)) return true;
  if (entity.owned_by) return false;
  return !field.system && !field.computed && !isSetByEngine(field) && (isFreeLine(field) || isPicked(field));
}

export function builderEntries(entity: EntityView, field: FieldView): BuilderEntry[] {
  const messages = t.build.column;
  const path = ['entities', entity.name, 'fields', field.name];
  const entry = (icon: LucideIcon, label: string, panel: ReactNode): BuilderEntry => ({ icon, label, panel });
  const editor = (command?: FieldEditorProps['command']): ReactNode => (
    <FieldEditor path={path} command={command} />
  );
  const isOwn = !field.system && !(entity.name === 'user' && OF_EVERY_PERSON.includes(field.name));
  const mayBeEmpty =
    !field.computed && !isSetByEngine(field) && !isBoolean(field) && field.name !== entity.owned_by;
  const mayHoldStages =
    !field.computed && (hasChoices(field) || (isFreeLine(field) && field.name !== entity.title));
  const OwnPanel = entity.owned_by || entity.name === 'user' ? OwnCellPanel : OwnRowsPanel;
  const requiring = field.required ? 'release' : 'require';
  return [
    isOwn && entry(Pencil, messages.edit, editor()),
    isOwn && entry(Replace, messages.convert, editor('convert')),
    isOwn &&
      mayHoldStages &&
      entry(
        Workflow,
        isState(field) ? messages.workflow : messages.toWorkflow,
        <WorkflowEditor path={path} />,
      ),
    isOwn && mayBeEmpty && entry(Asterisk, messages[requiring], editor(requiring)),
    entry(ShieldCheck, messages.rule, <RuleEditor path={['rules', entity.name]} field={field.name} />),
    mayNameOwner(entity, field) &&
      entry(UserLock, messages.ownRows, <OwnPanel table={entity.name} field={field.name} />),
    isOwn && entry(Trash2, messages.remove, editor('remove')),
  ].filter((one) => one !== false);
}
