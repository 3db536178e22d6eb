import { Radio, Stack } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useRef, useState, type ReactNode } from 'react';
import { sameValue } from '../../core/fields/field-types.ts';
import type { EntityView } from '../../core/protocol/app-view.ts';
import type { NewLink } from '../../core/protocol/auth.ts';
import type { FieldValue, RecordJson } from '../../core/protocol/records.ts';
import { accountsApi } from '../api/accounts.ts';
import { authApi } from '../api/auth.ts';
import { SavedEarlier } from '../api/http.ts';
import { refreshRecords } from '../api/query-client.ts';
import { recordsApi, type RecordBody } from '../api/records.ts';
import { saveChanges } from '../api/save-changes.ts';
import { useDialogDraft } from '../api/use-dialog-draft.ts';
import { Control } from '../fields/registry.tsx';
import { useShortForm } from '../fields/use-short-form.ts';
import { t } from '../messages/catalogue.ts';
import { useApp } from '../model/app.ts';
import { FormDialog } from '../ui/form-dialog.tsx';
import { NewPasswordInput } from '../ui/new-password-input.tsx';
import { toast } from '../ui/toasts.tsx';
import { passwordFault, personFrom } from './person.ts';
import { RoleChoices } from './role-choices.tsx';
import { SignInMethodsDialog } from './sign-in-methods-dialog.tsx';

type SignInSetup = 'provider' | keyof typeof t.signInMethods.choices;

export function AddPersonDialog({ entity, onClose }: { entity: EntityView; onClose: () => void }): ReactNode {
  const app = useApp();
  const { provider, mails_links } = app.sign_in;
  const signInSetups: SignInSetup[] = [
    ...(provider ? ['provider' as const] : []),
    ...(mails_links ? ['mail' as const] : []),
    'link',
    'password',
  ];
  const [signInSetup, setSignInSetup] = useState(signInSetups[0]!);
  const [roles, setRoles] = useState<string[]>([]);
  const [password, setPassword] = useState('');
  const [tried, setTried] = useState(false);
  // Adding takes two requests. If the second fails, trying again must not add the person twice, nor
  // undo what others have changed meanwhile.
  const added = useRef<{ record: RecordJson; body: RecordBody }>(undefined);
  const draft = useDialogDraft();

  async function save(body: RecordBody): Promise<RecordJson> {
    if (!added.current) {
      try {
        return await recordsApi.save({ entity: entity.name, body, draft: { name: draft, note: body } });
      } catch (error) {
        if (!(error instanceof SavedEarlier)) throw error;
        added.current = { record: error.reply as RecordJson, body: error.note as RecordBody };
      }
    }
    const earlier = added.current;
    const changes = Object.entries(body).filter(
      ([name, value]) => !sameValue(value as FieldValue, earlier.body[name] as FieldValue),
    );
    return changes.length > 0
      ? saveChanges(app, entity, earlier.record, Object.fromEntries(changes))
      : earlier.record;
  }

  async function letIn(id: string): Promise<NewLink | undefined> {
    if (signInSetup === 'password') await authApi.setPassword(id, password);
    else if (signInSetup !== 'provider') return accountsApi.createLink(id, signInSetup === 'mail');
  }

  const add = useMutation({
    gcTime: 0,
    async mutationFn(values: RecordBody) {
      const body = { ...values, roles };
      const person = await save(body);
      added.current = { record: person, body };
      const link = await letIn(person.id).catch((error: Error) => {
        throw new Error(t.people.passwordMissing({ reason: error.message }));
      });
      return { person: personFrom(person), link };
    },
    onSuccess({ person, link }) {
      if (link?.link) return;
      toast(link ? t.signInMethods.mailed({ email: person.email }) : t.people.added({ name: person.name }));
      onClose();
    },
    onSettled: refreshRecords,
  });

  const fields = entity.fields.filter(
    ({ name, can, required, prefilled }) =>
      name === 'name' || (can.create && required && !prefilled && name !== 'roles'),
  );
  const form = useShortForm(fields, add.error, entity.name);

  function submit(): void {
    setTried(true);
    const values = form.collect();
    if (values && !(signInSetup === 'password' && passwordFault(password))) add.mutate(values);
  }

  if (add.data?.link?.link) return <SignInMethodsDialog {...add.data} onClose={onClose} />;
  return (
    <FormDialog
      title={t.people.add}
      submitLabel={t.people.add}
      busy={add.isPending}
      messages={form.messages}
      onSubmit={submit}
      onClose={onClose}
    >
      {fields.map((field) => (
        <Control key={field.name} {...form.control(field)} />
      ))}
      <RoleChoices value={roles} onChange={setRoles} />
      <Radio.Group label={t.signInMethods.choose} value={signInSetup} onChange={setSignInSetup}>
        <Stack gap="xs" mt={4}>
          {signInSetups.map((choice) => (
            <Radio
              key={choice}
              value={choice}
              label={
                choice === 'provider'
                  ? t.signInMethods.withProvider({ provider: provider! })
                  : t.signInMethods.choices[choice]
              }
            />
          ))}
        </Stack>
      </Radio.Group>
      {signInSetup === 'password' && (
        <NewPasswordInput
          withAsterisk
          value={password}
          error={tried && passwordFault(password)}
          onChange={(event) => setPassword(event.currentTarget.value)}
        />
      )}
    </FormDialog>
  );
}
