import { FilePlus, PawPrint, Repeat, TriangleAlert, Workflow, Zap } from 'lucide-react';
import { useState, type KeyboardEvent, type ReactElement } from 'react';
import { distinctName } from '../../../engine/clips/clip-names.ts';
import { isBlockbenchName } from '../../../formats/file-names.ts';
import { describeSeconds } from '../../../runtime/clips/clip-set.ts';
import { useAnalysis } from '../../scope/analysis.ts';
import { useBench } from '../../scope/bench.ts';
import { useController } from '../../scope/document.ts';
import { useFile } from '../../scope/file.ts';
import { showClip } from '../../scope/mixing.ts';
import { useClips } from '../../scope/model.ts';
import { SearchField } from '../../ui/SearchField.tsx';
import { VirtualList } from '../../ui/VirtualList.tsx';
import '../../views/clips/clips.css';
import { CommandButton } from '../../views/commands/CommandButton.tsx';

export function ClipList(): ReactElement {
  const set = useClips();
  const all = set?.clips ?? [];
  const chosen = useBench((bench) => bench.clip);
  const problems = useAnalysis((analysis) => analysis.problems);
  const hasController = useController().actions.length > 0;
  const canBePet = useFile(({ file }) => isBlockbenchName(file?.modelPath ?? ''));
  const [query, setQuery] = useState('');
  const clips = all.filter(({ key, events }) =>
    [key, ...events.map(({ name }) => name)].some((text) =>
      text.toLowerCase().includes(query.trim().toLowerCase()),
    ),
  );
  const current = clips.findIndex(({ key }) => key === chosen);

  function moveByKey(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const next = step && clips[current + step];
    if (step) event.preventDefault();
    if (next) showClip(next.key);
  }

  return (
    <section className="panel" aria-label="Clips" onKeyDown={moveByKey}>
      <div className="panel-bar">
        <SearchField placeholder="Clips or events" query={query} onChange={setQuery} />
        {!canBePet && <CommandButton id="clips.import" icon={FilePlus} />}
      </div>
      {clips.length === 0 && <p className="empty">{query ? 'Nothing matches.' : 'No clips.'}</p>}
      <VirtualList items={clips} revealed={current} tabIndex={0} style={{ paddingTop: 4 }}>
        {({ key, seconds, loop, events }) => {
          const problem = problems?.find(({ place }) => place.clip === key);
          return (
            <button
              className="list-row clip-row"
              tabIndex={-1}
              aria-pressed={key === chosen}
              data-clip={key}
              title={key}
              onClick={() => showClip(key)}
            >
              <Repeat
                className="muted"
                aria-label="loops"
                aria-hidden={!loop}
                visibility={loop ? undefined : 'hidden'}
              />
              <span className="grow clip">{set && distinctName(set, { key })}</span>
              {problem && <TriangleAlert className="warning-text" aria-label={problem.message} />}
              {events.length > 0 && (
                <span className="badge added">
                  <Zap aria-label="events" />
                  {events.length}
                </span>
              )}
              <span className="mono muted">{describeSeconds(Number(seconds.toFixed(2)))}</span>
            </button>
          );
        }}
      </VirtualList>
      {!hasController && all.length > 0 && (
        <div className="clip-list-foot">
          <CommandButton id="clips.build" icon={Workflow} text="Build controller…" />
          {canBePet && <CommandButton id="pet.new" icon={PawPrint} text="Make a pet…" />}
        </div>
      )}
    </section>
  );
}
