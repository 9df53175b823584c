/** In order of preference: what a panel is about, then any field or button. */
const FIRST_STOPS = [
  '.react-flow__node[tabindex="0"], canvas[tabindex], .piece, [role=tab][aria-selected=true], input[type=search]',
  '.scroll :is(input, select, button, .cm-content):not(:disabled), .cm-content',
  ':is(input, select, button):not(:disabled, [tabindex="-1"]), [tabindex="0"]',
];

function firstStopIn(panel: Element): HTMLElement | undefined {
  return FIRST_STOPS.flatMap((selector) => panel.querySelector<HTMLElement>(selector) ?? [])[0];
}

/** Moves the focus to the next panel, or with -1 to the previous one. */
export function focusPanel(step: 1 | -1): void {
  const panels = [
    ...document.querySelectorAll('.title-bar, .banner, .welcome, .panel, .behavior-offer'),
  ].filter((panel) => panel.checkVisibility() && firstStopIn(panel));
  const current = panels.findIndex((panel) => panel.contains(document.activeElement));
  const next = panels.at((Math.max(current, 0) + step) % panels.length);
  if (next) firstStopIn(next)?.focus({ preventScroll: true });
}
