import { Button, Checkbox, Select } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useRef, type ReactNode } from 'react';
import { Link } from 'wouter';
import {
  declaredFields,
  isStored,
  type App,
  type Entity,
  type Field,
} from '../../../core/definition/model.ts';
import { PUBLIC } from '../../../core/definition/names.ts';
import { isAddress, matchStaff, type StaffRow } from '../../../core/editing/access/people.ts';
import { mayDescribePeople, staffColumns, staffEdits } from '../../../core/editing/access/staff.ts';
import { ignoresCase, isFreeLine } from '../../../core/fields/field-types.ts';
import type { RecordJson } from '../../../core/protocol/records.ts';
import type { Person } from '../../admin/person.ts';
import { violationsOf } from '../../api/http.ts';
import { recordsApi } from '../../api/records.ts';
import { t } from '../../messages/catalogue.ts';
import { BusyButton } from '../../ui/busy-button.tsx';
import { Notice, Refused } from '../../ui/notice.tsx';
import { Failed, SkeletonRows } from '../../ui/states.tsx';
import { toast } from '../../ui/toasts.tsx';
import { optionsOf } from '../controls/key-inputs.tsx';
import { useFormState } from '../controls/use-form-state.ts';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { viewHref } from '../page/view.ts';
import { FaultNotice } from '../panel/fault-notice.tsx';
import { PanelFrame } from '../panel/panel-frame.tsx';
import { closePanel, dismissPanel } from '../panel/panel-store.ts';
import { PlanPanel } from '../panel/plan-panel.tsx';
import { useSave } from '../panel/use-save.ts';
import classes from './access.module.css';
import { editableRoles } from './describe.ts';
import { openInvitations } from './invitations.tsx';
import { LongList } from './long-list.tsx';
import { addPeople, fetchAll, usePeople } from './people-api.ts';
import { RoleSelect } from './role-select.tsx';

/** The browser holds every row, and adds the people one by one. */
const MOST_ROWS = 5000;

const textFields = (entity: Entity): Field[] =>
  declaredFields(entity).filter((field) => isFreeLine(field) || ignoresCase(field));

/** Those with addresses come first. */
export const staffTables = (app: App): Entity[] =>
  [...app.entities.values()]
    .filter((entity) => entity !== app.user && textFields(entity).length > 1)
    .toSorted((a, b) => Number(textFields(b).some(ignoresCase)) - Number(textFields(a).some(ignoresCase)));

async function fetchRows(entity: Entity): Promise<RecordJson[]> {
  const { total } = await recordsApi.list(entity.name, { fields: 'id', limit: 1, count: true });
  if (total! > MOST_ROWS) throw new Error(b.access.staff.tooMany({ most: MOST_ROWS }));
  const fields = new Set([...textFields(entity), ...declaredFields(entity).filter(mayDescribePeople)]);
  return fetchAll(
    entity.name,
    [...fields].map(({ name }) => name),
  );
}

function Outcomes({ rows }: { rows: StaffRow<Person>[] }): ReactNode {
  const messages = b.access.staff;
  const note = ({ outcome, email, person }: StaffRow<Person>): string => {
    if (outcome === 'added') return email;
    if (outcome === 'noAddress' || outcome === 'noName') return messages.reasons[outcome];
    if (outcome !== 'matched') return messages.reasons[outcome]({ email });
    return messages.matches[!person!.active ? 'inactive' : person!.roles.length > 0 ? 'keeps' : 'getsRole'];
  };
  const groups = {
    leftOut: rows.filter(({ outcome }) => outcome !== 'added' && outcome !== 'matched'),
    added: rows.filter(({ outcome }) => outcome === 'added'),
    matched: rows.filter(({ outcome }) => outcome === 'matched'),
  };
  return (['added', 'matched', 'leftOut'] as const).map((group) => (
    <LongList
      key={group}
      label={messages.groups[group]({ count: groups[group].length })}
      items={groups[group]}
    >
      {(row, index) => (
        <li key={index}>
          <b>{row.name || row.email || messages.blankRow}</b> <span>{note(row)}</span>
        </li>
      )}
    </LongList>
  ));
}

interface StaffEditorProps {
  table?: string;
  role?: string | null;
  /** What follows once the people are there. By default they are invited. */
  onAdded?: (people: Person[]) => void;
}

interface Choices {
  table?: string;
  name?: string;
  email?: string;
  role: string | null;
  /** The columns that people get, where they are not those proposed. */
  shared?: string[];
}

