import { CHOICE_COLORS } from '../fields/field-spec.ts';
import { FIELD_TYPE_NAMES } from '../fields/field-types.ts';
import { UPPER_SNAKE } from './names.ts';
import { SCREENS } from './screen-shapes.ts';
import {
  either,
  expression,
  flag,
  LABELLED,
  listOf,
  named,
  names,
  schemaOf,
  SINGLE,
  text,
  type Schema,
  type Shape,
} from './shape.ts';

export const MAX_SCALE = 18;

const WAS = { was: text('Its former name, so that what is stored under that carries over.') };

const RULE_MESSAGE = {
  error: text('The name of an entry under errors.'),
  message: text('A message in place of an error. {…} is an expression.'),
};

export const CHOICE = {
  name: 'a choice',
  keys: {
    ...LABELLED,
    color: either('A colour name, or #rrggbb.', { enum: CHOICE_COLORS }, { type: 'string' }),
  },
} satisfies Shape;

export const INPUT = {
  name: 'an input',
  required: ['type'],
  keys: {
    type: { description: 'What it holds.', enum: FIELD_TYPE_NAMES },
    ...LABELLED,
    required: flag('It cannot be empty.'),
    default: names('A literal, used when no value is given.'),
    initial: expression('An expression, evaluated once when no value is given.'),
    min: text('The least value, or the least length of text.'),
    max: text('The greatest value, or the greatest length of text.'),
    pattern: text(
      'For text, a regular expression for the whole value. For a sequence, such as "INV-{year}-{0000}".',
    ),
    scale: {
      description: 'Digits after the point. Default: 2.',
      type: 'integer',
      minimum: 0,
      maximum: MAX_SCALE,
    },
    shown_places: {
      description: 'Digits after the point that are shown, where that is fewer than it keeps.',
      type: 'integer',
      minimum: 0,
      maximum: MAX_SCALE,
    },
    currency: text('An ISO 4217 code, such as EUR, or a field that holds one.'),
    unit: text('Shown after the number, such as kg, or a field that holds it.'),
    values: either('The values of a choice or state.', listOf(SINGLE), {
      type: 'object',
      additionalProperties: { anyOf: [schemaOf(CHOICE), { type: ['string', 'null'] }] },
    }),
    multiple: flag('It holds a list of values.'),
    accept: names('The kinds of file that it takes, such as .pdf or image/*.'),
    max_size: text('The largest file that it takes, such as 10 MB.'),
    to: text('The entity that a ref points at.'),
    where: expression('What a ref may be set to. The candidate is it.'),
    show_when: expression('Forms and pages show it only where this holds. Only grants protect data.'),
  },
} satisfies Shape;

export const INPUT_TABLE = {
  name: 'a table of inputs',
  required: ['rows'],
  keys: {
    ...LABELLED,
    rows: expression('The records that each get a row.'),
    required: flag('At least one row must be given.'),
    columns: named("What is asked for each row. Their expressions read the row's record.", {
      anyOf: [{ enum: FIELD_TYPE_NAMES }, schemaOf(INPUT)],
    }),
  },
} satisfies Shape;

export const CONVERSATION = {
  name: 'a conversation',
  required: ['text'],
  keys: {
    text: text('The field that holds what was said.'),
    author: text('The ref or text that says who wrote it. Default: created_by.'),
    at: text('The date or datetime at which it was written. Default: created_at.'),
    reply: names("Actions of the ref's target that send a reply. Default: a record is created."),
  },
} satisfies Shape;

export const FIELD = {
  name: 'a field',
  required: ['type'],
  unless: 'formula',
  keys: {
    ...INPUT.keys,
    ...WAS,
    fill: expression('For existing records in which it is empty: a value from the record as it is now.'),
    map: { description: 'For existing records: the new value for each old one.', type: 'object' },
    unique: flag('No two records have the same value.'),
    readonly: flag('Only steps write it.'),
    formula: expression(
      'An expression that gives its value. Without "type", it takes that of what it reads.',
    ),
    inverse: text("The name of the target's list of these records."),
    inverse_label: text('What people call that list.'),
    conversation: { description: 'That list reads as a conversation.', ...schemaOf(CONVERSATION) },
    on_delete: { description: 'What deleting its target does.', enum: ['restrict', 'clear', 'cascade'] },
    tree: flag('A ref to its own entity arranges the records as a tree, and refuses circles.'),
    owned: flag('The record is a line of its target.'),
    editable: flag('A sequence takes typed values, and a higher one advances it.'),
  },
} satisfies Shape;

