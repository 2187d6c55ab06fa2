// Edits a page's graph as a user does, and reads what that saves.
const fs = require('node:fs');
const path = require('node:path');
const { viewTest, work } = require('./harness.js');

class Mouse {
    constructor(view) {
        this.view = view;
        this.page = view.page;
    }

    /** The box of the node with a path. */
    static node(name) {
        return `#diagram [aria-label="Select ${name}"]`;
    }

    /** The inspector's control with a label. */
    static control(label) {
        return `#inspector [aria-label="${label}"]`;
    }

    /** The diagram is drawn again when an edit's warnings come, so this finds and measures in one go. */
    async centreOf(selector) {
        const centre = await this.page.waitForFunction(it => {
            const element = document.querySelector(it);
            if (element instanceof HTMLElement) element.scrollIntoView({ block: 'nearest' });
            const box = element?.getBoundingClientRect();
            return box && [box.x + box.width / 2, box.y + box.height / 2];
        }, selector);
        return centre.jsonValue();
    }

    async dragBy(selector, right, down = 0) {
        const [x, y] = await this.centreOf(selector);
        await this.page.mouse.move(x, y);
        await this.page.mouse.down();
        await this.page.mouse.move(x + right, y + down, { steps: 3 });
        await this.page.mouse.up();
        await this.view.settle();
    }

    async connect(from, to) {
        const [start, end] = [await this.centreOf(Mouse.node(from)), await this.centreOf(Mouse.node(to))];
        await this.dragBy(Mouse.node(from), end[0] - start[0], end[1] - start[1]);
    }

    async select(name) {
        await this.page.mouse.click(...await this.centreOf(Mouse.node(name)));
        await this.view.settle();
    }

    click(label) {
        return this.view.click(Mouse.control(label));
    }

    choose(label, item) {
        return this.view.choose(Mouse.control(label), item);
    }

    async enter(label, text) {
        await this.page.fill(Mouse.control(label), `${text}`);
        await this.view.press('Enter');
    }

    /** Saves the graph among the other files, and returns its text. */
    async save(name = 'saved.json') {
        const [download] = await Promise.all([this.page.waitForEvent('download'), this.view.click('#save-graph')]);
        await download.saveAs(path.join(work, name));
        return fs.readFileSync(path.join(work, name), 'utf8');
    }
}

/** A test in the mode Edit. No test can click in the system's file picker, so saving downloads. */
function editTest(name, file, body) {
    viewTest(name, file, async (view, page) => {
        await view.click('#mode button:text("Edit")');
        await body(new Mouse(view), view, page);
    }, { before: page => page.addInitScript(() => delete window.showOpenFilePicker) });
}

module.exports = { editTest, Mouse };
