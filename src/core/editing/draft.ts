import { loadDefinition } from '../definition/load-definition.ts';
import type { App, Entity, Field } from '../definition/model.ts';
import type { Limits } from '../limits.ts';
import { editingMessages } from '../messages/topics.ts';
import { refuse } from './splices.ts';

/** What an edit starts from. */
export interface Draft {
  /** The text that is edited, which has no faults. */
  app: App;
  /** The applied definition, which `was` and `map` refer to. */
  applied: App;
  limits: Limits;
}

/** The definition of an edited text, or a refusal with its faults. */
export function loadOrRefuse(source: string, limits: Limits): App {
  const { app, problems } = loadDefinition(source, limits);
  return app ?? refuse(...new Set(problems.map(({ message }) => message)));
}

export function entityIn(app: App, name: string): Entity {
  return app.entities.get(name) ?? refuse(editingMessages().gone({ name }));
}

export function fieldIn(app: App, entity: string, name: string): Field {
  return entityIn(app, entity).fields.get(name) ?? refuse(editingMessages().gone({ name }));
}

export const fieldPath = (entity: string, field: string): string[] => ['entities', entity, 'fields', field];
