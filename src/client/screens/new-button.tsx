import { Button } from '@mantine/core';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { EntityView } from '../../core/protocol/app-view.ts';
import { t } from '../messages/catalogue.ts';
import { paths } from '../model/paths.ts';
import { usePhone } from '../ui/use-phone.ts';

interface NewButtonProps {
  entity: EntityView;
  /** What the new record starts with. */
  prefill?: Record<string, string>;
  variant?: string;
}

/** On a phone it says only "New", which leaves room for the screen's title. */
export function NewButton({ entity, prefill, variant }: NewButtonProps): ReactNode {
  const isPhone = usePhone();
  if (!entity.can.create) return null;
  const label = t.common.newRecord({ label: entity.label });
  return (
    <Button
      component={Link}
      href={paths.create(entity.name, prefill)}
      variant={variant}
      leftSection={<Plus size={15} />}
      aria-label={isPhone ? label : undefined}
    >
      {isPhone ? t.common.new : label}
    </Button>
  );
}
