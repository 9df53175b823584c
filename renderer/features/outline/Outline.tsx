import { ChevronDown, ChevronRight, Flag } from 'lucide-react';
import {
  useDeferredValue,
  useMemo,
  useState,
  type KeyboardEvent,
  type MouseEvent,
  type ReactElement,
} from 'react';
import type { FrameSet } from '../../../engine/ballz/frames.ts';
import { ballzRig } from '../../../engine/ballz/pose.ts';
import {
  effectiveController,
  lacksParent,
  originOf,
  type ControllerDocument,
} from '../../../engine/controller/document.ts';
import type { Descriptions } from '../../../engine/describe/description.ts';
import { SEARCH_FILTERS, searchDocument } from '../../../engine/describe/search.ts';
import { topologyOf } from '../../../engine/graph/topology.ts';
import { nodesOf } from '../../../runtime/behavior/nodes.ts';
import { NO_RIG } from '../../../runtime/controller/interpreter.ts';
import { shapeOf, type Action, type Controller } from '../../../runtime/controller/model.ts';
import { useDescriptions } from '../../scope/descriptions.ts';
import { can, useCan, useController, useGraphs } from '../../scope/document.ts';
import { useFrames } from '../../scope/frames.ts';
import { previewAction } from '../../scope/preview.ts';
import {
  addsToSelection,
  select,
  selectNode,
  toggleSelected,
  useSelection,
} from '../../scope/selection.ts';
import { SearchField } from '../../ui/SearchField.tsx';
import { VirtualList } from '../../ui/VirtualList.tsx';
import {
  ActionRef,
  OriginBadge,
  StateRef,
  describeEnds,
  nameOf,
} from '../../views/pickers/references.tsx';
import { Peek } from '../../views/poses/Peek.tsx';
import { StateThumbnail } from '../../views/poses/StateThumbnail.tsx';
import './outline.css';

type Item =
  | { kind: 'states'; number: number }
  | { kind: 'actions'; number: number; action: Action; isInherited: boolean };
type Row =
  Item | { kind: 'behavior'; name: string } | { kind: 'heading'; title: string; total: number };

function rowsOf(
  document: ControllerDocument,
  query: string,
  frames: FrameSet | null,
  descriptions: Descriptions,
  collapsed: Record<string, boolean>,
): Row[] {
  const { states, actions, statesFitBest } = searchDocument(
    document,
    query,
    frames ? ballzRig(frames) : NO_RIG,
    descriptions,
  );
  const controller = effectiveController(document);
  const items = actions.map(
    (action) =>
      ({
        kind: 'actions',
        number: action.id,
        action,
        isInherited: originOf(document, action.id) === 'inherited',
      }) as const,
  );
  const isBreed = document.parent !== null || lacksParent(document);
  const listed = isBreed ? items.filter((item) => item.isInherited) : items;
  const shaped = (shape: string): Item[] =>
    listed.filter(({ action }) => shapeOf(controller, action) === shape);
  const wanted = query.trim().toLowerCase();
  const behaviors = wanted
    ? nodesOf(document.behavior).filter(({ name }) => name.toLowerCase().includes(wanted))
    : [];
  const stateRows = states.map((number) => ({ kind: 'states', number }) as const);
  const byShape = {
    'This breed': isBreed ? items.filter((item) => !item.isInherited) : [],
    States: stateRows,
    [can('clips') ? 'From any state' : 'Containers']: shaped('container'),
    Links: shaped('link'),
    [can('clips') ? 'Within a state' : 'Loops']: shaped('loop'),
  };
  // Matches stay in their order, the best first, and a number that was typed whole comes before all.
  const isExact = ({ number }: Item): boolean => !can('clips') && String(number) === wanted;
  const others = (matches: Item[]): Item[] => matches.filter((item) => !isExact(item));
  const byRank = {
    [`Number ${wanted}`]: [...items, ...stateRows].filter(isExact),
    ...(statesFitBest
      ? { States: others(stateRows), Actions: others(items) }
      : { Actions: others(items), States: others(stateRows) }),
  };
  const groups: Record<string, Row[]> = {
    Behavior: behaviors.map(({ name }) => ({ kind: 'behavior', name })),
    ...(wanted ? byRank : byShape),
  };
  return Object.entries(groups)
    .filter(([, members]) => members.length > 0)
    .flatMap(([title, members]) => [
      { kind: 'heading', title, total: members.length } as const,
      ...(collapsed[title] ? [] : members),
    ]);
}

function describeLinks(controller: Controller, state: number): string {
  const neighbours = topologyOf(controller).neighbours.get(state) ?? [];
  if (neighbours.length > 2) return `↔ ${neighbours[0]} +${neighbours.length - 1}`;
  return neighbours.length > 0 ? `↔ ${neighbours.join(', ')}` : '';
}

