/** The behaviors that Build Controller can propose. This is apart from them, as every command reads it at its start. */
export const BEHAVIOR_STYLES = ['character', 'companion', 'animal', 'none'] as const;
export type BehaviorStyle = (typeof BEHAVIOR_STYLES)[number];
