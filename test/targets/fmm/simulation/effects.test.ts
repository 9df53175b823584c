import { describe, expect, it } from 'vitest';
import { hogletClips, type PetRun } from '../../../support/pets.ts';
import { printed, shown, ticking } from './lua.ts';

const clips = hogletClips();
const effects = (run: PetRun): string[] =>
  run.all('effect').map(({ tick, name, why }) => `${tick} ${name}: ${why}`);

describe('effects', () => {
  it('loop a glow’s animation only on a model with the bone', () => {
    const glowing = (bone: string): PetRun =>
      ticking(`if c.tick < 2 then pet:set_glow(99, '${bone}', 'sit') else pet:clear_glow() end`, {
        clips,
      });
    const run = glowing('snout');
    expect(run.watch(3, ({ report }) => report.glow)).toEqual([15, 15, null]);
    expect(run.timed('animation')).toEqual(['sit@0', 'spawn@0', 'idle@2']);
    expect(glowing('lantern').to(3).timed('animation')).toEqual(['spawn@0']);
  });

  it('ease the size, on top of the species’ and a baby’s', () => {
    const run = ticking('pet:scale_toward(2, 2, 4, 1)', {
      species: 'scale: 4',
      given: { baby: true },
    });
    expect(run.watch(5, ({ report }) => report.size)).toEqual([2.5, 3, 3.5, 4, 4]);
  });

  it('sting a mob in reach once for each cooldown, with an adult’s attack', () => {
    const sting = `print(pet:sting_enemies(1, 'poison', 40, 1, 2, 2))`;
    const given = { creature: [0, 0], threat: [1, 0] } as const;
    const run = ticking(sting, { given, clips, changes: [[3, 'threat', [9, 0]]] }).to(5);
    expect(printed(run)).toEqual(['1', '0', '1', '0', '0']);
    expect(effects(run)[0]).toBe('0 sting: a hostile mob, POISON 2 for 40 ticks, 2 damage');
    expect(run.named('animation')).toEqual(['attack', 'spawn', 'attack']);
    const baby = ticking(sting, { given: { ...given, baby: true }, clips }).to(1);
    expect(baby.named('animation')).toEqual(['spawn']);
  });

  it('sting a player who touched a wild pet, unless the touch was cleared', () => {
    const touched = (wild: boolean, first: string): string | undefined =>
      printed(
        ticking(
          `if c.tick == 3 then ${first} print(pet:sting_contacts(true, 'NONE', 1, 0, 0, 1)) end`,
          { given: { wild, creature: [0, 0], owner: [0.5, 0] }, changes: [[1, 'owner', [9, 0]]] },
        ).to(4),
      )[0];
    expect(touched(true, '')).toBe('1');
    expect(touched(true, `pet:sting_contacts(false, 'NONE', 1, 0, 0, 1)`)).toBe('0');
    expect(touched(false, '')).toBe('0');
  });

  it('drizzle only on a crop within the depth', () => {
    const options = { locomotion: 'FLYING', given: { creature: [0, 0], crop: [0, 0] } } as const;
    expect(shown('pet:drizzle(4, 1), pet:drizzle(1, 1)', options)).toBe('true false');
    expect(shown('pet:drizzle(4, 1)', { locomotion: 'FLYING' })).toBe('false');
  });

  it('reach an owner in range, and warn once of an effect that does not exist', () => {
    const run = ticking(
      `print(pet:owner_effect('SPEED', 99, 0, 30), pet:owner_effect('SPEED', 99, 0, 5),
        pet:owner_effect('SPEEED', 99, 0, 30))`,
    ).to(3);
    expect(new Set(printed(run))).toEqual(new Set(['true false false']));
    expect(effects(run)).toEqual(['0 owner effect: SPEED 1 for 99 ticks']);
    expect(run.problems).toMatchObject([{ code: 'unknown-effect' }]);
  });
});

describe('the model', () => {
  it('plays an animation once, even a looping one, and goes back to idle', () => {
    const run = ticking(`if c.tick == 25 then print(pet:play_animation('sit')) end`, { clips });
    expect(run.to(100).timed('animation')).toEqual(['spawn@0', 'idle@20', 'sit@25', 'idle@85']);
    expect(printed(run)).toEqual(['true']);
  });

  it('plays an animation from its start each time that it is asked for', () => {
    const run = ticking(`if c.tick % 20 == 0 then pet:play_animation('sniff') end`, { clips });
    expect(run.to(60).timed('animation')).toEqual([
      'sniff@0',
      'spawn@0',
      'sniff@20',
      'idle@20',
      'sniff@40',
    ]);
    expect(run.all('event')).toHaveLength(3);
  });

  it('answers false for an animation that it lacks', () => {
    const run = ticking(`print(pet:play_animation('snif'))`, { clips }).to(2);
    expect(printed(run)).toEqual(['false', 'false']);
    expect(run.problems).toMatchObject([{ code: 'missing-animation' }]);
  });
});
