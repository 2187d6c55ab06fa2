// CodeMirror as a view of the document. It keeps no history of its own: what is typed is an edit like any other.
import { itemAt } from '../document/tree.js';
import { complete } from './completion.js';
import { changeBetween, documentOffset, shownOffset, withChanges, withLineFeeds } from './offsets.js';
import { relaxedJson } from './syntax.js';

/** Typing is one undo step until the cursor is moved, or for a pause of this length. */
const TYPING_PAUSE_MILLISECONDS = 1000;

/** @param {any} changes CodeMirror's */
function listChanges(changes) {
    /** @type {Parameters<typeof withChanges>[1]} */
    const list = [];
    changes.iterChanges((/** @type {any[]} */ ...[from, to, , , text]) => list.push({ from, to, insert: `${text}` }));
    return list;
}

export class TextEditor {
    /**
     * @param {any} cm the exports of libraries/codemirror.js
     * @param {Session} session
     * @param {HTMLElement} parent
     */
    constructor(cm, session, parent) {
        this.cm = cm;
        this.session = session;
        /** The merge key of what is being typed. */
        this.typing = { time: 0 };
        /** Whether the change that CodeMirror is making comes from the document. */
        this.isFollowing = false;
        this.setSelected = cm.StateEffect.define();
        const doc = withLineFeeds(session.document.text);
        this.view = new cm.EditorView({ parent, doc, extensions: this.extensions() });
        session.document.listeners.push(() => this.followDocument());
    }

    extensions() {
        const { cm, session } = this, { EditorView } = cm;
        const indent = /^[ \t]+(?=\S)/m.exec(session.document.text)?.[0] || '  ';
        return [
            cm.EditorState.lineSeparator.of('\n'),
            EditorView.clipboardInputFilter.of(withLineFeeds),
            EditorView.contentAttributes.of({ 'aria-label': "The graph's text" }),
            EditorView.updateListener.of((/** @type {any} */ update) => this.isFollowing || this.takeUpdate(update)),
            EditorView.domEventHandlers({ beforeinput: (/** @type {InputEvent} */ event) => this.takeUndo(event) }),
            cm.StreamLanguage.define(relaxedJson),
            cm.indentUnit.of(indent.includes('\t') ? '\t' : indent),
            cm.syntaxHighlighting(cm.classHighlighter),
            cm.autocompletion({ override: [(/** @type {any} */ context) => complete(session, context)], icons: false }),
            cm.keymap.of([{ key: 'Tab', run: cm.acceptCompletion }, ...cm.closeBracketsKeymap, ...cm.searchKeymap,
                ...cm.defaultKeymap]),
            cm.lineNumbers(), cm.lintGutter(), cm.bracketMatching(), cm.closeBrackets(), cm.highlightSpecialChars(),
            cm.search({ top: true }), this.selectedField(),
        ];
    }

    /** Shades what is selected in the other panels. */
    selectedField() {
        const { Decoration, EditorView, StateField } = this.cm, mark = Decoration.mark({ class: 'selected-text' });
        return StateField.define({
            create: () => Decoration.none,
            update: (/** @type {any} */ marks, /** @type {{effects: any[], changes: any}} */ { effects, changes }) => {
                const range = effects.find(it => it.is(this.setSelected))?.value;
                if (range === undefined) return marks.map(changes);
                return range ? Decoration.set(mark.range(range.from, range.to)) : Decoration.none;
            },
            provide: (/** @type {any} */ field) => EditorView.decorations.from(field),
        });
    }

    /** @param {InputEvent} event which the browser's own menu sends for Undo and Redo */
    takeUndo({ inputType }) {
        if (inputType === 'historyUndo') this.session.document.undo();
        if (inputType === 'historyRedo') this.session.document.redo();
        return inputType.startsWith('history');
    }

    /** @param {any} update that the user has made */
    takeUpdate(update) {
        const { document } = this.session;
        if (update.docChanged) {
            if (performance.now() - this.typing.time > TYPING_PAUSE_MILLISECONDS) this.typing = { time: 0 };
            document.setText(withChanges(document.text, listChanges(update.changes)), this.typing);
            this.typing.time = performance.now();
        } else if (update.selectionSet) {
            this.typing = { time: 0 };
            const isClick = update.transactions.some((/** @type {any} */ it) => it.isUserEvent('select.pointer'));
            const offset = documentOffset(document.text, update.state.selection.main.head);
            if (isClick && document.canEdit) this.session.select({ path: document.pathAt(offset) });
        }
    }

    /** @param {object} transaction that the document must not be told of */
    show(transaction) {
        this.isFollowing = true;
        this.view.dispatch(transaction);
        this.isFollowing = false;
    }

    followDocument() {
        const [old, text] = [`${this.view.state.doc}`, withLineFeeds(this.session.document.text)];
        if (old === text) return;
        const changes = changeBetween(old, text), anchor = changes.from + changes.insert.length;
        this.show({ changes, selection: { anchor }, scrollIntoView: true });
    }

    /** @param {{from: number, to: number}} range of the document */
    shownRange({ from, to }) {
        const { text } = this.session.document;
        return { from: shownOffset(text, from), to: shownOffset(text, to) };
    }

    /**
     * @param {?Path} path
     * @param {boolean} scrolls to it
     */
    showSelected(path, scrolls) {
        const found = path?.length ? this.session.document.rangeOf(path) : null;
        const range = found && this.shownRange(found);
        const scroll = range && scrolls ? [this.cm.EditorView.scrollIntoView(range.from, { y: 'center' })] : [];
        this.show({ effects: [this.setSelected.of(range), ...scroll] });
    }

    /** @param {number} offset of the document */
    putCursorAt(offset) {
        const anchor = shownOffset(this.session.document.text, offset);
        this.show({ selection: { anchor }, effects: this.cm.EditorView.scrollIntoView(anchor, { y: 'center' }) });
        this.view.focus();
    }

    /** @param {Diagnostic[]} diagnostics One of an earlier text moves along with the value that it is about. */
    showMarks(diagnostics) {
        const now = this.session.document.version;
        const marks = diagnostics.flatMap(({ version, path, from, to, severity, message, code }) => {
            const [old, item] = [version, now].map(it => it && path && itemAt(it.root, path));
            if (version?.text !== now.text && !(old && item)) return [];
            const shift = old && item ? item.start - old.start : 0;
            return [{ ...this.shownRange({ from: from + shift, to: to + shift }), severity, message, source: code }];
        });
        this.show(this.cm.setDiagnostics(this.view.state, marks));
    }
}
