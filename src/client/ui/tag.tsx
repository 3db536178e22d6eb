import type { CSSProperties, ReactNode } from 'react';
import classes from './tag.module.css';

const GRAY = '#85868f';

const HUES = new Map(
  Object.entries({
    gray: GRAY,
    red: '#e5484d',
    pink: '#d6409f',
    purple: '#9b4fd0',
    violet: '#7a5be0',
    indigo: '#4f62e0',
    blue: '#1a85f0',
    cyan: '#00a2c7',
    teal: '#12a594',
    green: '#30a455',
    lime: '#7fb51c',
    yellow: '#dba400',
    orange: '#f07a1a',
  }),
);

const AVATAR_COLORS = ['blue', 'teal', 'orange', 'violet', 'pink', 'green', 'cyan', 'purple'];

export function hexOf(color: string): string {
  return HUES.get(color) ?? (/^#[\da-f]{6}$/i.test(color) ? color : GRAY);
}

export function hue(color: string): CSSProperties {
  return { '--hue': hexOf(color) } as CSSProperties;
}

interface TagProps {
  color?: string;
  /** Marks a state, as against a mere choice. */
  dot?: boolean;
  children: ReactNode;
}

export function Tag({ color = 'gray', dot, children }: TagProps): ReactNode {
  return (
    <span className={classes.tag} style={hue(color)} data-dot={dot || undefined}>
      {children}
    </span>
  );
}

export function Tags({ children }: { children: ReactNode }): ReactNode {
  return <span className={classes.tags}>{children}</span>;
}

export function Avatar({ name, size = 22 }: { name: string; size?: number }): ReactNode {
  const words = name.match(/[\p{L}\p{N}]+/gu) ?? [];
  const initials = words.slice(0, 2).map((word) => [...word][0]);
  const seed = [...name].reduce((sum, letter) => sum + (letter.codePointAt(0) ?? 0), 0);
  const color = AVATAR_COLORS[seed % AVATAR_COLORS.length] ?? 'gray';
  return (
    <span
      aria-hidden
      className={classes.avatar}
      style={{ ...hue(color), width: size, height: size, fontSize: size * 0.42 }}
      data-initials={initials.join('').toUpperCase()}
    />
  );
}

/** The app's initial, as its logo. */
export function AppMark({ name, size = 22 }: { name: string; size?: number }): ReactNode {
  return (
    <span
      aria-hidden
      className={classes.mark}
      style={{ width: size, height: size, fontSize: size * 0.55 }}
      data-initials={[...name][0]?.toUpperCase()}
    />
  );
}
