import { namesOf } from '../../engine/controller/names.ts';
import { animationDrawing, behaviorDrawing, type Drawing } from '../../engine/graph/drawing.ts';
import { toBase64 } from '../../formats/base64.ts';
import { baseName } from '../../formats/project/file-names.ts';
import { graphFile } from '../../formats/svg/graph.ts';
import { encodeText } from '../../formats/text.ts';
import { api } from '../api.ts';
import type { Command } from '../commands/command.ts';
import { currentFile } from '../files/file.ts';
import { pickPath } from '../files/pick.tsx';
import { currentController, currentDocument } from '../state/document.ts';
import { notify } from '../state/notices.ts';
import { useGraph } from './graph-state.ts';

async function saveSvg(drawing: Drawing): Promise<void> {
  const file = currentFile();
  if (!file) return;
  const { name, text } = graphFile(file.modelPath ?? file.path, drawing);
  const title = `Save the ${drawing.kind} graph as a picture`;
  const path = await pickPath({ mode: 'save', title, extensions: ['svg'], suggestedName: name });
  if (!path) return;
  await api.files.export.$post({ json: { path, base64: toBase64(encodeText(text)) } });
  notify(`Saved ${baseName(path)}.`);
}

/** The states that are showing: of a big graph, one neighbourhood or the overview. */
async function saveAnimationGraph(): Promise<void> {
  const { positions, isLayingOut } = useGraph.getState();
  if (isLayingOut) throw new Error('The graph is still being laid out. Try again in a moment.');
  await saveSvg(animationDrawing(currentDocument(), positions));
}

async function saveBehaviorGraph(): Promise<void> {
  const document = currentDocument();
  if (document.behavior) await saveSvg(behaviorDrawing(document.behavior, namesOf(document)));
}

export function graphCommands(): Command[] {
  return [
    {
      id: 'graph.animationSvg',
      label: 'Save Animation Graph as SVG…',
      menu: 'View',
      startsGroup: true,
      isAvailable: () => currentFile() !== null && currentController().stateCount > 0,
      run: saveAnimationGraph,
    },
    {
      id: 'graph.behaviorSvg',
      label: 'Save Behavior Graph as SVG…',
      menu: 'View',
      isAvailable: () => currentDocument().behavior !== undefined,
      run: saveBehaviorGraph,
    },
  ];
}
