/** Draws a condition as sentences in groups. Tables' filters and the builder both use it. */
import { ActionIcon, Button } from '@mantine/core';
import { Plus, X } from 'lucide-react';
import { Fragment, useEffect, useRef, type ReactNode } from 'react';
import { labelOfTerm } from '../../core/conditions/choices.ts';
import { blankItemTest, withOperator, withSubject } from '../../core/conditions/changes.ts';
import {
  allOf,
  BLANK_TEST,
  NO_VALUE,
  type Clause,
  type Group,
  type ItemTest,
  type ListTerm,
  type PathTerm,
  type Test,
} from '../../core/conditions/model.ts';
import { operandField, operatorsOf, type OperatorName } from '../../core/conditions/operators.ts';
import { fieldOfTerm, isRecordList, withItem, type Vocabulary } from '../../core/conditions/vocabulary.ts';
import { t } from '../messages/catalogue.ts';
import classes from './conditions.module.css';
import { useSentenceSettings } from './context.ts';
import { ShiftInput, TermInput } from './term-input.tsx';
import { TermPicker } from './term-picker.tsx';
import { WordSelect } from './word-select.tsx';

const DEEPEST_GROUP = 3;

/** A change is a function of the latest state, since a typed name is looked up first and its result may come late. */
type Change<Part> = (change: (part: Part) => Part) => void;

interface PartProps {
  vocabulary: Vocabulary;
  /** Such as "2.1", by which controls are told apart. Empty for the whole condition. */
  position: string;
}

interface ItemsProps extends PartProps {
  list: string;
  test: ItemTest;
  onChange: Change<ItemTest | undefined>;
}

function ItemsInput({ vocabulary, position, list, test, onChange }: ItemsProps): ReactNode {
  return (
    <div className={`${classes.whole} ${classes.nested}`}>
      <GroupInput
        vocabulary={withItem(vocabulary, list, test.item)}
        position={position}
        group={test.where}
        onChange={(change) =>
          onChange((held) => {
            const where = held && change(held.where);
            return where?.clauses.length ? { ...held!, where } : undefined;
          })
        }
      />
    </div>
  );
}

/** Limits a count, a total or a list to some of the records. */
export function OnlyWhere({
  term,
  onChange,
  ...part
}: PartProps & { term: ListTerm; onChange: Change<ListTerm> }): ReactNode {
  const limit: Change<ItemTest | undefined> = (change) =>
    onChange((held) => ({ ...held, only: change(held.only) }));
  if (term.only) return <ItemsInput {...part} list={term.path} test={term.only} onChange={limit} />;
  return (
    <Button variant="subtle" onClick={() => limit(() => blankItemTest(part.vocabulary, term.path))}>
      {t.condition.onlyWhere}
    </Button>
  );
}

/** "Is any of" reads wrongly before one other field, and "has any of" before one record. */
function operatorLabel(vocabulary: Vocabulary, { subject, operand }: Test, operator: OperatorName): string {
  const field = subject && fieldOfTerm(vocabulary, subject);
  if (field && isRecordList(field) && (operator === 'has_any' || operator === 'has_none'))
    return t.filter.listOperators[operator];
  const isSingle = operand && operand.kind !== 'value' && !fieldOfTerm(vocabulary, operand)?.multiple;
  const isChoice = operand && fieldOfTerm(vocabulary, operand)?.values;
  const plain = isSingle && isChoice && ({ any: 'is', none: 'not' } as const)[operator as 'any'];
  return t.filter.operators[plain || operator];
}

function TestInput({
  vocabulary,
  position,
  test,
  onChange,
}: PartProps & { test: Test; onChange: Change<Clause> }): ReactNode {
  const { words, renderText } = useSentenceSettings();
  const { subject, operator, operand = NO_VALUE, each } = test;
  const change: Change<Test> = (changed) =>
    onChange((held) =>
      held.kind === 'test' && held.subject?.path === subject?.path
        ? { ...changed(held), source: undefined }
        : held,
    );
  const field = subject && fieldOfTerm(vocabulary, subject);
  const expected = field && operandField(vocabulary, field, operator);
  const labels = { field: words.field({ position }), value: words.value({ position }) };
  const asText = { label: t.condition.formula, onPick: () => onChange(() => ({ kind: 'text', text: '' })) };
  return (
    <div className={classes.sentence}>
      <TermPicker
        className={classes.subject}
        vocabulary={vocabulary}
        label={labels.field}
        placeholder={t.condition.chooseField}
        shown={subject ? labelOfTerm(vocabulary, subject, t.condition.total) : ''}
        offers={({ name, section }) => name !== 'old' && !(vocabulary.isFilter && section)}
        others={renderText && [asText]}
        onPick={({ term }) => change((held) => withSubject(vocabulary, held, term))}
      />
      {subject?.kind === 'path' && subject.shift && (
        <ShiftInput
          vocabulary={vocabulary}
          label={labels.field}
          term={subject}
          onChange={(term) => change((held) => ({ ...held, subject: term as PathTerm }))}
        />
      )}
      {subject?.kind === 'list' && (
        <OnlyWhere
          vocabulary={vocabulary}
          position={position}
          term={subject}
          onChange={(limit) => change((held) => ({ ...held, subject: limit(held.subject as ListTerm) }))}
        />
      )}
      {subject && (
        <WordSelect
          label={words.operator({ position })}
          values={[...new Set([...operatorsOf(vocabulary, subject), operator])]}
          labelOf={(name) => operatorLabel(vocabulary, test, name)}
          value={operator}
          onChange={(name) => change((held) => withOperator(vocabulary, held, name))}
        />
      )}
      {expected && (
        <TermInput
          key={subject.path}
          vocabulary={vocabulary}
          label={labels.value}
          field={expected}
          term={operand}
          isTypedOnly={operator.endsWith('_role')}
          offers={(choice) => choice.name !== subject.path && !(field.multiple && choice.field.multiple)}
          onChange={(term) => change((held) => ({ ...held, operand: term }))}
        />
      )}
      {expected && operand.kind === 'list' && (
        <OnlyWhere
          vocabulary={vocabulary}
          position={`${position}b`}
          term={operand}
          onChange={(limit) => change((held) => ({ ...held, operand: limit(held.operand as ListTerm) }))}
        />
      )}
      {subject && each && (
        <ItemsInput
          vocabulary={vocabulary}
          position={position}
          list={subject.path}
          test={each}
          onChange={(changed) =>
            change((held) => ({
              ...held,
              each: changed(held.each) ?? blankItemTest(vocabulary, subject.path),
            }))
          }
        />
      )}
    </div>
  );
}

