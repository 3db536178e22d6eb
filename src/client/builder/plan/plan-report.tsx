import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Change, Finding, Plan, Sample } from '../../../core/protocol/plan.ts';
import { t } from '../../messages/catalogue.ts';
import { named, useApp } from '../../model/app.ts';
import { paths } from '../../model/paths.ts';
import { Section } from '../../ui/page.tsx';
import { Tag } from '../../ui/tag.tsx';
import classes from '../builder.module.css';

const COLORS: Record<Change['kind'], string> = {
  addition: 'green',
  rename: 'blue',
  conversion: 'orange',
  edit: 'violet',
  removal: 'red',
};

function SampleRecord({ entity, id, title, value }: Sample): ReactNode {
  const app = useApp();
  const name = title ?? t.definition.plan.untitled;
  return (
    <li>
      {named(app.entities, entity) ? <Link href={paths.record(entity, id)}>{name}</Link> : name}
      {value !== undefined && value !== title && <code>{JSON.stringify(value).slice(0, 80)}</code>}
    </li>
  );
}

interface StatementsProps {
  label: string;
  tone?: Finding['effect'];
  items: { message: string; samples: Sample[]; remedy?: ReactNode }[];
}

function Statements({ label, tone, items }: StatementsProps): ReactNode {
  if (items.length === 0) return null;
  return (
    <Section label={label}>
      <ul className={classes.card} data-tone={tone}>
        {items.map(({ message, samples, remedy }, index) => (
          <li key={index}>
            <p>{message}</p>
            {samples.length > 0 && (
              <ul className={classes.samples} aria-label={t.definition.plan.samples}>
                {samples.map((sample) => (
                  <SampleRecord key={sample.id} {...sample} />
                ))}
              </ul>
            )}
            {remedy}
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function ChangeList({ changes }: { changes: Change[] }): ReactNode {
  return (
    <ul className={classes.card}>
      {changes.map(({ kind, description }, index) => (
        <li key={index} className={classes.change}>
          <Tag color={COLORS[kind]}>{t.definition.plan.kinds[kind]}</Tag>
          <p>{description}</p>
        </li>
      ))}
      {changes.length === 0 && <li>{t.definition.plan.onlyLayout}</li>}
    </ul>
  );
}

interface PlanReportProps {
  plan: Plan;
  /** Gives the ways on that stand below a finding. */
  remedyOf?: (finding: Finding) => ReactNode;
}

/** The gravest comes first, so that it is in sight of the Apply button. */
export function PlanReport({ plan: { changes, findings, access }, remedyOf }: PlanReportProps): ReactNode {
  const words = t.definition.plan;
  const found = (effect: Finding['effect']): ReactNode => (
    <Statements
      label={words.effects[effect]}
      tone={effect}
      items={findings
        .filter((one) => one.effect === effect)
        .map((one) => ({ ...one, remedy: remedyOf?.(one) }))}
    />
  );
  return (
    <>
      {found('blocks')}
      {found('loses')}
      <Section label={words.changes}>
        <ChangeList changes={changes} />
      </Section>
      {found('informs')}
      <Statements label={words.access} items={access} />
    </>
  );
}
