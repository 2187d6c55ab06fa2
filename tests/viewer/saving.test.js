// Saving the graph, and keeping what is not saved.
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { animgraph, viewTest, work, write } = require('./harness.js');
const { replaceText, shownText } = require('./text-editing.js');

const TEXT = "// é😀\r\n{\r\n\tclips: { a: 1.5 },\n\tnodes: { a: { motion: 'a' } },\r\n}";
const EDITED = TEXT.replace('1.5', '2.5');
const ENCODINGS = {
    'UTF-8 with a mark': text => Buffer.from(`\ufeff${text}`),
    'UTF-16': text => Buffer.from(`\ufeff${text}`, 'utf16le'),
    'big-endian UTF-16': text => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
};

const read = name => fs.readFileSync(path.join(work, name));
const withoutPicker = { before: page => page.addInitScript(() => delete window.showOpenFilePicker) };

/** No test can click in the system's picker, so this stands in for it. It always picks saved.json. */
const withPicker = {
    async before(page) {
        await page.exposeFunction('readBytes', () => [...read('saved.json')]);
        await page.exposeFunction('writeBytes', bytes => write('saved.json', Buffer.from(bytes)));
        await page.addInitScript(() => {
            window.showOpenFilePicker = async () => [{
                name: 'saved.json',
                requestPermission: async () => 'granted',
                getFile: async () => new Blob([Uint8Array.from(await window.readBytes())]),
                createWritable: async () => ({ write: bytes => window.writeBytes([...bytes]), close() {} }),
            }];
        });
    },
};

async function downloadBy(view, selector) {
    const [download] = await Promise.all([view.page.waitForEvent('download'), view.click(selector)]);
    return [download.suggestedFilename(), fs.readFileSync(await download.path())];
}

const answer = text => `dialog button:text-is("${text}")`;
const waitForStatus = (view, status) => view.page.waitForSelector(`#file-status:text-is("${status}")`);

async function reload(view) {
    await view.page.reload();
    await view.page.waitForSelector('body[data-ready]');
}

/** Makes the page anew, as `animgraph view` does after the file has changed. */
async function remake(view, file) {
    animgraph('view', file, '-o', 'page.html');
    await reload(view);
}

viewTest('a download has the encoding and the line ends of the file', 'locomotion.json', async view => {
    for (const [name, encode] of Object.entries(ENCODINGS)) {
        await remake(view, write(`${name}.json`, encode(TEXT)));
        await replaceText(view, '1.5', '2.5');
        await replaceText(view, "'a' } },", "'a' } },\n// new");
        const expected = encode(EDITED.replace("'a' } },", "'a' } },\r\n// new"));
        assert.deepEqual(await downloadBy(view, '#save-graph'), [`${name}.json`, expected]);
        await waitForStatus(view, 'Downloaded');
    }
}, withoutPicker);

viewTest('Save writes in place, but asks if the file has changed', () => write('saved.json', TEXT), async view => {
    await replaceText(view, '1.5', '2.5');
    await view.press('Control+s');
    await waitForStatus(view, 'Saved');
    assert.equal(`${read('saved.json')}`, EDITED);

    await reload(view);
    await replaceText(view, '2.5', '3.5');
    await view.click('#save-graph');
    await waitForStatus(view, 'Saved');

    write('saved.json', `${TEXT} // theirs`);
    await view.click('#undo');
    await view.click('#save-graph');
    await view.page.waitForSelector('dialog:has-text("saved.json has changed")');
    await view.press('Escape');
    await view.click('#save-graph');
    assert.deepEqual(await downloadBy(view, answer('Download my version')), ['saved.json', Buffer.from(EDITED)]);
    assert.match(`${read('saved.json')}`, /theirs/);
    await view.click('#save-graph');
    await view.click(answer('Replace the file'));
    await waitForStatus(view, 'Saved');
    assert.equal(`${read('saved.json')}`, EDITED);
}, withPicker);

viewTest('unsaved work is kept for each file, and offered if the file has changed', () => write('kept.json', TEXT),
    async (view, page) => {
        await replaceText(view, '1.5', '2.5 oops');
        await reload(view);
        assert.match(await shownText(view), /2\.5 oops/);
        assert.equal(await view.text('#file-status'), 'Unsaved');
        assert.match(await view.text('#notice'), /brought back/);
        assert.ok(await page.isVisible('#error'));

        await remake(view, write('other.json', TEXT));
        assert.match(await shownText(view), /1\.5/);

        await remake(view, write('kept.json', TEXT.replace('1.5', '7')));
        await view.click(answer('Ask again next time'));
        assert.match(await shownText(view), /a: 7/);
        await reload(view);
        await view.click(answer('Restore it'));
        await waitForStatus(view, 'Unsaved');
        assert.match(await shownText(view), /2\.5 oops/);
        await view.click('#undo');
        await reload(view);
        assert.match(await shownText(view), /a: 7/);
    });

viewTest('a second tab cannot drop the work of the first, whose keys work in any alphabet',
    () => write('tabs.json', TEXT), async (view, page) => {
        await replaceText(view, '1.5', '2.5');
        const opening = page.evaluate(() => open(location.href, '', 'noopener'));
        const [other] = await Promise.all([page.context().waitForEvent('page'), opening]);
        await other.waitForSelector('#file-status:text-is("Unsaved")');
        await other.click('#undo');
        await other.close();
        await page.waitForFunction(() => Object.values(localStorage).some(it => it.includes('a: 2.5')));
        await page.dispatchEvent('body', 'keydown', { key: 'я', code: 'KeyZ', ctrlKey: true });
        assert.match(await shownText(view), /1\.5/);
    });

viewTest('if the browser cannot keep the work, the page asks before it is left', () => write('full.json', TEXT),
    async (view, page) => {
        const asks = () => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
        assert.equal(await asks(), false);
        await replaceText(view, '1.5', '2.5');
        assert.equal(await view.text('#file-status'), 'Unsaved!');
        assert.equal(await asks(), true);
    }, { before: page => page.addInitScript(() => Storage.prototype.setItem = () => JSON.parse('full')) });

viewTest('a graph inside a scenario is downloaded by itself, and the scenario is left alone',
    () => write('saved.json', '{ steps: [{}],\n graph: { clips: { a: 1.5, b: 1 }, nodes: { a: { motion: "a" } } } }'),
    async view => {
        await shownText(view);
        assert.equal(await view.text('.cm-lintRange-warning'), 'b');
        await replaceText(view, '1.5', '2.5');
        const [name, bytes] = await downloadBy(view, '#save-graph');
        assert.equal(name, 'saved-graph.json');
        assert.equal(`${bytes}`, '{ clips: { a: 2.5, b: 1 }, nodes: { a: { motion: "a" } } }');
        assert.match(`${read('saved.json')}`, /steps.*1\.5/s);
    }, withPicker);
