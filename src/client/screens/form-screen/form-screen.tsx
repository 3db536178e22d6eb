import { Button, Group, Stack } from '@mantine/core';
import { CircleCheck } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import type { FormView } from '../../../core/protocol/screens.ts';
import { useDefaults } from '../../api/queries.ts';
import { EditScreenButton } from '../../builder/screens/triggers.tsx';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { paths } from '../../model/paths.ts';
import { usePageTitle, useScreenSearch } from '../../model/preview.ts';
import { isReadable, titleOf } from '../../model/values.ts';
import { BusyButton } from '../../ui/busy-button.tsx';
import { Page } from '../../ui/page.tsx';
import { Failed, SkeletonRows } from '../../ui/states.tsx';
import { AppMark } from '../../ui/tag.tsx';
import { FormBlocks } from '../form/form-blocks.tsx';
import { FormNotices, submitLabel, useFormFocus } from '../form/form-notices.tsx';
import { addableLines, planToCreate, type FormPlan } from '../form/form-plan.ts';
import { useRecordForm } from '../form/use-record-form.ts';
import { formEntity } from './form-entity.ts';
import classes from './form-screen.module.css';

interface FormScreenProps {
  entity: EntityView;
  screen: FormView;
}

export function FormScreen({ entity, screen }: FormScreenProps): ReactNode {
  const app = useApp();
  const [sent, setSent] = useState<RecordJson | null>(null);
  const asked = formEntity(entity, screen);
  const sheet = (
    <div className={classes.sheet} data-wide={asked.lists.length > 0 || undefined}>
      {screen.help && !sent && <p className={classes.help}>{screen.help}</p>}
      {sent ? (
        <Thanks entity={entity} screen={screen} record={sent} onAnother={() => setSent(null)} />
      ) : (
        <Questions entity={asked} screen={screen} onSent={setSent} />
      )}
    </div>
  );
  if (!app.me) return <GuestPage title={screen.label}>{sheet}</GuestPage>;
  return (
    <Page title={screen.label} actions={<EditScreenButton name={screen.name} />}>
      <div className={classes.page}>{sheet}</div>
    </Page>
  );
}

function GuestPage({ title, children }: { title: string; children: ReactNode }): ReactNode {
  const { name } = useApp();
  usePageTitle(`${title} · ${name}`);
  return (
    <div className={classes.page} data-guest>
      <div className={classes.brand}>
        <AppMark name={name} />
        {name}
      </div>
      <h1>{title}</h1>
      {children}
    </div>
  );
}

function Questions({
  entity,
  screen,
  onSent,
}: FormScreenProps & { onSent: (record: RecordJson) => void }): ReactNode {
  const app = useApp();
  const given = new URLSearchParams(useScreenSearch());
  const { data, error, refetch } = useDefaults([entity.name, ...addableLines(entity)]);
  if (!data) return error ? <Failed error={error} onRetry={refetch} /> : <SkeletonRows rows={6} />;
  const plan = { ...planToCreate(app, entity, data, given), key: `${screen.path}?${given}` };
  return <Answers key={plan.key} plan={plan} label={screen.label} onSent={onSent} />;
}

function Answers({
  plan,
  label,
  onSent,
}: {
  plan: FormPlan;
  label: string;
  onSent: (record: RecordJson) => void;
}): ReactNode {
  const form = useRecordForm(plan, (record, isFinished) => isFinished && onSent(record));
  const element = useFormFocus(form);
  return (
    <form
      ref={element}
      noValidate
      aria-label={label}
      className={classes.form}
      onKeyDown={({ key, ctrlKey, metaKey }) => key === 'Enter' && (ctrlKey || metaKey) && form.save()}
      onSubmit={(event) => {
        event.preventDefault();
        form.save();
      }}
    >
      <Stack data-notices tabIndex={-1} className={classes.notices}>
        <FormNotices form={form} refused={t.formScreen.notSent} />
      </Stack>
      <FormBlocks form={form} />
      <BusyButton type="submit" loading={form.saving} className={classes.send}>
        {submitLabel(form, t.formScreen.send)}
      </BusyButton>
    </form>
  );
}

function Thanks({
  entity,
  screen,
  record,
  onAnother,
}: FormScreenProps & { record: RecordJson; onAnother: () => void }): ReactNode {
  const { me } = useApp();
  const message = useRef<HTMLDivElement>(null);
  useEffect(() => message.current?.focus(), []);
  return (
    <div ref={message} role="status" tabIndex={-1} className={classes.thanks}>
      <CircleCheck size={36} />
      <h2>{t.formScreen.sent}</h2>
      <p>{screen.thanks ?? t.formScreen.thanks}</p>
      <Group gap="xs" mt="md" justify="center">
        <Button variant="default" onClick={onAnother}>
          {t.formScreen.another}
        </Button>
        {me && isReadable(record) && (
          <Button component={Link} href={paths.record(entity.name, record.id)} maw="100%">
            {t.formScreen.open({ title: titleOf(entity, record) })}
          </Button>
        )}
      </Group>
    </div>
  );
}
