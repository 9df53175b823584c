import { Copy, Play, Plus, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { morphNames } from '../../../runtime/clips/model.ts';
import { useBench, type MixedLayer } from '../../scope/bench.ts';
import { changeLayer, replayLayer, setLayerClip, setMorph } from '../../scope/mixing.ts';
import { useClips } from '../../scope/model.ts';
import { useView } from '../../scope/view.ts';
import { IconButton } from '../../ui/IconButton.tsx';
import '../../views/clips/clips.css';
import { CommandButton } from '../../views/commands/CommandButton.tsx';
import { ClipPicker } from '../../views/pickers/ClipPicker.tsx';

function Progress({ layer }: { layer: number }): ReactElement {
  const state = useBench(({ layerStates }) => layerStates[layer]);
  return (
    <span
      className="layer-progress"
      title={state ? undefined : 'It has ended. Play it again, or tick Loop or Hold.'}
    >
      <i style={{ width: `${state?.length ? (100 * state.time) / state.length : 0}%` }} />
    </span>
  );
}

function LayerRow({ layer, mixed }: { layer: number; mixed: MixedLayer | null }): ReactElement {
  const isSelected = useBench((bench) => bench.layer === layer);
  const { weight = 1, additive, mask = [] } = mixed?.options ?? {};
  function select(): void {
    useBench.setState({ layer });
    useView.setState({ clipPage: 'layer' });
  }
  return (
    <div
      className={`layer-row${isSelected ? ' is-selected' : ''}`}
      onFocus={select}
      onClick={select}
    >
      <span className="mono muted">{layer}</span>
      <ClipPicker label={`Clip on layer ${layer}`} onPick={(clip) => setLayerClip(layer, clip)}>
        {mixed?.clip ?? <span className="muted">Add a clip</span>}
      </ClipPicker>
      {mixed && (
        <>
          <input
            type="range"
            aria-label={`Weight of layer ${layer}`}
            min={0}
            max={1}
            step={0.05}
            value={weight}
            onChange={({ target }) => changeLayer(layer, { weight: Number(target.value) })}
          />
          <span className="mono muted">{weight.toFixed(2)}</span>
          <Progress layer={layer} />
          <span className="muted clip">
            {[additive && 'additive', ...mask].filter(Boolean).join(', ')}
          </span>
          <IconButton
            icon={Play}
            label={`Play layer ${layer} again`}
            onClick={() => replayLayer(layer)}
          />
          <IconButton
            icon={X}
            label={`Stop layer ${layer}`}
            onClick={() => setLayerClip(layer, null)}
          />
        </>
      )}
    </div>
  );
}

function MorphRow({ name }: { name: string }): ReactElement {
  const weight = useBench(({ morphs }) => morphs.get(name));
  return (
    <div className={`morph-row${weight === undefined ? ' is-unset' : ''}`}>
      <span className="clip" title={name}>
        {name}
      </span>
      <input
        type="range"
        aria-label={`Morph ${name}`}
        min={0}
        max={2}
        step={0.05}
        value={weight ?? 0}
        onChange={({ target }) => setMorph(name, Number(target.value))}
      />
      <span className="mono muted">{weight?.toFixed(2) ?? 'clip'}</span>
      <IconButton
        icon={X}
        label={`Hand ${name} back to the clips`}
        disabled={weight === undefined}
        onClick={() => setMorph(name, null)}
      />
    </div>
  );
}

export function MixerPanel(): ReactElement {
  const layers = useBench((bench) => bench.layers);
  const set = useClips();
  const morphs = set ? morphNames(set.skeleton) : [];
  return (
    <div className="dock-columns">
      <div className="dock-column mixer-layers">
        <div className="row event-bar">
          <h3 className="grow">Layers</h3>
          <CommandButton id="clips.mixAction" icon={Plus} text="Add as action" />
          <CommandButton id="clips.copyMix" icon={Copy} text="Copy Lua" />
        </div>
        <div className="scroll">
          {layers.map((mixed, layer) => (
            <LayerRow key={layer} layer={layer} mixed={mixed} />
          ))}
        </div>
      </div>
      {morphs.length > 0 && (
        <div className="dock-column">
          <div className="row event-bar">
            <h3>Morphs</h3>
          </div>
          <div className="scroll">
            {morphs.map((name) => (
              <MorphRow key={name} name={name} />
            ))}
          </div>
        </div>
      )}
    </div>
  );
}
