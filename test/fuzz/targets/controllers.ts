import assert from 'node:assert/strict';
import { checkDocument } from '../../../engine/checks/check.ts';
import { NO_LABELS } from '../../../engine/controller/document.ts';
import { NO_NAMES, NO_NAMES_ON_MODEL } from '../../../engine/controller/names.ts';
import { playThrough } from '../../../engine/controller/timeline.ts';
import { readScp } from '../../../formats/scp/read.ts';
import { writeScp } from '../../../formats/scp/write.ts';
import { parseClipping, printClipping } from '../../../formats/script/clipping.ts';
import { parseController } from '../../../formats/script/parse-controller.ts';
import { parseScript } from '../../../formats/script/parse-script.ts';
import { printController } from '../../../formats/script/print-controller.ts';
import { printScript } from '../../../formats/script/print-script.ts';
import { encodeText } from '../../../formats/text.ts';
import type { Controller } from '../../../runtime/controller/model.ts';
import { mutateBytes } from '../mutations/bytes.ts';
import { mutateJson } from '../mutations/json.ts';
import { mutateText } from '../mutations/text.ts';
import { jsons, readBack, textOf, texts, type Target } from '../target.ts';

const SCRIPTS = [
  'frames 1..4\nframe (5..6) x2\nglue 3\ncue 2\nsound 4 5',
  'loop 2..3\n  play 0 2\n  chance 40\n    frame 7 # Rare\n  else\n    layer 0 1 2',
  'if 1 2\n  playStore 0\n  routeTo 0\nsetFudgerTarget roll -40..-5\nframesToEnd 5',
  'startBlockLoop1 rand2 1 4 playAction2 0 1 endBlock0',
  'clip walk start 0.2 end 0.55 speed 1.5\nloop 2\n  clip "a b" layer 1 mask (neck, "!jaw") once wait\nstop 1',
  'blend (strafe, speed) damp 0.3 root_motion\n  clip idle at (0, 0)\n  clip walk at (0, 1) pace 1 phase 0.2 cycles 2',
  'crossfade 0.2 inertial match within 0.3\nclip walk fade 0.1 ease smooth exit 0.5 speed rate',
];

// prettier-ignore
export const SCRIPT_WORDS = [
  'loop', 'else', 'listen', 'play 1', 'layerIf', 'playRecall', 'raw 0x40000070', 'unframed', 'aligned',
  'unclosed', 'nothing', 'unmatched endBlock0', 'startPos', 'endPos', 'rand2 1', 'x9999', '..', 'for 9',
  'speed 999', 'fade', 'poolOffsets 0 0', 'deadWords 0 1', 'banner "a"', 'script', 'clip nod', '"\\u0000"',
];

const CONTROLLERS = texts(
  ...SCRIPTS.filter((script) => !script.includes('clip')).map(
    (script) => `scp 1
states 4
neutral 3
wildcard 0
state 1 sitting
clip nod 4..6
# The first
action 0 "sit still" from sitting to 2 flagged
  dialogRole 2
  script
    frame 1
action 1 from 2 to 1
  script
${script.replace(/^/gm, '    ')}
`,
  ),
);

const written = (bytes: Uint8Array) => ({ name: 'written', bytes });

function checkAndPlay(controller: Controller): void {
  checkDocument({ controller, labels: NO_LABELS, parent: null }, 'flagged', null);
  const pushes = controller.actions.slice(-1).map(({ id }) => ({ action: id }));
  playThrough(controller, { from: 1, pushes, rule: 'flagged', seed: 1, mostSeconds: 2 });
}

export const CONTROLLER_TARGETS: Record<string, Target> = {
  scp: {
    seeds: CONTROLLERS.map((bytes) => writeScp(parseController(written(bytes)))),
    mutate: mutateBytes,
    run(file) {
      const scp = readScp(file);
      const text = printController({ ...scp, labels: NO_LABELS, comments: {} });
      const fromText = readBack(() => parseController(written(encodeText(text))));
      for (const source of [scp, fromText])
        assert.ok(Buffer.from(file.bytes).equals(writeScp(source)), 'The bytes changed');
      checkAndPlay(scp.controller);
    },
  },
  'scp-text': {
    seeds: CONTROLLERS,
    mutate: mutateText(SCRIPT_WORDS),
    run(file) {
      const parsed = parseController(file);
      const again = readBack(() => parseController(written(encodeText(printController(parsed)))));
      const bytes = writeScp(parsed);
      assert.ok(Buffer.from(bytes).equals(writeScp(again)), 'Printing changed the controller');
      readBack(() => readScp(written(bytes)));
    },
  },
  script: {
    seeds: texts(...SCRIPTS),
    mutate: mutateText(SCRIPT_WORDS),
    run: (file) =>
      [NO_NAMES, NO_NAMES_ON_MODEL].some((names) => {
        const { script, faults } = parseScript(textOf(file), names);
        if (faults.length > 0) return false;
        const text = printScript(script, names);
        const again = parseScript(text, names);
        assert.equal(again.faults[0]?.message, undefined, 'What was printed has a fault');
        assert.ok(printScript(again.script, names) === text, 'Printing again changed the text');
        return true;
      }),
  },
  clipboard: {
    seeds: jsons({
      format: 'segue-clipping',
      source: 'mouse',
      states: [{ state: 1, name: 'sitting', note: 'calm' }],
      actions: [
        {
          name: 'nod',
          action: { id: 2, from: 1, to: 3, flagged: true, scripts: ['frames 1..3\nplay 4'] },
        },
      ],
      otherStates: [{ state: 3, role: 'neutral' }],
      otherActions: [{ id: 4, name: 'blink' }],
    }),
    mutate: mutateJson([...SCRIPT_WORDS, 'fields']),
    run(file) {
      const clipping = parseClipping(textOf(file));
      return clipping !== null && readBack(() => parseClipping(printClipping(clipping)));
    },
  },
};
