import { loadDefinition } from '../definition/load-definition.ts';
import type { App, Entity, Field } from '../definition/model.ts';
import type { DefinitionProblem } from '../definition/problems.ts';
import type { Limits } from '../limits.ts';
import { editingMessages } from '../messages/topics.ts';
import { EditRefused, refuse } from './splices.ts';

/** What an edit starts from. */
export interface Draft {
  /** The text that is edited, which has no faults. */
  app: App;
  /** The applied definition, which `was` and `map` refer to. */
  applied: App;
  limits: Limits;
  /** The text that the editing began with, where `app` has gained something since that is not saved yet. */
  opened?: string;
}

/** An edit whose text would have faults. Its reasons are the loader's, and `explainFaults` has plainer words. */
export class FaultyEdit extends EditRefused {
  constructor(
    readonly source: string,
    readonly problems: DefinitionProblem[],
  ) {
    super([...new Set(problems.map(({ message }) => message))]);
  }
}

/** The definition of an edited text, or a refusal with its faults. */
export function loadOrRefuse(source: string, limits: Limits): App {
  const { app, problems } = loadDefinition(source, limits);
  if (!app) throw new FaultyEdit(source, problems);
  return app;
}

export function entityIn(app: App, name: string): Entity {
  return app.entities.get(name) ?? refuse(editingMessages().gone({ name }));
}

export function fieldIn(app: App, entity: string, name: string): Field {
  return entityIn(app, entity).fields.get(name) ?? refuse(editingMessages().gone({ name }));
}

export const fieldPath = (entity: string, field: string): string[] => ['entities', entity, 'fields', field];
