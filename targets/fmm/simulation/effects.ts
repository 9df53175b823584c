import { clamp } from '../../../runtime/common/collections.ts';
import { didYouMean } from '../../../runtime/common/prose.ts';
import { requestFault } from './clip-faults.ts';
import { hasBone } from './pet-model.ts';
import type { SimulatedPet } from './simulated-pet.ts';
import { GROUND } from './terrain.ts';
import { distanceBetween, numberArgument, textArgument, type Methods } from './values.ts';
import type { LuaValue } from './vm.ts';

/** Bukkit's names, old and new. */
const POTION_EFFECTS =
  `SPEED SLOWNESS HASTE MINING_FATIGUE STRENGTH INSTANT_HEALTH INSTANT_DAMAGE JUMP_BOOST
  NAUSEA REGENERATION RESISTANCE FIRE_RESISTANCE WATER_BREATHING INVISIBILITY BLINDNESS NIGHT_VISION HUNGER
  WEAKNESS POISON WITHER HEALTH_BOOST ABSORPTION SATURATION GLOWING LEVITATION LUCK UNLUCK SLOW_FALLING
  CONDUIT_POWER DOLPHINS_GRACE BAD_OMEN HERO_OF_THE_VILLAGE DARKNESS TRIAL_OMEN RAID_OMEN WIND_CHARGED WEAVING
  OOZING INFESTED BREATH_OF_THE_NAUTILUS SLOW FAST_DIGGING SLOW_DIGGING INCREASE_DAMAGE HEAL HARM JUMP CONFUSION
  DAMAGE_RESISTANCE`.split(/\s+/);

const TOUCH_KEPT_TICKS = 20;
const HOVERING_BELOW = 0.02;

/** Null if there is such an effect. */
export function potionFault(name: string): string | null {
  const plain = name
    .trim()
    .toUpperCase()
    .replace(/^MINECRAFT:/, '');
  if (plain === 'NONE' || POTION_EFFECTS.includes(plain)) return null;
  return `There is no potion effect "${name}", so none is applied.${didYouMean(plain, POTION_EFFECTS)}`;
}

/** Null for none. */
function potionOf(pet: SimulatedPet, given: LuaValue): string | null {
  const name = textArgument(given, 'effect');
  const fault = potionFault(name);
  if (fault) pet.warn('unknown-effect', fault);
  return fault || name.toUpperCase() === 'NONE' ? null : name.toUpperCase();
}

function stings(pet: SimulatedPet): Methods {
  const readyAt = { player: 0, 'hostile mob': 0 };
  function sting(
    victim: keyof typeof readyAt,
    isInReach: boolean,
    [effect, duration, amplifier, damage, cooldown]: LuaValue[],
  ): number {
    const potion = potionOf(pet, effect);
    const [ticks, level] = [
      numberArgument(duration, 'duration', 1, 6000),
      numberArgument(amplifier, 'amplifier', 0, 255) + 1,
    ];
    const [hurt, wait] = [
      numberArgument(damage, 'damage', 0),
      numberArgument(cooldown, 'cooldown', 1),
    ];
    if (!isInReach || pet.tick < readyAt[victim]) return 0;
    readyAt[victim] = pet.tick + wait;
    pet.effect(
      'sting',
      [
        `a ${victim}`,
        potion && `${potion} ${level} for ${ticks} ticks`,
        hurt > 0 && `${hurt} damage`,
      ]
        .filter(Boolean)
        .join(', '),
    );
    if (!pet.is('baby')) pet.animation.play('attack', 'a sting');
    return 1;
  }
  return {
    sting_contacts(on, ...rest) {
      const wasTouched = pet.tick - pet.touchedAt < TOUCH_KEPT_TICKS;
      pet.touchedAt = -Infinity;
      return sting('player', wasTouched && on !== false && on !== undefined, rest);
    },
    sting_enemies: (reach, ...rest) =>
      sting('hostile mob', pet.reaches('threat', numberArgument(reach, 'reach', 0, 4)), rest),
  };
}

function looks(pet: SimulatedPet): Methods {
  let isGlowPlaying = false;
  return {
    set_glow(light, bone, animation) {
      const level = Math.trunc(numberArgument(light, 'light', 0, 15));
      const hasLantern = typeof bone === 'string' && hasBone(pet.model, bone);
      if (level !== pet.glow) pet.effect('glow', `light ${level}`);
      // Only the first call starts the loop, so it does not come back after another animation.
      if (pet.glow === null && hasLantern && typeof animation === 'string')
        isGlowPlaying = pet.animation.play(animation, 'the glow', true);
      pet.glow = level;
      return undefined;
    },
    clear_glow() {
      if (pet.glow !== null) pet.effect('glow off');
      if (isGlowPlaying) pet.animation.stop();
      [pet.glow, isGlowPlaying] = [null, false];
      return undefined;
    },
    scale_toward(target, span, ticks, elapsed) {
      const wanted = numberArgument(target, 'target', 0.1, 16);
      const perTick =
        Math.abs(numberArgument(span, 'span', 0.1, 16) - 1) / numberArgument(ticks, 'ticks', 2);
      const most =
        perTick * numberArgument(elapsed, 'elapsed', 0) || (perTick === 0 ? Infinity : 0);
      const swell =
        Math.abs(wanted - pet.swell) <= most + 1e-9
          ? wanted
          : pet.swell + clamp(wanted - pet.swell, -most, most);
      if (swell === wanted && pet.swell !== wanted) pet.effect('size', `${wanted} times its own`);
      pet.swell = swell;
      return undefined;
    },
    play_animation(given) {
      const name = textArgument(given, 'name');
      const fault = requestFault(pet.model, name);
      if (fault) pet.warn(fault.code, fault.text);
      return pet.animation.play(name, `by ${pet.caller.label}`);
    },
  };
}

/** The methods of `c.pet` that work from any callback, and change the world or the model. */
export function effectMethods(pet: SimulatedPet): Methods {
  const onOwner = new Map<string, { level: number; until: number }>();
  return {
    ...looks(pet),
    ...stings(pet),
    drizzle(depth, chance) {
      const { position } = pet.facts;
      const [reach, odds] = [
        numberArgument(depth, 'depth', 1, 8),
        numberArgument(chance, 'chance', 0, 1),
      ];
      if (
        !pet.terrain.isOver('crop', position) ||
        position.y - GROUND > reach ||
        pet.motion.speed > HOVERING_BELOW
      )
        return false;
      pet.effect('drizzle', pet.world.random() < odds ? 'the crop grows a stage' : 'on the crop');
      return true;
    },
    owner_effect(effect, duration, amplifier, range) {
      const potion = potionOf(pet, effect);
      const [ticks, level] = [
        numberArgument(duration, 'duration', 1, 6000),
        numberArgument(amplifier, 'amplifier', 0, 255) + 1,
      ];
      if (
        !potion ||
        distanceBetween(pet.facts.position, pet.facts.owner) > numberArgument(range, 'range', 0)
      )
        return false;
      const had = onOwner.get(potion) ?? { level: 0, until: 0 };
      // A renewal is not news.
      if (had.until <= pet.tick || had.level < level)
        pet.effect('owner effect', `${potion} ${level} for ${ticks} ticks`);
      if (had.level < level || had.until < pet.tick + ticks)
        onOwner.set(potion, { level, until: pet.tick + ticks });
      return true;
    },
  };
}
