import { createTheme, type CSSVariablesResolver } from '@mantine/core';
import { t } from '../messages/catalogue.ts';

const FONT = "'Inter Variable', system-ui, sans-serif";
const CLOSE = { 'aria-label': t.common.close };
const LIST_OF_OPTIONS = { openOnFocus: false, withScrollArea: false, checkIconPosition: 'right' };

export const theme = createTheme({
  fontFamily: FONT,
  headings: { fontFamily: FONT, fontWeight: '600' },
  fontSizes: { xs: '0.75rem', sm: '0.8125rem', md: '0.875rem', lg: '1rem', xl: '1.375rem' },
  spacing: { xs: '0.5rem', sm: '0.75rem', md: '1rem', lg: '1.5rem', xl: '2rem' },
  defaultRadius: '0.375rem',
  primaryColor: 'indigo',
  cursorType: 'pointer',
  respectReducedMotion: true,
  components: {
    InputWrapper: { defaultProps: { inputWrapperOrder: ['label', 'input', 'description', 'error'] } },
    PasswordInput: {
      defaultProps: {
        visibilityToggleFocusable: true,
        visibilityToggleButtonProps: { 'aria-label': t.auth.showPassword },
      },
    },
    ActionIcon: { defaultProps: { variant: 'subtle', size: 'var(--control-height)' } },
    Select: { defaultProps: LIST_OF_OPTIONS },
    MultiSelect: { defaultProps: LIST_OF_OPTIONS },
    Checkbox: { defaultProps: { radius: 'sm' } },
    Menu: { defaultProps: { position: 'bottom-end', withInitialFocusPlaceholder: false } },
    Modal: {
      defaultProps: {
        padding: '1.25rem',
        yOffset: '12dvh',
        closeButtonProps: CLOSE,
        overlayProps: { backgroundOpacity: 0.35 },
        transitionProps: { duration: 120 },
      },
    },
    Notification: { defaultProps: { closeButtonProps: CLOSE } },
  },
});

const FROM_TOKENS = {
  '--mantine-color-body': 'var(--surface)',
  '--mantine-color-text': 'var(--text)',
  '--mantine-color-dimmed': 'var(--muted)',
  '--mantine-color-placeholder': 'var(--muted)',
  '--mantine-color-error': 'var(--danger)',
  '--mantine-color-anchor': 'var(--accent-text)',
  '--mantine-color-default': 'var(--raised)',
  '--mantine-color-default-hover': 'var(--canvas)',
  '--mantine-color-default-color': 'var(--text)',
  '--mantine-color-default-border': 'var(--control-line)',
  '--mantine-color-disabled': 'var(--selected)',
  '--mantine-color-disabled-color': 'var(--muted)',
  '--mantine-color-indigo-filled': 'var(--accent)',
  '--mantine-color-indigo-filled-hover': 'var(--accent-hover)',
  '--mantine-color-red-filled': '#c0262d',
  '--mantine-color-red-filled-hover': '#a51f26',
};

export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: FROM_TOKENS,
  dark: FROM_TOKENS,
});

/** The styles of a select whose dozen or so options should be seen without scrolling. */
export const TALL_LIST = { options: { maxHeight: 'min(23rem, 45dvh)' } };
