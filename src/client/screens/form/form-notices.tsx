import { Anchor } from '@mantine/core';
import { useEffect, useRef, type ReactNode, type RefObject } from 'react';
import { Link } from 'wouter';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { paths } from '../../model/paths.ts';
import { isReadable, titleOf } from '../../model/values.ts';
import { Notice, Refused } from '../../ui/notice.tsx';
import type { RecordForm } from './use-record-form.ts';

export function FormNotices({
  form,
  refused = t.form.notSaved,
}: {
  form: RecordForm;
  refused?: string;
}): ReactNode {
  const marked =
    form.failedSaves > 0 && form.marks.size > 0 ? [t.form.checkFields({ count: form.marks.size })] : [];
  const { sentAs } = form.draft;
  return (
    <>
      {sentAs ? (
        <SentEarlier entity={form.plan.entity} record={sentAs} />
      ) : (
        form.restored && form.failedSaves === 0 && <Notice>{t.form.restored}</Notice>
      )}
      {form.plan.continues && (
        <Notice>{t.form.createdSoFar({ title: titleOf(form.plan.entity, form.draft.record.base) })}</Notice>
      )}
      <Orphans form={form} />
      <Refused title={refused} messages={[...form.messages, ...marked]} />
    </>
  );
}

function SentEarlier({ entity, record }: { entity: EntityView; record: RecordJson }): ReactNode {
  const { me } = useApp();
  return (
    <Notice tone="warning" title={t.form.sentEarlier}>
      <p>{t.form.sentEarlierHint}</p>
      {me && isReadable(record) && (
        <Anchor component={Link} href={paths.record(entity.name, record.id)} size="sm" underline="always">
          {t.formScreen.open({ title: titleOf(entity, record) })}
        </Anchor>
      )}
    </Notice>
  );
}

export function Orphans({ form }: { form: RecordForm }): ReactNode {
  const { orphans = [] } = form.draft;
  if (orphans.length === 0) return null;
  return (
    <Notice tone="warning" title={t.form.orphans}>
      {orphans.map(({ label, text }, index) => (
        <p key={index}>
          {label}: {text}
        </p>
      ))}
    </Notice>
  );
}

/** `toCreate` is what the button says in a form that has made no record yet. */
export function submitLabel({ plan, draft }: RecordForm, toCreate: string): string {
  if (plan.id) return t.common.save;
  return draft.sentAs ? t.form.sendAnother : toCreate;
}

/** The keyboard starts in the first control, and after a refusal goes to the first thing to put right. */
export function useFormFocus(form: RecordForm): RefObject<HTMLFormElement | null> {
  const element = useRef<HTMLFormElement>(null);
  useEffect(() => {
    const find = (selector: string): HTMLElement | null => element.current?.querySelector(selector) ?? null;
    if (form.failedSaves === 0) return find('input:not([type=hidden]), textarea')?.focus();
    find('[data-notices]')?.scrollIntoView({ block: 'center' });
    (find('[aria-invalid=true]') ?? find('[data-notices]'))?.focus();
  }, [form.failedSaves, form.shown.isKnown]);
  return element;
}
