import type { ReactNode } from 'react';
import type { Entity } from '../../../core/definition/model.ts';
import { sentenceCase } from '../../../core/definition/names.ts';
import { PartList, PartRow } from '../controls/part-list.tsx';
import { b } from '../messages.ts';
import { openPanel } from '../panel/panel-store.ts';
import { DefineEditor } from './define-editor.tsx';

export function DefineList({ entity }: { entity: Entity }): ReactNode {
  const words = b.tables.defines;
  const section = ['entities', entity.name, 'define'];
  return (
    <PartList
      label={words.title}
      help={words.hint}
      addLabel={words.add}
      onAdd={() => openPanel(<DefineEditor path={section} />)}
    >
      {[...entity.defines.keys()].map((name) => (
        <PartRow
          key={name}
          title={sentenceCase(name)}
          onOpen={() => openPanel(<DefineEditor path={[...section, name]} />)}
        />
      ))}
    </PartList>
  );
}
