import { useMutation } from '@tanstack/react-query';
import { useRef, useState, type ReactNode } from 'react';
import type { EntityView } from '../../core/protocol/app-view.ts';
import { authApi } from '../api/auth.ts';
import { refreshRecords } from '../api/query-client.ts';
import { recordsApi, type RecordBody } from '../api/records.ts';
import { Control } from '../fields/registry.tsx';
import { useShortForm } from '../fields/use-short-form.ts';
import { t } from '../messages/catalogue.ts';
import { titleOf } from '../model/values.ts';
import { FormDialog } from '../ui/form-dialog.tsx';
import { NewPasswordInput } from '../ui/new-password-input.tsx';
import { toast } from '../ui/toasts.tsx';
import { passwordFault } from './person.ts';
import { RoleChoices } from './role-choices.tsx';

export function AddPersonDialog({ entity, onClose }: { entity: EntityView; onClose: () => void }): ReactNode {
  const [roles, setRoles] = useState<string[]>([]);
  const [password, setPassword] = useState('');
  const [tried, setTried] = useState(false);
  // Adding takes two requests. If the second fails, trying again must not add the person twice.
  const added = useRef<string>(undefined);

  const add = useMutation({
    async mutationFn(values: RecordBody) {
      const person = await recordsApi.save({
        entity: entity.name,
        id: added.current,
        body: { ...values, roles },
      });
      added.current = person.id;
      await authApi.setPassword(person.id, password).catch((error: Error) => {
        throw new Error(t.people.passwordMissing(error.message));
      });
      return person;
    },
    onSuccess(person) {
      toast(t.people.added(titleOf(entity, person)));
      onClose();
    },
    onSettled: refreshRecords,
  });

  const fields = entity.fields.filter(
    ({ name, can, required, prefilled }) =>
      name === 'name' || (can.create && required && !prefilled && name !== 'roles'),
  );
  const form = useShortForm(fields, add.error, { entity: entity.name });

  function submit(): void {
    setTried(true);
    const values = form.collect();
    if (values && !passwordFault(password)) add.mutate(values);
  }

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
      <NewPasswordInput
        withAsterisk
        value={password}
        error={tried && passwordFault(password)}
        onChange={(event) => setPassword(event.currentTarget.value)}
      />
      <RoleChoices value={roles} onChange={setRoles} />
    </FormDialog>
  );
}
