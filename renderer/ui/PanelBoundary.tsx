import { Component, type ReactNode } from 'react';
import { messageOf } from '../../engine/errors.ts';

/** Keeps a fault in one panel from taking the editor, and the document, with it. */
export class PanelBoundary extends Component<
  { name: string; children: ReactNode },
  { fault: string | null }
> {
  override state = { fault: null };

  static getDerivedStateFromError(error: unknown): { fault: string } {
    return { fault: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.fault === null) return this.props.children;
    return (
      <div className="panel empty" role="alert">
        <p>The {this.props.name} ran into a fault. Your document is safe, and can be saved.</p>
        <p className="error-text mono">{this.state.fault}</p>
        <button className="button" onClick={() => this.setState({ fault: null })}>
          Try again
        </button>
      </div>
    );
  }
}
