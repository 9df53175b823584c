import { describe, expect, it } from 'vitest';
import { readSpecies } from '../../../../targets/fmm/species/read.ts';
import { PetRun, hogletClips, hogletPet, type PetRunOptions } from '../../../support/pets.ts';

const clips = hogletClips();
const hoglet = (options: PetRunOptions = {}): PetRun =>
  new PetRun(hogletPet(), { clips, ...options });
const isPlaying = (clip: string) => (run: PetRun) =>
  (run.report.showing.action?.name ?? run.report.showing.base) === clip;
const NIGHT = { night: true, creature: [0, 0], owner: [2, 0] } as const;

describe('the hoglet sample', () => {
  it('has a faultless species file, and times its clips by their true lengths', () => {
    const { species, modules } = hogletPet();
    expect(readSpecies(species).problems).toEqual([]);
    const lengths = /CLIP_TICKS = \{(.*?)\}/s.exec(modules[0]?.text ?? '')?.[1] ?? '';
    const timed = [...lengths.matchAll(/(\w+) = (\d+)/g)];
    expect(timed).toHaveLength(8);
    for (const [, clip = '', ticks] of timed)
      expect((clips.find(clip)?.seconds ?? 0) * 20).toBeCloseTo(Number(ticks));
  });

  it.each([1, 2, 3])('runs to its owner, and sniffs twice at a scent (seed %d)', (seed) => {
    const run = hoglet({ seed }).until(isPlaying('walk'), 25);
    run.until(({ active }) => active.includes('forage'), 100).until(isPlaying('sniff'), 80);
    run.until(({ active }) => !active.includes('forage'));
    expect(run.named('animation').filter((clip) => clip === 'sniff')).toHaveLength(2);
    expect(run.memory('forage_full')).toBe('true');
    run.until(({ active }) => active.includes('forage'), 300);
    expect(run.to(2400).named('enter')).toEqual(expect.arrayContaining(['wander', 'idle_look']));
    expect([run.problems, run.all('error')]).toEqual([[], []]);
  });

  it('drops a scent to follow its owner', () => {
    const run = hoglet().until(isPlaying('sniff'));
    run.world.set('owner', [-10, 0]);
    expect(run.to(run.tick + 4).report.preemption).toMatchObject({
      winner: 'fmm:pet/follow_owner',
      losers: ['fmm:pet/forage'],
    });
    expect(run.memory('forage_scent')).toBeNull();
    expect(run.to(run.tick + 1).report.showing).toMatchObject({ base: 'walk', action: null });
  });

  it.each([
    ['day breaks', 'night', false],
    ['its owner leaves', 'owner', [15, 0]],
  ] as const)('sleeps at night, and gets up through its transitions when %s', (_, set, to) => {
    const run = hoglet({ given: NIGHT, changes: [[230, set, to]] }).to(262);
    const played = run
      .all('animation')
      .flatMap(({ name, why }) => (why.startsWith('by ') ? name : []));
    expect(played.slice(played.indexOf('idle_to_sit')).slice(0, 7)).toEqual([
      'idle_to_sit',
      'sit',
      'sit_to_sleep',
      'sleep',
      'sleep',
      'sleep_to_sit',
      'sit_to_idle',
    ]);
    expect(run.active).not.toContain('forage_nap');
    expect(run.problems).toEqual([]);
  });

  it('jumps up when it is told to stay', () => {
    const run = hoglet({ given: NIGHT, changes: [[150, 'staying', true]] }).to(155);
    expect([run.active, run.report.showing.action.name]).toEqual([['stay'], 'sit_to_idle']);
  });
});
