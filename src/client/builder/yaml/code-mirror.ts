import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  type CompletionSource,
} from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { bracketMatching, HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, nextDiagnostic, type Diagnostic } from '@codemirror/lint';
import { highlightSelectionMatches, search, searchKeymap } from '@codemirror/search';
import { EditorState, type Extension, type Text } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers, type ViewUpdate } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import type { App } from '../../../core/definition/model.ts';
import type { DefinitionProblem } from '../../../core/definition/problems.ts';
import { suggestionsAt } from '../../../core/editing/completion.ts';
import { lineBreakOf, offsetsIn, spliced, type Splice } from '../../../core/editing/splices.ts';
import { t } from '../../messages/catalogue.ts';
import { STYLE_NONCE } from '../../ui/style-nonce.ts';

const COLORS = HighlightStyle.define([
  { tag: tags.propertyName, color: 'var(--accent-text)' },
  { tag: tags.string, color: 'var(--yaml-quoted)' },
  { tag: tags.comment, color: 'var(--muted)', fontStyle: 'italic' },
  { tag: [tags.punctuation, tags.labelName, tags.meta], color: 'var(--muted)' },
]);

function completion(names: () => App): CompletionSource {
  return (context) => {
    const word = context.matchBefore(/\w*/)!;
    if (!context.explicit && !context.matchBefore(/\w|\w\.|[=([ ]'/)) return null;
    const hasColon = /^\w*:/.test(
      context.state.sliceDoc(context.pos, context.state.doc.lineAt(context.pos).to),
    );
    const options = suggestionsAt(context.state.doc.toString(), context.pos, names()).map(
      ({ word: label, kind, detail }) => ({
        label,
        detail,
        apply: kind === 'key' && !hasColon ? `${label}: ` : label,
      }),
    );
    return { from: word.from, options, validFor: /^\w*$/ };
  };
}

export function yamlEditing(names: () => App, hintId: string): Extension {
  return [
    lineNumbers(),
    lintGutter(),
    history(),
    yaml(),
    syntaxHighlighting(COLORS),
    bracketMatching(),
    closeBrackets(),
    highlightActiveLine(),
    highlightSelectionMatches(),
    search({ top: true }),
    autocompletion({ override: [completion(names)], icons: false }),
    keymap.of([
      { key: 'Tab', run: acceptCompletion },
      { key: 'F8', run: nextDiagnostic },
      indentWithTab,
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...searchKeymap,
      ...historyKeymap,
    ]),
    EditorView.cspNonce.of(STYLE_NONCE),
    EditorState.phrases.of(t.definition.editor.phrases),
    EditorView.contentAttributes.of({ 'aria-label': 'app.yaml', 'aria-describedby': hintId, tabindex: '0' }),
  ];
}

/** The editor knows one kind of line end, so its changes are made again in the text, which keeps those that it has. */
export function withChanges(text: string, { changes, startState: { doc } }: ViewUpdate): string {
  const offsetOf = offsetsIn(text);
  const inText = (position: number): number => {
    const line = doc.lineAt(position);
    return offsetOf({ line: line.number, column: position - line.from + 1 });
  };
  const splices: Splice[] = [];
  changes.iterChanges((from, to, _from, _to, added) =>
    splices.push({
      start: inText(from),
      end: inText(to),
      text: added.sliceString(0, added.length, lineBreakOf(text)),
    }),
  );
  return spliced(text, ...splices);
}

export function diagnosticOf(doc: Text, { line, column, severity, message }: DefinitionProblem): Diagnostic {
  const { from: start, to: end } = doc.line(Math.min(line, doc.lines));
  const from = Math.min(start + column - 1, end);
  return { from, to: from + /^\W?\w*/.exec(doc.sliceString(from, end))![0].length, severity, message };
}
