// What the page uses of CodeMirror.
export { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
export { defaultKeymap } from '@codemirror/commands';
export { StreamLanguage, bracketMatching, indentUnit, syntaxHighlighting } from '@codemirror/language';
export { lintGutter, setDiagnostics } from '@codemirror/lint';
export { search, searchKeymap } from '@codemirror/search';
export { Annotation, Compartment, EditorState, StateEffect, StateField } from '@codemirror/state';
export { Decoration, EditorView, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view';
export { classHighlighter } from '@lezer/highlight';
