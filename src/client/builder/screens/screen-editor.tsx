import { Autocomplete, TextInput } from '@mantine/core';
import { Fragment, useState, type ReactNode } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { allScreens } from '../../../core/access/screen-views.ts';
import { defaultPath } from '../../../core/definition/load-screens.ts';
import type { App } from '../../../core/definition/model.ts';
import { SCREENS } from '../../../core/definition/screen-shapes.ts';
import { keysAt, textIn } from '../../../core/editing/document.ts';
import type { YamlMap } from '../../../core/editing/write-yaml.ts';
import type { Report } from '../../../core/protocol/table-view.ts';
import { t } from '../../messages/catalogue.ts';
import { lastEntity } from '../../model/navigation.ts';
import { paths } from '../../model/paths.ts';
import { Notice } from '../../ui/notice.tsx';
import { CodeName } from '../controls/code-name.tsx';
import { Fold } from '../controls/fold.tsx';
import { TextKey } from '../controls/key-inputs.tsx';
import layout from '../controls/layout.module.css';
import { useFormState } from '../controls/use-form-state.ts';
import { useDefinition } from '../definition.ts';
import type { EditorProps } from '../editors.tsx';
import { b } from '../messages.ts';
import { EditPanel } from '../panel/edit-panel.tsx';
import { PanelFrame } from '../panel/panel-frame.tsx';
import { AudienceOptions } from './audience-options.tsx';
import { FiltersEditor } from './filters-editor.tsx';
import { FormOptions } from './form-options.tsx';
import { KindPicker } from './kind-picker.tsx';
import { ListingOptions } from './listing-options.tsx';
import { Pick } from './pick.tsx';
import { PivotOptions } from './pivot-options.tsx';
import { Preview } from './preview.tsx';
import { publicFormEdits } from './public-form.ts';
import { addressFault, addressOf, isScreenNameTaken, nameOf, screenEdits } from './screen-edits.ts';
import {
  blankForm,
  fittingTable,
  formOf,
  kindOf,
  labelOf,
  recast,
  tablesFor,
  type ScreenForm,
  type ScreenFormProps,
  type ScreenKind,
} from './screen-form.ts';
import classes from './screens.module.css';
import { SectionsEditor } from './sections-editor.tsx';
import { keysOfReport } from './tile-keys.ts';
import { TilesEditor } from './tiles-editor.tsx';

/** A table as someone has filtered, sorted and arranged it. */
export interface ArrangedView {
  entity: string;
  /** The screen that it narrows. */
  screen: string | null;
  label: string;
  where: string;
  columns: string[];
  sort: string[];
  report: Report | null;
  /** Whether it has a search or groups, which a screen does not hold. */
  hasMore: boolean;
}

/** With the path `screens` alone, it adds a screen. */
export interface ScreenEditorProps extends EditorProps {
  view?: ArrangedView;
  /** The record from whose page it was opened, to arrange that page. */
  record?: { entity: string; id?: string };
}

const KINDS: ScreenKind[] = [
  'table',
  'board',
  'calendar',
  'timeline',
  'pivot',
  'dashboard',
  'form',
  'record',
];

function bothHold(...conditions: string[]): string | undefined {
  const given = conditions.filter(Boolean);
  const bracketed = (text: string): string => (given.length > 1 && /\|\||\?/.test(text) ? `(${text})` : text);
  return given.map(bracketed).join(' && ') || undefined;
}

/** Null where a draft has removed what it is opened for. */
function startingForm(app: App, { path: [, name], view, record }: ScreenEditorProps): ScreenForm | null {
  if (name !== undefined) return formOf(app, String(name));
  const wanted = (view ?? record)?.entity;
  const entity =
    app.entities.get(wanted ?? lastEntity() ?? '') ?? (wanted ? null : tablesFor(app, 'form')[0]);
  if (!entity) return null;
  if (!view) return recast(app, blankForm(entity), record ? 'record' : 'table', entity);
  const { where, section, colors, roles } = view.screen
    ? keysAt(app, ['screens', view.screen])
    : ({} as YamlMap);
  const sort = view.sort.length > 0 ? view.sort : undefined;
  const keys = {
    where: bothHold(textIn(where), view.where),
    columns: view.columns,
    sort,
    section,
    colors,
    roles,
  };
  const form = recast(
    app,
    { ...blankForm(entity, keys), label: view.label },
    view.report ? 'pivot' : 'table',
    entity,
  );
  return view.report ? { ...form, keys: { ...form.keys, ...keysOfReport(view.report) } } : form;
}

function Advanced({ form, onChange }: ScreenFormProps): ReactNode {
  const { app } = useDefinition();
  const words = b.screens;
  const control = {
    keys: form.keys,
    onChange: (changed: YamlMap) => onChange({ keys: { ...form.keys, ...changed } }),
  };
  const codeName = (
    <CodeName
      value={form.codeName ?? nameOf(app, form)}
      onChange={(name) => onChange({ codeName: name })}
      isTaken={(name) => isScreenNameTaken(app, form, name)}
    />
  );
  if (kindOf(form) === 'record')
    return (
      <Fold>
        <TextKey {...control} name="label" label={words.name} description={words.record.nameHint} />
        <TextKey {...control} name="help" label={words.help} />
        {codeName}
      </Fold>
    );
  const setAddress = (typed: string): void =>
    control.onChange({ path: typed ? typed.replace(/^\/?/, '/') : undefined });
  return (
    <Fold>
      <TextInput
        data-key="path"
        label={words.address.label}
        description={words.address.hint}
        placeholder={defaultPath(nameOf(app, form))}
        error={addressFault(app, form)}
        spellCheck={false}
        value={textIn(form.keys.path)}
        onChange={({ target }) => setAddress(target.value.trim())}
      />
      {codeName}
    </Fold>
  );
}

