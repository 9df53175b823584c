import * as pc from 'playcanvas';

/** PlayCanvas's own state graph, headless: one state that blends two clips by `speed`. Each has `update(seconds)`. */
export function crowdInPlayCanvas(skeleton, gaits, speed, count) {
  const canvas = { id: 'none', width: 1, height: 1, getBoundingClientRect: () => ({}) };
  const app = new pc.AppBase(canvas);
  app.init(
    Object.assign(new pc.AppOptions(), {
      graphicsDevice: new pc.NullGraphicsDevice(canvas),
      componentSystems: [pc.AnimComponentSystem],
    }),
  );
  const pathTo = (node) => (node < 0 ? [] : [...pathTo(skeleton.nodes[node].parent), `n${node}`]);
  const properties = {
    translation: 'localPosition',
    rotation: 'localRotation',
    scale: 'localScale',
  };
  const tracks = gaits.map(({ clip }) => {
    const { seconds, tracks: own } = skeleton.animations.find(({ name }) => name === clip);
    const times = [...new Set(own.map((track) => track.times))];
    return new pc.AnimTrack(
      clip,
      seconds,
      times.map((keys) => new pc.AnimData(1, keys)),
      own.map((track) => new pc.AnimData(track.values.length / track.times.length, track.values)),
      own.map(({ node, path, times: keys }, index) => {
        const target = {
          entityPath: pathTo(node),
          component: 'graph',
          propertyPath: [properties[path]],
        };
        return new pc.AnimCurve([target], times.indexOf(keys), index, pc.INTERPOLATION_LINEAR);
      }),
    );
  });
  const blendTree = {
    type: pc.ANIM_BLEND_1D,
    parameter: 'speed',
    syncAnimations: true,
    children: gaits.map((gait, index) => ({ name: `gait${index}`, point: gait.speed })),
  };
  const graph = {
    layers: [
      {
        name: 'body',
        states: [{ name: 'START' }, { name: 'Move', speed: 1, loop: true, blendTree }],
        transitions: [{ from: 'START', to: 'Move' }],
      },
    ],
    parameters: { speed: { name: 'speed', type: pc.ANIM_PARAMETER_FLOAT, value: speed } },
  };
  return Array.from({ length: count }, () => {
    const top = new pc.Entity('creature', app);
    const nodes = skeleton.nodes.map((_, node) => new pc.GraphNode(`n${node}`));
    nodes.forEach((node, index) => (nodes[skeleton.nodes[index].parent] ?? top).addChild(node));
    app.root.addChild(top);
    top.addComponent('anim', { activate: true });
    top.anim.loadStateGraph(graph);
    tracks.forEach((track, index) => top.anim.assignAnimation(`Move.gait${index}`, track));
    const shown = () => nodes.map((node) => node.getLocalRotation().toString()).join();
    const before = shown();
    top.anim.update(0.1);
    if (shown() === before) throw new Error('PlayCanvas has moved no bone.');
    return top.anim;
  });
}
