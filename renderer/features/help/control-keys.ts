/** The keys that belong to the control with the focus, and so are no commands. */
export const CONTROL_KEYS: Record<string, [does: string, keys: string][]> = {
  'In a graph': [
    ['Go to the next node', 'Arrows'],
    ['Select it', 'Enter'],
    ['Add it to the selection', 'Shift+Enter'],
    ['Move it, or reorder a chain', 'Shift+Arrows'],
    ['Connect it to another', 'C, Arrows, Enter'],
    ['Select its next edge', 'E'],
    ['Zoom', '+ −'],
  ],
  'In other panels': [
    ['Outline, clips: previous, next', '↑ ↓'],
    ['Timeline: previous, next action', '↑ ↓'],
    ['Event marker: move a frame', '← →'],
    ['Stage: orbit', 'Arrows'],
    ['Stage: zoom', '+ −'],
    ['Sandbox: move a piece', 'Arrows'],
    ['Divider: resize', 'Arrows'],
  ],
  'In a script or module': [
    ['Complete', 'Ctrl+Space'],
    ['Go to the action named', 'F12'],
    ['Leave the text', 'Escape, Tab'],
  ],
};
