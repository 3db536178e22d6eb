const STROKE = /[-\u2010-\u2015\u2212\uff0d=\uff1d_\uff3f\u2500-\u257f]/;
/** Strokes, with the corners, bars and colons that tables in plain text and Markdown put between them. */
const STROKES = /^[-\u2010-\u2015\u2212\uff0d=\uff1d_\uff3f\u2500-\u257f+|:\s]+$/;
/** Up to five stars are a rating. */
const ORNAMENT = /^(?:\*{6,}|~{3,})$/;

/** Whether the text only draws a line: `-`, `=====`, `:---:` or `+----+----+`. */
export function isRuleText(text: string): boolean {
  return (STROKES.test(text) && STROKE.test(text)) || ORNAMENT.test(text.trim());
}
