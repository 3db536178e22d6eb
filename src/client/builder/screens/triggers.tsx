/** What opens the editor of screens from the app's own pages. Every page loads this, so it imports none of the builder. */
import { Button } from '@mantine/core';
import { PencilRuler } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '../../messages/catalogue.ts';
import { isAdmin, useApp } from '../../model/app.ts';
import toolbar from '../../ui/toolbar.module.css';
import { editPart, ScreenEditor } from '../editors.tsx';

/** Props for a button, which fetch its editor once the person reaches for it. A failure shows when it is really opened. */
export function usePreload(editor: {
  preload: () => void;
}): Record<'onPointerEnter' | 'onFocus', () => void> {
  const { revision } = useApp();
  function preload(): void {
    editor.preload();
    import('../panel/preload.ts').then(({ preloadPanel }) => preloadPanel(revision)).catch(() => {});
  }
  return { onPointerEnter: preload, onFocus: preload };
}

export function EditScreenButton({ name }: { name: string }): ReactNode {
  const preload = usePreload(ScreenEditor);
  if (!isAdmin(useApp())) return null;
  return (
    <Button
      data-screen-only
      variant="subtle"
      className={toolbar.button}
      leftSection={<PencilRuler size={15} />}
      onClick={() => editPart(['screens', name])}
      {...preload}
    >
      <span className={toolbar.label}>{t.build.editScreen}</span>
    </Button>
  );
}
