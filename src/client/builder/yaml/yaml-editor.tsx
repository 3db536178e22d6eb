import { setDiagnostics } from '@codemirror/lint';
import { EditorView } from '@codemirror/view';
import { CircleAlert, CircleCheck, TriangleAlert } from 'lucide-react';
import { useEffect, useEffectEvent, useId, useLayoutEffect, useMemo, useRef, type ReactNode } from 'react';
import { analyse } from '../../../core/analysis/analyse.ts';
import type { App } from '../../../core/definition/model.ts';
import type { DefinitionProblem } from '../../../core/definition/problems.ts';
import { t } from '../../messages/catalogue.ts';
import { diagnosticOf, withChanges, yamlEditing } from './code-mirror.ts';
import classes from './yaml-editor.module.css';

interface YamlEditorProps {
  text: string;
  /** The text that `app` and `faults` are of, which lags behind while someone types. */
  judged: string;
  app: App | null;
  faults: DefinitionProblem[];
  applied: App;
  onEdit: (text: string) => void;
}

export function YamlEditor({ text, judged, app, faults, applied, onEdit }: YamlEditorProps): ReactNode {
  const words = t.definition.editor;
  const hintId = useId();
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  /** What the editor holds, with the file's own line ends. */
  const held = useRef(text);
  const lastSound = useRef(applied);
  const report = useEffectEvent(onEdit);
  const problems = useMemo(() => (app ? analyse(app) : faults), [app, faults]);

  useEffect(() => {
    const follow = EditorView.updateListener.of((update) => {
      if (update.docChanged && !update.transactions.some((one) => one.isUserEvent('draft')))
        report((held.current = withChanges(held.current, update)));
    });
    const extensions = [yamlEditing(() => lastSound.current, hintId), follow];
    const view = (editor.current = new EditorView({ parent: host.current!, doc: held.current, extensions }));
    return () => view.destroy();
  }, [hintId]);

  useLayoutEffect(() => {
    const view = editor.current;
    if (!view || text === held.current) return;
    held.current = text;
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text }, userEvent: 'draft' });
  }, [text]);

  useEffect(() => {
    lastSound.current = app ?? lastSound.current;
    const view = editor.current!;
    const marks = problems.map((problem) => diagnosticOf(view.state.doc, problem));
    if (judged === held.current) view.dispatch(setDiagnostics(view.state, marks));
  }, [app, judged, problems]);

  // The list of faults takes its room from the editor, and must not cover the caret.
  useEffect(() => {
    const view = editor.current!;
    if (view.hasFocus) view.dispatch({ effects: EditorView.scrollIntoView(view.state.selection.main.head) });
  }, [problems.length]);

  function goTo(problem: DefinitionProblem): void {
    const view = editor.current!;
    const { from } = diagnosticOf(view.state.doc, problem);
    view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: 'center' }) });
    view.focus();
  }

  return (
    <>
      <div ref={host} className={classes.editor} />
      <div className={classes.status}>
        <p role="status">
          {problems.length === 0 && <CircleCheck size={14} />}
          {words.counts({ faults: faults.length, warnings: problems.length - faults.length })}
        </p>
        <p id={hintId}>{words.keys}</p>
      </div>
      {problems.length > 0 && (
        <ul className={classes.problems} aria-label={words.problems}>
          {problems.map((problem, index) => (
            <li key={index}>
              <button type="button" data-severity={problem.severity} onClick={() => goTo(problem)}>
                {problem.severity === 'error' ? <CircleAlert size={14} /> : <TriangleAlert size={14} />}
                <b>{t.definition.line({ number: problem.line })}</b>
                <span lang="en">{problem.message}</span>
              </button>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
