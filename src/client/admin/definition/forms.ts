import {
  declaredFields,
  isForPeople,
  isWritable,
  ownedLists,
  type App,
  type Entity,
  type Field,
  type RecordPart,
  type Rule,
} from '../../../core/definition/model.ts';
import { ADMIN, sentenceCase } from '../../../core/definition/names.ts';
import { appSource } from '../../../core/definition/source-text.ts';
import type { Edit } from '../../../core/editing/edits.ts';
import type { NewName } from '../../../core/editing/renames.ts';
import type { FieldTypeName } from '../../../core/fields/field-spec.ts';
import {
  hasChoices,
  isBoolean,
  isDated,
  isLink,
  isOnAScale,
  isPicked,
  isSequence,
  isSetByEngine,
  isState,
  traitsOf,
} from '../../../core/fields/field-types.ts';
import { FIELD_UIS } from '../../fields/registry.tsx';
import { t, typeNames } from '../../messages/catalogue.ts';
import {
  naming,
  optionsOf,
  ownLabel,
  wordOptions,
  type EditForm,
  type Option,
  type Question,
} from './form-model.ts';

const { ask: words, forms: titles } = t.definition;

type Word = {
  [Key in keyof typeof words]: (typeof words)[Key] extends string ? Key : never;
}[keyof typeof words];

const question =
  (control: Question['control']) =>
  (key: Word, more: Partial<Question> = {}): Question => ({
    key,
    label: words[key],
    hint: (words as Record<string, unknown>)[`${key}Hint`] as string | undefined,
    control,
    ...more,
  });
const [line, code, lines, tick] = [question('text'), question('code'), question('lines'), question('tick')];
const one = (key: Word, options: Option[], more?: Partial<Question>): Question =>
  question('one')(key, { options, ...more });
const several = (key: Word, options: Option[], more?: Partial<Question>): Question =>
  question('several')(key, { options, ...more });
const firstOf = (options: Option[]): Partial<Question> => ({ required: true, preset: options[0]?.value });
const required = { required: true };

const fieldsThat = (entity: Entity, fits: (field: Field) => boolean): Option[] =>
  optionsOf(declaredFields(entity).filter((field) => fits(field) && !field.multiple));
const membersOf = (entity: Entity): Option[] =>
  optionsOf([...declaredFields(entity), ...entity.lists.values()]);
const rolesOf = (app: App): Option[] => optionsOf(app.roles.values()).filter(({ value }) => value !== ADMIN);

export function addField(app: App, entity: Entity): EditForm {
  const types = wordOptions(typeNames);
  return {
    title: titles.addField,
    ask(answers) {
      const field = { type: (answers.text('type') ?? types[0]!.value) as FieldTypeName };
      const { options, keptBy } = traitsOf(field);
      const values = answers.list('values')?.map((value) => ({ value, label: value })) ?? [];
      return [
        ...naming(answers),
        one('type', types, firstOf(types)),
        hasChoices(field) && lines('values', required),
        isLink(field) && one('target', optionsOf(app.entities.values()), required),
        options.includes('currency') && code('currency'),
        isSequence(field) && code('pattern'),
        !keptBy &&
          !isLink(field) &&
          !isBoolean(field) &&
          (hasChoices(field) ? one('default', values) : line('default')),
        line('help'),
        options.includes('multiple') && tick('multiple'),
        !isSetByEngine(field) && !isBoolean(field) && tick('required'),
        FIELD_UIS[field.type].offersUnique === true && tick('unique'),
      ];
    },
    edit: (answers) => ({
      kind: 'add_field',
      entity: entity.name,
      name: answers.text('name')!,
      keys: {
        type: answers.text('type'),
        label: ownLabel(answers),
        values: answers.list('values'),
        to: answers.text('target'),
        ...Object.fromEntries(['multiple', 'required', 'unique'].map((key) => [key, answers.tick(key)])),
        ...Object.fromEntries(
          ['currency', 'pattern', 'default', 'help'].map((key) => [key, answers.text(key)]),
        ),
      },
    }),
  };
}

