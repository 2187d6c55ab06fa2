// The controls, time, and the scenarios that come of them.
const assert = require('node:assert/strict');
const { viewTest, write } = require('./harness.js');

const slider = name => `[type=range][aria-label="${name}"]`;
const box = name => `[type=number][aria-label="${name}"]`;
const trigger = name => `.trigger:text-is("${name}")`;

viewTest('a slider, its box and the pad steer the blend', 'locomotion.json', async (view, page) => {
    await view.step(1);
    assert.deepEqual(await view.weights(), [['idle', 1]]);
    await view.drag(slider('speed'), [0.05, 0.5], [0.45, 0.5]);
    assert.ok(await page.inputValue(box('speed')) > 0.2);
    assert.ok(new Map(await view.weights()).get('walk') > 0);
    await view.step(5);
    await view.fill(box('speed'), 0.75);
    assert.deepEqual(await view.weights(), [['walk', 0.5], ['run', 0.5]]);
    await view.step(5);
    await view.drag('#pad canvas', [0.5, 0.5], [0.8, 0.2]);
    assert.ok(await page.inputValue(box('turnSpeed')) > 0.7);
    assert.ok(new Map(await view.weights()).get('run-right') > 0.5);
    await view.step(20);
    assert.equal((await view.saveAndTest()).updates.length, 31);
});

viewTest('a trigger lights its transition, and scrubbing goes back before it', 'hero.json', async (view, page) => {
    await view.step(70);
    const before = await view.weights();
    await view.click(trigger('jump'));
    await view.step(2);
    assert.deepEqual(await view.boxes('.current'), ['jump']);
    assert.match(await view.text('.edge.taken title'), /→ jump/);
    assert.equal((await view.boxes(':has(.weight:not([opacity="0"]))')).length, 2);
    const fading = await view.weights();
    await view.step(100);

    await view.fill('#scrub', 72);
    assert.deepEqual(await view.weights(), fading);
    await view.drag('#scrub', [0.42, 0.5], [0.2, 0.5]);
    assert.deepEqual(await view.boxes('.current'), ['move']);
    assert.deepEqual(await view.weights(), before);

    await view.click(trigger('attack'));
    await page.check('.flag:has-text("aiming") input');
    await view.step(4);
    assert.deepEqual(await view.boxes('.current'), ['slash']);
    assert.doesNotMatch((await view.saveAndTest()).text.split('"steps"')[1], /jump/);
});

viewTest('time runs, slowly too, and what is played meanwhile is saved', 'hero.json', async (view, page) => {
    const passes = async count => {
        const goal = Number(await page.inputValue('#scrub')) + count;
        await page.waitForFunction(it => document.getElementById('scrub').valueAsNumber >= it, goal);
    };
    await view.click('#pause');
    await view.drag(slider('speed'), [0.05, 0.5], [0.7, 0.5]);
    await passes(5);
    await page.selectOption('#speed', '4');
    await view.click(trigger('dodge'));
    await passes(5);
    await view.click('#pause');
    const { updates, text } = await view.saveAndTest();
    const [a, b] = updates.slice(-2);
    assert.ok(Math.abs(b.time - a.time - 1 / 240) < 1e-9);
    assert.equal(JSON.parse(text).graph, 'hero.json');
});

viewTest('a click plays a node, in any layer', 'hero.json', async view => {
    await view.click('[aria-label="Play cheer"]');
    assert.deepEqual(await view.boxes('.requested'), ['cheer']);
    await view.click('#layers button >> nth=1');
    await view.click('[aria-label="Play throw"]');
    await view.step(3);
    assert.deepEqual(await view.texts('#layers .dim'), ['cheer', 'throw']);
    await view.click('#layers button >> nth=0');
    await view.saveAndTest();
});

