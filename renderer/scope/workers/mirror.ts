import type { ControllerDocument, Labels } from '../../../engine/controller/document.ts';
import { memoize } from '../../../runtime/common/collections.ts';
import type { Action, Controller } from '../../../runtime/controller/model.ts';

/** A controller on its way to a worker. An action crosses once, and after that only its key does. */
export interface SentController extends Omit<Controller, 'actions'> {
  keys: number[];
  /** As JSON, which takes a fraction of the time to cross that so many small objects do. */
  fresh: [key: number, action: string][];
}

export interface SentDocument extends Omit<ControllerDocument, 'controller' | 'parent'> {
  controller: SentController;
  parent: { controller: SentController; labels: Labels } | null;
}

const jsonOf = memoize((action: Action) => JSON.stringify(action));

export class MirrorSender {
  private readonly keys = new WeakMap<Action, number>();
  /** An edit leaves most actions in their places, where they are found faster than by `keys`. */
  private last: { actions: readonly Action[]; keys: number[] } = { actions: [], keys: [] };
  sentCount = 0;

  controller({ actions, ...header }: Controller): SentController {
    const fresh: SentController['fresh'] = [];
    const { last } = this;
    const keys = actions.map((action, index) => {
      if (action === last.actions[index]) return last.keys[index] as number;
      const known = this.keys.get(action);
      if (known !== undefined) return known;
      this.keys.set(action, this.sentCount);
      fresh.push([this.sentCount, jsonOf(action)]);
      return this.sentCount++;
    });
    this.last = { actions, keys };
    return { ...header, keys, fresh };
  }

  document({ controller, labels, parent, ...rest }: ControllerDocument): SentDocument {
    return {
      ...rest,
      controller: this.controller(controller),
      labels,
      parent: parent && { controller: this.controller(parent.controller), labels: parent.labels },
    };
  }
}

/** The one before an edit and the one after it, and as many for a breed's own file. */
const KEPT_CONTROLLERS = 4;

export class MirrorReceiver {
  private readonly actions = new Map<number, Action>();
  private recent: { signature: string; controller: Controller }[] = [];

  /** One that was sent just before is the same object again, so that its routes need no new search. */
  controller({ keys, fresh, ...header }: SentController): Controller {
    for (const [key, json] of fresh) this.actions.set(key, JSON.parse(json) as Action);
    const signature = JSON.stringify([header, keys]);
    const known = this.recent.find((entry) => entry.signature === signature);
    if (known) return known.controller;
    const controller = { ...header, actions: keys.map((key) => this.actions.get(key) as Action) };
    this.recent = [...this.recent, { signature, controller }].slice(-KEPT_CONTROLLERS);
    return controller;
  }

  document({ controller, labels, parent, ...rest }: SentDocument): ControllerDocument {
    return {
      ...rest,
      controller: this.controller(controller),
      labels,
      parent: parent && { controller: this.controller(parent.controller), labels: parent.labels },
    };
  }
}
