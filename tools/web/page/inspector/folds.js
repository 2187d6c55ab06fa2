// Remembers what is unfolded in the inspector, which is built afresh after each edit.
import { html } from '../dom.js';

export class Folds {
    constructor() {
        /** @type {Map<string, boolean>} */
        this.isOpen = new Map();
        /** @type {Map<string, boolean>} */
        this.wasInFront = new Map();
    }

    /** Another page is about to be shown. */
    turnPage() {
        this.wasInFront.clear();
    }

    /**
     * A key stays where it was when the page was opened, so that it does not jump away as it is set. One that is set
     * from elsewhere while its fold is closed comes to the front.
     * @param {string} owner
     * @param {string} key
     * @param {boolean} belongsInFront
     */
    isInFront(owner, key, belongsInFront) {
        const was = this.wasInFront.get(`${owner} ${key}`);
        const is = was || (belongsInFront && (was === undefined || !this.isOpen.get(`${owner} more`)));
        this.wasInFront.set(`${owner} ${key}`, is);
        return is;
    }

    /**
     * @param {string} key
     * @param {Array<Node | string>} title
     * @param {() => Node[]} build is called only once the fold is open
     */
    make(key, title, build, isOpenAtFirst = false) {
        const summary = html('summary', { 'data-key': key }, title);
        const details = html('details', {}, [summary]);
        const fill = () => details.open && details.children.length === 1 && details.append(...build());
        details.open = this.isOpen.get(key) ?? isOpenAtFirst;
        fill();
        details.addEventListener('toggle', () => {
            this.isOpen.set(key, details.open);
            fill();
        });
        return details;
    }
}
