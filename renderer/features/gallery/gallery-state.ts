import { OPEN_SIEVE, type Sieve } from '../../../engine/describe/sift.ts';
import type { PostureName } from '../../../engine/describe/stance.ts';
import { scopedStore } from '../../scope/scope.ts';

export type Shelf = 'actions' | 'states' | 'unused';

interface GalleryState {
  shelf: Shelf;
  query: string;
  sieve: Sieve;
  /** The overview's group that is open. */
  opened: PostureName | null;
}

export const useGallery = scopedStore<GalleryState>(() => ({
  shelf: 'actions',
  query: '',
  sieve: OPEN_SIEVE,
  opened: null,
}));
