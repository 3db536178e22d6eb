import type { ReactNode } from 'react';
import { planMessages } from '../../../core/messages/topics.ts';
import type { Finding, Plan } from '../../../core/protocol/plan.ts';
import { t } from '../../messages/catalogue.ts';
import { Section } from '../../ui/page.tsx';
import classes from '../builder.module.css';
import { AccessChanges } from './access-changes.tsx';
import { ChangeList } from './change-list.tsx';
import { Samples } from './samples.tsx';

interface PlanReportProps {
  plan: Plan;
  /** Gives the ways on that stand below a finding. */
  remedyOf?: (finding: Finding) => ReactNode;
}

function Findings({ plan, remedyOf, effect }: PlanReportProps & Pick<Finding, 'effect'>): ReactNode {
  const findings = plan.findings.filter((finding) => finding.effect === effect);
  if (findings.length === 0) return null;
  return (
    <Section label={t.definition.plan.effects[effect]}>
      <ul className={classes.card} data-tone={effect}>
        {findings.map((finding, index) => (
          <li key={index}>
            <p>{finding.message}</p>
            <Samples samples={finding.samples} field={finding.subject.split('.')[1]} />
            {remedyOf?.(finding)}
          </li>
        ))}
      </ul>
    </Section>
  );
}

/** The gravest comes first, so that it is in sight of the Apply button. */
export function PlanReport(props: PlanReportProps): ReactNode {
  const { changes, access, warnings } = props.plan;
  const words = t.definition.plan;
  return (
    <>
      <Findings {...props} effect="blocks" />
      <Findings {...props} effect="loses" />
      {warnings.length > 0 && (
        <Section label={planMessages().report.warnings}>
          <ul className={classes.card} data-tone="loses">
            {warnings.map(({ message }) => (
              <li key={message}>{message}</li>
            ))}
          </ul>
        </Section>
      )}
      <Section label={words.changes}>
        <ChangeList changes={changes} />
      </Section>
      <Findings {...props} effect="informs" />
      {access.length > 0 && (
        <Section label={words.access}>
          <AccessChanges access={access} />
        </Section>
      )}
    </>
  );
}
