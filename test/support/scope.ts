import { startWith } from '../../renderer/scope/document.ts';
import { Scope } from '../../renderer/scope/scope.ts';

/** Shows a new scope with this document, as opening a file does. */
export function openScope(document) {
  const scope = new Scope();
  scope.show();
  startWith(document);
  return scope;
}
