// Edits of the page's document, and the takes after them, in Node. SEEDS sets how many random runs there are.
const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { animgraph, range, root, work } = require('./harness.js');

const SEEDS = Number(process.env.SEEDS || 3);

/** The document with the module of a real page. */
const started = (async () => {
    const input = ['document/document', 'engine', 'loader', 'player', 'text/offsets']
        .map(name => `export * from './${name}.js';`).join('');
    const options = ['--bundle', '--format=cjs', `--outfile=${work}/document.js`];
    execFileSync('esbuild', [...options, '--log-level=error'], { input, cwd: path.join(root, 'tools/web/page') });
    const page = require(`${work}/document.js`);
    const data = JSON.parse(/ id="data">(.*?)<\/script>/s.exec(animgraph('view', 'locomotion.json'))[1]);
    return { ...page, loader: await page.Loader.start(data) };
})();

const open = async text => new (await started).GraphDocument(text);

/** Each case is a name, a text, an edit, and the text after it. */
const CASES = [
    ['a number', '{ a: 1, /* b */ b: 2.0 } // c', it => it.set(['b'], 3), '{ a: 1, /* b */ b: 3.0 } // c'],
    ['the same number', '{ a: +.5e0 }', it => it.set(['a'], 0.5), '{ a: +.5e0 }'],
    ['a text keeps its quotes', '{ a: "x", b: \'y\' }', it => it.set(['b'], 'i\'s "z"'),
        '{ a: "x", b: \'i\\\'s "z"\' }'],
    ['after wide characters', "{ 'é😀': '日本', b: 1 }", it => it.set(['b'], 2), "{ 'é😀': '日本', b: 2 }"],
    ['only what differs', '{ a: { x: 1.0, /* y */ y: [1, /* 2 */ 2] } }',
        it => it.set(['a'], { x: 1, y: [0, 1, 2] }), '{ a: { x: 1.0, /* y */ y: [0, 1, /* 2 */ 2] } }'],
    ['a short form grows', "{\n  a: 2,\n  b: { c: 'd' },\n}", it => it.set(['a'], { n: 2, 'o p': 'q' }),
        "{\n  a: { n: 2, 'o p': 'q' },\n  b: { c: 'd' },\n}"],
    ['a key on a line', '{ a: 1 }', it => it.set(['b', 'c', 0], true), '{ a: 1, b: { c: [true] } }'],
    ['a minified text', '{"a":{"b":"c"}}', it => it.set(['d'], { e: [1, 2] }), '{"a":{"b":"c"},"d":{"e":[1,2]}}'],
    ['a line after a comment', '{\r\n\ta: 1 // one\r\n}', it => it.set(['b'], 2), '{\r\n\ta: 1, // one\r\n\tb: 2\r\n}'],
    ['a trailing comma', '[\n  1,\n]', it => it.insert([1], 2), '[\n  1,\n  2,\n]'],
    ['a first line', '[\n  // one\n  1,\n]', it => it.insert([0], 0), '[\n  0,\n  // one\n  1,\n]'],
    ['strict and spread', JSON.stringify({ a: [{ b: 1 }] }, null, 4), it => it.insert(['a', 1], { c: [2], d: 'e' }),
        JSON.stringify({ a: [{ b: 1 }, { c: [2], d: 'e' }] }, null, 4)],
    ['a new list', "{\n  a: { b: 'c' },\n}", it => it.insert(['t', 0], { d: 'e' }),
        "{\n  a: { b: 'c' },\n  t: [\n    { d: 'e' },\n  ],\n}"],
    ['a list with only a comment', '{\n  a: [\n    // none\n  ],\n}', it => it.insert(['a', 0], 1),
        '{\n  a: [\n    // none\n    1,\n  ],\n}'],
    ['a line goes', '[\n  // all\n  1, // one\n  2\n]', it => it.remove([0]), '[\n  // all\n  2\n]'],
    ['strict JSON stays strict', '[\n  1, // one\n  2\n]', it => it.remove([1]), '[\n  1 // one\n]'],
    ['items go from a line', '{ a: 1, b: 2, c: 3 }', it => ['a', 'c'].forEach(key => it.remove([key])), '{ b: 2 }'],
    ['the only item goes', '{ a: [\n  1,\n] }', it => it.remove(['a', 0]), '{ a: [] }'],
    ['a move takes its comments', '[\n  // one\n  1, // first\n  2\n]', it => it.move([0], 1),
        '[\n  2,\n  // one\n  1 // first\n]'],
    ['a move on a line', '{ a: 1, b: 2.0 }', it => it.move(['b'], 0), '{ b: 2.0, a: 1 }'],
    ['a name that needs quotes', "{ a /* c */: 'x' }", it => it.rename(['a'], 'b c'), "{ 'b c' /* c */: 'x' }"],
    ['a name in quotes', '{ "a": 1 }', it => it.rename(['a'], '__proto__'), '{ "__proto__": 1 }'],
];

