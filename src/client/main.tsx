import '@fontsource-variable/inter/wght.css';
import '@mantine/core/styles.layer.css';
import '@mantine/notifications/styles.layer.css';
import './ui/tokens.css';
import './ui/controls.css';
import './ui/print.css';
import { MantineProvider } from '@mantine/core';
import { QueryClientProvider } from '@tanstack/react-query';
import { setNonce } from 'get-nonce';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { queryClient } from './api/query-client.ts';
import { prefetchSession } from './api/session.ts';
import { ignoreDoublePresses } from './shell/double-presses.ts';
import { Root } from './shell/root.tsx';
import { STYLE_NONCE } from './ui/style-nonce.ts';
import { cssVariables, theme } from './ui/theme.ts';

// For the style sheet that stops the page from scrolling behind a dialog.
setNonce(STYLE_NONCE);
prefetchSession();
ignoreDoublePresses();

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <MantineProvider
      theme={theme}
      cssVariablesResolver={cssVariables}
      defaultColorScheme="auto"
      getStyleNonce={() => STYLE_NONCE}
    >
      <QueryClientProvider client={queryClient}>
        <Root />
      </QueryClientProvider>
    </MantineProvider>
  </StrictMode>,
);
