import { Modal } from '../ui/Modal.tsx';
import { showDialog } from './dialog.ts';

/** Asks a question. The last choice is the default; the answer is null for Cancel. */
export function ask<const Choice extends string>(
  title: string,
  text: string,
  choices: readonly Choice[],
): Promise<Choice | null> {
  const preferred = choices.at(-1) ?? null;
  return showDialog<Choice>((close) => (
    <Modal
      title={title}
      onCancel={() => close(null)}
      onSubmit={() => close(preferred)}
      submitLabel={preferred ?? ''}
      otherButtons={choices.slice(0, -1).map((choice) => (
        <button key={choice} type="button" className="button" onClick={() => close(choice)}>
          {choice}
        </button>
      ))}
    >
      <p style={{ overflowWrap: 'anywhere', whiteSpace: 'pre-line' }}>{text}</p>
    </Modal>
  ));
}
