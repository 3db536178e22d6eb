import type { App } from '../definition/model.ts';
import type { Limits } from '../limits.ts';
import type { Block, Handbook } from '../protocol/handbook.ts';
import { entitiesChapter } from './chapter-entities.ts';
import { purposeChapter, screensChapter } from './chapter-overview.ts';
import { callsChapter, constantsChapter, errorsChapter } from './chapter-reference.ts';
import { rolesChapter } from './chapter-roles.ts';
import { rulesChapter } from './chapter-rules.ts';
import { statesChapter } from './chapter-states.ts';

const CHAPTERS: [name: string, title: string, write: (app: App, limits: Limits) => Block[]][] = [
  ['purpose', 'What it does and for whom', purposeChapter],
  ['screens', 'Screens and routes', screensChapter],
  ['entities', 'Entities and fields', entitiesChapter],
  ['states', 'States and transitions', statesChapter],
  ['rules', 'Validation rules', rulesChapter],
  ['roles', 'Roles and permissions', rolesChapter],
  ['calls', 'Calls', callsChapter],
  ['errors', 'Errors', errorsChapter],
  ['constants', 'Constants and limits', constantsChapter],
];

/** The app as a specification for someone who does not read its definition. */
export function handbookOf(app: App, limits: Limits): Handbook {
  return {
    title: app.name,
    chapters: CHAPTERS.map(([name, title, write]) => ({ name, title, blocks: write(app, limits) })),
  };
}
