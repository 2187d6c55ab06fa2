/* Each case changes one thing in a file that loads. `^` stands before the place of the diagnostic. */
#include "fixture.h"

#include <math.h>

static const char sound[] =
    "{asset: {version: '2.0'}, extensionsRequired: ['ACME_zip'],\n"
    " buffers: [{uri: 'keys.bin', byteLength: 104}],\n"
    " bufferViews: [{buffer: 0, byteLength: 32}, {byteOffset: 32, buffer: 0, byteLength: 72}],\n"
    " accessors: [{type: 'SCALAR', count: 2, componentType: 5126, bufferView: 0},\n"
    "   {byteOffset: 8, type: 'VEC3', componentType: 5126, count: 2, bufferView: 0,\n"
    "    sparse: {count: 2, indices: {componentType: 5121, bufferView: 1}, values: {bufferView: 0}}},\n"
    "   {type: 'MAT4', bufferView: 1, byteOffset: 4, count: 1, componentType: 5126}],\n"
    " meshes: [{primitives: [{targets: [{}]}], weights: [1]}],\n"
    " nodes: [{children: [1], name: 'hips'}, {scale: [1, 1, 1]}, {mesh: 0}],\n"
    " skins: [{joints: [0], inverseBindMatrices: 2}],\n"
    " animations: [{channels: [{sampler: 0, target: {node: 1, path: 'scale'}}],\n"
    "   samplers: [{input: 0, output: 1, interpolation: 'STEP'}]}]}";

typedef struct change {
    const char *from, *to, *code, *says;
} change;

static void put_keys(void) {
    const struct {
        float times[2], values[6];
        unsigned char indices[4];
        float matrix[16], spare;
    } keys = {{0, 1}, {3, 2, 1, 1, 2, 3}, {0, 1, 1, 2}, {1}, NAN};
    put_file("art/keys.bin", &keys, sizeof keys);
    put_file("art/lfs.bin", "version https://git-lfs.github.com/spec/v1\n", 43);
}

TestSuite(errors, .init = put_keys, .fini = forget_model);

static void load_changed(const change *edit, buffer *marked) {
    const char *at = strstr(sound, edit->from);
    cr_assert(at, "%s", edit->from);
    buffer_printf(marked, "%.*s%s%s", (int)(at - sound), sound, edit->to, at + strlen(edit->from));
    buffer text = without_marks(marked->bytes);
    load_text(text.bytes);
    buffer_free(&text);
}

static void check_changes(const change *changes, size_t count) {
    cr_assert(load_text(sound), "%s", ag_report_text(loaded.report));
    for (const change *edit = changes; count--; edit++) {
        buffer marked = {0};
        load_changed(edit, &marked);
        if (strchr(edit->to, '^')) expect_report(loaded.report, &(mistake){marked.bytes, edit->code, edit->says});
        expect_refusal(edit->code, edit->says);
        buffer_free(&marked);
    }
}

#define CHECK_CHANGES(...) check_changes((const change[]){__VA_ARGS__}, COUNT(((const change[]){__VA_ARGS__})))
#define ZIPPED "extensions: {ACME_zip: {}}, "

Test(errors, asset) {
    CHECK_CHANGES({"'2.0'", "^'1.0'", "unsupported-version", "asset.version says that this is glTF 1.0"},
                  {"'2.0'", "^1", "unsupported-version", "glTF 1:"},
                  {"'2.0'", "^'20.0'", "unsupported-version", "glTF 20.0"},
                  {"'2.0'", "'2.1', minVersion: ^'2.1'", "unsupported-version", "a reader of glTF 2.1"},
                  {"{version: '2.0'}", "^{}", "missing-key", "asset needs 'version'"},
                  {"'ACME_zip'", "^1", "wrong-type", "extensionsRequired[0] must be text"},
                  {"{asset", "{extras: ^[[[[{asset", "syntax", "never closed"});
}

