import { Button, TextInput } from '@mantine/core';
import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { declaredFields } from '../../../core/definition/model.ts';
import { namesIn, textIn } from '../../../core/editing/document.ts';
import { isYamlMap, type YamlMap, type YamlValue } from '../../../core/editing/write-yaml.ts';
import { ShowWhenEditor } from '../conditions/show-when-editor.tsx';
import { Fold } from '../controls/fold.tsx';
import { Group } from '../controls/group.tsx';
import { RemoveButton } from '../controls/list-buttons.tsx';
import { MoveButtons } from '../controls/move-buttons.tsx';
import { useRows } from '../controls/use-rows.ts';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';
import { labelOfPath, pathsOf } from './field-paths.ts';
import { NameList } from './name-list.tsx';
import type { ScreenFormProps } from './screen-form.ts';
import classes from './screens.module.css';

interface Section {
  heading: string;
  items: string[];
  condition?: YamlValue;
}

const sectionIn = ([heading, written]: [string, YamlValue | undefined]): Section =>
  isYamlMap(written)
    ? { heading, items: namesIn(written.fields), condition: written.show_when }
    : { heading, items: namesIn(written) };

const toWrite = ({ items, condition }: Section): YamlValue =>
  condition === undefined ? items : { show_when: condition, fields: items };

const isUsed = ({ items }: Section): boolean => items.length > 0;

function faultOf(sections: Section[]): string | null {
  const words = b.screens.record;
  const headings = sections.filter(isUsed).map(({ heading }) => heading.trim());
  if (headings.length === 0) return words.needsField;
  if (headings.includes('')) return words.needsHeading;
  const twice = headings.find((heading, index) => headings.indexOf(heading) !== index);
  return twice ? words.headingTwice({ heading: twice }) : null;
}

/** A record's page, as fields and lists under headings. */
export function SectionsEditor({ form, onChange }: ScreenFormProps): ReactNode {
  const { app } = useDefinition();
  const { entity, keys } = form;
  const words = b.screens.record;
  // The form gets the sections only while they have no fault, so they are held here.
  const [sections, hold] = useState<Section[]>(() => Object.entries(keys.sections as YamlMap).map(sectionIn));
  function setSections(changed: Section[]): void {
    hold(changed);
    const entries = changed.filter(isUsed).map((one) => [one.heading.trim(), toWrite(one)] as const);
    if (!faultOf(changed)) onChange({ keys: { ...keys, sections: Object.fromEntries(entries) } });
  }
  const { rows, set, add, replace, remove } = useRows(sections, setSections);
  const [added, setAdded] = useState<number>();
  useSaveBlocker(faultOf(sections));

  const members = [...declaredFields(entity), ...entity.lists.values()].map(({ name }) => name);
  const paths = pathsOf(entity).filter((path) => path.includes('.'));
  const placed = sections.flatMap(({ items }) => items);
  const unplaced = members.filter((name) => !placed.includes(name));
  // The title heads the page, and lists of linked records follow the sections by themselves.
  const missing = unplaced.filter(
    (name) => name !== entity.title?.name && entity.lists.get(name)?.owned !== false,
  );
  const labels = new Intl.ListFormat(app.locale).format(missing.map((name) => labelOfPath(entity, name)));

  /** A field stands in one section, so adding it to this one takes it out of another. */
  const place = (at: number, items: string[]): void =>
    setSections(
      sections.map((one, index) => ({
        ...one,
        items: index === at ? items : one.items.filter((name) => !items.includes(name)),
      })),
    );

  return (
    <Group
      name="sections"
      label={words.sections}
      note={missing.length > 0 ? words.missing({ labels }) : undefined}
    >
      {rows.map(({ id, item: section }, index) => {
        const label = section.heading.trim() || words.section({ position: index + 1 });
        return (
          <div key={id} role="group" aria-label={label} className={classes.section}>
            <div className={classes.sectionHead}>
              <TextInput
                aria-label={words.heading}
                placeholder={words.heading}
                autoFocus={id === added}
                value={section.heading}
                onChange={({ target }) => replace(index, { ...section, heading: target.value })}
              />
              <MoveButtons label={label} items={rows} index={index} onChange={set} />
              <RemoveButton label={label} onRemove={() => remove(index)} />
            </div>
            <div data-key="fields" className={classes.sectionFields}>
              <NameList
                entity={entity}
                names={section.items}
                offered={[...unplaced, ...placed, ...paths]}
                addLabel={words.addField}
                onChange={(items) => place(index, items)}
              />
            </div>
            <Fold label={words.whenShown} open={textIn(section.condition) !== ''}>
              <ShowWhenEditor
                of="section"
                entity={entity}
                keys={{ show_when: section.condition }}
                onChange={({ show_when: condition }) => replace(index, { ...section, condition })}
              />
            </Fold>
          </div>
        );
      })}
      <Button
        variant="default"
        className={classes.add}
        leftSection={<Plus size={14} />}
        onClick={() => setAdded(add({ heading: '', items: [] }))}
      >
        {words.addSection}
      </Button>
    </Group>
  );
}
