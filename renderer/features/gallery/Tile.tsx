import { ScanSearch } from 'lucide-react';
import { memo, type KeyboardEvent, type ReactElement } from 'react';
import { renameAnimationState } from '../../../engine/behavior/edits.ts';
import {
  effectiveController,
  type ControllerDocument,
} from '../../../engine/controller/document.ts';
import { labelAction, renameFrames } from '../../../engine/controller/edits/labels.ts';
import { namesOf } from '../../../engine/controller/names.ts';
import { describeFrames } from '../../../engine/controller/references.ts';
import type { Description } from '../../../engine/describe/description.ts';
import { OPEN_SIEVE } from '../../../engine/describe/sift.ts';
import { topologyOf } from '../../../engine/graph/topology.ts';
import { browseFrames } from '../../scope/browsed.ts';
import { useDescriptions } from '../../scope/descriptions.ts';
import { edit, useOfGraphs } from '../../scope/document.ts';
import { previewAction } from '../../scope/preview.ts';
import { select, useSelection } from '../../scope/selection.ts';
import { CommitInput } from '../../ui/CommitInput.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { MovingPose } from '../../views/poses/MovingPose.tsx';
import { useGallery, type Shelf } from './gallery-state.ts';

export const TILE = { width: 112, height: 140 };

interface Props {
  shelf: Shelf;
  described: Description;
  place: number;
  columns: number;
}

function nameIn(
  document: ControllerDocument,
  shelf: Shelf,
  { id, frames: [range = [id, id]] }: Description,
): string {
  return (
    (shelf === 'unused' ? namesOf(document).clipOf(range) : namesOf(document)[shelf].nameOf(id)) ??
    ''
  );
}

export const Tile = memo(function Tile({ shelf, described, place, columns }: Props): ReactElement {
  const {
    id,
    text,
    frames: [range = [id, id]],
  } = described;
  const name = useOfGraphs((document) => nameIn(document, shelf, described));
  const isSelected = useSelection(
    (selection) => shelf !== 'unused' && selection[shelf].includes(id),
  );
  // A state is one pose, so it is shown in the first action that stays in it.
  const loop = useOfGraphs((document) =>
    shelf === 'states'
      ? topologyOf(effectiveController(document)).loops.get(id)?.[0]?.id
      : undefined,
  );
  const film = useDescriptions(({ actions }) => actions.get(loop ?? -1));
  const number = shelf === 'unused' ? describeFrames([range]) : String(id);
  const title = `${shelf === 'unused' ? 'frames' : shelf.slice(0, -1)} ${number}`;

  function choose(): void {
    if (shelf === 'unused') return browseFrames(range);
    select({ [shelf]: [id] });
    if (shelf === 'actions') previewAction(id);
  }

  function rename(next: string): void {
    edit('Rename', (document) => {
      if (shelf === 'unused') return renameFrames(document, range, next);
      return shelf === 'states'
        ? renameAnimationState(document, id, next)
        : labelAction(document, id, { name: next });
    });
  }

  /** Leaving a field commits it. */
  function moveByKey(event: KeyboardEvent): void {
    const step = { Enter: event.shiftKey ? -1 : 1, ArrowDown: columns, ArrowUp: -columns }[
      event.key
    ];
    const next = step && document.getElementById(`gallery-name-${place + step}`);
    if (!(event.target instanceof HTMLInputElement) || !(next instanceof HTMLInputElement)) return;
    event.preventDefault();
    next.focus();
    next.select();
  }

  return (
    <div className="tile" data-tile={id} data-selected={isSelected} onKeyDown={moveByKey}>
      <button
        className="tile-picture"
        tabIndex={-1}
        aria-label={`Show ${title}`}
        title={text}
        onClick={choose}
      >
        <MovingPose of={film?.frames.length ? film : described} />
        <span className="tile-number mono">{number}</span>
      </button>
      <IconButton
        icon={ScanSearch}
        label={`Find more like ${title}`}
        onClick={() =>
          useGallery.setState({ query: '', sieve: { ...OPEN_SIEVE, like: described } })
        }
      />
      <CommitInput
        id={`gallery-name-${place}`}
        aria-label={`Name of ${title}`}
        placeholder="Name…"
        value={name}
        onCommit={rename}
        onFocus={choose}
      />
      <span className="guess" title={text}>
        {text}
      </span>
    </div>
  );
});
