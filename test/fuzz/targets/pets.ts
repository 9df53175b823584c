import assert from 'node:assert/strict';
import { EditError } from '../../../engine/errors.ts';
import { decodeText } from '../../../formats/text.ts';
import { checkAnswers } from '../../../targets/fmm/check/answers.ts';
import { checkPet } from '../../../targets/fmm/check/check-pet.ts';
import { checkControls } from '../../../targets/fmm/check/controls.ts';
import { checkDialect } from '../../../targets/fmm/check/dialect.ts';
import { loadAll } from '../../../targets/fmm/check/loading.ts';
import { checkNames } from '../../../targets/fmm/check/names.ts';
import { subjectOf } from '../../../targets/fmm/check/subject.ts';
import type { LuaPet } from '../../../targets/fmm/lua-pet.ts';
import { packPet } from '../../../targets/fmm/pack.ts';
import { completionsAt, helpAt } from '../../../targets/fmm/source/complete.ts';
import { copyModule } from '../../../targets/fmm/source/copy.ts';
import { setKey } from '../../../targets/fmm/species/edit.ts';
import { readSpecies } from '../../../targets/fmm/species/read.ts';
import { loadLua } from '../../../targets/fmm/vm/load.ts';
import { mutateText } from '../mutations/text.ts';
import { lotOf, sample, textOf, texts, type Target } from '../target.ts';

const createVm = await loadLua();

const SPECIES = [
  'model: fox\nlocomotion: GROUNDED\nscale: 1.5 # Large\nfollow:\n  distance: 3\n  speed: 0.3\n',
  'model: "fox"\nbehaviors:\n  - stay\n  - mine: &near {reach: 2, blocks: [A, "on"]}\n  - wander: *near\n',
  'name: >\n  Red fox\nvariants:\n  - &red\n    model: red\n    weight: 2\n  - <<: *red\n    behaviors: [mine]\n',
];

// prettier-ignore
export const YAML_WORDS = [
  '&a', '*a', '*near', '<<:', '!!str', '!!map', '!x', '|', '>-', '?', '- ', '---', '~', '.inf', '.nan', '0o7',
  '1:30', '2001-01-01', 'yes', 'follow.distance', 'riding:', 'wildSpawn:', 'behaviors', 'variants', 'scale',
];

const MODULES = [
  `local far = 'mine_' .. 'far'
return ai.module { id = 'fmm:pet/mine', revision = 1,
  memories = { [far] = 'boolean' },
  sensors = { ai.sensor { id = 'fmm:pet/mine', sense = function(c)
    c.memory:set(far, c.tick % 2 == 0)
  end } },
}`,
  `local function go(pet) pet:stop() end -- Stays
return ai.module { id = 'fmm:pet/mine', revision = 1,
  behaviors = { ai.behavior { id = 'fmm:pet/mine', priority = 5,
    controls = { ai.controls.move },
    can_start = function(c) return c.tick > 2 end,
    tick = function(c) for i = 1, 2 do go(c.pet) end end,
  } },
}`,
];

// prettier-ignore
const LUA_WORDS = [
  'nil', 'true', '{}', '...', '..', '//', '~', '<const>', '[[', ']]', '--[=[', "'\\u{41}'", '0x1p4', '0/0',
  'c.pet', 'ai', '_ENV', 'function() end', 'goto a', '::a::', 'while true do end', 'error()', 'not ',
  "('x'):rep(1e9)", 'setmetatable({}, {__index = error})', 'dependencies', 'settings', '.a', '()',
];

const PATTERN_USES = `
  local found = { subject:find(pattern) }
  for _ in subject:gmatch(pattern) do end
  return (subject:gsub(pattern, replacement))`;

export const PET_TARGETS: Record<string, Target> = {
  species: {
    seeds: texts(...SPECIES),
    mutate: mutateText(YAML_WORDS),
    run(file) {
      const read = (text: string) => readSpecies({ name: 'case.pet.yml', text });
      const text = decodeText(file);
      if (read(text).problems[0]?.code === 'species-unreadable') return false;
      if (lotOf(file) % 8 === 0) assert.equal(read(setKey(text, ['scale'], 2)).species.scale, 2);
    },
  },
  lua: {
    seeds: texts(...MODULES),
    mutate: mutateText(LUA_WORDS),
    run(file) {
      const source = { name: 'mine.lua', text: decodeText(file) };
      const [{ module }] = loadAll([source], createVm).entries;
      const subject = subjectOf(source, module);
      checkDialect(source);
      if (!subject) return false;
      Array.from([checkNames, checkAnswers, checkControls], (check) => [...check(subject)]);
    },
  },
  'lua-editing': {
    seeds: texts(...MODULES),
    mutate: mutateText(LUA_WORDS),
    run(file) {
      const text = textOf(file);
      const lot = lotOf(file);
      const offset = (lot >> 2) % (text.length + 1);
      if (lot % 4 === 0) copyModule({ name: 'mine.lua', text }, 'copy');
      else if (lot % 4 === 1) helpAt(text, offset);
      else completionsAt(text, offset, { animations: ['idle'], bones: ['body'] });
    },
  },
  'lua-pattern': {
    seeds: texts(
      '^(%a+)%s*=%s*(%d-)$\nkey = 12\n%2 %1',
      '%b()[^%]a-z]?()%f[%w].\n(a (b)) word\n%0%%',
      '(a*)(.-)%1b+\naaa aaab aab\nx',
    ),
    mutate: mutateText(['%', '%1', '%9', '%b', '%f', '[^', '.-', 'a*', 'a?', '()', '^', '$', '%z']),
    run(file) {
      const [pattern, subject = '', replacement = ''] = textOf(file).split('\n');
      const vm = createVm({ random: () => 0.5, print: () => undefined });
      const globals = new Map(Object.entries({ pattern, subject, replacement }));
      const { failure } = vm.run('case.lua', PATTERN_USES, globals, 250_000);
      vm.close();
      if (failure) throw new EditError(failure.message);
    },
  },
  pet: {
    seeds: [...texts(...MODULES), sample('hoglet/pet_behaviors/forage.lua')],
    mutate: mutateText(LUA_WORDS),
    run(file) {
      const text = decodeText(file);
      const name = text.includes('forage') ? 'forage' : 'mine';
      const pet: LuaPet = {
        species: { name: 'case.pet.yml', text: `model: fox\nbehaviors: [${name}]` },
        modules: [{ name: `${name}.lua`, text }],
      };
      return packPet(pet, checkPet(pet, new Map(), createVm)).errors.length === 0;
    },
  },
};