const fields = (description: string, ...shapes: Shape[]): Schema =>
  named(description, { anyOf: [{ enum: FIELD_TYPE_NAMES }, ...shapes.map(schemaOf)] });

const AUDIENCE = [{ type: 'boolean' }, names('Roles, or a condition over the record and me.')];

export const ENTITY = {
  name: 'an entity',
  keys: {
    ...LABELLED,
    ...WAS,
    plural: text('The label for several records.'),
    title: text('The field that names a record. Default: the first text field.'),
    key: text('A unique field by which spreadsheets refer to a record. Default: id.'),
    comments: either(
      "Which of a record's readers read and write its comments: roles, a condition, true or false. Default: those who read it by a grant that lists no fields.",
      ...AUDIENCE,
    ),
    history: either(
      "Which of a record's readers read its history: roles, a condition, true or false. Default: all.",
      ...AUDIENCE,
    ),
    define: named('Named expressions, used like fields in the definition.', SINGLE),
    fields: fields('The fields, by name.', FIELD),
  },
} satisfies Shape;

export const OVERLAP = {
  name: 'no_overlap',
  required: ['from', 'to'],
  keys: {
    from: text('The field at which a span starts.'),
    to: text('The field at which it ends. Dates include it; times and numbers do not.'),
    open_ended: flag('A record with no "to" runs on for ever. By default it overlaps nothing.'),
    per: names('Only records that share these fields can overlap.'),
  },
} satisfies Shape;

export const RULE = {
  name: 'a rule',
  keys: {
    always: expression('An invariant, retested whenever anything that it reads changes.'),
    no_overlap: schemaOf(OVERLAP),
    warn: expression('Where this holds, breaking the rule only needs confirming.'),
    check: expression('A condition that a written record must meet.'),
    unique: names('Fields whose values, taken together, no two records share.'),
    lock: expression('While this holds, callers cannot edit or delete the record.'),
    on: names('When a check is tested: create, update, delete, change (the default) or an action.'),
    when: expression('The rule applies only where this holds.'),
    except: names('Fields and lists that a lock leaves free.'),
    field: text('Where the form shows the message.'),
    ...RULE_MESSAGE,
    ...LABELLED,
  },
} satisfies Shape;

const EXPRESSION_OR_NULL = { type: [...SINGLE.type, 'null'] };
const expressions = (description: string): Schema => named(description, EXPRESSION_OR_NULL);
const steps = (description: string): Schema => ({ description, ...listOf({ $ref: '#/definitions/step' }) });

export const STEP = {
  name: 'a step',
  keys: {
    for: named('A name for the item, and a list: the step runs for each.', names('A list.')),
    skip_refused: flag('With for: an item that is refused is left out and reported, and the rest go on.'),
    if: expression('The step runs only where this holds.'),
    set: expressions('New values for fields of this record.'),
    create: text('The entity to create a record of.'),
    copy: expression('A record whose values the new one starts from.'),
    as: text('A name for the new record, for later steps.'),
    update: names('The record or records to change. The one being changed is it.'),
    values: expressions('Values for the fields of a record that is created or updated.'),
    delete: names('The record or records to delete.'),
    run: text('An action to run.'),
    record: names(
      'The record or records to run it on, or the record that a notice leads to. Default: this one.',
    ),
    input: expressions("The action's inputs."),
    notify: names('The user or users to tell.'),
    message: text('The notice. {…} is an expression.'),
    call: text('The name of a call with post.'),
    do: steps('Further steps.'),
    ...LABELLED,
  },
} satisfies Shape;

export const ACTION = {
  name: 'an action',
  keys: {
    ...LABELLED,
    ...WAS,
    on: names('Makes it a trigger: create, update, delete, change, or an action.'),
    every: text('Makes it a timer: a cron schedule, such as "0 3 * * *".'),
    state: text('The state field, where the entity has several.'),
    from: names('The states that it starts from.'),
    to: text('The state that it leads to.'),
    when: expression('A guard: the action is refused unless this holds.'),
    ...RULE_MESSAGE,
    show_when: expression('It is offered only where this holds. Only grants and guards refuse it.'),
    inbox: flag('Whether records wait for it in the inbox. Default: where it leads to a later state.'),
    input: fields('What the person is asked for.', INPUT, INPUT_TABLE),
    do: steps('Steps, in order.'),
  },
} satisfies Shape;

