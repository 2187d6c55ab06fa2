// Loading, its options and its errors.
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { pathToFileURL } = require('node:url');
const { importInProject, origin, project, run, write } = require('./harness.js');

const library = importInProject('animgraph');
const at = name => path.join(project, name), read = name => fs.readFileSync(at(name));
const WALKER = { model: 'mannequin.glb', nodes: { walk: { motion: 'walk' } } };

/** The mannequin as a .gltf file and a buffer, in a folder whose name needs escapes in a URL. */
function writeSplitModel() {
    const glb = read('mannequin.glb'), jsonEnd = 20 + glb.readUInt32LE(12);
    const json = JSON.parse(glb.subarray(20, jsonEnd));
    json.buffers[0].uri = 'the%20keys.bin';
    write('art #1 é/body.gltf', json);
    write('art #1 é/the keys.bin', glb.subarray(jsonEnd + 8));
    return write('nested 100%/split.json', { ...WALKER, model: '../art #1 é/body.gltf' });
}

test('a model and its buffer are found beside a path, a file URL and a web URL', async () => {
    const { loadGraph } = await library, file = writeSplitModel();
    for (const source of [file, pathToFileURL(file), `${await origin}/nested%20100%25/split.json?version=2`]) {
        assert.equal((await loadGraph(source)).joints.length, 18, `${source}`);
    }
    const model = pathToFileURL(at('art #1 é/body.gltf'));
    assert.equal((await loadGraph({ nodes: WALKER.nodes }, { model })).joints.length, 18);
});

test('a graph may be text, bytes or an object, with a byte order mark or in UTF-16', async () => {
    const { init, parseGraph } = await library, text = "// é\r\n{ nodes: { 'ü': {} } }";
    await init();
    const utf16 = Buffer.from(`\ufeff${text}`, 'utf16le');
    for (const source of [text, `\ufeff${text}`, new TextEncoder().encode(text).buffer, utf16, { nodes: { ü: {} } }]) {
        assert.ok(parseGraph(source).nodes.some(it => it.path === 'ü'));
    }
});

test('files and a model may be given', async () => {
    const { loadGraph, parseGraph } = await library, bytes = read('mannequin.glb');
    const url = pathToFileURL(at('mannequin.glb'));
    assert.equal((await loadGraph(WALKER, { files: { './mannequin.glb': url } })).joints.length, 18);
    assert.equal(parseGraph(WALKER, { files: new Map([['mannequin.glb', bytes]]) }).joints.length, 18);
    for (const model of [bytes, url, 'mannequin.glb']) {
        assert.equal((await loadGraph({ nodes: WALKER.nodes }, { model, name: at('x.json') })).joints.length, 18);
    }
});

test('errors have their places', async () => {
    const { AnimgraphError, loadGraph } = await library;
    const file = write('twice.json', '{\n  nodes: { a: {} },\n  nodes: {},\n}');
    const error = await loadGraph(file).catch(it => it);
    assert.ok(error instanceof AnimgraphError);
    assert.ok(error.message.startsWith(`${file}:3:3: error: `), error.message);
    const [{ line, column, excerpt, related, code }] = error.diagnostics;
    assert.deepEqual([line, column, excerpt.trim(), related.line, error.code], [3, 3, 'nodes: {},', 2, code]);
});

test('a file that cannot be read is named, with the cause', async () => {
    const { loadGraph, parseGraph } = await library, site = await origin;
    write('lost.json', { ...WALKER, model: 'lost.glb' });
    await assert.rejects(loadGraph(`${site}/lost.json`),
        /lost\.json:1:10: error: [^]*\nlost\.glb: the server answers 404/);
    await assert.rejects(loadGraph(at('absent.json')),
        { code: 'unreadable', message: /absent\.json: error: .*no such file/ });
    await assert.rejects(loadGraph(project), /not a regular file/);
    assert.throws(() => parseGraph(WALKER), /mannequin\.glb.*no such file/);
});

