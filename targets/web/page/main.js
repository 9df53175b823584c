// Plays a Segue creature in three.js. Copy what you need: the first part is all that a game has to do.

import { needsBrain } from 'segue-runtime/animal';
import { CreatureModel } from 'segue-runtime/three';
import * as three from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

const model = await CreatureModel.load(document.querySelector('meta[name=creature]').content);
const creature = model.create({ needsBrain });
const scene = new three.Scene().add(creature.object);

// A stage that fits the model's size.
const { bounds, entity } = model.species.file;
const size =
  (entity.scale ?? 1) * Math.hypot(...bounds.max.map((top, axis) => top - bounds.min[axis]));
const sun = new three.DirectionalLight(0xffffff, 2);
sun.position.set(1, 2, 1.5);
const floor = new three.Points(
  new three.PlaneGeometry(24 * size, 24 * size, 96, 96).rotateX(-Math.PI / 2),
  new three.PointsMaterial({ color: 0x99a1b3, size: size / 25 }),
);
scene.add(sun, floor, new three.HemisphereLight(0xffffff, 0x9a8f85, 1.5));
scene.fog = new three.Fog(0x191c23, 3 * size, 12 * size);
const renderer = new three.WebGLRenderer({ antialias: true, alpha: true });
document.body.append(renderer.domElement);
const camera = new three.PerspectiveCamera(35, 1, size / 50, 50 * size);
camera.position.set(1.3 * size, 0.9 * size, 1.9 * size);
const orbit = new OrbitControls(camera, renderer.domElement);
orbit.target.y = 0.3 * size;

function fitWindow() {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener('resize', fitWindow);
fitWindow();

// A slider for each number, a switch for each boolean, and a button for each trigger and action.
const { variables, actionNames, controller, brain, formulas } = model.species.file;
const declared = model.species.file.triggers;
const wordsRead = Object.keys(formulas).join(' ').toLowerCase().split(/\W/);
const triggers = declared.filter((name) => wordsRead.includes(name.toLowerCase()));
const panel = document.querySelector('aside');
const add = (parent, tag, properties) =>
  parent.appendChild(Object.assign(document.createElement(tag), properties));
const blends = controller.actions
  .flatMap(({ scripts }) => scripts.flatMap(({ steps }) => steps))
  .filter(({ kind }) => kind === 'blend');
const placesOf = (name) =>
  blends.flatMap(({ inputs, body }) =>
    body.flatMap(({ point }) => point?.at[inputs.indexOf(name)] ?? []),
  );
const sliders = new Map();
for (const name of new Set(
  brain ? Object.keys(variables) : blends.flatMap(({ inputs }) => inputs),
)) {
  if (declared.includes(name)) continue;
  const [first, places] = [creature.world.values[name], placesOf(name)];
  const range = {
    type: 'range',
    min: Math.min(0, first, ...places),
    max: places.length > 0 ? Math.max(...places) : Math.max(1, 2 * first),
    step: 'any',
    value: first,
  };
  const input = add(
    add(panel, 'label', { textContent: name }),
    'input',
    typeof first === 'number' ? range : { type: 'checkbox', checked: first },
  );
  input.oninput = () =>
    creature.set(name, input.type === 'range' ? input.valueAsNumber : input.checked);
  sliders.set(name, input);
}
triggers.forEach((name, index) =>
  add(panel, 'button', {
    textContent: `${index + 1} ${name}`,
    onclick: () => creature.trigger(name),
  }),
);
const actions = add(panel, 'details', { open: !brain });
add(actions, 'summary', { textContent: 'Actions' });
for (const [id, name] of Object.entries(actionNames))
  add(actions, 'button', { textContent: name, onclick: () => creature.push(Number(id), true) });
add(panel, 'p', {
  textContent: sliders.has('speed')
    ? 'Hold W to walk, with Shift to run. A and D turn, and the digits fire the triggers.'
    : 'Double-click the floor to put its owner there.',
});

const status = panel.querySelector('[role=status]');
creature.on('action', (name) => (status.textContent = `Playing ${name}`));
status.textContent = `In ${creature.state}`;

const held = new Set();
function onKey({ type, code, shiftKey }) {
  held[type === 'keydown' ? 'add' : 'delete'](code);
  const trigger = type === 'keydown' && code.startsWith('Digit') && triggers[code.at(-1) - 1];
  if (trigger) creature.trigger(trigger);
  const slider = /KeyW|Shift/.test(code) && sliders.get('speed');
  if (!slider) return;
  const walk = Math.min(slider.max, ...placesOf('speed').filter((place) => place > 0));
  slider.value = held.has('KeyW') ? (shiftKey ? slider.max : walk) : 0;
  slider.oninput();
}
addEventListener('keydown', onKey);
addEventListener('keyup', onKey);

const owner = new three.Mesh(
  new three.ConeGeometry(size / 20, size / 6),
  new three.MeshStandardMaterial({ color: 0xf2b24c }),
);
renderer.domElement.ondblclick = ({ offsetX, offsetY }) => {
  const caster = new three.Raycaster();
  caster.setFromCamera(
    new three.Vector2((2 * offsetX) / innerWidth - 1, 1 - (2 * offsetY) / innerHeight),
    camera,
  );
  if (!caster.ray.intersectPlane(new three.Plane(new three.Vector3(0, 1, 0)), owner.position))
    return;
  scene.add(owner);
  creature.set('owner', [owner.position.x, owner.position.z]);
};

const timer = new three.Timer();
renderer.setAnimationLoop(() => {
  const seconds = Math.min(timer.update().getDelta(), 0.25);
  const { position, rotation } = creature.object;
  const before = position.clone();
  rotation.y += 2.5 * seconds * (held.has('KeyA') - held.has('KeyD'));
  creature.update(seconds);

  // The camera and the floor go along with it.
  const moved = position.clone().sub(before);
  camera.position.add(moved);
  orbit.target.add(moved);
  orbit.update();
  floor.position.copy(position).divideScalar(size).round().multiplyScalar(size);
  renderer.render(scene, camera);
});

// For trying things in the browser's console.
globalThis.creature = creature;
