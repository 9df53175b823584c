import { fromBase64 } from '@exodus/bytes/base64.js';
import { eventsOfKind, type Timeline } from '../../../engine/controller/timeline.ts';
import { InputError, messageOf } from '../../../engine/errors.ts';
import type { SourceFile } from '../../../formats/binary.ts';
import { readAdpcmWav } from '../../../formats/sound/wav.ts';
import { countLeading, getOrCreate } from '../../../runtime/common/collections.ts';
import { ticksIn } from '../../../runtime/controller/player.ts';
import { answer, api } from '../../scope/api.ts';
import { currentFile } from '../../scope/file.ts';
import { attempt } from '../../scope/notices.ts';
import { usePlayback } from '../../scope/playback.ts';
import { currentScope, scoped } from '../../scope/scope.ts';
import { useSession, type Session } from '../../scope/session.ts';
import { useSoundList } from '../../scope/sound-list.ts';

/** At a high speed, or in a loop that takes no time, more would only be a din. */
const MOST_VOICES = 6;
/** A sound that took longer to load is dropped, as it would no longer match the picture. */
const LATEST_MILLISECONDS = 400;
/** The playhead passes no more ticks at once unless it was moved, or is too fast to listen to. */
const LONGEST_STRIDE = 10;

let audio: AudioContext | undefined;
/** Null for a WAV that is missing or broken, which is then not asked for again. */
const buffers = scoped(() => new Map<string, Promise<AudioBuffer | null>>());
const voices = new Set<AudioBufferSourceNode>();

export function isMuted({ settings }: Session = useSession.getState()): boolean {
  return settings.sound === 'off';
}

async function decode(file: SourceFile, context: AudioContext): Promise<AudioBuffer> {
  const samples = readAdpcmWav(file);
  try {
    if (!samples) return await context.decodeAudioData(file.bytes.slice().buffer);
    const { channels, rate } = samples;
    const buffer = context.createBuffer(channels.length, channels[0]?.length || 1, rate);
    channels.forEach((channel, index) => buffer.copyToChannel(channel, index));
    return buffer;
  } catch (error) {
    throw new InputError(file.name, null, `this sound cannot be played. ${messageOf(error)}`);
  }
}

async function bufferOf(sound: number): Promise<AudioBuffer | null> {
  const [{ listPath, wavs }, path] = [useSoundList.getState(), currentFile()?.path];
  const wav = wavs[sound];
  if (!wav || !listPath || !path) return null;
  return getOrCreate(buffers(), wav, async () => {
    let buffer: AudioBuffer | null = null;
    await attempt(async () => {
      const sent = await answer(api.sounds.wav.$post({ json: { path, listPath, wav } }));
      if (!sent) return;
      audio ??= new AudioContext();
      buffer = await decode({ name: sent.name, bytes: fromBase64(sent.base64) }, audio);
    });
    return buffer;
  });
}

async function play(sound: number): Promise<void> {
  const due = performance.now();
  const buffer = await bufferOf(sound);
  if (!buffer || !audio) return;
  // A browser keeps a page silent until it has been clicked, and would then play all that had piled up.
  if (audio.state !== 'running') await audio.resume();
  const isWanted = usePlayback.getState().isPlaying && !isMuted();
  if (!isWanted || voices.size >= MOST_VOICES || performance.now() - due > LATEST_MILLISECONDS)
    return;
  const voice = new AudioBufferSourceNode(audio, { buffer });
  voice.onended = () => voices.delete(voice);
  voice.connect(audio.destination);
  voices.add(voice);
  voice.start();
}

function hush(): void {
  for (const voice of voices) voice.stop();
  voices.clear();
}

function soundsIn({ events }: Timeline, firstTick: number, lastTick: number): Set<number> {
  const before = (tick: number): number => countLeading(events, ({ at }) => ticksIn(at) < tick);
  const passed = events.slice(before(firstTick), before(lastTick + 1));
  return new Set(eventsOfKind({ events: passed }, 'sound').map(({ sound }) => sound));
}

/** Fetches a timeline's sounds ahead of the playhead. */
function preload(): void {
  const timeline = usePlayback.getState().performance?.timeline;
  if (!timeline || isMuted()) return;
  for (const sound of soundsIn(timeline, 0, Infinity)) void bufferOf(sound);
}

/** Plays the sounds that the playhead passes. Scrubbing and stepping are silent. */
export function runSpeaker(): void {
  usePlayback.subscribe(({ performance, tick, offset, isPlaying }, before) => {
    if (!performance || isMuted() || useSoundList.getState().listPath === null) return;
    if (performance !== before.performance) preload();
    if (!isPlaying) return;
    const stride = offset + tick - (before.offset + before.tick);
    const starts =
      tick === 0 && (stride !== 0 || !before.isPlaying || performance !== before.performance);
    if (!starts && (stride <= 0 || stride > LONGEST_STRIDE)) return;
    for (const sound of soundsIn(performance.timeline, starts ? 0 : tick - stride + 1, tick))
      void attempt(() => play(sound));
  });
  useSoundList.subscribe(() => {
    hush();
    buffers().clear();
    preload();
  });
  currentScope().whileShown(() => {
    const stop = useSession.subscribe((session) => isMuted(session) && hush());
    return () => {
      stop();
      hush();
    };
  });
}