viewTest('the keyboard is enough', 'locomotion.json', async (view, page) => {
    const tabTo = async selector => {
        for (let left = 40; !await page.$eval(selector, it => it === document.activeElement); left--) {
            assert.ok(left, `Tab never reaches ${selector}`);
            await page.keyboard.press('Tab');
        }
    };
    await view.press('.');
    await tabTo(slider('speed'));
    await view.press('End');
    assert.deepEqual(await view.weights(), [['run', 1]]);
    await tabTo('#pad canvas');
    await view.press('ArrowUp');
    assert.ok(new Map(await view.weights()).get('run-right') > 0);
    for (const key of ['.', '.', '.', ',']) await view.press(key);
    assert.equal(await page.inputValue('#scrub'), '3');
    await tabTo('[aria-label="Play move"]');
    await view.press('Enter');
    assert.match((await view.saveAndTest()).text, /"play": \{ "node": "move"/);
});

viewTest('Space pauses after a click, which it does not repeat', 'hero.json', async (view, page) => {
    for (const control of ['[aria-label="Play cheer"]', '.flag:has-text("aiming") input', '#restart']) {
        await view.click(control);
        await view.press(' ');
        assert.equal(await view.text('#pause'), 'Pause');
        await view.press(' ');
        assert.equal(await view.text('#pause'), 'Play');
        assert.equal(await page.isChecked('.flag:has-text("aiming") input'), control.includes('aiming'));
    }
});

viewTest('a number counts once it is typed in full', 'hero.json', async (view, page) => {
    await view.step(1);
    await page.locator(box('health')).selectText();
    await view.press('0');
    await view.step(1);
    await page.keyboard.type('.5');
    await view.press('Backspace');
    await view.press('Backspace');
    await page.keyboard.type('7\n');
    await view.step(1);
    assert.deepEqual(await view.boxes('.current'), ['move']);
    assert.equal(await page.inputValue(slider('health')), '7');
}, { before: page => page.addInitScript(() => Object.assign(window, { setTimeout: () => 1 })) });

const twoTrees = () => {
    const tree = motions => ({ argument: ['x', 'y'], motions, thresholds: [[1000, 0], [1001, 0], [1000, 1]] });
    const motion = { argument: 'low', thresholds: [0, 1], motions: [tree(['a', 'b', 'c']), tree(['d', 'e', 'f'])] };
    const x = { type: 'float', value: 1000, min: 1000, max: 1001 };
    return write('trees.json', { variables: { x, y: 0, low: 0 }, nodes: { n: { motion } } });
};

viewTest('the pad follows the tree that plays, and sliders keep their range', twoTrees, async (view, page) => {
    await view.step(1);
    await view.fill(box('low'), 80000);
    assert.equal(await view.text('#pad option:checked'), 'n (d, …): x, y');
    await view.fill(box('low'), 0);
    assert.ok(await page.getAttribute(slider('low'), 'max') < 10);
    await view.click(slider('x'));
    assert.ok(Math.abs(await page.inputValue(box('x')) - 1000.5) < 0.1);
});

const unbounded = () => write('unbounded.json', {
    variables: { blend: 0, pace: 1, heading: 0, lean: 0, count: { type: 'int' }, other: 0, unused: -3 },
    clips: { a: { frames: [0], duration: 1, facings: 4, facing: 'heading' }, b: 1 },
    nodes: { a: { motion: { argument: 'blend', motions: ['a', 'b'], thresholds: [-2, 6] }, speedMultiplier: 'pace' } },
    transitions: [{ from: 'a', to: 'exit', when: '4 < abs(lean) && count == 20 && other > blend' }],
});

viewTest('a slider without limits covers the values that the graph uses', unbounded, async (view, page) => {
    const ends = await page.$$eval('.variable [type=range]', all => all.map(it => [+it.min, +it.max]));
    assert.deepEqual(ends, [[-2, 6], [-1, 2], [0, 360], [-6, 6], [0, 21], [0, 1], [-6, 1]]);
});

const awkward = '<img src=x onerror=alert(1)><!-- "\' `${1}` \\ \u2028 歩';
const awkwardGraph = () => write('awkward.json', {
    description: `</script>${awkward}`,
    variables: { [awkward]: 0, '</script>': 'trigger', 1: false, ['__proto__']: 0 },
    clips: { [`</script>${awkward}`]: { duration: 1, events: [{ time: 0, name: '</script>' }] } },
    nodes: { constructor: {}, [awkward]: { motion: `</script>${awkward}` } },
    transitions: [{ from: 'constructor', to: awkward, when: '`</script>`', duration: 0.5 }],
});

viewTest('names stay text, on the page and in the scenario', awkwardGraph, async (view, page) => {
    assert.equal(await view.text('#description'), `</script>${awkward}`);
    await view.fill('.variable [type=number] >> nth=0', 2);
    await view.fill(box('__proto__'), 3);
    await view.click('.trigger');
    await view.step(3);
    assert.equal(await view.text('#layers .dim'), awkward);
    assert.equal(await page.locator('img').count(), 0);
    await view.saveAndTest();
});
