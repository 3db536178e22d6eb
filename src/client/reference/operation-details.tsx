import { Button, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { request } from '../api/http.ts';
import { t } from '../messages/catalogue.ts';
import { submittedText } from '../ui/form-text.ts';
import { Refused } from '../ui/notice.tsx';
import { Member, Members } from './members.tsx';
import { curlFor, JSON_TYPE, typeOf, type OpenApi, type ApiOperation, type Payload } from './openapi.ts';
import classes from './reference.module.css';

interface Props {
  api: OpenApi;
  operation: ApiOperation;
}

export function Listing({ children }: { children: string }): ReactNode {
  return (
    <pre className={classes.listing} tabIndex={0}>
      {children}
    </pre>
  );
}

function PayloadPart({ api, label, payload }: { api: OpenApi; label: string; payload: Payload }): ReactNode {
  return (
    <div>
      <h3>
        {label} <span>{Object.keys(payload.content ?? {}).join(', ')}</span>
      </h3>
      <Members api={api} of={payload.content?.[JSON_TYPE]?.schema} />
    </div>
  );
}

function send({ path, parameters = [] }: ApiOperation, given: (name: string) => string): Promise<unknown> {
  const filled = path.replace(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(given(name)));
  const names = parameters.filter((parameter) => parameter.in === 'query').map(({ name }) => name);
  return request('GET', filled.slice('/api'.length), {
    query: Object.fromEntries(names.map((name) => [name, given(name)])),
  });
}

export function OperationDetails({ api, operation }: Props): ReactNode {
  const { method, parameters = [], requestBody, responses } = operation;
  const [status, reply] = Object.entries(responses)[0]!;
  // Only reads can be tried: the records are real.
  const canTry = method === 'GET' && reply.content?.[JSON_TYPE] !== undefined;
  const trial = useMutation({ mutationFn: (given: (name: string) => string) => send(operation, given) });
  return (
    <form className={classes.details} onSubmit={(event) => trial.mutate(submittedText(event))}>
      <Listing>{curlFor(api, operation, location.origin)}</Listing>
      {requestBody && <PayloadPart api={api} label={t.reference.body} payload={requestBody} />}
      {parameters.length > 0 && (
        <div>
          <h3>{t.reference.parameters}</h3>
          <ul className={classes.members}>
            {parameters.map(({ name, in: place, schema, required, description }) => (
              <Member
                key={name}
                name={name}
                type={`${typeOf(schema)}, ${t.reference.places[place]}`}
                required={required}
                about={description}
              >
                {canTry && (
                  <TextInput
                    className={classes.value}
                    name={name}
                    aria-label={name}
                    required={required}
                    autoComplete="off"
                  />
                )}
              </Member>
            ))}
          </ul>
        </div>
      )}
      {canTry && (
        <Button type="submit" variant="default" loading={trial.isPending}>
          {t.reference.send}
        </Button>
      )}
      {trial.error && <Refused messages={[trial.error.message]} />}
      {trial.isSuccess && <Listing>{JSON.stringify(trial.data, null, 2)}</Listing>}
      <PayloadPart api={api} label={t.reference.reply({ status })} payload={reply} />
    </form>
  );
}
