import { Button, Stack } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { paths } from '../../model/paths.ts';
import { tableFor, type PageLink } from '../../model/navigation.ts';
import { isReadable, titleOf } from '../../model/values.ts';
import { BusyButton } from '../../ui/busy-button.tsx';
import { DiscardDialog } from '../../ui/form-dialog.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Heading, Page, PageBody } from '../../ui/page.tsx';
import { toast } from '../../ui/toasts.tsx';
import { FormBlocks } from './form-blocks.tsx';
import { FormNotices, submitLabel, useFormFocus } from './form-notices.tsx';
import type { FormPlan } from './form-plan.ts';
import classes from './form.module.css';
import { useRecordForm } from './use-record-form.ts';

interface FormPageProps {
  plan: FormPlan;
  title: string;
  /** Where Cancel leads. */
  parent: PageLink;
  locked?: string | null;
}

export function FormPage({ plan, title, parent, locked }: FormPageProps): ReactNode {
  const app = useApp();
  const [, navigate] = useLocation();
  const [confirming, confirm] = useDisclosure();
  const { entity } = plan;

  const form = useRecordForm(plan, (record, isFinished) => {
    toast((form.plan.id ? t.form.saved : t.form.created)({ title: titleOf(entity, record) }));
    if (!isFinished) return;
    navigate(isReadable(record) ? paths.record(entity.name, record.id) : tableFor(app, entity).href, {
      replace: true,
    });
  });

  const element = useFormFocus(form);

  function cancel(): void {
    form.forget();
    navigate(parent.href, { replace: true });
  }

  return (
    <Page title={plan.id ? t.record.edit : title} parent={parent}>
      <form
        ref={element}
        noValidate
        aria-label={title}
        className={classes.form}
        onKeyDown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && form.save()}
        onSubmit={(event) => {
          event.preventDefault();
          form.save();
        }}
      >
        <PageBody>
          <Stack data-notices tabIndex={-1} className={classes.notices}>
            <Heading>{title}</Heading>
            {locked && <Notice icon={Lock}>{locked}</Notice>}
            <FormNotices form={form} />
          </Stack>
          <FormBlocks form={form} />
        </PageBody>
        <div className={classes.footer}>
          <span>{form.dirty && t.form.unsaved}</span>
          <Button variant="default" onClick={form.dirty ? confirm.open : cancel}>
            {t.common.cancel}
          </Button>
          <BusyButton type="submit" loading={form.saving}>
            {submitLabel(form, t.form.create({ label: entity.label }))}
          </BusyButton>
        </div>
      </form>
      {confirming && <DiscardDialog onDiscard={cancel} onClose={confirm.close} />}
    </Page>
  );
}
