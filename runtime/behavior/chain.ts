import { secondsSince, type Body, type Brain, type BrainReport } from './brain.ts';
import { showValue, type Expression } from './conditions/formula.ts';
import type { PriorityChains, Suggester } from './model.ts';
import { WAITING, entriesOf } from './nodes.ts';

interface Entry {
  model: Suggester;
  condition: Expression;
  delay: Expression;
  assign: () => void;
}

/** Asks each suggester in turn whenever there is nothing to do. The first to answer wins. */
export class ChainBrain implements Brain {
  private readonly entries: Entry[];
  private answer: { entry: Entry; startsAt: number; hasStarted: boolean } | null = null;
  private lastAnswerAt = 0;
  private passedOver: readonly string[] = [];
  private why = '';

  constructor(
    private readonly chains: PriorityChains,
    private readonly body: Body,
  ) {
    this.entries = entriesOf(chains).map((model) => ({
      model,
      condition: body.compile(model.if, 'boolean'),
      delay: body.compile(model.delay, 'number'),
      assign: body.assigner(model.sets),
    }));
  }

  tick(): void {
    const { body } = this;
    if (this.answer?.hasStarted && body.isIdle()) {
      body.log('exit', this.answer.entry.model.name);
      this.answer = null;
    }
    if (!this.answer) this.ask();

    const { answer } = this;
    if (answer && !answer.hasStarted && body.senses.clock >= answer.startsAt - 1e-9) {
      answer.hasStarted = true;
      if (!body.isIdle()) body.interrupt();
      body.push({ action: answer.entry.model.action }, `by ${answer.entry.model.name}`);
    }
    if (answer?.hasStarted) body.move(answer.entry.model.movement);
    else if (this.chains.waitAction !== undefined && body.isIdle())
      body.push({ action: this.chains.waitAction }, 'while waiting');
    body.senses.active = [
      ...(answer ? [answer.entry.model.name] : []),
      ...(answer?.hasStarted ? [] : [WAITING]),
    ];
  }

  report(): BrainReport {
    const { active, clock } = this.body.senses;
    const wait =
      this.answer && !this.answer.hasStarted
        ? ` It starts in ${showValue(this.answer.startsAt - clock)} s.`
        : '';
    return { active, passedOver: this.passedOver, fired: null, why: this.why + wait };
  }

  private ask(): void {
    const { senses } = this.body;
    senses.time = secondsSince(this.lastAnswerAt, senses);
    senses.done = true;
    const index = this.entries.findIndex(({ condition }) => condition.evaluate(senses));
    const entry = this.entries[index];
    this.passedOver = this.entries
      .slice(0, entry ? index : undefined)
      .map(({ model }) => model.name);
    if (!entry) {
      this.why = 'Nobody has a suggestion.';
      return;
    }
    const asked = Number(entry.delay.evaluate(senses));
    // The distance to an absent thing is endless, and waiting for that would stop the chain for good.
    const delay = Number.isFinite(asked) ? Math.max(0, asked) : 0;
    const why = `${entry.condition.explain(senses)}; delay ${showValue(delay)} s`;
    this.why = `${entry.model.name} answered: ${why}.`;
    this.body.log('enter', entry.model.name, why);
    this.answer = { entry, startsAt: senses.clock + delay, hasStarted: false };
    this.lastAnswerAt = senses.clock;
    this.body.consume(entry.condition);
    entry.assign();
  }
}
