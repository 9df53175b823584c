/**
 * Shows a page of the manual in a window of its own, so that its steps can be followed in the editor.
 * Asking again turns that same window to the new page.
 */
export function showManual(page: string, section?: string): void {
  open(`/manual/${page}.html${section ? `#${section}` : ''}`, 'manual')?.focus();
}