export function addValue(field: Field): EditForm {
  return {
    title: titles.addValue({ field: field.label }),
    hint: isState(field) ? titles.addStateHint : undefined,
    ask: () => [line('value', required)],
    edit: ({ text }) => ({
      kind: 'add_value',
      entity: field.entity.name,
      field: field.name,
      value: text('value')!,
    }),
  };
}

export function renameValue(field: Field, from: string, label: string): EditForm {
  const hasOwnLabel = label !== from && label !== sentenceCase(from);
  return {
    title: titles.rename({ label }),
    hint: titles.renameValueHint,
    ask: () => [
      hasOwnLabel && line('label', { required: true, preset: label }),
      line('value', { required: true, preset: from }),
    ],
    edit: ({ text }) => ({
      kind: 'rename_value',
      entity: field.entity.name,
      field: field.name,
      from,
      to: text('value')!,
      label: text('label'),
    }),
  };
}

export function rename(was: { name: string; label: string }, edit: (name: NewName) => Edit): EditForm {
  return {
    title: titles.rename({ label: was.label }),
    hint: titles.renameHint,
    ask: (answers) => naming(answers, was),
    edit: ({ text }) => edit({ from: was.name, to: text('name')!, label: text('label') }),
  };
}

export function addAction(entity: Entity): EditForm {
  const stateFields = fieldsThat(entity, isState);
  return {
    title: titles.addAction,
    hint: titles.addActionHint,
    ask(answers) {
      const states = entity.fields.get(answers.text('state') ?? stateFields[0]?.value ?? '')?.values ?? [];
      const options = states.map(({ value, label }) => ({ value, label }));
      return [
        ...naming(answers),
        stateFields.length > 1 && one('state', stateFields, firstOf(stateFields)),
        options.length > 0 && several('fromStates', options),
        options.length > 0 && one('toState', options),
        code('guard'),
        answers.text('guard') !== undefined && line('message'),
      ];
    },
    edit: (answers) => ({
      kind: 'add_action',
      entity: entity.name,
      name: answers.text('name')!,
      keys: {
        label: ownLabel(answers),
        state: answers.text('state'),
        from: answers.list('fromStates'),
        to: answers.text('toState'),
        when: answers.text('guard'),
        message: answers.text('message'),
      },
    }),
  };
}

export function addRule(entity: Entity): EditForm {
  const kinds = wordOptions(t.definition.ruleKinds);
  const fields = optionsOf(declaredFields(entity));
  const moments = fieldsThat(entity, isOnAScale);
  const [condition, common] = [code('condition', required), [code('when'), line('message')]];
  const ofOneRecord = [condition, ...common, one('shownAt', fields), tick('warn')];
  const span = [one('starts', moments, required), one('ends', moments, required), several('per', fields)];
  const questions: Record<Rule['kind'], Question[]> = {
    check: ofOneRecord,
    always: ofOneRecord,
    unique: [several('uniqueFields', fields, required), ...common, tick('warn')],
    no_overlap: [...span, ...common, tick('warn')],
    lock: [condition, several('stillFree', membersOf(entity)), ...common],
  };
  return {
    title: titles.addRule,
    ask: ({ text }) => [
      one('ruleKind', kinds, firstOf(kinds)),
      ...questions[(text('ruleKind') ?? kinds[0]!.value) as Rule['kind']],
    ],
    edit({ text, list, tick }) {
      const span = { from: text('starts'), to: text('ends'), per: list('per') };
      const keys = {
        [text('ruleKind')!]: text('condition') ?? list('uniqueFields') ?? span,
        except: list('stillFree'),
        when: text('when'),
        field: text('shownAt'),
        warn: tick('warn'),
        message: text('message'),
      };
      return { kind: 'add_rule', entity: entity.name, keys };
    },
  };
}

