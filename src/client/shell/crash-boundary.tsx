import { Button } from '@mantine/core';
import { TriangleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { t } from '../messages/catalogue.ts';
import { EmptyState } from '../ui/states.tsx';

/** Catches a fault in rendering, or a script that a newer version of the server no longer has. */
export class CrashBoundary extends Component<{ children: ReactNode }, { crashed: boolean }> {
  override state = { crashed: false };

  static getDerivedStateFromError(): { crashed: boolean } {
    return { crashed: true };
  }

  override render(): ReactNode {
    if (!this.state.crashed) return this.props.children;
    return (
      <EmptyState icon={TriangleAlert} title={t.failure.title} hint={t.failure.crashed}>
        <Button variant="default" onClick={() => location.reload()}>
          {t.failure.reload}
        </Button>
      </EmptyState>
    );
  }
}