function MenuSection({ form, onChange }: ScreenFormProps): ReactNode {
  const { screens } = useDefinition().app;
  const words = b.screens.menu;
  const { section } = form.keys;
  return (
    <Autocomplete
      data-key="section"
      label={words.section}
      description={words.sectionHint}
      placeholder={words.noSection}
      data={[...new Set(screens.flatMap((screen) => screen.section ?? []))]}
      // Spaces that are being typed stay.
      value={typeof section === 'string' ? section : textIn(section)}
      onChange={(typed) => onChange({ keys: { ...form.keys, section: typed || undefined } })}
    />
  );
}

function Editor({ start, path, view, record }: ScreenEditorProps & { start: ScreenForm }): ReactNode {
  const draft = useDefinition();
  const { app } = draft;
  const words = b.screens;
  const [form, change] = useFormState(start);
  const [isTableSettled, setTableSettled] = useState(view !== undefined || path.length > 1);
  const { entity } = form;
  const [kind, label] = [kindOf(form), labelOf(app, form)];
  const isNew = path.length === 1 && !record;
  const isPage = !isNew && kind === 'record';
  const kinds = KINDS.filter((one) =>
    view ? 'where' in SCREENS[one].keys : isNew || (one === 'record') === isPage,
  );
  const control = { form, onChange: change };
  const formerAddress = allScreens(draft.applied).find(({ name }) => name === path[1])?.path;

  function showIt(): void {
    if (kind === 'record' || location.pathname === paths.definition) return;
    const address = addressOf(app, form);
    // A view's own columns and sort would hide what has just been changed.
    if (isNew || location.pathname === formerAddress) navigate(address, { replace: !isNew });
  }

  const removal = form.name !== null &&
    !form.isImplied && {
      removes: ['screens', form.name],
      beforeRemoval: publicFormEdits(app, form.name, null).edits,
      onRemoved: () => location.pathname === formerAddress && navigate(paths.home, { replace: true }),
    };
  return (
    <EditPanel
      size="full"
      title={isNew ? t.build.addScreen : isPage ? words.record.title(entity) : words.edit(start)}
      saveLabel={isNew && form.name === null ? words.add : undefined}
      done={isNew && kind !== 'record' ? words.added({ label }) : undefined}
      edits={() => screenEdits(draft, form)}
      onApplied={showIt}
      {...removal}
    >
      <div className={classes.editor}>
        <div className={classes.options}>
          {view?.hasMore && <Notice>{words.viewLeftOut}</Notice>}
          {isPage ? (
            <p className={layout.hint}>{words.kindHints.record}</p>
          ) : (
            <KindPicker
              kinds={kinds}
              kind={kind}
              autoFocus={isNew && !view}
              onChange={(one) =>
                change(recast(app, form, one, isTableSettled ? entity : fittingTable(app, one, start.entity)))
              }
            />
          )}
          {!isPage && (
            <div className={classes.pair}>
              {(kind !== 'dashboard' || kindOf(start) !== 'dashboard') && (
                <Pick
                  data-key="entity"
                  label={words.table}
                  options={[...new Set([...tablesFor(app, kind), entity])].map(({ name, plural }) => ({
                    value: name,
                    label: plural,
                  }))}
                  value={entity.name}
                  onChange={(name) => {
                    setTableSettled(true);
                    change(recast(app, form, kind, app.entities.get(name)!));
                  }}
                />
              )}
              {kind !== 'record' && (
                <TextInput
                  data-key="label"
                  data-autofocus={!isNew || view !== undefined || undefined}
                  autoComplete="off"
                  label={words.name}
                  placeholder={label}
                  value={form.label}
                  onChange={({ target }) => change({ label: target.value })}
                />
              )}
            </div>
          )}
          {kind !== 'record' && <AudienceOptions {...control} />}
          <Fragment key={`${kind} ${entity.name}`}>
            {'sort' in SCREENS[kind].keys && <ListingOptions {...control} />}
            {kind === 'pivot' && <PivotOptions {...control} />}
            {kind === 'form' && <FormOptions {...control} />}
            {kind === 'dashboard' && <TilesEditor {...control} first={path[3] as number | undefined} />}
            {kind === 'dashboard' && <FiltersEditor {...control} />}
            {kind === 'record' && <SectionsEditor {...control} />}
          </Fragment>
          {kind !== 'record' && (
            <TextKey
              name="help"
              keys={form.keys}
              onChange={(changed) => change({ keys: { ...form.keys, ...changed } })}
              label={words.help}
              multiline
            />
          )}
          {kind !== 'record' && <MenuSection {...control} />}
          <Advanced {...control} />
        </div>
        <Preview form={form} record={record?.id} />
      </div>
    </EditPanel>
  );
}

export function ScreenEditor(props: ScreenEditorProps): ReactNode {
  const start = startingForm(useDefinition().app, props);
  if (start) return <Editor {...props} start={start} />;
  return <PanelFrame title={b.panel.unavailable}>{b.screens.menu.gone}</PanelFrame>;
}
