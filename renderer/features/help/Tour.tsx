import { Compass, X } from 'lucide-react';
import { Popover } from 'radix-ui';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { useDialog } from '../../scope/dialog.ts';
import { useFile } from '../../scope/file.ts';
import { IconButton } from '../../ui/IconButton.tsx';
import { CommandButton } from '../../views/commands/CommandButton.tsx';
import './help.css';
import { TOUR_STEPS, type TourStep } from './tour-steps.ts';
import { endTour, goToStep, useTour } from './tour.ts';

export function TourOffer(): ReactElement | null {
  if (!useTour((tour) => tour.isOffered)) return null;
  return (
    <div className="row tour-offer">
      <CommandButton id="help.tour" icon={Compass} text="1-minute tour" />
      <IconButton icon={X} label="No tour, thanks" onClick={endTour} />
    </div>
  );
}

/** Panels are made anew as the layout changes, so the one to point at is looked for on each frame. */
function usePanelBox(panel: string): DOMRect | null {
  const [box, setBox] = useState<DOMRect | null>(null);
  useEffect(() => {
    let frame = requestAnimationFrame(function measure() {
      const now = document.querySelector(`.panel[aria-label="${panel}"]`)?.getBoundingClientRect();
      if (now) setBox((before) => (JSON.stringify(before) === JSON.stringify(now) ? before : now));
      frame = requestAnimationFrame(measure);
    });
    return () => cancelAnimationFrame(frame);
  }, [panel]);
  return box;
}

function TourCard({ index, step }: { index: number; step: TourStep }): ReactElement | null {
  const box = usePanelBox(step.panel);
  const next = useRef<HTMLButtonElement>(null);
  const isLast = index === TOUR_STEPS.length - 1;
  if (!box) return null;
  const { left, top, width, height } = box;

  function turn(by: number): void {
    if (index + by >= 0) goToStep(index + by);
    next.current?.focus();
  }

  return (
    <Popover.Root open>
      <Popover.Anchor className="tour-ring" style={{ left, top, width, height }} />
      <Popover.Content
        className="floating popover stack tour-card"
        aria-label="Tour"
        side={step.side}
        align={step.side === 'right' ? 'end' : 'center'}
        sideOffset={6}
        collisionPadding={8}
        onOpenAutoFocus={(event) => {
          event.preventDefault();
          next.current?.focus();
        }}
        onEscapeKeyDown={endTour}
        onKeyDown={({ key }) => {
          const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
          if (by) turn(by);
        }}
      >
        <div className="stack" aria-live="polite">
          <h2 className="modal-title">{step.title}</h2>
          <p>{step.text}</p>
        </div>
        <div className="row">
          <span className="grow muted">
            {index + 1} of {TOUR_STEPS.length}
          </span>
          <button className="button" disabled={index === 0} onClick={() => turn(-1)}>
            Back
          </button>
          <button className="button primary" ref={next} onClick={() => turn(1)}>
            {isLast ? 'Finish' : 'Next'}
          </button>
        </div>
        <IconButton icon={X} label="End the tour" onClick={endTour} />
        <Popover.Arrow className="tour-arrow" width={14} height={7} />
      </Popover.Content>
    </Popover.Root>
  );
}

/** Points at the real panels, which go on working under it. */
export function Tour(): ReactElement | null {
  const at = useTour((tour) => tour.at);
  const isSameFile = useFile(({ file }) => file?.id === at?.fileId);
  const hasDialog = useDialog(({ dialog }) => Boolean(dialog));
  const step = at && TOUR_STEPS[at.step];
  const isOnLastStep = at?.step === TOUR_STEPS.length - 1;
  // The last step invites the user to open a dialog, and has then done its work.
  useEffect(() => {
    if (hasDialog && isOnLastStep) endTour();
  }, [hasDialog, isOnLastStep]);
  return step && isSameFile && !hasDialog ? <TourCard index={at.step} step={step} /> : null;
}