Test(errors, required_extensions) {
    CHECK_CHANGES({"{uri", "^{" ZIPPED "uri", "unsupported-extension", "buffers[0] needs the extension ACME_zip"},
                  {"{buffer: 0", "^{" ZIPPED "buffer: 0", "unsupported-extension", "bufferViews[0] needs"},
                  {"{type: 'MAT4'", "^{" ZIPPED "type: 'MAT4'", "unsupported-extension", "accessors[2] needs"},
                  {"{count: 2", "^{" ZIPPED "count: 2", "unsupported-extension", "accessors[1].sparse needs"},
                  {"{bufferView: 0}", "^{" ZIPPED "}", "unsupported-extension", "sparse.values needs"},
                  {"{joints", "^{" ZIPPED "joints", "unsupported-extension", "skins[0] needs"},
                  {"{channels", "^{" ZIPPED "channels", "unsupported-extension", "animations[0] needs"},
                  {"{sampler:", "^{" ZIPPED "sampler:", "unsupported-extension", "channels[0] needs"},
                  {"{node: 1,", "^{" ZIPPED, "unsupported-extension", "channels[0].target needs"},
                  {"{input", "^{" ZIPPED "input", "unsupported-extension", "animations[0].samplers[0] needs"});
}

Test(errors, buffers) {
    CHECK_CHANGES({"'keys.bin'", "^'gone.bin'", "unreadable", "buffers[0].uri, 'gone.bin': cannot read the file"},
                  {"'keys.bin'", "^'lfs.bin'", "unreadable", "'lfs.bin', is a Git LFS pointer"},
                  {"'keys.bin'", "^'https://example.com/a.bin'", "unreadable", "animgraph downloads nothing"},
                  {"'keys.bin'", "^'%2Fart/keys.bin'", "unreadable", "an absolute address"},
                  {"'keys.bin'", "^'C:\\\\keys.bin'", "unreadable", "an absolute address"},
                  {"'keys.bin'", "^'keys.bin%00'", "syntax", "holds %00"},
                  {"'keys.bin'", "^''", "out-of-range", "buffers[0].uri is empty"},
                  {"'keys.bin'", "^'data:,AAAA'", "syntax", "without ';base64,'"},
                  {"'keys.bin'", "^'data:;base64,AA*A'", "syntax", "not base64 at character 3"},
                  {"{uri: 'keys.bin',", "^{", "missing-key", "buffers[0] needs 'uri'"},
                  {"{uri: 'keys.bin', byteLength: 104", "^{uri: 'keys.bin', byteLength: 105", "out-of-range",
                   "buffers[0] is cut short: it has 104 of its 105 bytes"},
                  {"{byteOffset: 32", "^{byteOffset: 33", "out-of-range", "bufferViews[1] ends at byte 105"},
                  {"{byteOffset: 32", "^{byteOffset: 4294967295", "out-of-range", "ends at byte 4294967367"},
                  {"byteOffset: 32", "byteOffset: ^4294967296", "out-of-range", "must be a whole number"},
                  {"buffer: 0", "buffer: ^1", "out-of-range", "refers to buffers[1], but that list has 1 item"});
}

Test(errors, accessors) {
    CHECK_CHANGES({"count: 2", "count: ^0", "out-of-range", "accessors[0].count must be a whole number from 1"},
                  {"count: 2", "count: ^1.5", "out-of-range", "not 1.5"},
                  {"count: 2", "count: ^'2'", "wrong-type", "accessors[0].count must be a number"},
                  {"{type: 'SCALAR', count: 2,", "^{type: 'SCALAR',", "missing-key", "accessors[0] needs 'count'"},
                  {"{type: 'SCALAR', count: 2", "^{type: 'SCALAR', count: 1073741825", "out-of-range",
                   "accessors[0] ends at byte 4294967300, but bufferViews[0] has 32"},
                  {"{byteOffset: 8", "^{byteOffset: 9", "out-of-range", "accessors[1] ends at byte 33"},
                  {"byteLength: 32", "byteLength: 32, byteStride: 8", "out-of-range", "view's byteStride is 8"},
                  {"byteLength: 32", "byteLength: 32, byteStride: 16", "out-of-range", "ends at byte 36"},
                  {"'SCALAR'", "^'scalar'", "out-of-range", "did you mean 'SCALAR'?"},
                  {"5126", "^5124", "out-of-range", "componentType cannot be 5124"},
                  {"5126", "5125, normalized: ^true", "out-of-range", "32-bit"},
                  {"bufferView: 0", "bufferView: ^-1", "out-of-range", "accessors[0].bufferView"},
                  {"byteOffset: 4", "byteOffset: 8", "out-of-range", "accessors[2] has a number that is not finite"},
                  {"{componentType: 5121", "^{componentType: 5120", "wrong-type", "indices must be unsigned"},
                  {"{componentType: 5121", "^{byteOffset: 1, componentType: 5121", "out-of-range", "item 1 does not"},
                  {"{componentType: 5121", "^{byteOffset: 2, componentType: 5121", "out-of-range", "item 1 does not"},
                  {"{count: 2", "{count: 3", "out-of-range", "accessors[1].sparse.values ends at byte 36"},
                  {"{count: 2, indices", "^{count: 2, other", "missing-key", "sparse needs 'indices'"});
}

