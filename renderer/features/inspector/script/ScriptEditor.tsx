import { acceptCompletion } from '@codemirror/autocomplete';
import { defaultKeymap, indentWithTab } from '@codemirror/commands';
import { EditorView, keymap, lineNumbers, placeholder } from '@codemirror/view';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { playingStepOf } from '../../../../engine/controller/timeline.ts';
import { pathKey } from '../../../../formats/script/parse-script.ts';
import { printScript } from '../../../../formats/script/print-script.ts';
import type { Script } from '../../../../runtime/controller/steps.ts';
import { useActiveEditor } from '../../../scope/active-editor.ts';
import { useAnalysis } from '../../../scope/analysis.ts';
import { useOfGraphs } from '../../../scope/document.ts';
import { useClips } from '../../../scope/model.ts';
import { secondsAt, usePlayback } from '../../../scope/playback.ts';
import { useSelection } from '../../../scope/selection.ts';
import { fromDocument } from '../../../views/code/from-document.ts';
import { editorLook } from '../../../views/code/look.ts';
import { assistance, markPlaying, parsed, refresh } from './assistance.ts';
import { committing, readsTheSame } from './commit.ts';
import { previewEdited } from './follow-edits.ts';
import { scriptLanguage } from './language.ts';
import { scriptNames } from './script-names.ts';

interface Props {
  action: number;
  index: number;
  script: Script;
  draft: string | undefined;
}

/** On a line of its own, below the cursor's. */
function insertLine(view: EditorView, text: string): void {
  const line = view.state.doc.lineAt(view.state.selection.main.head);
  const margin = /^\s*/.exec(line.text)?.[0] ?? '';
  const insert = line.text === margin ? text : `\n${margin}${text}`;
  view.dispatch({
    changes: { from: line.to, insert },
    selection: { anchor: line.to + insert.length },
    scrollIntoView: true,
  });
}

export default function ScriptEditor({ action, index, script, draft }: Props): ReactElement {
  const container = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView | null>(null);
  const [fault, setFault] = useState('');
  const set = useClips();
  const names = useOfGraphs((document) => scriptNames(document, set));
  // As text, so that the editor is refreshed only when this action's own problems change.
  const problems = useAnalysis((analysis) =>
    JSON.stringify(analysis.problems?.filter(({ place }) => place.action === action)),
  );
  const wantedStep = useSelection((selection) => selection.step);
  const playingKey = usePlayback(({ performance, tick }) => {
    const path = performance && playingStepOf(performance.timeline, secondsAt(tick), action, index);
    return path && draft === undefined ? pathKey(path) : null;
  });

  useEffect(() => {
    const created = new EditorView({
      parent: container.current ?? undefined,
      extensions: [
        lineNumbers(),
        placeholder('Ctrl+Space lists the steps'),
        editorLook,
        scriptLanguage,
        assistance(action, index),
        committing(action, index),
        keymap.of([{ key: 'Tab', run: acceptCompletion }, indentWithTab, ...defaultKeymap]),
        EditorView.contentAttributes.of({ tabindex: '0', 'aria-label': 'Script text' }),
        EditorView.updateListener.of((update) => {
          const [first] = update.state.field(parsed).faults;
          const isTyped =
            update.docChanged && !update.transactions.some((one) => one.annotation(fromDocument));
          if (isTyped && !first) previewEdited(action, index);
          setFault(
            first ? `Line ${update.state.doc.lineAt(first.from).number}: ${first.message}` : '',
          );
        }),
      ],
    });
    setView(created);
    useActiveEditor.setState({ insertLine: (text) => insertLine(created, text) });
    return () => {
      useActiveEditor.setState({ insertLine: null });
      created.destroy();
    };
  }, [action, index]);

  // The user's own spelling stays for as long as it means what the document holds.
  useEffect(() => {
    if (!view) return;
    view.dispatch({ effects: refresh.of(null) });
    const typed = view.state.field(parsed);
    const isCurrent =
      draft === undefined
        ? typed.faults.length === 0 && readsTheSame(typed.script, script)
        : draft === view.state.doc.toString();
    if (isCurrent) return;
    const insert = view.state.toText(draft ?? printScript(script, names));
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert },
      selection: { anchor: insert.length },
      annotations: fromDocument.of(true),
    });
  }, [view, script, draft, names, problems]);

  useEffect(
    () => view?.dispatch({ effects: markPlaying.of(playingKey) }),
    [view, playingKey, script],
  );

  useEffect(() => {
    const place = wantedStep && view?.state.field(parsed).places.get(pathKey(wantedStep));
    if (!view || !place) return;
    view.dispatch({ selection: { anchor: place.from, head: place.to }, scrollIntoView: true });
    view.focus();
  }, [view, wantedStep]);

  return (
    <>
      <div className="well script-editor" ref={container} />
      {fault && (
        <p className="error-text" data-testid="script-fault">
          {fault}
        </p>
      )}
    </>
  );
}
