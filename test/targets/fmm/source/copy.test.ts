import { describe, expect, it } from 'vitest';
import { EditError } from '../../../../engine/errors.ts';
import { moduleNameOf } from '../../../../targets/fmm/simulation/module.ts';
import { blankModule, copyModule, moduleNameFault } from '../../../../targets/fmm/source/copy.ts';
import { STAND_INS } from '../../../../targets/fmm/stand-ins.ts';
import { check, moduleOf, problemsOf, sensor } from '../check/harness.ts';

describe('copyModule', () => {
  it.each(STAND_INS.flatMap((source) => ['mine', '2nd-try.b'].map((name) => ({ source, name }))))(
    'lets $name run beside $source.name',
    ({ source, name }) => {
      const copy = copyModule(source, name);
      const original = moduleNameOf(source.name);
      const { problems, program } = check(`behaviors: [${original}, ${name}]`, [copy]);
      expect(problems.filter(({ code }) => code !== 'never-wins')).toEqual([]);
      expect(program.owned).toEqual([original, name]);
      expect(copy).toEqual({ name: `${name}.lua`, text: expect.not.stringContaining('stand-in') });
      expect(copy.text.split('\n')[0]).toBe(source.text.split('\n')[0]);
    },
  );

  it('changes only its own names', () => {
    const text = (name: string, idle: string): string => `-- nap_to is where naps are taken.
      local KEY = "${name}_to"
      return ai.module { id = 'fmm:pet/${name}', revision = 1,
        dependencies = { 'fmm:pet/nap_base' }, settings = { nap_to = 1, clip = 'idle' },
        memories = { [KEY] = 'position', ${idle} = 'boolean' },
        sensors = { ai.sensor { id = 'fmm:pet/${name}_clock', sense = function(ctx)
          local m = ctx.memory
          m:forget(KEY); m:set('${idle}', true); m:get('nap_base_n')
          ctx.pet:play_animation('idle'); print(ctx.settings.nap_to)
        end } } }`;
    expect(copyModule({ name: 'a/Nap.lua', text: text('nap', 'idle') }, 'doze').text).toBe(
      text('doze', 'doze_idle'),
    );
  });

  it('follows names that are put together', () => {
    const text = (name: string): string => `local NAME = '${name}'
      return ai.module { id = 'fmm:pet/' .. NAME, revision = 1,
        memories = { [NAME .. '_n'] = 'integer', ${name}_1 = 'integer' },
        sensors = { ai.sensor { id = 'fmm:pet/' .. NAME .. '_s', sense = function(c)
          c.memory:get(NAME .. '_n'); c.memory:get('${name}_' .. 1)
        end } } }`;
    expect(copyModule({ name: 'nap.lua', text: text('nap') }, 'doze').text).toBe(text('doze'));
  });

  it('keeps apart two memories that would get one name', () => {
    const memories = "memories = { to = 'integer', nap_to = 'boolean' },";
    const uses = sensor("c.memory:set('to', 1) c.memory:set('nap_to', true)", 'other');
    const original = moduleOf('nap', memories + uses);
    expect(problemsOf('behaviors: [nap, doze]', [original, copyModule(original, 'doze')])).toEqual(
      [],
    );
  });

  it('refuses a bad name, its own name, and a file that does not compile', () => {
    expect(() => copyModule(moduleOf('nap'), 'a b')).toThrow(EditError);
    expect(() => copyModule(moduleOf('nap'), 'nap')).toThrow(/already/);
    expect(() => copyModule(moduleOf('nap', '{'), 'doze')).toThrow(/does not compile/);
  });
});

it.each(['', 'Nap', 'a/b', '..', 'nap.lua', 'con', 'drift', 'x'.repeat(101)])(
  'the name "%s" is refused',
  (name) => expect(moduleNameFault(name, ['drift'])).toMatch(/\.$/),
);

it.each(['nap', '2nd-try.b', 'end'])('a blank module called %s runs', (name) => {
  expect(moduleNameFault(name, ['drift'])).toBeNull();
  expect(problemsOf(`behaviors: [stay, ${name}, hover]`, [blankModule(name)])).toEqual([]);
});