Test(errors, nodes_and_skins) {
    CHECK_CHANGES({"{mesh: 0}", "^7", "wrong-type", "nodes[2] must be an object"},
                  {"'hips'", "^7", "wrong-type", "nodes[0].name must be text"},
                  {"children: [1]", "children: [^3]", "out-of-range", "nodes[0].children[0] refers to nodes[3]"},
                  {"{mesh: 0}", "{children: [^1]}", "out-of-range", "a child of nodes[0] already"},
                  {"{scale", "{children: [0], scale", "bad-model", "its own ancestor"},
                  {"[1, 1, 1]", "^[1, 1]", "wrong-type", "nodes[1].scale must be a list of 3 numbers, but has 2"},
                  {"[1, 1, 1]", "[1, ^1e39, 1]", "out-of-range", "nodes[1].scale[1] is too large"},
                  {"scale: [1, 1, 1]", "matrix: ^[1]", "wrong-type", "16 numbers"},
                  {"mesh: 0", "mesh: ^1", "out-of-range", "refers to meshes[1]"},
                  {"weights: [1]", "weights: ^[1, 2]", "wrong-type", "meshes[0].weights must be a list of 1 number,"},
                  {"{joints: [0],", "^{", "missing-key", "skins[0] needs 'joints'"},
                  {"joints: [0]", "joints: [0, ^5]", "out-of-range", "skins[0].joints[1]"},
                  {"joints: [0]", "joints: [0, 1]", "out-of-range", "a matrix for each of 2 joints, but has 1"},
                  {"Matrices: 2", "Matrices: ^1", "wrong-type", "must be of type MAT4, but accessors[1] is VEC3"});
}

Test(errors, animations) {
    CHECK_CHANGES(
        {"sampler: 0", "sampler: ^1", "out-of-range", "channels[0].sampler refers to samplers[1]"},
        {"node: 1", "node: ^3", "out-of-range", "target.node refers to nodes[3]"},
        {"'scale'", "^'scales'", "out-of-range", "did you mean 'scale'?"},
        {"'scale'", "'rotation'", "wrong-type", "samplers[0].output must be of type VEC4"},
        {"'STEP'", "^'CATMULLROMSPLINE'", "out-of-range", "interpolation cannot be"},
        {"'STEP'", "'CUBICSPLINE'", "out-of-range", "must have 6 elements for 2 keys, but accessors[1] has 2"},
        {"5126", "5121, normalized: true", "wrong-type", "input must hold floats, which accessors[0]"},
        {"{input: 0,", "^{", "missing-key", "needs 'input'"},
        {"'SCALAR',", "'SCALAR', byteOffset: 8,", "bad-model", "the time goes back"},
        {"'scale'}}", "'scale'}}, {sampler: 0, target: " POINTER("/nodes/1/scale") "}", "bad-model", "two"},
        {"{node: 1, path: 'scale'}", POINTER("nodes/1"), "syntax", "pointer must start with '/'"},
        {"{node: 1, path: 'scale'}", POINTER("/nodes/3/scale"), "out-of-range", "leads to nothing"},
        {"{node: 1, path: 'scale'}", POINTER("/nodes/01/scale"), "out-of-range", "leads to nothing"},
        {"{node: 1, path: 'scale'}", POINTER("/cameras/0/zfar"), "out-of-range", "leads to nothing"});
}

Test(errors, weights_without_morph_targets_are_only_a_warning) {
    const change edit = {"{sampler: 0, target: {node: 1, path: 'scale'", "^{target: {node: 1, path: 'weights'", 0, 0};
    buffer marked = {0};
    load_changed(&edit, &marked);
    expect_report(loaded.report, &(mistake){marked.bytes, "no-effect", "nodes[1], which has no morph targets"});
    cr_expect(loaded.model);
    buffer_free(&marked);
}
