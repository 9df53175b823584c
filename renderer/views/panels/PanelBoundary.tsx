import { Component, type ReactNode } from 'react';
import { messageOf } from '../../../engine/errors.ts';
import { runCommand } from '../commands/registry.ts';

interface Props {
  name: string;
  /** A strip, such as the status bar, has one line for its fault. */
  isBar?: boolean;
  /** For what has no place of its own to show a fault in. */
  onFault?: (fault: string) => void;
  children: ReactNode;
}

/** Keeps a fault in one panel from taking the editor, and the document, with it. */
export class PanelBoundary extends Component<Props, { fault: string | null }> {
  override state = { fault: null };

  static getDerivedStateFromError(error: unknown): { fault: string } {
    return { fault: messageOf(error) };
  }

  override componentDidCatch(error: unknown): void {
    this.props.onFault?.(messageOf(error));
  }

  override render(): ReactNode {
    const { name, isBar, onFault, children } = this.props;
    if (this.state.fault === null) return children;
    if (onFault) return null;
    return (
      <div className={isBar ? 'banner' : 'panel empty fault'} role="alert">
        <p>The {name} ran into a fault. Your document is safe, and can be saved.</p>
        <p className="error-text mono">{this.state.fault}</p>
        <div className="row">
          <button className="button small" onClick={() => this.setState({ fault: null })}>
            Try again
          </button>
          <button className="button small" onClick={() => runCommand('file.save')}>
            Save the document
          </button>
        </div>
      </div>
    );
  }
}
