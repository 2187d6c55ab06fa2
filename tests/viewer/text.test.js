// The text panel, and what follows an edit: the reload, the replay, the marks and the rules.
const assert = require('node:assert/strict');
const { nativeUpdates, viewTest, write } = require('./harness.js');
const { replaceText, selectText, shownText } = require('./text-editing.js');

const JUMPER = `{
  variables: { speed: 0, jump: 'trigger' }, // é😀
  clips: { idle: 1, run: 1, leap: { duration: 1, loop: false } },
  nodes: {
    move: { motion: { motions: ['idle', 'run'], argument: 'speed', thresholds: [0, 2] } },
    air: { motion: 'leap', next: 'move' },
  },
  transitions: [{ from: 'move', to: 'air', when: 'jump', duration: 0.5 }],
}`;

/** The last update of a run with a jump, as the native library plays it on a text. */
function nativeJump(text, frames) {
    const steps = [{ set: { speed: 1 }, dt: 1 / 60, count: frames }, { set: { jump: true }, dt: 1 / 60, count: 6 }];
    return nativeUpdates(write('jump.test.json', { graph: write('edited.json', text), steps })).pop();
}

async function playJump(view, frames) {
    await view.fill('#variables [type=number]', 1);
    await view.step(frames);
    await view.click('.trigger');
    await view.step(6);
}

viewTest('an edit plays the take again, by names, and an error keeps the last good graph',
    () => write('jumper.json', JUMPER), async (view, page) => {
        await playJump(view, 130);
        const clock = await view.text('#clock'), edited = JUMPER.replace('0.5', '0.2');
        await replaceText(view, '0.5', '0.2');
        assert.equal(await view.text('#clock'), clock);
        await view.assertWeightsEqual(nativeJump(edited, 130));

        await replaceText(view, 'speed: 0,', 'first: true, speed: 0,');
        await view.assertWeightsEqual(nativeJump(edited, 130));
        await page.waitForSelector('.cm-lintRange-warning:has-text("first")');
        assert.match(await view.text('#warnings li'), /unused-variable, line 2/);

        await replaceText(view, "to: 'air'", "to: '<b>'");
        assert.match(await view.text('#error'), /^Line 8: .*<b>/);
        assert.equal(await view.text('.cm-lintRange-error'), "'<b>'");
        await view.assertWeightsEqual(nativeJump(edited, 130));

        for (let i = 0; i < 3; i++) await view.press('Control+z');
        assert.equal(await shownText(view), JUMPER);
        assert.ok(await page.isHidden('#error'));
        await view.assertWeightsEqual(nativeJump(JUMPER, 130));
        await view.click('#redo');
        await view.click('#refer input');
        await view.saveAndTest();
    });

viewTest('inputs follow a new name, and come back when their removal is undone',
    () => write('jumper.json', JUMPER), async view => {
        await playJump(view, 3);
        await replaceText(view, 'jump:', 'hop:');
        await replaceText(view, "'jump'", "'hop'");
        await view.assertWeightsEqual(nativeJump(JUMPER, 3));
        await replaceText(view, "'hop'", "'speed > 5'");
        await replaceText(view, ", hop: 'trigger'", ' ');
        assert.deepEqual(await view.weights(), [['idle', 0.5], ['run', 0.5]]);
        for (let i = 0; i < 2; i++) await view.click('#undo');
        await view.assertWeightsEqual(nativeJump(JUMPER, 3));
    });

viewTest('a long scenario catches up after an edit, and says that its results are from before', () => {
    const steps = [{ set: { speed: 1 }, dt: 1 / 60, count: 9000 }, { set: { jump: true }, dt: 1 / 60, count: 6 }];
    steps[1].expect = { node: 'air' };
    return write('long.test.json', { graph: write('jumper.json', JUMPER), steps });
}, async (view, page) => {
    await view.click('#expectations button');
    const clock = await view.text('#clock');
    await replaceText(view, '0.5', '0.2');
    await page.waitForSelector(`#clock:text-is("${clock}")`);
    await view.assertWeightsEqual(nativeJump(JUMPER.replace('0.5', '0.2'), 9000));
    assert.match(await view.text('#expectations h2'), /before your edits$/);
});

viewTest("completion has the schema's keys and the graph's names, and a click selects",
    () => write('jumper.json', JUMPER), async (view, page) => {
        const complete = async (typed, expected) => {
            await page.keyboard.type(typed);
            // The list ignores a click until it has caught up with the typing.
            await page.click(`.cm-tooltip li:has-text("${expected}") .cm-completionMatchedText:text-is("${typed}")`);
        };
        await selectText(view, 'duration: 0.5');
        await complete('cur', 'curve');
        await complete('smo', 'smooth');
        await selectText(view, 'from');
        for (const key of ['Backspace', 'Control+Space']) await page.keyboard.press(key);
        await page.waitForSelector('.cm-tooltip li');
        assert.ok(!(await view.texts('.cm-tooltip li')).includes('to'), 'the transition has that key already');
        await complete('fr', 'from');
        await selectText(view, "'air'");
        await complete('mo', 'move');
        await selectText(view, "when: 'jump");
        await page.keyboard.insertText("when: 'jump && ");
        await complete('sp', 'speed');
        await page.keyboard.type(' > 1');
        assert.match(await shownText(view), /from: 'move', to: 'move', when: 'jump && speed > 1', curve: 'smooth'/);
        await view.click('.cm-line >> text="\'leap\'"');
        assert.deepEqual(await view.boxes('.found'), ['air']);
    });

const RULED = JUMPER.replace('speed: 0,', 'speed: 0, dead: false,')
    .replace(/}$/, "  rules: [{ reachable: 'move' }, { never: 'air', while: 'dead' }],\n}");

viewTest('a counterexample plays with a click, and rules are checked again after an edit',
    () => write('ruled.json', RULED), async (view, page) => {
        await page.waitForSelector('#rules h2:text-is("1 of 2 rules broken")');
        await view.assertIsOnScreen('#rules button');
        await view.click('#rules button');
        await page.waitForSelector('#pause:text-is("Play")');
        assert.match(await view.text('#layers'), /air/);
        assert.ok(await page.isChecked('#variables [type=checkbox]'));
        await shownText(view);
        assert.match((await view.texts('.selected-text')).join(''), /^{ from: 'move', to: 'air'/);
        assert.equal(await page.locator('.cm-lintRange-error').count(), 1);

        const mended = "'jump && !dead' }, { from: 'air', to: 'move', when: 'dead' }";
        await replaceText(view, "'jump', duration: 0.5 }", mended);
        assert.match(await view.text('#layers'), /move/);
        await page.waitForSelector('#rules h2:text-is("2 of 2 rules proved")');
    });

viewTest('a page without CodeMirror says so, and plays', 'locomotion.json', async view => {
    await view.click('#show-text');
    assert.match(await view.text('#text'), /built without CodeMirror/);
    await view.step(2);
    assert.match(await view.text('#clock'), /· 2$/);
}, { before: page => page.addInitScript(() => Object.defineProperty(window, 'animgraph_codemirror', { set() {} })) });
