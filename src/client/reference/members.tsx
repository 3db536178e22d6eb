import { useState, type ReactNode } from 'react';
import { t } from '../messages/catalogue.ts';
import { objectIn, typeOf, type OpenApi, type ApiSchema } from './openapi.ts';
import classes from './reference.module.css';

/** Renders its content only while it is open, since records refer to each other without end. */
export function Fold({ summary, children }: { summary: ReactNode; children: ReactNode }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details className={classes.fold} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {open && children}
    </details>
  );
}

interface MemberProps {
  name: string;
  type: string;
  required?: boolean;
  about?: string;
  children?: ReactNode;
}

export function Member({ name, type, required, about, children }: MemberProps): ReactNode {
  return (
    <li className={classes.member}>
      <p>
        <code>{name}</code> <span>{type}</span> {required && <em>{t.reference.required}</em>}
      </p>
      {about && <p className={classes.about}>{about}</p>}
      {children}
    </li>
  );
}

export function Members({ api, of }: { api: OpenApi; of: ApiSchema | undefined }): ReactNode {
  const { properties = {}, required = [] } = objectIn(api, of) ?? {};
  return (
    <ul className={classes.members}>
      {Object.entries(properties).map(([name, schema]) => (
        <Member
          key={name}
          name={name}
          type={typeOf(schema)}
          required={required.includes(name)}
          about={schema.description}
        >
          {objectIn(api, schema) && (
            <Fold summary={t.reference.fieldsOf({ name })}>
              <Members api={api} of={schema} />
            </Fold>
          )}
        </Member>
      ))}
    </ul>
  );
}
