import { compileTopic } from '../messages/catalogue.ts';
import { loadBuilderTopics } from '../../core/messages/locale-files.ts';

await loadBuilderTopics();

/** The builder's words, which only admins load. Importing this also brings the topics that core needs to word a definition. */
export const b = {
  ...compileTopic('builder'),
  access: compileTopic('builder-access'),
  conditions: compileTopic('builder-conditions'),
  fields: compileTopic('builder-fields'),
  formulas: compileTopic('builder-formulas'),
  rules: compileTopic('builder-rules'),
  screens: compileTopic('builder-screens'),
  tables: compileTopic('builder-tables'),
  workflows: compileTopic('builder-workflows'),
};