export const GRANT = {
  name: 'a grant',
  required: ['entity', 'can'],
  keys: {
    entity: names('The entity, or a list of them.'),
    can: names('read, create, update, delete, and names of actions.'),
    where: expression('The records that it applies to.'),
    fields: names('The only fields and lists that it covers.'),
    except: names('The fields and lists that it does not cover.'),
    ...LABELLED,
  },
} satisfies Shape;

export const ROLE = {
  name: 'a role',
  keys: {
    ...LABELLED,
    ...WAS,
    includes: names('Roles whose grants this one has too.'),
    grants: { description: 'What the role may do.', ...listOf(schemaOf(GRANT)) },
  },
} satisfies Shape;

const jsonTemplate = (description: string): Schema => ({ description, type: 'object' });

export const QUERY = {
  name: 'a named query',
  required: ['returns'],
  keys: {
    ...LABELLED,
    input: fields('Its parameters.', INPUT),
    roles: names('Who may call it. Default: everyone who is signed in.'),
    returns: jsonTemplate("Expressions by name, with the caller's read access."),
  },
} satisfies Shape;

export const FROM_ENVIRONMENT = {
  name: 'a setting',
  required: ['env'],
  keys: { env: text('The environment variable that holds it.') },
} satisfies Shape;

export const WEBHOOK = {
  name: 'a webhook',
  required: ['post'],
  keys: {
    ...LABELLED,
    entity: text('The entity whose actions send it.'),
    post: { description: 'Where it is sent.', ...schemaOf(FROM_ENVIRONMENT) },
    secret: { description: 'What it is signed with.', ...schemaOf(FROM_ENVIRONMENT) },
    body: jsonTemplate('Expressions by name.'),
  },
} satisfies Shape;

export const CONSTANT = {
  name: 'a constant',
  required: ['value'],
  keys: { value: names('A number, text, true or false, or a list of them.'), ...LABELLED },
} satisfies Shape;

export const ERROR = {
  name: 'an error',
  required: ['message'],
  keys: { message: text('What the person is told. {…} is an expression.'), ...LABELLED },
} satisfies Shape;

export const APP = {
  name: 'the app section',
  required: ['name'],
  keys: {
    name: text("The app's name."),
    purpose: text('What it does, and for whom.'),
    timezone: text('An IANA time zone. Default: UTC.'),
    locale: text('How dates and numbers are shown. Default: en-US.'),
    ...LABELLED,
  },
} satisfies Shape;

const orNothing = (shape: Shape): Schema => ({ anyOf: [schemaOf(shape), { type: 'null' }] });

export const FILE = {
  name: 'the file',
  required: ['format', 'app', 'entities'],

  keys: {
    format: { description: 'The version of the format.', const: 1 },
    app: schemaOf(APP),
    screens: named('Screens and their routes.', { anyOf: Object.values(SCREENS).map(schemaOf) }),
    entities: named('Entities and their fields.', orNothing(ENTITY)),
    workflows: named('Actions, by entity.', named('Actions, by name.', orNothing(ACTION))),
    rules: named('Rules, by entity.', listOf(schemaOf(RULE))),
    roles: named('Who may do what.', orNothing(ROLE)),
    calls: named('Named queries and webhooks.', { anyOf: [schemaOf(QUERY), schemaOf(WEBHOOK)] }),
    errors: named("The app's messages.", { anyOf: [{ type: 'string' }, schemaOf(ERROR)] }, UPPER_SNAKE),
    constants: named(
      'Business constants.',
      { anyOf: [SINGLE, listOf(SINGLE), schemaOf(CONSTANT)] },
      UPPER_SNAKE,
    ),
  },
} satisfies Shape;

export function definitionJsonSchema(): Schema {
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'A Ninefold app.yaml',
    ...schemaOf(FILE),
    definitions: { step: schemaOf(STEP) },
  };
}
