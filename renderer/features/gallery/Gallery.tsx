import { X } from 'lucide-react';
import { useDeferredValue, useMemo, useRef, type ReactElement } from 'react';
import {
  fitOfText,
  type Description,
  type Descriptions,
} from '../../../engine/describe/description.ts';
import { searchDocument } from '../../../engine/describe/search.ts';
import { OPEN_SIEVE, choicesIn, sift } from '../../../engine/describe/sift.ts';
import { numbersBetween } from '../../../runtime/common/collections.ts';
import { NO_RIG } from '../../../runtime/controller/interpreter.ts';
import { useDescriptions } from '../../scope/descriptions.ts';
import { currentGraphs } from '../../scope/document.ts';
import { Segmented } from '../../ui/Segmented.tsx';
import { Select } from '../../ui/Select.tsx';
import { VirtualList } from '../../ui/VirtualList.tsx';
import { useSize } from '../../ui/use-size.ts';
import { TILE, Tile } from './Tile.tsx';
import { useGallery, type Shelf } from './gallery-state.ts';
import './gallery.css';

const SHELVES = [
  { value: 'actions', label: 'Actions' },
  { value: 'states', label: 'States' },
  { value: 'unused', label: 'Unused frames' },
] as const;
const FILTERS = ['posture', 'tag', 'sound', 'length'] as const;
/** For the scroll bar, and the list's own margins. */
const SPARE_WIDTH = 20;

function matching(descriptions: Descriptions, shelf: Shelf, query: string): Description[] {
  if (shelf === 'unused')
    return descriptions.unused.filter((one) => !query.trim() || fitOfText(one, query) > 0);
  const { states, actions } = searchDocument(currentGraphs(), query, NO_RIG, descriptions);
  return (shelf === 'states' ? states : actions.map(({ id }) => id)).flatMap(
    (id) => descriptions[shelf].get(id) ?? [],
  );
}

export function Gallery(): ReactElement {
  const descriptions = useDescriptions();
  const { shelf, query, sieve } = useGallery();
  const settledQuery = useDeferredValue(query);
  const area = useRef<HTMLDivElement>(null);
  const columns = Math.max(1, Math.floor((useSize(area).width - SPARE_WIDTH) / TILE.width));
  // Names are read once for each query, so that no tile moves away while they are being typed.
  const found = useMemo(
    () => matching(descriptions, shelf, settledQuery),
    [descriptions, shelf, settledQuery],
  );
  const choices = useMemo(() => choicesIn(found), [found]);
  const shown = useMemo(() => sift(found, sieve), [found, sieve]);
  const rows = numbersBetween(0, Math.ceil(shown.length / columns) - 1);

  return (
    <div className="gallery" ref={area} role="group" aria-label="Gallery">
      <div className="row wrap gallery-bar">
        <Segmented
          label="What to look through"
          value={shelf}
          options={SHELVES}
          onChange={(next) => useGallery.setState({ shelf: next, sieve: OPEN_SIEVE })}
        />
        <input
          type="search"
          className="grow"
          aria-label="Search the gallery"
          placeholder="wash, sleep, jump…"
          value={query}
          onChange={({ target }) => useGallery.setState({ query: target.value })}
        />
        {FILTERS.filter((filter) => choices[filter].length > 0 || sieve[filter]).map((filter) => (
          <Select
            key={filter}
            label={`Filter by ${filter}`}
            value={sieve[filter]}
            options={['', ...choices[filter], sieve[filter]]}
            textOf={(choice) => choice || `Any ${filter}`}
            onChange={(choice) => useGallery.setState({ sieve: { ...sieve, [filter]: choice } })}
          />
        ))}
        {sieve.like && (
          <button
            className="button"
            title="Back to the usual order"
            onClick={() => useGallery.setState({ sieve: { ...sieve, like: null } })}
          >
            Like {sieve.like.id} <X />
          </button>
        )}
        <span className="muted" role="status">
          {shown.length}
        </span>
      </div>
      {shown.length === 0 && (
        <p className="empty">
          {descriptions.actions.size === 0 ? 'Looking at the frames…' : 'Nothing matches.'}
        </p>
      )}
      <VirtualList
        key={`${shelf} ${settledQuery} ${sieve.like?.id}`}
        items={rows}
        rowHeight={TILE.height}
        data-testid="gallery-rows"
      >
        {(row) => (
          <div
            className="gallery-row"
            style={{ height: TILE.height, gridTemplateColumns: `repeat(${columns}, 1fr)` }}
          >
            {shown.slice(row * columns, (row + 1) * columns).map((one, column) => (
              <Tile
                key={one.id}
                shelf={shelf}
                described={one}
                place={row * columns + column}
                columns={columns}
              />
            ))}
          </div>
        )}
      </VirtualList>
    </div>
  );
}
