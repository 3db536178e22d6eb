import type { App } from '../definition/model.ts';
import type { Limits } from '../limits.ts';
import type { HandbookBlock, Handbook } from '../protocol/handbook.ts';
import { handbookMessages } from '../messages/topics.ts';
import { entitiesChapter } from './chapter-entities.ts';
import { purposeChapter, screensChapter } from './chapter-overview.ts';
import { callsChapter, constantsChapter, errorsChapter } from './chapter-reference.ts';
import { rolesChapter } from './chapter-roles.ts';
import { rulesChapter } from './chapter-rules.ts';
import { statesChapter } from './chapter-states.ts';

const CHAPTERS = {
  purpose: purposeChapter,
  screens: screensChapter,
  entities: entitiesChapter,
  states: statesChapter,
  rules: rulesChapter,
  roles: rolesChapter,
  calls: callsChapter,
  errors: errorsChapter,
  constants: constantsChapter,
} satisfies Record<string, (app: App, limits: Limits) => HandbookBlock[]>;

/** The app as a specification for someone who does not read its definition. */
export function handbookOf(app: App, limits: Limits): Handbook {
  const titles: Record<string, string> = handbookMessages(app).chapters;
  return {
    title: app.name,
    chapters: Object.entries(CHAPTERS).map(([name, write]) => ({
      name,
      title: titles[name]!,
      blocks: write(app, limits),
    })),
  };
}
