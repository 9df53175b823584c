import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorView, tooltips } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const theme = EditorView.theme({
  '&': { fontSize: '12px', color: 'var(--text)' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': {
    fontFamily: 'var(--mono)',
    fontVariantLigatures: 'none',
    lineHeight: '1.55',
    maxHeight: '340px',
  },
  '.cm-content': { caretColor: 'var(--text)', outline: 'none' },
  '.cm-content *, .cm-gutters *': { minWidth: 'auto' },
  '.cm-gutters': { background: 'none', border: 'none', color: 'var(--muted)', opacity: '0.75' },
  '.cm-placeholder': { color: 'var(--muted)' },
  '.cm-playing': { background: 'var(--route-soft)', boxShadow: 'inset 2px 0 var(--route)' },
  '.cm-tooltip': {
    maxWidth: '340px',
    border: '1px solid var(--line)',
    borderRadius: '6px',
    background: 'var(--raised)',
    boxShadow: 'var(--shadow)',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': { fontFamily: 'var(--mono)', maxWidth: '338px' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]': {
    background: 'var(--accent-soft)',
    color: 'var(--text)',
  },
  '.cm-completionDetail': { color: 'var(--muted)', fontStyle: 'normal' },
  '.cm-help': { padding: '6px 9px', whiteSpace: 'pre-line' },
  '.cm-help::first-line': { fontFamily: 'var(--mono)', color: 'var(--accent)' },
});

const colours = HighlightStyle.define([
  { tag: tags.controlKeyword, color: 'var(--violet)' },
  { tag: tags.keyword, color: 'var(--accent)' },
  { tag: tags.number, color: 'var(--route)' },
  { tag: tags.string, color: 'var(--good)' },
  { tag: tags.comment, color: 'var(--muted)', fontStyle: 'italic' },
  { tag: tags.operator, color: 'var(--muted)' },
]);

/** How every code field looks. Tooltips go on the body, since panels clip what leaves them. */
export const editorLook = [theme, syntaxHighlighting(colours), tooltips({ parent: document.body })];
