import { scopedStore } from './scope.ts';

/** Whether the behavior graph is driving the stage, or a single route is being previewed. */
export const useMode = scopedStore<{ isLive: boolean }>(() => ({ isLive: false }));
