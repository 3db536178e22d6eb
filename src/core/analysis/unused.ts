import type { App, Plain } from '../definition/model.ts';
import { sentenceCase } from '../definition/names.ts';
import { appSource } from '../definition/source-text.ts';
import { actionsOf } from './app-facts.ts';
import type { Warning } from './warnings.ts';

function textsIn(value: Plain): string[] {
  if (typeof value === 'string') return [value];
  return value && typeof value === 'object' ? Object.values(value).flatMap(textsIn) : [];
}

export function unusedErrors(app: App): Warning[] {
  const refusing = [...actionsOf(app), ...[...app.entities.values()].flatMap(({ rules }) => rules)];
  const used = new Set(refusing.map(({ ruleMessage }) => ruleMessage?.code));
  const { errors } = app.document as { errors?: object | null };
  return Object.keys(errors ?? {})
    .filter((code) => !used.has(code))
    .map((code) => ({
      code: 'UNUSED_ERROR',
      place: ['errors', code],
      message: `No rule or guard gives the error ${code}. Add "error: ${code}" to one, or remove it.`,
      say: ({ unusedError }) => {
        const written = appSource(app).at('errors', code);
        return unusedError({ text: written.text || written.at('message').text });
      },
    }));
}

/** A checked expression holds a constant's value and not its name, so this looks in the text. */
export function unusedConstants(app: App): Warning[] {
  const rest = { ...(app.document as Record<string, Plain>), app: null, constants: null };
  const words = new Set(textsIn(rest).flatMap((text) => text.match(/\w+/g) ?? []));
  return [...app.constants.keys()]
    .filter((name) => !words.has(name))
    .map((name) => ({
      code: 'UNUSED_CONSTANT',
      place: ['constants', name],
      message: `No expression uses the constant ${name}, so changing it changes nothing. Use it, or remove it.`,
      say: ({ unusedConstant }) =>
        unusedConstant({ label: appSource(app).at('constants', name, 'label').text || sentenceCase(name) }),
    }));
}
