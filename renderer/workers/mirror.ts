import type { ControllerDocument, Labels } from '../../engine/controller/document.ts';
import type { Action, Controller } from '../../engine/controller/model.ts';

/** A controller on its way to a worker. An action crosses once, and after that only its key does. */
export interface SentController extends Omit<Controller, 'actions'> {
  keys: number[];
  fresh: [key: number, action: Action][];
}

export interface SentDocument extends Omit<ControllerDocument, 'controller' | 'parent'> {
  controller: SentController;
  parent: { controller: SentController; labels: Labels } | null;
}

export class MirrorSender {
  private readonly keys = new WeakMap<Action, number>();
  sentCount = 0;

  controller({ actions, ...header }: Controller): SentController {
    const fresh: SentController['fresh'] = [];
    const keys = actions.map((action) => {
      const known = this.keys.get(action);
      if (known !== undefined) return known;
      this.keys.set(action, this.sentCount);
      fresh.push([this.sentCount, action]);
      return this.sentCount++;
    });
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

export class MirrorReceiver {
  private readonly actions = new Map<number, Action>();

  controller({ keys, fresh, ...header }: SentController): Controller {
    for (const [key, action] of fresh) this.actions.set(key, action);
    return { ...header, actions: keys.flatMap((key) => this.actions.get(key) ?? []) };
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