function ClauseInput({
  clause,
  onChange,
  ...part
}: PartProps & { clause: Clause; onChange: Change<Clause> }): ReactNode {
  const { words, renderText, describeText } = useSentenceSettings();
  if (clause.kind === 'test') return <TestInput {...part} test={clause} onChange={onChange} />;
  if (clause.kind === 'group')
    return (
      <div className={classes.nested}>
        <GroupInput
          {...part}
          isNested
          group={clause}
          onChange={(change) => onChange((held) => (held.kind === 'group' ? change(held) : held))}
        />
      </div>
    );
  if (!renderText) return <p>{describeText?.(clause)}</p>;
  return renderText({
    vocabulary: part.vocabulary,
    label: words.operator(part),
    text: clause.text,
    onChange: (text) => onChange(() => ({ kind: 'text', text })),
  });
}

const MATCHES = {
  all: { any: false, denied: false },
  any: { any: true, denied: false },
  noneOf: { any: true, denied: true },
  notAll: { any: false, denied: true },
};

interface GroupProps extends PartProps {
  group: Group;
  onChange: Change<Group>;
  isNested?: boolean;
  /** Further buttons. */
  children?: ReactNode;
}

export function GroupInput(props: GroupProps): ReactNode {
  const { vocabulary, position, group, isNested } = props;
  const { words, newTest = () => BLANK_TEST } = useSentenceSettings();
  const { clauses, any, denied } = group;
  const element = useRef<HTMLDivElement>(null);
  const focusAt = useRef<string>(null);
  useEffect(() => {
    if (focusAt.current) element.current!.querySelector<HTMLElement>(focusAt.current)?.focus();
    focusAt.current = null;
  }, [clauses.length]);

  function changeClauses(change: (held: Clause[]) => Clause[]): void {
    // A group goes with its last clause.
    const isKept = (clause: Clause): boolean => clause.kind !== 'group' || clause.clauses.length > 0;
    props.onChange((held) => ({ ...held, clauses: change(held.clauses).filter(isKept), source: undefined }));
  }
  function add(clause: Clause): void {
    focusAt.current = `:scope > :nth-last-child(2) .${classes.subject} input`;
    changeClauses((held) => [...held, clause]);
  }
  function remove(index: number): void {
    focusAt.current = ':scope > :last-child > button';
    changeClauses((held) => held.toSpliced(index, 1));
  }
  const named = (label: string): string => (position ? t.condition.inGroup({ label, position }) : label);

  return (
    <div ref={element} className={classes.group}>
      {(clauses.length > 1 || isNested || denied) && (
        <WordSelect
          className={classes.match}
          label={named(words.match)}
          values={['all', 'any', 'noneOf', 'notAll']}
          labelOf={(match) => t.filter[match]}
          value={denied ? (any ? 'noneOf' : 'notAll') : any ? 'any' : 'all'}
          onChange={(match) => props.onChange((held) => ({ ...held, ...MATCHES[match], source: undefined }))}
        />
      )}
      {clauses.map((clause, index) => {
        const at = position ? `${position}.${index + 1}` : String(index + 1);
        return (
          <Fragment key={index}>
            {index > 0 && (
              <span className={classes.joint}>{t.condition[!any ? 'and' : denied ? 'nor' : 'or']}</span>
            )}
            <div className={classes.row}>
              <ClauseInput
                vocabulary={vocabulary}
                position={at}
                clause={clause}
                onChange={(change) =>
                  changeClauses((held) => held.map((one, i) => (i === index ? change(one) : one)))
                }
              />
              <ActionIcon aria-label={words.remove({ position: at })} onClick={() => remove(index)}>
                <X size={15} />
              </ActionIcon>
            </div>
          </Fragment>
        );
      })}
      <div className={classes.buttons}>
        <Button
          variant="subtle"
          aria-label={named(words.add)}
          leftSection={<Plus size={15} />}
          onClick={() => add(newTest())}
        >
          {words.add}
        </Button>
        {clauses.length > 0 && position.split('.').length < DEEPEST_GROUP && (
          <Button
            variant="subtle"
            aria-label={named(t.condition.addGroup)}
            onClick={() => add({ ...allOf(newTest()), any: !any })}
          >
            {t.condition.addGroup}
          </Button>
        )}
        {props.children}
      </div>
    </div>
  );
}