function StaffForm({ onAdded = openInvitations, ...given }: StaffEditorProps): ReactNode {
  const { app } = useDefinition();
  const messages = b.access.staff;
  const tables = staffTables(app);
  const [choices, change] = useFormState<Choices>({
    table: given.table,
    role: given.role ?? editableRoles(app).find(({ name }) => name !== PUBLIC)?.name ?? null,
  });
  const entity = tables.find(({ name }) => name === choices.table) ?? tables[0]!;
  const people = usePeople();
  const records = useQuery({
    queryKey: ['records', entity.name, 'staff'],
    queryFn: () => fetchRows(entity),
    retry: false,
  });
  const textsOf = ({ name }: Field): string[] =>
    (records.data ?? []).map((record) => (typeof record[name] === 'string' ? record[name] : ''));

  const texts = textFields(entity);
  const picked = (name: string | undefined): Field | undefined => texts.find((field) => field.name === name);
  const email =
    picked(choices.email) ??
    texts.find(ignoresCase) ??
    texts.find((field) => textsOf(field).some(isAddress)) ??
    texts[1]!;
  const name =
    picked(choices.name) ??
    [...texts.filter((field) => field === entity.title || !isStored(field)), ...texts].find(
      (field) => field !== email,
    )!;
  const addresses = textsOf(email);
  const rows = matchStaff(
    textsOf(name).map((text, at) => ({ name: text, email: addresses[at]! })),
    people.data ?? [],
  );
  const wanted = rows.filter(({ outcome }) => outcome === 'added' || outcome === 'matched');
  const count = rows.filter(({ outcome }) => outcome === 'added').length;
  const columns = staffColumns({ name, email }, textsOf);
  const shared = choices.shared ?? columns.filter(({ isUsual }) => isUsual).map(({ field }) => field.name);

  const added = useRef<Person[]>([]);
  const isRunning = useRef(false);
  const goOn = (): void => (closePanel(), onAdded(added.current));
  const saving = useSave({ done: messages.linked({ table: entity.plural }), onApplied: goOn });
  function link(): void {
    const chosen = columns.filter(({ field }) => shared.includes(field.name));
    const edits = staffEdits(app, { name, email }, chosen, messages.personField);
    if (edits.length > 0) saving.save(() => edits);
    else goOn();
  }
  const add = useMutation({
    mutationFn: () => addPeople(wanted, choices.role),
    onSuccess({ people: present, count: fresh, refused }) {
      added.current = present;
      if (fresh > 0) toast(messages.added({ count: fresh }));
      if (refused.length === 0) link();
    },
    onSettled: () => void (isRunning.current = false),
  });

  if (saving.planned)
    return (
      <PlanPanel
        title={messages.linkTitle({ table: entity.plural })}
        {...saving.planned}
        onBack={saving.back}
      />
    );
  const refused = add.data?.refused ?? [];
  const failure = records.error ?? people.error;
  const isLoaded = records.data && people.data;
  const footer = (
    <>
      <Refused messages={[...violationsOf(add.error).map(({ message }) => message), ...saving.refusals]} />
      <FaultNotice edit={saving.faulty} before={app.document} />
      <Button variant="default" onClick={dismissPanel}>
        {t.common.cancel}
      </Button>
      {refused.length > 0 && add.data!.people.length > 0 && (
        <Button variant="default" onClick={link}>
          {messages.goOnWithout}
        </Button>
      )}
      <BusyButton
        loading={add.isPending || saving.isBusy}
        disabled={!isLoaded || wanted.length === 0}
        onClick={() => {
          if (isRunning.current) return;
          isRunning.current = true;
          add.mutate();
        }}
      >
        {messages.submit({ count })}
      </BusyButton>
    </>
  );
  const select = (label: string, key: 'name' | 'email', field: Field): ReactNode => (
    <Select
      label={label}
      data={optionsOf(texts)}
      value={field.name}
      onChange={(value) => value && change({ [key]: value, shared: undefined })}
    />
  );
  return (
    <PanelFrame title={messages.title} hint={messages.hint} footer={footer}>
      <div className={classes.pair}>
        <Select
          data-autofocus
          label={b.access.table}
          data={tables.map((one) => ({ value: one.name, label: one.plural }))}
          value={entity.name}
          onChange={(table) =>
            table && change({ table, name: undefined, email: undefined, shared: undefined })
          }
        />
        <RoleSelect value={choices.role} onChange={(role) => change({ role })} />
        {select(messages.name, 'name', name)}
        {select(messages.email, 'email', email)}
      </div>
      {!isLoaded &&
        (failure ? (
          <Failed error={failure} onRetry={() => Promise.all([records.refetch(), people.refetch()])} />
        ) : (
          <SkeletonRows rows={5} />
        ))}
      {isLoaded && wanted.length === 0 && <Notice tone="warning">{messages.nobody}</Notice>}
      {isLoaded && columns.length > 0 && (
        <Checkbox.Group
          label={messages.shared}
          description={messages.sharedHint}
          value={shared}
          onChange={(names) => change({ shared: names })}
        >
          <div className={classes.choices}>
            {columns.map(({ field }) => (
              <Checkbox key={field.name} value={field.name} label={field.label} />
            ))}
          </div>
        </Checkbox.Group>
      )}
      <Refused title={messages.refused} messages={refused.map((one) => `${one.name}: ${one.reason}`)} />
      {isLoaded && <Outcomes rows={rows} />}
    </PanelFrame>
  );
}

/** Makes the rows of a table of staff the app's people. */
export function StaffEditor(props: StaffEditorProps): ReactNode {
  const { app, applied } = useDefinition();
  const messages = b.access.staff;
  if (app === applied && staffTables(app).length > 0) return <StaffForm {...props} />;
  const review = (
    <Button component={Link} href={viewHref('plan')} variant="default" onClick={closePanel}>
      {t.definition.review}
    </Button>
  );
  return (
    <PanelFrame title={messages.title}>
      {app === applied ? (
        <Notice>{messages.noTable}</Notice>
      ) : (
        <Notice action={review}>{messages.hasDraft}</Notice>
      )}
    </PanelFrame>
  );
}