for (const [name, before, edit, after] of CASES) {
    test(`an edit changes only its own place: ${name}`, async () => {
        const document = await open(before);
        edit(document);
        assert.equal(document.text, after);
    });
}

test('an edit that fails changes nothing', async () => {
    const { EditError } = await started, text = '{ a: 1, b: [2] }', document = await open(text);
    const edits = [it => it.rename(['a'], 'b'), it => it.set(['a'], NaN), it => it.insert(['b', 5], 1),
        it => it.set(['a', 'c'], 1), it => it.move(['b', 0], 1), it => it.set(['c'], 'a\0b')];
    for (const edit of edits) {
        assert.throws(() => document.change(() => [document.set(['z'], 1), edit(document)]), EditError, `${edit}`);
        assert.equal(document.text, text);
    }
    assert.equal(document.canUndo, false);
    document.setText('{ a: ');
    assert.throws(() => document.set(['a'], 1), /syntax error/);
});

test('several edits, or a drag, are one step and reload once each', async () => {
    const document = await open('{ a: 1 }'), drag = {};
    let reloads = 0;
    document.listeners.push(() => reloads++);
    document.change(() => ['b', 'c'].forEach(key => document.set([key], 0)));
    for (const value of [2, 3, 4]) document.change(() => document.set(['a'], value), drag);
    assert.equal(reloads, 4);
    document.undo();
    assert.equal(document.text, '{ a: 1, b: 0, c: 0 }');
    document.undo();
    assert.equal(document.text, '{ a: 1 }');
});

test('the text panel shows each kind of line end as one, and a typed line ends as its neighbour does', async () => {
    const { withChanges, withLineFeeds } = await started;
    for (const end of ['\n', '\r\n', '\r']) {
        const text = `// a${end}{${end}}${end}`;
        assert.equal(withLineFeeds(text), '// a\n{\n}\n');
        assert.equal(withChanges(text, [{ from: 6, to: 6, insert: '\nb' }]), `// a${end}{${end}b${end}}${end}`);
    }
});

test('a take that is not shown follows a new name through later edits', async () => {
    const { Engine, Player, loader } = await started;
    const engineWith = variables => new Engine(loader.load(`{ variables: { ${variables} }, nodes: { a: {} } }`));
    const player = new Player(engineWith('speed: 0'), {}), { take } = player.history;
    player.applyInput({ variable: 0, value: 3 });
    player.stepForward();
    player.restart([]);
    for (const variables of ['pace: 0', 'first: 0, pace: 0']) player.changeEngine(engineWith(variables));
    assert.equal(take.duration, 1 / 60);
    player.showTake(take);
    assert.equal(player.engine.character.get('pace'), 3);
});

/** Returns a function that gives whole numbers below its argument. */
function randomFrom(seed) {
    let state = seed + 1;
    return below => Math.floor((state = state * 48271 % 2147483647) / 2147483647 * below);
}

const NAMES = ['a', 'two words', "it's", '"', 'é😀', '// no comment', '\\', '\n', '</script>', 'constructor'];

