import { useState, type ReactElement } from 'react';
import { baseName } from '../../formats/file-names.ts';
import { describeWithoutScp, isOfType } from '../../formats/pe/names.ts';
import type { ListedResource } from '../../main/files/game/listing.ts';
import { count } from '../../runtime/common/prose.ts';
import { Modal } from '../ui/Modal.tsx';
import { VirtualList } from '../ui/VirtualList.tsx';
import './game.css';

interface Props {
  gameFile: string;
  resources: readonly ListedResource[];
  /** Only resources of this type can be chosen. */
  type: string;
  close: (path: string | null) => void;
}

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

export function ResourceList({ gameFile, resources, type, close }: Props): ReactElement {
  const [search, setSearch] = useState('');
  const [marked, setMarked] = useState<string | null>(null);
  const isWanted = (resource: ListedResource): boolean => isOfType(resource, type);
  const matching = resources.filter((resource) =>
    `${resource.type} ${resource.name}`.toLowerCase().includes(search.trim().toLowerCase()),
  );
  const choices = matching.filter(isWanted);
  const rows = [...choices, ...matching.filter((resource) => !isWanted(resource))];
  const at = Math.max(
    0,
    choices.findIndex(({ path }) => path === marked),
  );
  const chosen = choices[at];
  const wanted = resources.filter(isWanted).length;
  const kind = type.toUpperCase();

  return (
    <Modal
      title={baseName(gameFile)}
      width={520}
      onCancel={() => close(null)}
      onSubmit={() => close(chosen?.path ?? null)}
      submitLabel="Open"
      canSubmit={chosen !== undefined}
    >
      <p className={wanted > 0 ? 'muted' : 'warning-text'}>
        {wanted > 0
          ? `${count(wanted, kind)} among ${count(resources.length, 'resource')}.`
          : `This file holds ${count(resources.length, 'resource')}, but no ${kind} to open.`}
      </p>
      {wanted === 0 && type === 'scp' && (
        <p className="muted">
          {baseName(gameFile)}: {describeWithoutScp(gameFile)}.
        </p>
      )}
      <input
        aria-label="Search resources"
        placeholder="Search by type or name"
        spellCheck={false}
        value={search}
        onChange={(event) => setSearch(event.target.value)}
        onKeyDown={(event) => {
          const next = event.key in STEPS && choices[at + (STEPS[event.key] ?? 0)];
          if (!next) return;
          event.preventDefault();
          setMarked(next.path);
        }}
      />
      <VirtualList
        items={rows}
        revealed={chosen ? at : -1}
        className="scroll well game-list resources"
      >
        {(resource) => (
          <button
            type="button"
            className="list-row"
            disabled={!isWanted(resource)}
            aria-pressed={resource === chosen}
            onClick={() => setMarked(resource.path)}
            onDoubleClick={() => close(resource.path)}
          >
            <span className="resource-type mono clip">{resource.type}</span>
            <span className="grow clip">{resource.name}</span>
            {resource.path.endsWith(`@${resource.language}.${type}`) && (
              <span className="badge">language {resource.language}</span>
            )}
            <span className="muted">{count(resource.size, 'byte')}</span>
          </button>
        )}
      </VirtualList>
    </Modal>
  );
}
