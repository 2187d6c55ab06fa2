// Crowds, against characters that get the same calls.
const assert = require('node:assert/strict');
const path = require('node:path');
const { test } = require('node:test');
const { importInProject, project } = require('./harness.js');

const SIZE = 70;
const load = async name => (await importInProject('animgraph')).loadGraph(path.join(project, name));
const times = make => Array.from({ length: SIZE }, (_, i) => make(i));
const plain = value => JSON.parse(JSON.stringify(value));

test('members have the events, poses and root motion of characters', async () => {
    const graph = await load('mannequin.json'), crowd = graph.createCrowd(SIZE);
    const twins = times(() => graph.createCharacter());
    const speeds = Float32Array.from(times(i => i / 20)), dts = Float32Array.from(times(i => 0.05 + i / 500));
    crowd.set('speed', speeds);
    crowd.snap('tired', 0.5);
    crowd.fire('wave', times(i => i % 3 === 0));
    crowd.member(9).play('turn', { fade: 0.3 });
    twins.forEach((it, i) => [it.set('speed', speeds[i]), it.snap('tired', 0.5), it.set('wave', i % 3 === 0)]);
    twins[9].play('turn', { fade: 0.3 });
    for (const dt of [0.1, dts, 0.3, dts]) {
        const events = times(() => []);
        crowd.update(dt);
        crowd.forEachEvent((event, i) => events[i].push({ ...event }));
        twins.forEach((twin, i) => twin.update(dt === dts ? dts[i] : dt));
        assert.deepEqual(events, twins.map(it => plain(it.events)));
        assert.deepEqual(times(i => plain(crowd.member(i).rootMotion)), twins.map(it => plain(it.rootMotion)));
        assert.deepEqual([...crowd.get('speed')], twins.map(it => it.get('speed')));
        assert.deepEqual(crowd.skinningMatrices(), Float32Array.from(twins.flatMap(it => [...it.skinningMatrices()])));
    }
});

test('members have their own sprites', async () => {
    const crowd = (await load('sprite-hero.json')).createCrowd(3);
    assert.deepEqual(crowd.sprites(), [null, null, null]);
    crowd.set('facing', [0, 90, 180]);
    crowd.member(1).play('run');
    crowd.update(0.15);
    assert.deepEqual(crowd.sprites().map(it => [it.frame, it.flipX]), [[0, false], [17, false], [0, true]]);
    assert.equal(crowd.member(1).sprite().frame, 17);
});

test('members come and go, and keep their states', async () => {
    const graph = await load('hero.json'), crowd = graph.createCrowd(0), hero = graph.createCharacter();
    crowd.update(0.1);
    for (let i = 0; i < SIZE; i++) crowd.add().set('health', i + 1);
    hero.fire('dodge');
    hero.update(0.1);
    crowd.member(SIZE - 1).copyFrom(hero);
    crowd.member(1).restore(hero.save());
    crowd.update(0.1);
    const last = crowd.member(SIZE - 1), snapshot = graph.createCrowd(1);
    crowd.remove(0);
    assert.deepEqual([crowd.member(0).node(), crowd.member(0).samples], ['dodge', []]);
    assert.deepEqual([...crowd.get('health').subarray(0, 3)], [100, 100, 3]);
    assert.throws(() => last.node(), /no member 69 in a crowd of 69/);
    snapshot.copyFrom(crowd);
    crowd.resize(2);
    assert.deepEqual([crowd.size, snapshot.size, snapshot.member(68).get('health')], [2, 69, 69]);
});

test('a crowd that is too large is refused, and the others play on', async () => {
    const graph = await load('hero.json'), crowd = graph.createCrowd(3);
    assert.throws(() => graph.createCrowd(2 ** 24), /out of memory/);
    assert.throws(() => crowd.resize(2 ** 24), /out of memory/);
    crowd.update(0.1);
    assert.deepEqual([crowd.size, crowd.member(2).node()], [3, 'move']);
});

test('a wrong array changes no member', async () => {
    const crowd = (await load('hero.json')).createCrowd(2);
    assert.throws(() => crowd.set('pushX', [1]), /has 2 members, but the array for 'pushX' has 1/);
    assert.throws(() => crowd.set('pushX', Float32Array.of(1, NaN)), /finite number for every member/);
    assert.throws(() => crowd.set('health', [1, 1.5]), /whole number/);
    assert.throws(() => crowd.set('grounded', [false, 'no']), /true or false/);
    assert.throws(() => crowd.set('jump', true), /use fire/);
    assert.throws(() => crowd.update(Float32Array.of(1, -1)), /dt must be/);
    assert.deepEqual(['pushX', 'health', 'grounded'].map(it => [...crowd.get(it)]), [[0, 0], [100, 100], [1, 1]]);
    crowd.set('grounded', Uint8Array.of(0, 7));
    assert.deepEqual([...crowd.get('grounded')], [0, 1]);
});
