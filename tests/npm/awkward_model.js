// A glTF file with all that makes joints hard to find: names that GLTFLoader changes, repeats and omissions, siblings
// out of order, and morph targets on a mesh of two primitives.
const ARRAYS = [
    ['SCALAR', [0, 1, 2]],
    ['VEC3', [0, 0, 0, 1, 0, 0, 0, 1, 0]],
    ['SCALAR', [0, 0, 1, 0.5, 0, 0]],
];
const WIDTHS = { SCALAR: 1, VEC3: 3, VEC4: 4 };

const nodes = [
    { children: [8, 2, 1, 5, 6, 7] },
    { name: 'mixamorig:Left Arm', translation: [1, 0, 0], children: [3] },
    { name: 'mixamorigLeft_Arm', translation: [-1, 0, 0], children: [4] },
    { name: 'tip', translation: [0, 1, 0] },
    { name: 'tip', translation: [0, 1, 0] },
    { translation: [0, 0, 2] },
    { name: 'node5', translation: [0, 0, -2] },
    { name: 'face[0].a/b', mesh: 0 },
    { translation: [0, 3, 0] },
];

function awkwardModel() {
    const arrays = [...ARRAYS], samplers = [{ input: 0, output: 2 }];
    const channels = [{ sampler: 0, target: { node: 7, path: 'weights' } }];
    const animate = (node, path, type, values) => {
        channels.push({ sampler: samplers.length, target: { node, path } });
        samplers.push({ input: 0, output: arrays.push([type, values]) - 1 });
    };
    nodes.forEach((_, node) => {
        const angle = 0.1 * (node + 1), size = 1 + node / 10;
        animate(node, 'rotation', 'VEC4', [0, 0, 0, 1, 0, 0, Math.sin(angle), Math.cos(angle), 0, 0, 0, 1]);
        if (node % 2) animate(node, 'scale', 'VEC3', [1, 1, 1, size, size, size, 1, 1, 1]);
    });
    let size = 0;
    const bufferViews = arrays.map(([, { length }]) =>
        ({ buffer: 0, byteOffset: (size += 4 * length) - 4 * length, byteLength: 4 * length }));
    const accessors = arrays.map(([type, { length }], bufferView) =>
        ({ bufferView, type, componentType: 5126, count: length / WIDTHS[type] }));
    Object.assign(accessors[0], { min: [0], max: [2] });
    Object.assign(accessors[1], { min: [0, 0, 0], max: [1, 1, 0] });
    const base64 = Buffer.from(Float32Array.from(arrays.flatMap(it => it[1])).buffer).toString('base64');
    const primitive = { attributes: { POSITION: 1 }, targets: [{ POSITION: 1 }, { POSITION: 1 }] };
    return {
        asset: { version: '2.0' }, scenes: [{ nodes: [0] }], nodes, bufferViews, accessors,
        meshes: [{ primitives: [primitive, primitive] }],
        animations: [{ name: 'all', samplers, channels }],
        buffers: [{ byteLength: size, uri: `data:application/octet-stream;base64,${base64}` }],
    };
}

module.exports = { awkwardModel };
