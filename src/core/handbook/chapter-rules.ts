import type { App, Entity, Rule } from '../definition/model.ts';
import type { Block, Prose } from '../protocol/handbook.ts';
import { eventsInWords, writtenMessage } from './chapter-states.ts';
import { joined, labels, list, paragraph, under } from './prose.ts';
import { Wording } from './wording.ts';
import { writtenRule, type Written } from '../definition/written.ts';
import { handbookWords } from '../words/topics.ts';

function memberLabels(entity: Entity, names: string[]): string[] {
  return names.map((name) => (entity.fields.get(name) ?? entity.lists.get(name)!).label);
}

export function wordingOfRule(app: App, entity: Entity, rule: Rule): Wording {
  const actions = rule.kind === 'check' ? rule.on.flatMap((event) => entity.actions.get(event) ?? []) : [];
  return new Wording({ app, entity, input: new Map(actions.flatMap(({ input }) => [...input])) });
}

function demandOf(app: App, entity: Entity, rule: Rule, wording: Wording, written: Written): Prose {
  const words = handbookWords(app.locale).rules;
  if (rule.kind === 'unique') return [words.unique(entity.plural, labels(rule.fields))];
  if (rule.kind === 'no_overlap') {
    const { fields, from, to, openEnded } = rule;
    return joined(
      [
        words.noOverlap(entity.plural, labels(fields), from.label, to.label),
        openEnded && words.openEnded(to.label),
      ],
      ' ',
    );
  }
  const condition = wording.say(rule.condition, written.at(rule.kind));
  if (rule.kind === 'always') return words.always(condition);
  if (rule.kind === 'check')
    return rule.on.join() === 'change'
      ? words.check(condition)
      : words.checkWhen(eventsInWords(app, entity, rule.on), condition);
  const lock = words.lock(entity.label, condition !== wording.phrases.always && condition);
  return joined([lock, rule.except.length > 0 && words.free(memberLabels(entity, rule.except))], ' ');
}

function ruleInWords(app: App, entity: Entity, rule: Rule): Prose {
  const [wording, written] = [wordingOfRule(app, entity, rule), writtenRule(app, entity, rule)];
  const { when, warn, objection } = rule;
  const isFixed = warn?.kind === 'literal';
  const words = handbookWords(app.locale).rules;
  return joined(
    [
      demandOf(app, entity, rule, wording, written),
      when && words.appliesIf(wording.say(when, written.at('when'))),
      warn &&
        (isFixed
          ? warn.value === true && words.warning(null)
          : words.warning(wording.say(warn, written.at('warn')))),
      objection && words.message(wording.message(objection.message, writtenMessage(app, written))),
    ],
    ' ',
  );
}

export function rulesChapter(app: App): Block[] {
  const words = handbookWords(app.locale).rules;
  const blocks = [...app.entities.values()].flatMap((entity) => {
    const rules = entity.rules.filter(({ line }) => line !== null);
    return under(entity.label, list(rules.map((rule) => ({ text: ruleInWords(app, entity, rule) }))));
  });
  return [...paragraph(words.lead, blocks.length > 0 ? words.some : words.none), ...blocks];
}