export function addGrant(app: App, entity: Entity): EditForm {
  const permissions = [
    ...wordOptions(t.definition.permissions),
    ...optionsOf([...entity.actions.values()].filter(isForPeople)),
  ];
  return {
    title: titles.addGrant,
    ask: () => [
      one('role', rolesOf(app), required),
      several('can', permissions, { required: true, preset: ['read'] }),
      code('where'),
      several('onlyFields', membersOf(entity)),
    ],
    edit: ({ text, list }) => ({
      kind: 'add_grant',
      role: text('role')!,
      keys: { entity: entity.name, can: list('can'), where: text('where'), fields: list('onlyFields') },
    }),
  };
}

export function audienceKind(entity: Entity, part: RecordPart): keyof typeof t.definition.audiences {
  const audience = entity.audiences[part];
  if (!audience) return part === 'comments' ? 'whole' : entity.ownedBy ? 'parent' : 'all';
  if (audience.where) return 'condition';
  if (!audience.roles) return 'all';
  return audience.roles.length > 0 ? 'roles' : part === 'comments' ? 'nobody' : 'admins';
}

export function setAudience(app: App, entity: Entity, part: RecordPart): EditForm {
  const usual = audienceKind({ ...entity, audiences: { comments: null, history: null } }, part);
  const kinds = new Set([
    usual,
    'all',
    'roles',
    'condition',
    part === 'comments' ? 'nobody' : 'admins',
  ] as const);
  const options = [...kinds].map((value) => ({ value, label: t.definition.audiences[value] }));
  const present = entity.audiences[part];
  const written = present?.where ? appSource(app).at('entities', entity.name, part).text : undefined;
  return {
    title: titles.audience[part],
    ask: ({ text }) => [
      one('readers', options, { required: true, preset: audienceKind(entity, part) }),
      text('readers') === 'roles' &&
        several('readerRoles', optionsOf(app.roles.values()), {
          required: true,
          preset: present?.roles ?? [],
        }),
      text('readers') === 'condition' && code('readerCondition', { required: true, preset: written }),
    ],
    edit({ text, list }) {
      const readers = list('readerRoles') ?? text('readerCondition') ?? text('readers') === 'all';
      return {
        kind: 'set_audience',
        entity: entity.name,
        part,
        readers: text('readers') === usual ? undefined : readers,
      };
    },
  };
}

export function addRole(app: App): EditForm {
  return {
    title: titles.addRole,
    ask: (answers) => [...naming(answers), several('includes', rolesOf(app))],
    edit: (answers) => ({
      kind: 'add_role',
      name: answers.text('name')!,
      keys: { label: ownLabel(answers), includes: answers.list('includes') },
    }),
  };
}

export function addScreen(app: App, entity: Entity): EditForm {
  const groupings = fieldsThat(entity, isPicked);
  const dates = fieldsThat(entity, isDated);
  const { table, board, calendar, form } = t.definition.screenTypes;
  const types = wordOptions({ table, ...(groupings[0] && { board }), ...(dates[0] && { calendar }), form });
  const fields = optionsOf(declaredFields(entity));
  const askable = optionsOf([...declaredFields(entity).filter(isWritable), ...ownedLists(entity)]);
  return {
    title: titles.addScreen,
    ask(answers) {
      const type = answers.text('type');
      return [
        ...naming(answers),
        one('type', types, firstOf(types)),
        type === 'board' && one('by', groupings, firstOf(groupings)),
        type === 'calendar' && one('starts', dates, firstOf(dates)),
        type === 'calendar' && one('ends', dates),
        several('shownFields', type === 'form' ? askable : fields),
        type !== 'form' && code('where'),
        several('roles', optionsOf(app.roles.values())),
      ];
    },
    edit(answers) {
      const { text, list } = answers;
      const type = text('type');
      const keys = {
        type,
        label: ownLabel(answers),
        entity: entity.name,
        by: text('by'),
        from: text('starts'),
        to: text('ends'),
        where: text('where'),
        [type === 'table' ? 'columns' : type === 'form' ? 'fields' : 'card']: list('shownFields'),
        roles: list('roles'),
      };
      return { kind: 'add_screen', name: text('name')!, keys };
    },
  };
}
