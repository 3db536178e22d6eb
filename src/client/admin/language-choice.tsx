import { Select } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { call } from '../api/call.ts';
import { t } from '../messages/catalogue.ts';
import { Section } from '../ui/page.tsx';
import { Failed } from '../ui/states.tsx';
import { toastFailure } from '../ui/toasts.tsx';

const NO_CHOICE = '*';

export function LanguageChoice(): ReactNode {
  const { data, error, refetch } = useQuery({
    queryKey: ['language'],
    queryFn: () => call('GET /preferences/language'),
  });
  const choose = useMutation({
    mutationFn: (language: string | null) => call('PUT /preferences/language', { body: { language } }),
    // A page holds the messages of one language, so it must be reloaded.
    onSuccess: () => location.reload(),
    onError: (failure) => toastFailure(failure),
  });
  const isChanging = choose.isPending || choose.isSuccess;
  return (
    <Section label={t.account.language} help={t.account.languageHint}>
      {error && !data ? (
        <Failed error={error} onRetry={refetch} />
      ) : (
        <Select
          aria-label={t.account.language}
          maw="22rem"
          allowDeselect={false}
          disabled={!data || isChanging}
          data={[
            { value: NO_CHOICE, label: t.account.browserLanguage },
            ...(data?.available ?? []).map(({ tag, name }) => ({ value: tag, label: name })),
          ]}
          value={data ? ((isChanging ? choose.variables : data.language) ?? NO_CHOICE) : null}
          onChange={(value) => choose.mutate(value === NO_CHOICE ? null : value)}
        />
      )}
    </Section>
  );
}
