import { autocompletion, type CompletionSource } from '@codemirror/autocomplete';
import { StreamLanguage } from '@codemirror/language';
import { lua } from '@codemirror/legacy-modes/mode/lua';
import { yaml } from '@codemirror/legacy-modes/mode/yaml';
import type { Diagnostic } from '@codemirror/lint';
import type { Extension, Text } from '@codemirror/state';
import { hoverTooltip } from '@codemirror/view';
import type { Problem } from '../../../engine/checks/problem.ts';
import { isModuleName } from '../../../formats/file-names.ts';
import { completionsAt, helpAt } from '../../../targets/fmm/source/complete.ts';
import { currentClips } from '../../scope/model.ts';

const complete: CompletionSource = ({ state, pos }) => {
  const set = currentClips();
  const known = {
    animations: set?.keys ?? [],
    bones: set?.skeleton.nodes.map(({ name }) => name) ?? [],
  };
  return completionsAt(state.doc.toString(), pos, known);
};

const help = hoverTooltip(({ state }, position) => {
  const found = helpAt(state.doc.toString(), position);
  if (!found) return null;
  const dom = document.createElement('div');
  dom.className = 'cm-help';
  dom.textContent = `${found.signature}\n${found.help}`;
  return { pos: found.from, end: found.to, above: true, create: () => ({ dom }) };
});

export function assistanceFor(file: string): Extension {
  return isModuleName(file)
    ? [StreamLanguage.define(lua), autocompletion({ override: [complete], icons: false }), help]
    : StreamLanguage.define(yaml);
}

/** Each problem underlines its line, without the margin. */
export function diagnosticsOf(problems: readonly Problem[], text: Text): Diagnostic[] {
  return problems.map(({ severity, message, place }) => {
    const line = text.line(Math.min(Math.max(1, place.line ?? 1), text.lines));
    const margin = line.text.length - line.text.trimStart().length;
    return { from: line.from + margin, to: line.to, severity, message };
  });
}
