import type { ReactNode } from 'react';
import { accessOf } from '../../../core/access/access.ts';
import { allScreens, menuOf } from '../../../core/access/screen-views.ts';
import type { App } from '../../../core/definition/model.ts';
import { ADMIN, PUBLIC } from '../../../core/definition/names.ts';
import type { Screen } from '../../../core/definition/screens.ts';
import { t } from '../../messages/catalogue.ts';
import { PageBody, Section } from '../../ui/page.tsx';
import controls from '../controls/controls.module.css';
import { MoveButtons } from '../controls/move-buttons.tsx';
import { PartList, PartRow } from '../controls/part-list.tsx';
import { useDefinition } from '../definition.ts';
import { editPart, ScreenEditor } from '../editors.tsx';
import { b } from '../messages.ts';
import { openPanel } from '../panel/panel-store.ts';
import { KIND_ICONS } from './kind-picker.tsx';
import { reorder } from './reorder.tsx';
import { tablesFor, type ScreenKind } from './screen-form.ts';
import classes from './screens.module.css';

/** Who really has each screen in their menu, by their grants as well as its `roles`. */
function audiencesIn(app: App): (screen: Screen) => string {
  const words = b.screens.list;
  const menuFor = (roles: string[]): string[] => menuOf(app, accessOf(app, roles)).map(({ name }) => name);
  const guests = menuFor([]);
  const roles = [...app.roles.values()]
    .filter(({ name }) => name !== ADMIN && name !== PUBLIC)
    .map(({ name, label }) => ({ label, menu: menuFor([name]) }));
  return ({ name }) => {
    if (guests.includes(name)) return words.anyone;
    const seeing = roles.filter(({ menu }) => menu.includes(name));
    if (seeing.length === 0) return words.onlyAdmins;
    return seeing.length === roles.length ? words.everyRole : seeing.map(({ label }) => label).join(', ');
  };
}

function Title({ kind, label }: { kind: ScreenKind; label: string }): ReactNode {
  const Icon = KIND_ICONS[kind];
  return (
    <span className={classes.title}>
      <Icon size={15} />
      {label}
    </span>
  );
}

export function ScreensView(): ReactNode {
  const { app } = useDefinition();
  const words = b.screens.list;
  const screens = allScreens(app);
  const audienceOf = audiencesIn(app);
  const describe = (screen: Screen): string =>
    words.detail({
      kind: screen.type,
      plural: screen.type === 'dashboard' ? '' : screen.entity.plural,
      audience: audienceOf(screen),
    });
  return (
    <PageBody>
      <PartList
        label={words.menu}
        help={words.menuHint}
        addLabel={t.build.addScreen}
        empty={words.empty}
        onAdd={() => editPart(['screens'])}
      >
        {screens.map((screen, index) => {
          const { name, label } = screen;
          return (
            <PartRow
              key={name}
              title={<Title kind={screen.type} label={label} />}
              detail={[screen.section, describe(screen)].filter(Boolean).join(' · ')}
              onOpen={() => editPart(['screens', name])}
            >
              <MoveButtons
                label={label}
                items={screens}
                index={index}
                onChange={(swapped) =>
                  void reorder({ list: 'screens', name, label, placeOf: swapped[index]!.name })
                }
              />
            </PartRow>
          );
        })}
      </PartList>
      <Section label={words.pages} help={b.screens.kindHints.record}>
        <ul className={controls.parts}>
          {tablesFor(app, 'record').map(({ name, label, sections }) => (
            <PartRow
              key={name}
              title={<Title kind="record" label={label} />}
              detail={sections?.map((section) => section.label).join(', ') ?? words.unarranged}
              onOpen={() => openPanel(<ScreenEditor path={['screens']} record={{ entity: name }} />)}
            />
          ))}
        </ul>
      </Section>
    </PageBody>
  );
}
