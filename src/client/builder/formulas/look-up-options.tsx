import { Checkbox, Select } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { specOf } from '../../../core/access/spec-of.ts';
import { plainField } from '../../../core/conditions/vocabulary.ts';
import { declaredFields, type Entity, type Field } from '../../../core/definition/model.ts';
import { textIn } from '../../../core/editing/document.ts';
import { fieldsRead } from '../../../core/expression/expression.ts';
import { isFile, isLinkList } from '../../../core/fields/field-types.ts';
import { Notice } from '../../ui/notice.tsx';
import { optionsOf } from '../controls/key-inputs.tsx';
import type { OptionProps } from '../fields/field-keys.ts';
import { b } from '../messages.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';
import { FieldPreview } from './formula-preview.tsx';
import classes from './formulas.module.css';
import { resultKeys, resultOfField } from './result-keys.ts';

/** The fields that a computed field can be made from: those with one value that do not depend on it themselves. */
export const sourcesIn = ({ fields }: Entity, own?: Field): Field[] =>
  [...fields.values()]
    .filter((field) => !field.multiple && !isFile(field) && field.name !== 'id' && field.name !== 'version')
    .filter((field) => !own || (field !== own && !(field.formula && fieldsRead(field.formula).has(own))));

/** Through a list of links, the values are shown one after another. */
function lookUpFormula({ name: link, multiple }: Field, name: string): string {
  const item = link.charAt(0);
  return multiple ? `${link}.map(${item}, ${item}.${name}).join(', ')` : `${link}.${name}`;
}

/** The link and its target's field, where the formula is just those two. */
export function readLookUp(entity: Entity, formula: string): [link: string, field: string] | null {
  const [, link = '', name = ''] = /^(\w+)\.(?:map\(\w+, \w+\.)?(\w+)/.exec(formula) ?? [];
  const ref = entity.fields.get(link);
  const target = ref && lookUpFormula(ref, name) === formula ? ref.target : undefined;
  return target && sourcesIn(target).some((field) => field.name === name) ? [link, name] : null;
}

/** A field of the record that a link points at. */
export function LookUpOptions({ entity, field: own, keys, onChange }: OptionProps): ReactNode {
  const words = b.formulas.lookUp;
  const lists = declaredFields(entity!).filter((field) => isLinkList(field) && field !== own);
  const links = [...lists, ...sourcesIn(entity!, own).filter(({ target }) => target)];
  const declared = links.filter(({ system }) => !system);
  const [linkName, name] = readLookUp(entity!, textIn(keys.formula)) ?? [];
  const [picked, setPicked] = useState(linkName ?? (declared.length === 1 ? declared[0]!.name : null));
  const ref = links.find((link) => link.name === picked);
  const target = ref?.target;
  const source = target?.fields.get(name ?? '');
  // A copy of a choice would need its own list of values, which the source's would outgrow.
  const canCopy = source && !source.values && !ref!.multiple;
  useSaveBlocker(name ? null : words.unfinished);
  return (
    <div data-key="formula to values" className={classes.parts}>
      {declared.length === 0 && <Notice>{words.noLinks({ table: entity!.plural })}</Notice>}
      <Select
        label={words.link}
        placeholder={words.chooseLink}
        allowDeselect={false}
        data={optionsOf(links)}
        value={picked}
        onChange={(link) => {
          setPicked(link);
          onChange({ formula: '', copy: undefined });
        }}
      />
      {target && (
        <Select
          label={words.field}
          placeholder={words.chooseField}
          allowDeselect={false}
          data={optionsOf(sourcesIn(target, own))}
          value={name ?? null}
          onChange={(chosen) =>
            onChange({
              ...resultKeys(
                resultOfField(ref.multiple ? plainField('text') : specOf(target.fields.get(chosen!)!)),
              ),
              formula: lookUpFormula(ref, chosen!),
              copy: undefined,
            })
          }
        />
      )}
      {canCopy && (
        <Checkbox
          label={words.copy}
          description={words.copyHint({ field: source.label, link: ref!.label })}
          checked={keys.copy === true}
          onChange={({ target: box }) => onChange({ copy: box.checked || undefined })}
        />
      )}
      <FieldPreview entity={entity!} keys={keys} />
    </div>
  );
}
