import { linter, type Diagnostic } from '@codemirror/lint';
import { StateEffect, StateField, type EditorState, type Extension } from '@codemirror/state';
import { Decoration, EditorView, hoverTooltip, keymap, type DecorationSet } from '@codemirror/view';
import { namesOf } from '../../../../engine/controller/names.ts';
import { describeFrames, referencesOf } from '../../../../engine/controller/references.ts';
import {
  parseScript,
  pathKey,
  type ParsedScript,
} from '../../../../formats/script/parse-script.ts';
import { count } from '../../../../runtime/common/prose.ts';
import { findAction } from '../../../../runtime/controller/model.ts';
import { useAnalysis } from '../../../scope/analysis.ts';
import { currentController, currentGraphs } from '../../../scope/document.ts';
import { select } from '../../../scope/selection.ts';
import { helpFor } from './language.ts';
import { scriptNames } from './script-names.ts';

/** Parses the text again, for when names or problems have changed under it. */
export const refresh = StateEffect.define();

function parse(state: EditorState): ParsedScript {
  return parseScript(state.doc.toString(), scriptNames());
}

export const parsed = StateField.define<ParsedScript>({
  create: parse,
  update: (value, change) =>
    change.docChanged || change.effects.some((effect) => effect.is(refresh))
      ? parse(change.state)
      : value,
});

/** The `pathKey` of the step that is playing, or null. */
export const markPlaying = StateEffect.define<string | null>();

const playingStep = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, changes, state }) {
    const effect = effects.findLast((candidate) => candidate.is(markPlaying));
    if (!effect) return marks.map(changes);
    const place = state.field(parsed).places.get(effect.value ?? '');
    return Decoration.set(
      place
        ? [Decoration.line({ class: 'cm-playing' }).range(state.doc.lineAt(place.from).from)]
        : [],
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

function actionAt(
  state: EditorState,
  position: number,
): ParsedScript['mentions'][number] | undefined {
  return state.field(parsed).mentions.find(({ from, to }) => from <= position && position <= to);
}

function goToAction(view: EditorView, position: number | null): boolean {
  const action = findAction(
    currentController(),
    actionAt(view.state, position ?? -1)?.action ?? -1,
  );
  if (action) select({ actions: [action.id] });
  return action !== undefined;
}

function describeAction(id: number): string {
  const names = namesOf(currentGraphs());
  const action = findAction(currentController(), id);
  if (!action) return `action ${id}\nThere is no such action.`;
  const frames = describeFrames(referencesOf(action).frames);
  const facts = `From ${names.state(action.from)} to ${names.state(action.to)}. ${count(action.scripts.length, 'script')}${frames && `, frames ${frames}`}.`;
  return `${names.action(id)}\n${facts}\nCtrl-click or F12 goes to it.`;
}

const hoverHelp = hoverTooltip(({ state }, position) => {
  const mention = actionAt(state, position);
  const range = mention ?? state.wordAt(position);
  if (!range) return null;
  const help = helpFor(state.sliceDoc(range.from, range.to));
  const usage =
    help &&
    `${[help.keyword, ...help.parameters].join(' ')}\n${help.help}${help.verb ? `\nAlso written ${help.verb}.` : ''}`;
  const text = mention ? describeAction(mention.action) : usage;
  if (!text) return null;
  const create = (): { dom: HTMLElement } => ({
    dom: Object.assign(document.createElement('div'), { className: 'cm-help', textContent: text }),
  });
  return { pos: range.from, end: range.to, above: true, create };
});

function diagnose(state: EditorState, action: number, script: number): Diagnostic[] {
  const { faults, places } = state.field(parsed);
  if (faults.length > 0) return faults.map((fault) => ({ ...fault, severity: 'error' }));
  return (useAnalysis.getState().problems ?? []).flatMap(({ place, severity, message }) => {
    const range =
      place.action === action &&
      place.script === script &&
      place.path &&
      places.get(pathKey(place.path));
    return range ? [{ ...range, severity, message }] : [];
  });
}

/** Inline errors, hover help, go to action, and the mark on the playing step. */
export function assistance(action: number, script: number): Extension {
  return [
    parsed,
    playingStep,
    hoverHelp,
    linter(({ state }) => diagnose(state, action, script), {
      delay: 250,
      needsRefresh: ({ state, startState }) => state.field(parsed) !== startState.field(parsed),
    }),
    keymap.of([{ key: 'F12', run: (view) => goToAction(view, view.state.selection.main.head) }]),
    EditorView.domEventHandlers({
      mousedown: (event, view) =>
        (event.ctrlKey || event.metaKey) && goToAction(view, view.posAtCoords(event)),
    }),
  ];
}
