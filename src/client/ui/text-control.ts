const TEXT_CONTROLS =
  'textarea, input:not([type=checkbox], [type=radio], [type=file], [type=hidden], [readonly]), [contenteditable=true]';

/** Whether keys that are pressed there become text. */
export function isTextControl(target: EventTarget | null): target is HTMLElement {
  return target instanceof HTMLElement && target.matches(TEXT_CONTROLS);
}
