import { addAction, nextActionId } from '../../engine/controller/edits/actions.ts';
import { withWildcard } from '../../engine/controller/edits/states.ts';
import { unknownBones } from '../../runtime/clips/bones.ts';
import type { PlayOptions } from '../../runtime/clips/layers.ts';
import type { LookOptions } from '../../runtime/clips/look-at.ts';
import { morphNames } from '../../runtime/clips/model.ts';
import { listOf } from '../../runtime/common/prose.ts';
import type { Step } from '../../runtime/controller/steps.ts';
import { lookAtCall, morphCall, playCall } from '../../targets/celestial/calls.ts';
import { useAids } from './aids.ts';
import {
  chooseClip,
  onBench,
  restartBench,
  useBench,
  type BenchState,
  type MixedLayer,
} from './bench.ts';
import { edit, recordTrial, type Trial } from './document.ts';
import { currentClips } from './model.ts';
import { notify } from './notices.ts';
import { usePlayback } from './playback.ts';
import { previewAction } from './preview.ts';
import { select } from './selection.ts';
import { showTab, showWorkspace, useView } from './view.ts';

const EMPTY_MIX = 'The mix has no clips. Add one in the Mixer first.';

const MIX: Trial<Pick<BenchState, 'layers' | 'morphs' | 'layer'>> = {
  label: 'Mixer change',
  read() {
    const { layers, morphs, layer } = useBench.getState();
    return { layers, morphs, layer };
  },
  restore(mix) {
    showTab('mixer');
    useBench.setState(mix);
    restartBench();
  },
};

/** The first time, the mixer starts from the clip that was being watched. */
export function setMixing(isMixing: boolean): void {
  const bench = useBench.getState();
  if (bench.isMixing === isMixing) return;
  const { clip, layers } = bench;
  const isFresh = clip !== null && !layers.some(Boolean);
  useBench.setState({ isMixing, layers: isFresh ? layers.with(0, { clip, options: {} }) : layers });
  restartBench();
}

function setLayer(layer: number, mixed: MixedLayer | null, typingKey?: string): void {
  recordTrial(MIX, typingKey);
  useBench.setState(({ layers }) => ({ layers: layers.with(layer, mixed), layer }));
}

/** From the clip's start, with the layer's own fade. */
export function replayLayer(layer: number): void {
  const mixed = useBench.getState().layers[layer];
  onBench((animator) => {
    if (!mixed || animator.clipOn(layer) === mixed.clip) animator.stop(layer, mixed?.options.fade);
    if (mixed) animator.play(mixed.clip, { ...mixed.options, layer });
  });
  usePlayback.setState({ isPlaying: true });
}

export function setLayerClip(layer: number, clip: string | null): void {
  const options = useBench.getState().layers[layer]?.options ?? {};
  setLayer(layer, clip === null ? null : { clip, options });
  replayLayer(layer);
}

/** What `anim_layer` can change does not restart the clip. */
export function changeLayer(layer: number, change: PlayOptions): void {
  const mixed = useBench.getState().layers[layer];
  if (!mixed) return;
  const options = { ...mixed.options, ...change };
  setLayer(layer, { ...mixed, options }, `layer ${layer} ${Object.keys(change).join()}`);
  const { weight = 1, speed = 1, additive = false, mask = [] } = options;
  if (['loop', 'start', 'hold', 'root_motion'].some((key) => key in change)) replayLayer(layer);
  else
    onBench((animator) => animator.changeLayer(layer, { weight, speed, additive, mask, fade: 0 }));
}

/** With null, the morph goes back to the clips. */
export function setMorph(name: string, weight: number | null): void {
  recordTrial(MIX, weight === null ? undefined : `morph ${name}`);
  const morphs = new Map(useBench.getState().morphs);
  if (weight === null) morphs.delete(name);
  else morphs.set(name, weight);
  useBench.setState({ morphs });
  onBench((animator) => animator.setMorph(name, weight ?? -1));
}

/** The mix as the model can play it now. A reload may have taken away clips and morphs that it names. */
function playableMix(): Pick<BenchState, 'layers' | 'morphs'> {
  const [set, { layers, morphs }] = [currentClips(), useBench.getState()];
  const gone = layers.flatMap((mixed) =>
    mixed && !set?.find(mixed.clip) ? `"${mixed.clip}"` : [],
  );
  if (gone.length > 0)
    throw new Error(
      `The model no longer has ${listOf([...new Set(gone)])}. Change or stop ${gone.length > 1 ? 'those layers' : 'that layer'} in the Mixer first.`,
    );
  // A morph that is gone has no row in the mixer, so the user could not take it out.
  const known = set ? morphNames(set.skeleton) : [];
  return { layers, morphs: new Map([...morphs].filter(([name]) => known.includes(name))) };
}

/** Null unless it is on and can turn the model, as on the stage. */
function activeLook(): LookOptions | null {
  const [set, { isLooking, look }] = [currentClips(), useAids.getState()];
  if (!set || !isLooking || !look?.bones.length) return null;
  return unknownBones(set.skeleton, look.bones).length === 0 ? look : null;
}

export function mixAsLua(): string {
  const { layers, morphs } = playableMix();
  const look = activeLook();
  if (!layers.some(Boolean) && morphs.size === 0 && !look) throw new Error(EMPTY_MIX);
  return [
    ...layers.flatMap((mixed, layer) =>
      mixed ? [playCall(mixed.clip, { ...mixed.options, layer })] : [],
    ),
    ...[...morphs].map(([name, weight]) => morphCall(name, weight)),
    ...(look ? [lookAtCall(look)] : []),
  ].join('\n');
}

/** The upper layers come first, since the script waits for layer 0. */
export function addMixAsAction(): void {
  const { layers, morphs } = playableMix();
  if (!layers.some(Boolean)) throw new Error(EMPTY_MIX);
  const steps = layers
    .flatMap((mixed, layer): Step[] =>
      mixed
        ? [
            {
              kind: 'clip',
              clip: mixed.clip,
              options: { ...mixed.options, ...(layer > 0 && { layer }) },
            },
          ]
        : [],
    )
    .reverse();
  let id = -1;
  const isAdded = edit('Add action', (before) => {
    const { document, wildcard } = withWildcard(before);
    id = nextActionId(document);
    return addAction(document, { from: wildcard, to: wildcard, scripts: [{ steps }] });
  });
  if (!isAdded) return;
  select({ actions: [id] });
  previewAction(id);
  const leftOut = [...morphs.keys(), ...(activeLook() ? ['the look-at'] : [])];
  if (leftOut.length > 0)
    notify(
      `A script cannot set morphs or a look-at, so the action leaves out ${listOf(leftOut)}. Copy Lua has the calls.`,
    );
}

/** Plays a clip; in the mixer, on the selected layer. */
export function showClip(key: string): void {
  const { tab } = useView.getState();
  if (tab === 'mixer') {
    useBench.setState({ clip: key });
    return setLayerClip(useBench.getState().layer, key);
  }
  showWorkspace('clips');
  setMixing(false);
  chooseClip(key);
  usePlayback.setState({ isPlaying: true });
}
