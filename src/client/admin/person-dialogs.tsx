import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { authApi } from '../api/auth.ts';
import { sortRefusal } from '../api/refusal.ts';
import { t } from '../messages/catalogue.ts';
import { FormDialog } from '../ui/form-dialog.tsx';
import { NewPasswordInput } from '../ui/new-password-input.tsx';
import { toast } from '../ui/toasts.tsx';
import { changeRoles, changesBetween, withChanges, type Person, type RoleChanges } from './person.ts';
import { RoleChoices } from './role-choices.tsx';

interface PersonDialogProps {
  person: Person;
  onClose: () => void;
}

export function RolesDialog({ person, onClose }: PersonDialogProps): ReactNode {
  const [changes, setChanges] = useState<RoleChanges>({ given: [], taken: [] });
  const save = useMutation({
    mutationFn: () => changeRoles(person, changes),
    onSuccess() {
      toast(t.people.rolesSaved({ name: person.name }));
      onClose();
    },
  });
  return (
    <FormDialog
      title={t.people.rolesOf({ name: person.name })}
      submitLabel={t.common.save}
      busy={save.isPending}
      messages={sortRefusal(save.error).others}
      onSubmit={save.mutate}
      onClose={onClose}
    >
      <RoleChoices
        value={withChanges(person.roles, changes)}
        onChange={(roles) => setChanges(changesBetween(person.roles, roles))}
      />
    </FormDialog>
  );
}

export function PasswordDialog({ person, onClose }: PersonDialogProps): ReactNode {
  const [password, setPassword] = useState('');
  const save = useMutation({
    mutationFn: () => authApi.setPassword(person.id, password),
    onSuccess() {
      toast(t.people.passwordSet({ name: person.name }));
      onClose();
    },
  });
  const refused = sortRefusal(save.error, ['password']);
  return (
    <FormDialog
      title={t.people.passwordOf({ name: person.name })}
      hint={t.people.passwordEffect}
      submitLabel={t.people.setPassword}
      busy={save.isPending}
      messages={refused.others}
      onSubmit={save.mutate}
      onClose={onClose}
    >
      <NewPasswordInput
        data-autofocus
        value={password}
        error={refused.at('password')}
        onChange={(event) => setPassword(event.currentTarget.value)}
      />
    </FormDialog>
  );
}