function randomValue(random, depth = 0) {
    const inner = () => range(random(4)).map(() => randomValue(random, depth + 1));
    const makers = [() => random(200) / 8, () => NAMES[random(NAMES.length)], () => !random(2), inner,
        () => Object.fromEntries(inner().map(it => [NAMES[random(NAMES.length)], it]))];
    return makers[random(depth < 2 ? 5 : 3)]();
}

/** Makes one edit in the document, and the same in `model`, which is plain values. Returns whether it may drop text. */
function editAtRandom(random, document, model) {
    let [around, parent, key] = [[], model];
    for (;;) {
        key = Array.isArray(parent) ? random(parent.length) : Object.keys(parent)[random(Object.keys(parent).length)];
        if (typeof parent[key] !== 'object' || !random(4)) break;
        [around, parent] = [[...around, key], parent[key]];
    }
    const [at, isList, value] = [[...around, key], Array.isArray(parent), randomValue(random)];
    const name = `${NAMES[random(NAMES.length)]}${random(1e9)}`, kind = key in parent ? random(5) : 0;
    if (kind === 0) {
        const index = random(parent.length + 1);
        document.insert([...around, isList ? index : name], value);
        if (isList) parent.splice(index, 0, value);
        else parent[name] = value;
    } else if (kind === 1) {
        document.set(at, parent[key] = value);
    } else if (kind === 2) {
        document.remove(at);
        if (isList) parent.splice(key, 1);
        else delete parent[key];
    } else if (kind === 3 || isList) {
        const index = random(Object.keys(parent).length);
        document.move(at, index);
        if (isList) parent.splice(index, 0, ...parent.splice(key, 1));
        else assert.equal(document.keys(around)[index], key);
    } else {
        document.rename(at, name);
        parent[name] = parent[key];
        delete parent[key];
    }
    return kind === 1 || kind === 2;
}

const plain = value => JSON.parse(JSON.stringify(value));
const comments = text => (text.match(/\/\/ (?!no comment)[^\r\n]*|\/\*.*?\*\//g) || []).sort();

/** Each is a way to write a graph, given its text and its value. */
const FORMS = {
    'as written': text => text,
    'with CRLF and tabs': text => text.replace(/\n/g, '\r\n').replace(/^( {2})+/gm, it => '\t'.repeat(it.length / 2)),
    'strict': (_, value) => JSON.stringify(value, null, 2),
    'strict on one line': (_, value) => JSON.stringify(value),
    'with comments all over': (_, value) => JSON.stringify(value, null, 1).replace(/,\n|\n/g, (end, at) => {
        const comma = end.trim();
        return [end, comma, `\n${comma}`, `${comma} // ,${at}\n`, ` /*]${at} */${end}`, `${end}\n// ${at}\n`][at % 6];
    }),
};

for (const [name, write] of Object.entries(FORMS)) {
    test(`random edits give the right values, and as many undos the same text: ${name}`, async () => {
        const source = fs.readFileSync(path.join(work, 'platformer.json'), 'utf8');
        const original = write(source, (await open(source)).value);
        for (const seed of range(SEEDS)) {
            const [random, document] = [randomFrom(seed * 7919), await open(original)];
            const [model, texts] = [plain(document.value), [original]];
            for (const step of range(40)) {
                const before = document.text, mayDrop = editAtRandom(random, document, model);
                const where = `seed ${seed}, step ${step}`;
                assert.deepEqual(plain(document.value), model, where);
                if (!mayDrop) assert.deepEqual(comments(document.text), comments(before), where);
                if (name.startsWith('strict')) JSON.parse(document.text);
                if (name.includes('CRLF')) assert.doesNotMatch(document.text, /[^\r]\n/, where);
                if (document.text !== before) texts.push(document.text);
            }
            for (const text of texts.slice(0, -1).reverse()) assert.equal((document.undo(), document.text), text);
            assert.equal(document.canUndo, false);
            for (const text of texts.slice(1)) assert.equal((document.redo(), document.text), text);
        }
    });
}
