import { acceptCompletion } from '@codemirror/autocomplete';
import { defaultKeymap, indentWithTab } from '@codemirror/commands';
import { bracketMatching, indentOnInput, indentUnit } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { Annotation, EditorState, type ChangeSpec } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import { useEffect, useMemo, useRef, useState, type ReactElement } from 'react';
import { isModuleName } from '../../../formats/file-names.ts';
import { withText } from '../../../targets/fmm/lua-pet.ts';
import type { ModuleSource } from '../../../targets/fmm/simulation/module.ts';
import { useAnalysis } from '../../scope/analysis.ts';
import { editPet, showInCode, useWantedLine } from '../../scope/pet.ts';
import { editorLook } from '../../views/code/look.ts';
import { assistanceFor, diagnosticsOf } from './code-assistance.ts';

const fromDocument = Annotation.define<boolean>();

/** Only the part that differs, so that the cursor and the scroll position hold through an undo or a form's edit. */
function changeBetween(old: string, text: string): ChangeSpec {
  const shorter = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === text[head]) head++;
  while (tail < shorter - head && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) };
}

function createView(parent: HTMLElement, name: string, isReadOnly: boolean): EditorView {
  return new EditorView({
    parent,
    extensions: [
      lineNumbers(),
      lintGutter(),
      EditorView.lineWrapping,
      highlightActiveLine(),
      bracketMatching(),
      indentOnInput(),
      indentUnit.of(isModuleName(name) ? '    ' : '  '),
      editorLook,
      assistanceFor(name),
      keymap.of([{ key: 'Tab', run: acceptCompletion }, indentWithTab, ...defaultKeymap]),
      EditorState.readOnly.of(isReadOnly),
      EditorView.contentAttributes.of({ tabindex: '0', 'aria-label': `Text of ${name}` }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (!docChanged || transactions.some((one) => one.annotation(fromDocument))) return;
        const text = state.doc.toString();
        editPet(`Edit ${name}`, (pet) => withText(pet, { name, text }), `code ${name}`);
      }),
    ],
  });
}

export default function CodeEditor({ source }: { source: ModuleSource }): ReactElement {
  const { name, text, isStandIn = false } = source;
  const container = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView | null>(null);
  const all = useAnalysis((analysis) => analysis.problems);
  const problems = useMemo(
    () => all?.filter(({ place }) => place.file === name) ?? [],
    [all, name],
  );
  const wanted = useWantedLine((state) => state.wanted);

  useEffect(() => {
    const created = container.current && createView(container.current, name, isStandIn);
    setView(created);
    return () => created?.destroy();
  }, [name, isStandIn]);

  useEffect(() => {
    const old = view?.state.doc.toString() ?? text;
    if (old !== text)
      view?.dispatch({ changes: changeBetween(old, text), annotations: fromDocument.of(true) });
  }, [view, text]);

  useEffect(
    () => view?.dispatch(setDiagnostics(view.state, diagnosticsOf(problems, view.state.doc))),
    [view, problems],
  );

  useEffect(() => {
    if (!view || wanted?.file !== name) return;
    const { doc } = view.state;
    const { from } = doc.line(Math.min(Math.max(1, wanted.line), doc.lines));
    view.dispatch({
      selection: { anchor: from },
      effects: EditorView.scrollIntoView(from, { y: 'center' }),
    });
    useWantedLine.setState({ wanted: null });
  }, [view, wanted, name]);

  const [first] = problems;
  return (
    <>
      <div className="code-editor" ref={container} />
      {first && (
        <button
          className={`code-fault ${first.severity === 'info' ? 'muted' : `${first.severity}-text`}`}
          data-testid="code-fault"
          onClick={() => showInCode(first.place)}
        >
          Line {first.place.line}: {first.message}
        </button>
      )}
    </>
  );
}
