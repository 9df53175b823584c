import { create } from 'zustand';
import { messageOf } from '../../../../engine/errors.ts';
import { useModel } from '../../../scope/model.ts';
import type { Painter } from './painter.ts';

interface PaintingState {
  painter: Painter | null;
  /** Why there is none. The skeleton is drawn in the model's place. */
  fault: string | null;
}

export const usePainting = create<PaintingState>(() => ({ painter: null, fault: null }));

/** three.js is loaded only once a model is opened. */
export function runPainting(): void {
  let made: Promise<Painter> | null = null;
  async function show(): Promise<void> {
    if (useModel.getState().model)
      made ??= import('./painter.ts').then(({ Painter }) => new Painter());
    const painter = await made;
    await painter?.show(useModel.getState().model?.surface ?? null);
    usePainting.setState({ painter });
  }
  useModel.subscribe(({ model }, before) => {
    if (model !== before.model)
      show().catch((error: unknown) => usePainting.setState({ fault: messageOf(error) }));
  });
}
