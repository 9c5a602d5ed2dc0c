import { Component, type ReactNode } from 'react';
import { ErrorNote } from '../ui/states.js';

/** Shown instead of a blank page, as when an upgrade has replaced a script that this tab still asks for. */
export class Crash extends Component<{ children: ReactNode }, { error: Error | null }> {
  override state = { error: null };

  static getDerivedStateFromError = (error: Error) => ({ error });

  override render() {
    if (!this.state.error) return this.props.children;
    return (
      <main className="alone">
        <h1>This page cannot be shown</h1>
        <ErrorNote error={this.state.error} />
        <button type="button" onClick={() => location.reload()}>
          Load it again
        </button>
      </main>
    );
  }
}
