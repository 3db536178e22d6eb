import { Fragment, type ReactNode } from 'react';
import { constantField } from '../../../core/conditions/scope.ts';
import type { App, Entity, Rule } from '../../../core/definition/model.ts';
import { sentenceCase } from '../../../core/definition/names.ts';
import { keysAt, textIn } from '../../../core/editing/document.ts';
import type { Expression } from '../../../core/expression/expression.ts';
import { formatPlaceholder } from '../../../core/expression/placeholder.ts';
import { ruleInWords } from '../../../core/handbook/chapter-rules.ts';
import { pickedRecords } from '../../../core/handbook/picked-records.ts';
import { inLanguage } from '../../../core/messages/languages.ts';
import { Prose } from '../../admin/handbook/prose.tsx';
import { useTitle } from '../../api/queries.ts';
import { LANGUAGE } from '../../messages/catalogue.ts';
import { PageBody } from '../../ui/page.tsx';
import { useShownMessage } from '../conditions/message-editor.tsx';
import { PartList, PartRow } from '../controls/part-list.tsx';
import { useDefinition } from '../definition.ts';
import { editPart } from '../editors.tsx';
import { b } from '../messages.ts';
import { usesOfError } from './error-editor.tsx';
import classes from './rules.module.css';

const RecordTitle = ({ entity, id }: { entity: string; id: string }): ReactNode =>
  useTitle(entity, id) ?? '…';

/** The handbook's sentence, with the title of each picked record in place of its id. */
function RuleSentence({ entity, rule }: { entity: Entity; rule: Rule }): ReactNode {
  const { app } = useDefinition();
  const records = pickedRecords('condition' in rule ? rule.condition : null, rule.when, rule.warn);
  const sentence = ruleInWords(inLanguage(app, LANGUAGE), entity, rule).map((piece, at) => {
    if (typeof piece !== 'string') return <Prose key={at} text={[piece]} />;
    const parts = piece
      .split(/([\w-]+)/)
      .map((word, index) =>
        records.has(word) ? <RecordTitle key={index} entity={records.get(word)!} id={word} /> : word,
      );
    return <Fragment key={at}>{parts}</Fragment>;
  });
  return <span className={classes.sentence}>{sentence}</span>;
}

function ErrorRow({ name }: { name: string }): ReactNode {
  const { app } = useDefinition();
  const uses = usesOfError(app, name);
  const show = useShownMessage(uses[0] ?? { entity: null, names: ['me'] });
  return (
    <PartRow
      title={<span className={classes.sentence}>{show(textIn(keysAt(app, ['errors', name]).message))}</span>}
      onOpen={() => editPart(['errors', name])}
    />
  );
}

function shownConstant(app: App, constant: Expression): string {
  if (constant.kind !== 'literal')
    return constant.operands.map((item) => shownConstant(app, item)).join(', ');
  return formatPlaceholder({ expression: constant, field: constantField(constant) }, constant.value, app);
}

export function RulesView(): ReactNode {
  const { app } = useDefinition();
  const words = b.rules;
  const tables = [...app.entities.values()]
    .map((entity) => ({ entity, rules: entity.rules.filter(({ line }) => line !== null) }))
    .filter(({ rules }) => rules.length > 0);
  return (
    <PageBody>
      <PartList
        label={words.tab}
        help={words.hint}
        addLabel={words.add}
        empty={tables.length === 0 ? words.none : undefined}
        onAdd={() => editPart(['rules'])}
      >
        {[]}
      </PartList>
      {tables.map(({ entity, rules }) => (
        <PartList
          key={entity.name}
          label={entity.plural}
          addLabel={words.addTo({ table: entity.plural })}
          onAdd={() => editPart(['rules', entity.name])}
        >
          {rules.map((rule, index) => (
            <PartRow
              key={index}
              title={
                <>
                  {textIn(keysAt(app, ['rules', entity.name, index]).label)}{' '}
                  <RuleSentence entity={entity} rule={rule} />
                </>
              }
              onOpen={() => editPart(['rules', entity.name, index])}
            />
          ))}
        </PartList>
      ))}
      <PartList
        label={words.constants.list}
        help={words.constants.hint}
        addLabel={words.constants.add}
        onAdd={() => editPart(['constants'])}
      >
        {[...app.constants].map(([name, constant]) => (
          <PartRow
            key={name}
            title={textIn(keysAt(app, ['constants', name]).label) || sentenceCase(name)}
            detail={shownConstant(app, constant)}
            onOpen={() => editPart(['constants', name])}
          />
        ))}
      </PartList>
      <PartList
        label={words.errors.list}
        help={words.errors.hint}
        addLabel={words.errors.add}
        onAdd={() => editPart(['errors'])}
      >
        {Object.keys(keysAt(app, ['errors'])).map((name) => (
          <ErrorRow key={name} name={name} />
        ))}
      </PartList>
    </PageBody>
  );
}
