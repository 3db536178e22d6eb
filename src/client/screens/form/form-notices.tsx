import { useEffect, useRef, type ReactNode, type RefObject } from 'react';
import { t } from '../../messages/catalogue.ts';
import { Notice, Refused } from '../../ui/notice.tsx';
import type { RecordForm } from './use-record-form.ts';

export function FormNotices({ form }: { form: RecordForm }): ReactNode {
  const marked = form.setbacks > 0 && form.marks.size > 0 ? [t.form.checkFields(form.marks.size)] : [];
  return (
    <>
      {form.restored && form.setbacks === 0 && <Notice>{t.form.restored}</Notice>}
      <Refused title={t.form.notSaved} messages={[...form.messages, ...marked]} />
    </>
  );
}

/** The keyboard starts in the first control, and after a refusal goes to the first thing to put right. */
export function useFormFocus(form: RecordForm): RefObject<HTMLFormElement | null> {
  const element = useRef<HTMLFormElement>(null);
  useEffect(() => {
    const find = (selector: string): HTMLElement | null => element.current?.querySelector(selector) ?? null;
    if (form.setbacks === 0) return find('input:not([type=hidden]), textarea')?.focus();
    find('[data-notices]')?.scrollIntoView({ block: 'center' });
    (find('[aria-invalid=true]') ?? find('[data-notices]'))?.focus();
  }, [form.setbacks]);
  return element;
}
