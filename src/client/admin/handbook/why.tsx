import { Anchor, Checkbox, Select } from '@mantine/core';
import { Check, ChevronRight, CircleHelp, KeyRound, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'wouter';
import { PUBLIC, USER } from '../../../core/definition/names.ts';
import type { AccessAnswer, ReasonSource } from '../../../core/protocol/explain.ts';
import { t } from '../../messages/catalogue.ts';
import { named, useApp } from '../../model/app.ts';
import { paths } from '../../model/paths.ts';
import { Section } from '../../ui/page.tsx';
import { EmptyState, Failed, SkeletonRows } from '../../ui/states.tsx';
import { Tag } from '../../ui/tag.tsx';
import { useExplanation } from './handbook-api.ts';
import classes from './handbook.module.css';
import { Prose } from './prose.tsx';
import { RecordChoice } from './record-choice.tsx';

const COLORS = { yes: 'green', no: 'red', depends: 'yellow' };

export function Why(): ReactNode {
  const { entities } = useApp();
  const [search, setSearch] = useSearchParams();
  const [user, id] = [search.get('user'), search.get('record')];
  const entity =
    named(entities, search.get('of')) ??
    entities.find(({ actions }) => actions.length > 0) ??
    entities.find(({ name }) => name !== USER) ??
    entities[0]!;
  const choose = (changes: Record<string, string | null>): void => {
    const chosen = Object.entries({ user, of: entity.name, record: id, ...changes });
    setSearch(chosen.flatMap(([name, value]): [string, string][] => (value ? [[name, value]] : [])));
  };
  return (
    <>
      <div>
        <div className={classes.choices}>
          <RecordChoice
            label={t.why.person}
            entity={USER}
            id={user === PUBLIC ? null : user}
            onChange={(chosen) => choose({ user: chosen })}
          />
          <Select
            label={t.why.entity}
            allowDeselect={false}
            data={entities.map(({ name, label }) => ({ value: name, label }))}
            value={entity.name}
            onChange={(of) => choose({ of, record: null })}
          />
          <RecordChoice
            label={t.why.record}
            entity={entity.name}
            id={id}
            onChange={(record) => choose({ record })}
          />
        </div>
        <Checkbox
          mt="sm"
          label={t.why.public}
          checked={user === PUBLIC}
          onChange={(event) => choose({ user: event.currentTarget.checked ? PUBLIC : null })}
        />
      </div>
      {user && id ? (
        <Answers user={user} entity={entity.name} id={id} />
      ) : (
        <EmptyState icon={KeyRound} title={t.why.prompt} hint={t.why.promptHint} />
      )}
    </>
  );
}

function Answers({ user, entity, id }: { user: string; entity: string; id: string }): ReactNode {
  const { data, error, refetch } = useExplanation(user, entity, id);
  if (!data)
    return error ? <Failed error={error} onRetry={refetch} /> : <SkeletonRows rows={6} columns={2} />;
  const link = (
    <Anchor component={Link} href={paths.record(entity, id)} size="sm">
      {t.why.open}
    </Anchor>
  );
  return (
    <>
      <Section label={t.why.onRecord} actions={link}>
        <div className={classes.answers}>
          {(['read', 'update', 'delete'] as const).map((name) => (
            <Question key={name} label={t.why[name]} answers={[{ answer: data[name] }]} />
          ))}
        </div>
      </Section>
      {data.actions.length > 0 && (
        <Section label={t.why.actions}>
          <div className={classes.answers}>
            {data.actions.map((answer) => (
              <Question key={answer.name} label={answer.label} answers={[{ answer }]} />
            ))}
          </div>
        </Section>
      )}
      <Section label={t.why.fields}>
        <div className={classes.answers}>
          {data.fields.map(({ name, label, read, update }) => (
            <Question
              key={name}
              label={label}
              answers={[
                { permission: t.why.read, answer: read },
                { permission: t.why.update, answer: update },
              ]}
            />
          ))}
        </div>
      </Section>
    </>
  );
}

function Question({
  label,
  answers,
}: {
  label: string;
  answers: { permission?: string; answer: AccessAnswer }[];
}): ReactNode {
  return (
    <details>
      <summary>
        <ChevronRight size={14} />
        <b>{label}</b>
        {answers.map(({ permission, answer: { verdict } }, index) => (
          <Tag key={index} color={COLORS[verdict]}>
            {permission && `${permission}: `}
            {t.why.verdicts[verdict]}
          </Tag>
        ))}
      </summary>
      {answers.map(({ permission, answer }, index) => (
        <div key={index}>
          {permission && <h3>{permission}</h3>}
          <ul>
            {answer.findings.map(({ passes, text, line, parts }, position) => (
              <Reason
                key={position}
                passes={passes}
                parts={parts}
                aside={line ? t.why.line({ line }) : undefined}
              >
                <Prose text={text} />
              </Reason>
            ))}
          </ul>
        </div>
      ))}
    </details>
  );
}

interface ReasonProps {
  passes: boolean | null;
  aside?: string;
  parts?: ReasonSource[];
  children: ReactNode;
}

function Reason({ passes, aside, parts, children }: ReasonProps): ReactNode {
  const [Icon, label] =
    passes === null ? [CircleHelp, t.why.unknown] : passes ? [Check, t.why.passes] : [X, t.why.fails];
  return (
    <li>
      <Icon size={15} role="img" aria-label={label} data-passes={passes} />
      <div>
        <span>{children}</span> {aside && <span className={classes.muted}>({aside})</span>}
        {parts && (
          <ul>
            {parts.map((part, index) => (
              <Reason key={index} passes={part.holds} aside={part.found} parts={part.parts}>
                {part.text}
              </Reason>
            ))}
          </ul>
        )}
      </div>
    </li>
  );
}
