import type { ReactNode } from 'react';
import type { ExpressionScope } from '../../../core/conditions/scope.ts';
import { recordsOf } from '../../../core/conditions/vocabulary.ts';
import { sentenceCase } from '../../../core/definition/names.ts';
import { givenEntries, type YamlMap, type YamlValue } from '../../../core/editing/write-yaml.ts';
import { ValueEditor } from '../conditions/value-editor.tsx';
import classes from '../controls/layout.module.css';
import { AddButton, RemoveButton } from '../controls/list-buttons.tsx';
import { useRows } from '../controls/use-rows.ts';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { useSaveBlocker } from '../panel/save-blockers.ts';
import { expressionIn } from './keys.ts';
import { isRepeat, newRepeat, RepeatEditor } from './repeat-editor.tsx';
import { entityOf, newItemName, typeOf, withLoops } from './scopes.ts';

interface LoopsEditorProps {
  /** What stands under `for`. */
  value: YamlMap;
  onChange: (loops: YamlMap) => void;
  scope: ExpressionScope;
  /** Whether the last one stays. */
  required?: boolean;
}

/** The lists that a step or a part of a call is repeated for. A loop's item is named after the list that is first picked. */
export function LoopsEditor({ value, onChange, scope, required }: LoopsEditorProps): ReactNode {
  const draft = useDefinition();
  const messages = b.workflows.loops;
  const loops = givenEntries(value);
  const { rows, add, replace, remove } = useRows<[string, YamlValue]>(loops, (changed) =>
    onChange(Object.fromEntries(changed)),
  );
  const scopes = loops.map((_, at) => withLoops(draft, scope, loops.slice(0, at)));
  const isSingle = loops.some(
    ([, list], at) => (typeOf(draft, scopes[at]!, list)?.kind ?? 'list') !== 'list',
  );
  useSaveBlocker(isSingle ? messages.needsList : null);

  function pick(at: number, text: string): void {
    const [name, before] = loops[at]!;
    const entity = before === '' ? entityOf(typeOf(draft, scopes[at]!, text)) : undefined;
    replace(at, [entity ? newItemName(scope, entity.label, Object.keys(value)) : name, text]);
  }

  return (
    <div data-key="for" data-list tabIndex={-1} className={classes.group}>
      {rows.map(({ id, item: [name, list] }, at) => (
        <div key={id} className={classes.row}>
          {isRepeat(expressionIn(list)) ? (
            <RepeatEditor
              description={messages.hint({ item: sentenceCase(name) })}
              scope={scopes[at]!}
              value={expressionIn(list)}
              onChange={(text) => replace(at, [name, text])}
            />
          ) : (
            <ValueEditor
              required
              name="for"
              label={messages.label}
              description={list === '' ? undefined : messages.hint({ item: sentenceCase(name) })}
              scope={scopes[at]!}
              field={recordsOf()}
              value={expressionIn(list)}
              onChange={(text) => pick(at, text)}
            />
          )}
          {(!required || rows.length > 1) && (
            <RemoveButton label={messages.label} onRemove={() => remove(at)} />
          )}
        </div>
      ))}
      <div className={classes.adders}>
        <AddButton
          label={rows.length > 0 ? messages.addInner : messages.add}
          onClick={() => add([newItemName(scope, 'item', Object.keys(value)), ''])}
        />
        {!loops.some(([, list]) => isRepeat(expressionIn(list))) && (
          <AddButton
            label={messages.dates.add}
            onClick={() =>
              add([newItemName(scope, messages.dates.item, Object.keys(value)), newRepeat(scope)])
            }
          />
        )}
      </div>
    </div>
  );
}
