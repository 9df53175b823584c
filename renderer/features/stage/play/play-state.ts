import { scopedStore } from '../../../scope/scope.ts';

export type CameraMode = 'follow' | 'orbit' | 'top';

interface PlayState {
  camera: CameraMode;
  /** Null until the user chooses: then it is the owner, unless the creature is a character or has none. */
  drives: 'creature' | 'owner' | null;
  showsRanges: boolean;
}

export const usePlay = scopedStore<PlayState>(() => ({
  camera: 'follow',
  drives: null,
  showsRanges: true,
}));
