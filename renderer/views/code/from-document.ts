import { Annotation } from '@codemirror/state';

/** Marks a change that comes from the document, and so must not go back to it. */
export const fromDocument = Annotation.define<true>();