function choose(item: Item): void {
  select({ [item.kind]: [item.number] });
  if (item.kind === 'actions') previewAction(item.number);
}

export function Outline(): ReactElement {
  const document = useGraphs();
  const controller = useController();
  const selection = useSelection();
  const frames = useFrames((state) => state.frames);
  const descriptions = useDescriptions();
  const [query, setQuery] = useState('');
  const [collapsed, setCollapsed] = useState<Record<string, boolean>>({});
  const settledQuery = useDeferredValue(query);
  const rows = useMemo(
    () => rowsOf(document, settledQuery, frames, descriptions, collapsed),
    [document, settledQuery, frames, descriptions, collapsed],
  );
  const isItem = (row: Row): row is Item => 'number' in row;
  const isSelected = (row: Row): boolean => isItem(row) && selection[row.kind].includes(row.number);
  const current = rows.findIndex(isSelected);

  function click(item: Item, index: number, event: MouseEvent): void {
    if (!addsToSelection(event)) return choose(item);
    if (!event.shiftKey || current < 0) return toggleSelected(item.kind, item.number);
    const range = rows.slice(Math.min(current, index), Math.max(current, index) + 1).filter(isItem);
    const numbers = (kind: Item['kind']): number[] =>
      range.filter((row) => row.kind === kind).map((row) => row.number);
    select({ states: numbers('states'), actions: numbers('actions') });
  }

  function moveByKey(event: KeyboardEvent): void {
    const isDown = event.key === 'ArrowDown' || (event.key === 'Enter' && current < 0);
    if (!isDown && event.key !== 'ArrowUp') return;
    event.preventDefault();
    const next = isDown
      ? rows.slice(current + 1).find(isItem)
      : rows.slice(0, Math.max(0, current)).findLast(isItem);
    if (next) choose(next);
  }

  const hasModel = useCan('clips');
  const filters = SEARCH_FILTERS.map((filter) => `${filter}:`).join(' ');
  return (
    <section className="panel outline" aria-label="Outline" onKeyDown={moveByKey}>
      <div className="panel-bar">
        <SearchField
          placeholder={hasModel ? 'Search by name' : 'Search: wash, 680…'}
          title={
            hasModel
              ? 'Search by name, note or clip'
              : `Search by number, name, note or what it does, or with ${filters}`
          }
          query={query}
          onChange={setQuery}
        />
      </div>
      {rows.length === 0 && query.trim() === '' && (
        <p className="empty">No states or actions yet.</p>
      )}
      {rows.length === 0 && query.trim() !== '' && (
        <p className="empty">
          Nothing matches.{' '}
          {!hasModel && (
            <>
              Search by number or name, or with <span className="mono">{filters}</span>
            </>
          )}
        </p>
      )}
      <VirtualList
        items={rows}
        revealed={selection.states.length + selection.actions.length === 1 ? current : -1}
        tabIndex={0}
      >
        {(row, index) =>
          row.kind === 'behavior' ? (
            <button className="list-row" onClick={() => selectNode(row.name)}>
              {row.name}
            </button>
          ) : row.kind === 'heading' ? (
            <button
              className="list-row outline-heading"
              aria-expanded={!collapsed[row.title]}
              onClick={() => setCollapsed({ ...collapsed, [row.title]: !collapsed[row.title] })}
            >
              {collapsed[row.title] ? <ChevronRight /> : <ChevronDown />}
              <h3 className="grow">{row.title}</h3>
              {row.total}
            </button>
          ) : (
            <button
              className={`list-row${row.kind === 'actions' && row.isInherited ? ' is-inherited' : ''}`}
              tabIndex={-1}
              aria-pressed={isSelected(row)}
              data-row={`${row.kind} ${row.number}`}
              onClick={(event) => click(row, index, event)}
            >
              <Peek kind={row.kind} number={row.number} />
              {row.kind === 'states' && <StateThumbnail state={row.number} />}
              <span className="grow row">
                {row.kind === 'states' ? (
                  <StateRef number={row.number} />
                ) : (
                  <ActionRef number={row.number} isBrief />
                )}
              </span>
              {row.kind === 'states' && !hasModel && (
                <span className="outline-ends">{describeLinks(controller, row.number)}</span>
              )}
              {row.kind === 'actions' && (
                <>
                  <OriginBadge action={row.number} />
                  {row.action.flagged && !hasModel && (
                    <Flag className="outline-flag" aria-label="flagged" />
                  )}
                  {(row.action.from !== controller.wildcard ||
                    row.action.to !== controller.wildcard) &&
                  (!hasModel ||
                    (row.action.from !== row.action.to &&
                      !nameOf(document, 'actions', row.number)?.includes('→'))) ? (
                    <span className="outline-ends">{describeEnds(controller, row.action)}</span>
                  ) : null}
                </>
              )}
            </button>
          )
        }
      </VirtualList>
    </section>
  );
}
