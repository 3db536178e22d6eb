import { Button, UnstyledButton } from '@mantine/core';
import {
  ChartColumn,
  ChartLine,
  ChartPie,
  ChevronRight,
  Hash,
  Plus,
  Table2,
  type LucideIcon,
} from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { App } from '../../../core/definition/model.ts';
import { isEmbeddable } from '../../../core/definition/screens.ts';
import { asList, textIn } from '../../../core/editing/document.ts';
import { isYamlMap, type YamlMap } from '../../../core/editing/write-yaml.ts';
import { moved, useDragOrder } from '../../ui/use-drag-order.ts';
import { Group } from '../controls/group.tsx';
import { optionsOf, TextKey } from '../controls/key-inputs.tsx';
import { RemoveButton } from '../controls/list-buttons.tsx';
import { MoveButtons } from '../controls/move-buttons.tsx';
import { useRows } from '../controls/use-rows.ts';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { FigureOptions, NO_CHART, NO_TOTAL } from './figure-options.tsx';
import { Add, Pick } from './pick.tsx';
import { tablesFor, type ScreenFormProps } from './screen-form.ts';
import classes from './screens.module.css';
import { changeTile, impliedHeading } from './tile-keys.ts';

const CHART_ICONS: Record<string, LucideIcon> = { line: ChartLine, pie: ChartPie };

function iconOf({ screen, group, chart }: YamlMap): LucideIcon {
  if (screen !== undefined) return Table2;
  return group === undefined ? Hash : (CHART_ICONS[textIn(chart)] ?? ChartColumn);
}

interface TileOptionsProps {
  app: App;
  screens: App['screens'];
  keys: YamlMap;
  onChange: (changed: YamlMap) => void;
}

function TileOptions({ app, screens, keys, onChange }: TileOptionsProps): ReactNode {
  const words = b.screens.tile;
  const entity = app.entities.get(textIn(keys.entity));
  const control = { keys, onChange };
  return (
    <div className={classes.tile}>
      <TextKey {...control} name="label" label={words.label} placeholder={impliedHeading(app, keys)} />
      {entity ? (
        <>
          <Pick
            data-key="entity"
            label={b.screens.table}
            options={tablesFor(app, 'table').map(({ name, plural }) => ({ value: name, label: plural }))}
            value={entity.name}
            onChange={(name) => onChange({ ...NO_TOTAL, entity: name, where: undefined, ...NO_CHART })}
          />
          <FigureOptions key={entity.name} entity={entity} {...control} />
          <TextKey {...control} name="help" label={words.help} />
        </>
      ) : (
        <Pick
          data-key="screen"
          label={words.screen}
          options={optionsOf(screens)}
          value={textIn(keys.screen)}
          onChange={(screen) => onChange({ screen })}
        />
      )}
    </div>
  );
}

/** A dashboard's tiles, of which one is open at a time. */
export function TilesEditor({ form, onChange, first }: ScreenFormProps & { first?: number }): ReactNode {
  const { app } = useDefinition();
  const words = b.screens.tile;
  const listed = asList(form.keys.tiles).filter(isYamlMap);
  const {
    rows: tiles,
    set: setTiles,
    add,
    replace,
    remove,
  } = useRows(listed, (changed) => onChange({ keys: { ...form.keys, tiles: changed } }));
  const [open, setOpen] = useState(tiles[first ?? -1]?.id);
  const dragProps = useDragOrder((from, to) => setTiles(moved(tiles, from, to)));
  const screens = app.screens.filter((screen) => isEmbeddable(screen) && screen.name !== form.name);

  function addFigure(): void {
    const entity = listed.findLast((keys) => keys.entity)?.entity ?? form.entity.name;
    setOpen(add({ label: undefined, entity }));
  }

  return (
    <Group name="tiles" label={words.tiles}>
      {tiles.length > 0 && (
        <ul className={classes.rows}>
          {tiles.map(({ id, item: keys }, index) => {
            const [label, Icon] = [textIn(keys.label) || impliedHeading(app, keys), iconOf(keys)];
            const change = (changed: YamlMap): void => replace(index, changeTile(app, keys, changed));
            return (
              <li key={id}>
                <div className={classes.row} {...dragProps(index)}>
                  <UnstyledButton
                    aria-expanded={id === open}
                    onClick={() => setOpen(id === open ? undefined : id)}
                  >
                    <ChevronRight size={14} />
                    <Icon size={14} />
                    {label}
                  </UnstyledButton>
                  <MoveButtons label={label} items={tiles} index={index} onChange={setTiles} />
                  <RemoveButton label={label} onRemove={() => remove(index)} />
                </div>
                {id === open && <TileOptions app={app} screens={screens} keys={keys} onChange={change} />}
              </li>
            );
          })}
        </ul>
      )}
      <Button variant="default" className={classes.add} leftSection={<Plus size={14} />} onClick={addFigure}>
        {words.addFigure}
      </Button>
      {screens.length > 0 && (
        <Add label={words.addScreen} options={optionsOf(screens)} onAdd={(screen) => add({ screen })} />
      )}
    </Group>
  );
}
