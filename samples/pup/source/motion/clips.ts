import { link, loop, type Clip } from './clip.ts';
import { changeGait, halt, run, RUN, setOff, walk, WALK } from './gaits.ts';
import { breathe, lookAround } from './overlays.ts';
import { dozeOff, lieDown, sitDown, sitUp, standUp, wake } from './postures.ts';
import { idle, lie, sit, sleep } from './rests.ts';
import { attack, eat, lunge } from './tricks.ts';

export const CLIPS: Clip[] = [
  loop('idle', idle),
  loop('walk', walk),
  loop('run', run),
  loop('sit', sit),
  loop('lie', lie),
  loop('sleep', sleep),
  link('idle_to_sit', idle, sit, sitDown),
  link('sit_to_idle', sit, idle, standUp),
  link('sit_to_lie', sit, lie, lieDown),
  link('lie_to_sit', lie, sit, sitUp),
  link('lie_to_sleep', lie, sleep, dozeOff),
  link('sleep_to_lie', sleep, lie, wake),
  link('idle_to_walk', idle, walk, setOff),
  link('walk_to_idle', walk, idle, halt),
  link('walk_to_run', walk, run, changeGait(WALK, RUN)),
  link('run_to_walk', run, walk, changeGait(RUN, WALK)),
  link('attack', idle, idle, attack),
  link('lunge', idle, idle, lunge),
  link('eat', idle, idle, eat),
  breathe,
  loop('look_around', lookAround, ['neck', 'head', 'ear_l', 'ear_r']),
];
