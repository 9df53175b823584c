import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete';
import { standardKeymap } from '@codemirror/commands';
import { StreamLanguage } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { EditorState } from '@codemirror/state';
import { EditorView, keymap, placeholder } from '@codemirror/view';
import { useEffect, useEffectEvent, useRef, useState, type ReactElement } from 'react';
import type { ControllerDocument } from '../../../engine/controller/document.ts';
import { namesOf } from '../../../engine/controller/names.ts';
import { compileExpression } from '../../../runtime/behavior/conditions/compile.ts';
import {
  FUNCTIONS,
  OPERATOR_WORDS,
  scopeOf,
  type Scope,
  type ValueType,
} from '../../../runtime/behavior/conditions/vocabulary.ts';
import { isElse } from '../../../runtime/behavior/machine.ts';
import { ELSE } from '../../../runtime/behavior/model.ts';
import { currentGraphs, useGraphs } from '../../scope/document.ts';
import { currentClips } from '../../scope/model.ts';
import { fromDocument } from '../../views/code/from-document.ts';
import { editorLook } from '../../views/code/look.ts';

export interface ExpressionProps {
  label: string;
  value: string;
  type?: ValueType;
  allowsElse?: boolean;
  onChange: (text: string) => void;
}

function scopeFor(document: ControllerDocument): Scope | null {
  return document.behavior ? scopeOf(document.behavior, namesOf(document), currentClips()) : null;
}

const highlighter = StreamLanguage.define<null>({
  token(stream) {
    if (stream.match(/^\d+(\.\d+)?/)) return 'number';
    if (stream.match(/^"[^"]*"?/)) return 'string';
    if (!stream.match(/^[\p{L}_][\p{L}\p{N}_]*/u)) return stream.next() ? 'operator' : null;
    if ([...OPERATOR_WORDS, ELSE].includes(stream.current().toLowerCase())) return 'controlKeyword';
    return stream.peek() === '(' ? 'keyword' : null;
  },
});

function complete(context: CompletionContext): CompletionResult | null {
  const scope = scopeFor(currentGraphs());
  const typed = context.matchBefore(/[\p{L}\p{N}_]*/u);
  if (!scope || !typed || /^\d/.test(typed.text)) return null;
  const callee = /(\w+)\(\s*$/.exec(context.state.sliceDoc(0, typed.from))?.[1];
  const kind = FUNCTIONS.find(({ name }) => name === callee)?.argument;
  if (kind && kind !== 'number') {
    const close = context.state.sliceDoc(context.pos).startsWith(')') ? '' : ')';
    const names = [...scope.tables[kind].entries.values()];
    return {
      from: typed.from,
      options: names.map((label) => ({
        label,
        apply: (/^[A-Za-z_]\w*$/.test(label) ? label : JSON.stringify(label)) + close,
      })),
    };
  }
  if (!typed.text && !context.explicit) return null;
  const options: Completion[] = [
    ...scope.words.map(({ name, help }) => ({ label: name, info: help })),
    ...FUNCTIONS.map(({ name, argument, help }) => ({
      label: name,
      detail: `(${argument})`,
      info: help,
      apply: `${name}(`,
    })),
    ...OPERATOR_WORDS.map((label) => ({ label, boost: -1 })),
  ];
  return { from: typed.from, options };
}

/** One line of the condition language. Each keystroke goes to the document, faulty or not. */
export default function ExpressionEditor({
  label,
  value,
  type = 'boolean',
  allowsElse,
  onChange,
}: ExpressionProps): ReactElement {
  const container = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView | null>(null);
  const scope = scopeFor(useGraphs());
  const fault =
    !scope || (allowsElse && isElse(value)) ? null : compileExpression(value, type, scope).fault;
  const { from = 0, to = 0, message } = fault ?? {};
  const change = useEffectEvent(onChange);

  useEffect(() => {
    const created = new EditorView({
      parent: container.current ?? undefined,
      extensions: [
        editorLook,
        highlighter,
        placeholder(type === 'boolean' ? 'always' : '0'),
        autocompletion({
          override: [complete],
          icons: false,
          activateOnCompletion: ({ apply }) => typeof apply === 'string' && apply.endsWith('('),
        }),
        keymap.of([{ key: 'Tab', run: acceptCompletion }, ...standardKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': label }),
        EditorState.transactionFilter.of((transaction) =>
          transaction.newDoc.lines > 1 ? [] : transaction,
        ),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (
            docChanged &&
            !transactions.some((transaction) => transaction.annotation(fromDocument))
          )
            change(state.doc.toString());
        }),
      ],
    });
    setView(created);
    return () => created.destroy();
  }, [label, type]);

  useEffect(() => {
    if (!view) return;
    const insert = value.replace(/[\r\n]/g, ' ');
    if (insert !== view.state.doc.toString())
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert },
        annotations: fromDocument.of(true),
      });
    view.dispatch(
      setDiagnostics(view.state, message ? [{ from, to, message, severity: 'error' }] : []),
    );
  }, [view, value, from, to, message]);

  return (
    <div className="grow">
      <div className="well expression" ref={container} />
      {message && <p className="error-text">{message}</p>}
    </div>
  );
}
