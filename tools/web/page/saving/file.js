// Saves the text in the encoding of its file: in place if the browser can, and otherwise as a download.
import { download } from '../dom.js';
import { ask } from './dialog.js';

const BYTE_ORDER_MARK = '\ufeff';
const [CANCEL, DOWNLOAD, REPLACE] = ['Cancel', 'Download my version', 'Replace the file'];

/**
 * @param {string} text
 * @param {Encoding} encoding
 */
function encode(text, encoding) {
    const marked = encoding === 'utf-8' ? text : BYTE_ORDER_MARK + text;
    if (encoding.startsWith('utf-8')) return new TextEncoder().encode(marked);
    const units = new DataView(new ArrayBuffer(2 * marked.length));
    for (let i = 0; i < marked.length; i++) units.setUint16(2 * i, marked.charCodeAt(i), encoding === 'utf-16le');
    return new Uint8Array(units.buffer);
}

export class GraphFile {
    /** @param {Session} session */
    constructor(session) {
        const { file, name, steps, text } = session.data;
        this.session = session;
        this.name = file ? file.name : steps ? `${name.replace(/(\.test)?\.[^.]*$/, '')}-graph.json` : 'graph.json';
        this.encoding = file ? file.encoding : 'utf-8';
        this.savesInPlace = !!file && 'showOpenFilePicker' in window;
        /** What the file holds, as far as the page knows. */
        this.savedText = text;
        /** @type {?string} */
        this.downloadedText = null;
        /** @type {any} The FileSystemFileHandle that was last written. */
        this.handle = null;
        this.isSaving = false;
    }

    /** @param {string} text */
    download(text) {
        download(this.name, encode(text, this.encoding));
        this.downloadedText = text;
    }

    /** @param {string} text */
    async save(text) {
        if (this.isSaving) return;
        this.isSaving = true;
        let notice = '';
        try {
            if (this.savesInPlace) await this.saveInPlace(text);
            else this.download(text);
        } catch (failure) {
            const { message } = /** @type {Error} */ (failure);
            notice = `${this.name} could not be written, so it was downloaded. ${message}`;
            this.download(text);
        }
        this.isSaving = false;
        this.session.change({ notice });
    }

    /**
     * Returns the file that the user chooses, or null. The picker for saving would empty it before the page could
     * compare it, so this is the one for opening.
     */
    async pick() {
        this.session.change({ notice: `Choose ${this.name}, so that the page may write it.` });
        try {
            return (await /** @type {any} */ (window).showOpenFilePicker({ id: 'animgraph' }))[0];
        } catch (failure) {
            if (/** @type {Error} */ (failure).name === 'AbortError') return null;
            throw failure;
        }
    }

    /** @param {string} text */
    async saveInPlace(text) {
        const handle = this.handle || await this.pick();
        if (!handle) return;
        this.handle = null; // Unless it is written, the user chooses anew.
        if (await handle.requestPermission({ mode: 'readwrite' }) !== 'granted') throw new Error('It was not allowed.');
        const isAsKnown = await this.holdsOneOf(handle, [this.savedText, text]);
        const answer = isAsKnown ? REPLACE : await this.askToReplace(handle);
        if (answer === DOWNLOAD) this.download(text);
        if (answer !== REPLACE) return;
        const stream = await handle.createWritable();
        await stream.write(encode(text, this.encoding));
        await stream.close();
        Object.assign(this, { handle, savedText: text });
    }

    /**
     * @param {any} handle
     * @param {string[]} texts
     */
    async holdsOneOf(handle, texts) {
        const held = new Uint8Array(await (await handle.getFile()).arrayBuffer());
        return texts.map(text => encode(text, this.encoding))
            .some(bytes => bytes.length === held.length && bytes.every((byte, index) => byte === held[index]));
    }

    /** @param {{name: string}} handle */
    askToReplace({ name }) {
        const cause = name === this.name
            ? `${name} has changed since this page read it, or is another file of that name.`
            : `You chose ${name}, but this page was made from ${this.name}.`;
        return ask(`${cause} If you replace it, what it holds now is lost.`, [CANCEL, DOWNLOAD, REPLACE]);
    }
}
