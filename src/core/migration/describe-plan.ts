import type { Change, Finding, Plan, Sample } from '../protocol/plan.ts';

const MARKS: Record<Change['kind'], string> = {
  addition: '+',
  removal: '-',
  rename: '>',
  conversion: '~',
  edit: '~',
};

const HEADINGS: Record<Finding['effect'], string> = {
  informs: 'Records',
  loses: 'Data that would be lost',
  blocks: 'Why this cannot be applied',
};

/** Records hold users' text, whose control characters must not reach a terminal. */
const printable = (text: string): string => text.replace(/\p{Cc}/gu, ' ');

function describeSample({ id, title, value }: Sample): string {
  const shown = value === undefined ? '' : `: ${JSON.stringify(value).slice(0, 80)}`;
  return `${title ? `${title.slice(0, 60)} (${id})` : id}${shown}`;
}

function section(heading: string, items: { message: string; samples?: Sample[] }[]): string[] {
  const lines = items.flatMap(({ message, samples = [] }) => [
    `  ${message}`,
    ...samples.map((sample) => `      ${describeSample(sample)}`),
  ]);
  return lines.length === 0 ? [] : [[heading, ...lines].map(printable).join('\n')];
}

/** A plan as text for a terminal, with the gravest part last. */
export function describePlan({ changes, findings, access }: Plan): string {
  const withEffect = (effect: Finding['effect']): string[] =>
    section(
      HEADINGS[effect],
      findings.filter((finding) => finding.effect === effect),
    );
  return [
    ...section(
      'Changes',
      changes.map(({ kind, description }) => ({ message: `${MARKS[kind]} ${description}` })),
    ),
    ...withEffect('informs'),
    ...section('Access', access),
    ...withEffect('loses'),
    ...withEffect('blocks'),
  ].join('\n\n');
}
