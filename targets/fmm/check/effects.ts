import type { Expression } from 'luaparse';
import { problem, type Place, type Problem } from '../../../engine/checks/problem.ts';
import { missingFault, requestFault } from '../simulation/clip-faults.ts';
import { potionFault } from '../simulation/effects.ts';
import { hasBone, type PetModel } from '../simulation/pet-model.ts';
import type { RunningModule } from '../simulation/program.ts';
import { memberOf } from '../source/api.ts';
import { lineOfNode } from '../source/parse.ts';
import type { Script } from '../source/script.ts';
import { placeFor, type Lineup } from './lineups.ts';
import { readSource } from './subject.ts';

/** The texts that an argument can be, each with the place to change it. */
function textsOf(
  argument: Expression | undefined,
  script: Script,
  { module, settings }: RunningModule,
  lineup: Lineup,
): { text: string; place: Place }[] {
  return script.originsOf(argument).flatMap((origin) => {
    const access = script.accessOf(origin);
    const setting = access?.owner === 'c.settings' ? access.name : null;
    const text = setting === null ? script.textOf(origin) : settings.get(setting);
    // An empty setting is the usual way to ask for none.
    if (typeof text !== 'string' || text === '') return [];
    const use = lineup.uses.find(({ name }) => name === module.name);
    const given = setting === null ? undefined : use?.settings.get(setting);
    const place =
      given && text !== module.settings.get(setting ?? '')
        ? { file: lineup.species.file, line: given.line }
        : placeFor(lineup, module, lineOfNode(origin));
    return { text, place };
  });
}

/** Animations that do not play as they may seem to, and potion effects that do not exist. `model` is null where it is not at hand. */
export function checkEffects(lineup: Lineup, model: PetModel | null): Problem[] {
  return [...lineup.owned, ...lineup.wild].flatMap((running) => {
    const { script } = readSource(running.module.source);
    return (script?.calls ?? []).flatMap(({ callee, path, values }) => {
      const access = script?.accessOf(script.resolve(callee));
      if (!script || !access) return [];
      const texts = (index: number): ReturnType<typeof textsOf> =>
        textsOf(values[index], script, running, lineup);
      // A glow's animation is only looked for on a model that has the lantern.
      const glows = path === 'c.pet.set_glow' && texts(1).some(({ text }) => hasBone(model, text));
      const played = path === 'c.pet.play_animation' ? texts(0) : glows ? texts(2) : [];
      const potions = texts(
        memberOf(access.owner, access.name)?.parameters?.indexOf('effect') ?? -1,
      );
      return [
        ...played.flatMap(({ text, place }) => {
          const fault = glows ? model && missingFault(model, text) : requestFault(model, text);
          return fault ? problem(fault.code, fault.text, place) : [];
        }),
        ...potions.flatMap(({ text, place }) => {
          const fault = potionFault(text);
          return fault ? problem('unknown-effect', fault, place) : [];
        }),
      ];
    });
  });
}
