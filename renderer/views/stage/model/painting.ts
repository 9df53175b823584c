import { create } from 'zustand';
import { messageOf } from '../../../../engine/errors.ts';
import { useModel } from '../../../scope/model.ts';
import { currentScope } from '../../../scope/scope.ts';
import type { Painter } from './painter.ts';

interface PaintingState {
  painter: Painter | null;
  /** Why there is none. The skeleton is drawn in the model's place. */
  fault: string | null;
}

export const usePainting = create<PaintingState>(() => ({ painter: null, fault: null }));

/** The window's one WebGL context. three.js is loaded only once a model is opened. */
let made: Promise<Painter> | null = null;

async function paintShownModel(): Promise<void> {
  if (useModel.getState().model)
    made ??= import('./painter.ts').then(({ Painter }) => new Painter());
  const painter = await made;
  await painter?.show(useModel.getState().model?.surface ?? null);
  usePainting.setState({ painter });
}

/** Gives the painter the model of whichever document is shown, and frees the one before. */
export function runPainting(): void {
  const refresh = (): void =>
    void paintShownModel().catch((error: unknown) =>
      usePainting.setState({ fault: messageOf(error) }),
    );
  currentScope().whileShown(() => {
    refresh();
    return useModel.subscribe(({ model }, before) => model !== before.model && refresh());
  });
}
