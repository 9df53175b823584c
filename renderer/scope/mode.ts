import { create } from 'zustand';

/** Whether the behavior graph is driving the stage, or a single route is being previewed. */
export const useMode = create<{ isLive: boolean }>(() => ({ isLive: false }));