test('wrong arguments are refused', async () => {
    const { loadGraph, parseGraph } = await library, graph = { nodes: { a: {} } };
    await assert.rejects(loadGraph('{ nodes: {} }'), /use parseGraph/);
    await assert.rejects(loadGraph(), { name: 'TypeError', message: /the graph must be .* but is undefined/ });
    await assert.rejects(loadGraph(graph, { check: true }), /no option 'check'; the options are .*checks/);
    assert.throws(() => parseGraph(Promise.resolve(graph)), /needs an await/);
    assert.throws(() => parseGraph(graph, { cache: {} }), /must be a ModelCache/);
    assert.throws(() => parseGraph(graph, { maxPlaybacks: 9 }), RangeError);
    assert.throws(() => parseGraph(graph, { maxErrorMm: NaN }), /'maxErrorMm' must be a finite number/);
    assert.throws(() => parseGraph(graph, { allow: {} }), /'allow' must be an array/);
    assert.throws(() => parseGraph(graph, { files: ['a'] }), /'files' must be a plain object or a Map/);
    assert.throws(() => parseGraph(graph, { clips: { a: 2 } }), /the clip 'a' must be an object/);
    assert.throws(() => parseGraph(graph, { meshopt: {} }), /must be a MeshoptDecoder/);
    for (const model of [{ scene: {}, parser: {} }, { isObject3D: true }]) {
        assert.throws(() => parseGraph(graph, { model }), /await modelOf\(gltf\)/);
    }
    await assert.rejects(loadGraph(''), /cannot read the file/);
});

test('clips and replacements may be Maps, as files may', async () => {
    const clips = new Map([['idle', { duration: 9 }]]), replacements = new Map([['walk', 'idle']]);
    const graph = await (await library).loadGraph(
        { clips: { idle: 1, walk: 1 }, nodes: { a: { motion: 'walk' } } }, { clips, replacements });
    assert.equal(graph.clips.find(it => it.name === 'idle').duration, 9);
    const character = graph.createCharacter();
    character.update(0);
    assert.equal(character.samples[0].clip, 'idle');
});

test('parseGraph says that the module must be started, and a failed start can be repeated', () => {
    write('unstarted.js', `import assert from 'node:assert/strict';
        import { readFileSync } from 'node:fs';
        import { init, parseGraph } from 'animgraph';
        assert.throws(() => parseGraph('{}'), /await init/);
        await assert.rejects(init(new Uint8Array(4)), WebAssembly.CompileError);
        await init(new WebAssembly.Module(readFileSync('node_modules/animgraph/animgraph.wasm')));
        console.log(parseGraph({ nodes: { a: {} } }).layers.join());`);
    assert.equal(run(process.execPath, 'unstarted.js'), 'base\n');
});

test('warnings are searched for on request', async () => {
    const { loadGraph } = await library;
    const graph = { variables: { go: false }, nodes: { a: {}, b: {} },
        transitions: [{ from: 'a', to: 'b', when: 'go && !go' }] };
    const codes = async options => (await loadGraph(graph, options)).warnings.map(it => it.code);
    assert.deepEqual(await codes(), []);
    assert.ok((await codes({ checks: true })).includes('never-true'));
    assert.ok(!(await codes({ checks: true, allow: ['never-true'] })).includes('never-true'));
});

test('the game may give clips and replacements', async () => {
    const { loadGraph } = await library, graph = { nodes: { a: { motion: 'idle' } } };
    const clips = { idle: { duration: 1 }, limp: { duration: 3, loop: false } };
    const loaded = await loadGraph(graph, { clips, replacements: { idle: 'limp' } });
    const hero = loaded.createCharacter();
    hero.update(0);
    assert.equal(hero.samples[0].clip, 'limp');
    const { duration, loop } = loaded.clips.find(it => it.name === 'limp');
    assert.deepEqual([duration, loop], [3, false]);
});

test('a cache reads a model once, and frees the graphs that use it', async () => {
    const { ModelCache, loadGraph } = await library, cache = new ModelCache();
    write('cached/mannequin.glb', read('mannequin.glb'));
    const file = write('cached/walker.json', WALKER), first = await loadGraph(file, { cache });
    fs.rmSync(at('cached/mannequin.glb'));
    const second = await loadGraph(file, { cache });
    first.free();
    assert.equal(second.createCharacter().jointMatrices().length, 18 * 16);
    cache.free();
    assert.throws(() => second.createCharacter(), /this graph has been freed, and so has its model cache/);
});

test('compressed animations need the decoder', async () => {
    const { loadGraph } = await library;
    const { MeshoptDecoder } = await importInProject('three/addons/libs/meshopt_decoder.module.js');
    run('gltfpack', '-i', 'mannequin.glb', '-o', 'packed.glb', '-c', '-kn');
    const file = write('packed.json', { ...WALKER, model: 'packed.glb' });
    await assert.rejects(loadGraph(file), /meshopt/);
    const hero = (await loadGraph(file, { meshopt: MeshoptDecoder })).createCharacter();
    hero.update(0.3);
    const native = JSON.parse(run(process.env.ANIMGRAPH, 'run', file, '--json', '--pose', '--dt', '0.3')).joints;
    assert.equal(hero.jointMatrices()[16 * hero.graph.findJoint('foot.L') + 14], Math.fround(native['foot.L'][2]));
});
