import { Button } from '@mantine/core';
import { TriangleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { queryClient } from '../api/query-client.ts';
import { t } from '../messages/catalogue.ts';
import { EmptyState } from '../ui/states.tsx';

interface CrashBoundaryProps {
  /** The app's revision, for a page that shows records. */
  revision?: number;
  children: ReactNode;
}

/** Catches a fault in rendering, or a script that a newer version of the server no longer has. */
export class CrashBoundary extends Component<CrashBoundaryProps, { crashed: boolean }> {
  override state = { crashed: false };
  private revisionAtStart = this.props.revision;

  static getDerivedStateFromError(): { crashed: boolean } {
    return { crashed: true };
  }

  /**
   * A changed app and its records arrive one after the other. In between, a field that is now a date may still hold
   * a text, so a page that fails then starts again, with records that are read anew.
   */
  override componentDidUpdate(): void {
    if (!this.state.crashed || this.props.revision === this.revisionAtStart) return;
    this.revisionAtStart = this.props.revision;
    queryClient.removeQueries({ queryKey: ['records'] });
    this.setState({ crashed: false });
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
