/** The editor of each kind of part. Every page imports this, so each editor is `deferred`. */
import type { ComponentType } from 'react';
import { fits, type Path } from '../../core/editing/path.ts';
import { deferred } from '../ui/deferred.tsx';
import { openPanel } from './panel/panel-store.ts';

export interface EditorProps {
  path: Path;
}

export const RuleEditor = deferred(async () => (await import('./rules/rule-editor.tsx')).RuleEditor);
const ErrorEditor = deferred(async () => (await import('./rules/error-editor.tsx')).ErrorEditor);
const ConstantEditor = deferred(async () => (await import('./rules/constant-editor.tsx')).ConstantEditor);
const RoleEditor = deferred(async () => (await import('./access/role-editor.tsx')).RoleEditor);
export const ScreenEditor = deferred(async () => (await import('./screens/screen-editor.tsx')).ScreenEditor);

const DefineEditor = deferred(async () => (await import('./tables/define-editor.tsx')).DefineEditor);

/** By a pattern of paths, in which `*` stands for any one step. */
const EDITORS: Record<string, ComponentType<EditorProps>> = {
  rules: RuleEditor,
  'rules.*': RuleEditor,
  'rules.*.*': RuleEditor,
  roles: RoleEditor,
  'roles.*': RoleEditor,
  'roles.*.grants.*': deferred(async () => (await import('./access/cell-editor.tsx')).GrantEditor),
  errors: ErrorEditor,
  'errors.*': ErrorEditor,
  constants: ConstantEditor,
  'constants.*': ConstantEditor,
  screens: ScreenEditor,
  'screens.*': ScreenEditor,
  'screens.*.tiles.*': ScreenEditor,
  app: deferred(async () => (await import('./settings/app-editor.tsx')).AppEditor),
  'entities.*': deferred(async () => (await import('./tables/table-editor.tsx')).TableEditor),
  'entities.*.define': DefineEditor,
  'entities.*.define.*': DefineEditor,
  'entities.*.fields.*': deferred(async () => (await import('./fields/field-editor.tsx')).FieldEditor),
  'workflows.*.*': deferred(async () => (await import('./workflows/action-editor.tsx')).ActionEditor),
  'calls.*': deferred(async () => (await import('./calls/call-editor.tsx')).CallEditor),
};

/** Opens the editor of the part at this path, or of the part that holds it. */
export function editPart(path: Path): void {
  const Editor = Object.entries(EDITORS).find(([pattern]) => fits(path, pattern))?.[1];
  if (Editor) openPanel(<Editor path={path} />);
  else if (path.length > 1) editPart(path.slice(0, -1));
}
