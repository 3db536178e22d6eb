import { Button } from '@mantine/core';
import { Fragment, useMemo, type ReactNode } from 'react';
import {
  declaredFields,
  type Action,
  type App,
  type Entity,
  type Field,
} from '../../../core/definition/model.ts';
import { valueAt } from '../../../core/editing/document.ts';
import { fieldPath } from '../../../core/editing/draft.ts';
import { hasChoices, isState } from '../../../core/fields/field-types.ts';
import { actionInWords, diagramOf } from '../../../core/handbook/chapter-states.ts';
import { joined } from '../../../core/handbook/prose.ts';
import { inLanguage } from '../../../core/messages/languages.ts';
import type { HandbookItem, Prose as Pieces } from '../../../core/protocol/handbook.ts';
import { DiagramView } from '../../admin/handbook/diagram.tsx';
import { Prose } from '../../admin/handbook/prose.tsx';
import { LANGUAGE } from '../../messages/catalogue.ts';
import { PageBody, Section } from '../../ui/page.tsx';
import { CallList } from '../calls/call-list.tsx';
import controls from '../controls/controls.module.css';
import { AddMenu } from '../controls/list-buttons.tsx';
import { PartRow } from '../controls/part-list.tsx';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { openPanel } from '../panel/panel-store.ts';
import { actionPath, stateFieldsOf, type ActionKind } from './action-draft.ts';
import { ActionEditor } from './action-editor.tsx';
import { WorkflowEditor } from './workflow-editor.tsx';
import classes from './workflows.module.css';

const messages = b.workflows.view;

const editWorkflow = ({ entity, name }: Field): void =>
  openPanel(<WorkflowEditor path={fieldPath(entity.name, name)} />);

/** A step with the values that it gives, on one line. */
function stepInWords({ text, items = [] }: HandbookItem): Pieces {
  return joined([text, joined(items.map(stepInWords), '; ')], ' ');
}

function ActionRow({ app, action }: { app: App; action: Action }): ReactNode {
  const { text, items = [] } = actionInWords(app, action);
  const detail = [text, ...items.map(stepInWords)].map((sentences, at) => (
    <span key={at} className={classes.sentences}>
      <Prose text={sentences} />{' '}
    </span>
  ));
  return (
    <PartRow
      title={action.label}
      detail={detail}
      onOpen={() => openPanel(<ActionEditor path={actionPath(action.entity, action.name)} />)}
    />
  );
}

function TableSection({ app, entity }: { app: App; entity: Entity }): ReactNode {
  const choices = declaredFields(entity).filter(
    (field) =>
      hasChoices(field) &&
      !isState(field) &&
      !field.formula &&
      valueAt(app, fieldPath(entity.name, field.name)),
  );
  const adds: [string, () => void][] = [
    ...choices.map((field): [string, () => void] => [
      messages.fromChoice({ field: field.label }),
      () => editWorkflow(field),
    ]),
    [messages.newWorkflow, () => openPanel(<WorkflowEditor path={['entities', entity.name]} />)],
    ...(Object.keys(messages.kinds) as ActionKind[]).map((kind): [string, () => void] => [
      messages.kinds[kind],
      () => openPanel(<ActionEditor path={['workflows', entity.name]} kind={kind} />),
    ]),
  ];
  const workflows = useMemo(
    () => stateFieldsOf(entity).map((state) => ({ state, diagram: diagramOf(app, state) })),
    [app, entity],
  );
  return (
    <Section
      label={entity.plural}
      actions={<AddMenu label={messages.add({ plural: entity.plural })} entries={adds} />}
    >
      {workflows.map(({ state, diagram }) => (
        <Fragment key={state.name}>
          <DiagramView diagram={diagram} />
          <div>
            <Button variant="default" onClick={() => editWorkflow(state)}>
              {messages.edit({ field: state.label })}
            </Button>
          </div>
        </Fragment>
      ))}
      {entity.actions.size > 0 ? (
        <ul className={`${controls.parts} ${classes.actions}`}>
          {[...entity.actions.values()].map((action) => (
            <ActionRow key={action.name} app={app} action={action} />
          ))}
        </ul>
      ) : (
        <p className={controls.empty}>{messages.empty}</p>
      )}
    </Section>
  );
}

export function WorkflowsView(): ReactNode {
  const { app: loaded } = useDefinition();
  const app = useMemo(() => inLanguage(loaded, LANGUAGE), [loaded]);
  // Those with something to show come first, and people last among the rest.
  const rank = (entity: Entity): number =>
    entity.actions.size > 0 || stateFieldsOf(entity).length > 0 ? 0 : entity === app.user ? 2 : 1;
  const entities = [...app.entities.values()].toSorted((one, other) => rank(one) - rank(other));
  return (
    <PageBody>
      {entities.map((entity) => (
        <TableSection key={entity.name} app={app} entity={entity} />
      ))}
      <CallList />
    </PageBody>
  );
}
