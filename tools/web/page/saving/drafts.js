// Keeps unsaved work in the browser's storage. Each tab writes a draft of its own, so that none overwrites another's.
import { ask } from './dialog.js';

/**
 * @typedef {object} Draft
 * @property {string} page tells the page that wrote it from one that `view` has made since
 * @property {string} savedText what the file held, as far as that page knew
 * @property {string} text
 * @property {number} time in milliseconds since 1970
 */

/** @typedef {Draft & {key: string}} StoredDraft */

const [LATER, DOWNLOAD, RESTORE, DISCARD] = ['Ask again next time', 'Download it', 'Restore it', 'Discard it'];
const RESTORED = 'Your unsaved edits have been brought back. Undo takes them away again.';
const [FNV_OFFSET_BASIS, FNV_PRIME] = [0x811c9dc5, 0x1000193];

/** @param {string} text */
function hashOf(text) {
    let hash = FNV_OFFSET_BASIS;
    for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), FNV_PRIME);
    return hash;
}

/**
 * Returns undefined if the storage is forbidden or full, or if what it holds is damaged.
 * @template T
 * @param {() => T} use
 */
function withStorage(use) {
    try {
        return use();
    } catch (failure) {
        return undefined;
    }
}

export class Drafts {
    /**
     * @param {Session} session
     * @param {import('./file.js').GraphFile} file
     */
    constructor(session, file) {
        this.session = session;
        this.file = file;
        this.prefix = `animgraph ${JSON.stringify([location.pathname, file.name])} `;
        this.key = this.prefix + Math.random();
        this.page = `${document.lastModified} ${hashOf(session.data.text)}`;
        /** Whether a reload would bring back the text as it is now. */
        this.isKept = true;
    }

    /** What has been saved is kept too, since the page itself still holds the text from before. */
    keep() {
        const [{ text }, { savedText }] = [this.session.document, this.file];
        const isUntouched = text === this.session.data.text && text === savedText;
        /** @type {Draft} */
        const draft = { page: this.page, savedText, text, time: Date.now() };
        const isWritten = withStorage(() => {
            if (isUntouched) localStorage.removeItem(this.key);
            else localStorage.setItem(this.key, JSON.stringify(draft));
            sessionStorage.setItem(this.prefix, this.key);
            return true;
        });
        this.isKept = isUntouched || !!isWritten;
    }

    /** Returns the file's drafts: that of this tab first, and then the newest. */
    list() {
        const keys = withStorage(() => Object.keys(localStorage).filter(key => key.startsWith(this.prefix))) || [];
        const own = withStorage(() => sessionStorage.getItem(this.prefix));
        /** @type {StoredDraft[]} */
        const drafts = keys.map(key => ({ ...withStorage(() => JSON.parse(localStorage[key])), key }));
        return drafts.filter(it => typeof it.text === 'string' && typeof it.savedText === 'string')
            .sort((a, b) => +(b.key === own) - +(a.key === own) || b.time - a.time);
    }

    /** @param {StoredDraft} draft becomes the text, as a step that can be undone */
    restore({ key, text }) {
        this.session.document.setText(text);
        this.keep();
        if (this.isKept) localStorage.removeItem(key);
    }

    /** Goes on with the draft that was made from this very file, and asks about any other unsaved work. */
    async recover() {
        const drafts = this.list(), original = this.session.data.text;
        const continued = drafts.find(it =>
            it.page === this.page || (it.savedText === original && it.text !== original));
        if (continued) {
            this.file.savedText = continued.savedText;
            this.restore(continued);
            if (continued.text !== continued.savedText) this.session.change({ notice: RESTORED });
        }
        for (const draft of drafts.filter(it => it !== continued)) {
            const holdsWork = ![draft.savedText, original, this.session.document.text].includes(draft.text);
            if (holdsWork) await this.offer(draft);
            else localStorage.removeItem(draft.key);
        }
    }

    /** @param {StoredDraft} draft */
    async offer(draft) {
        const { name, savedText } = this.file;
        const origin = draft.savedText === savedText ? 'in another tab' : 'on another version of the file';
        const answer = await ask(`There is unsaved work on ${name} from ${new Date(draft.time).toLocaleString()}, ` +
            `done ${origin}. Restoring it replaces the whole text here.`, [LATER, DOWNLOAD, RESTORE, DISCARD]);
        if (answer === DISCARD) localStorage.removeItem(draft.key);
        if (answer === RESTORE) {
            this.key = this.prefix + Math.random(); // The text that it replaces stays a draft too.
            this.restore(draft);
        }
        if (answer === DOWNLOAD) {
            this.file.download(draft.text);
            await this.offer(draft);
        }
    }
}
