/* Where the bytes come from: a .glb, a data URI, other files; and files that are something else. */
#include "fixture.h"

#include "json/gltf_container.h"

#define MOVING "nodes: [{}], " ANIMATION("{node: 0, path: 'translation'}", "")

static void add_keys(void) {
    SCALARS(0, 1);
    VECTORS(3, 0, 0, 0, 2, 4, 6);
}

TestSuite(files, .init = add_keys, .fini = forget_model);

static void expect_motion(void) {
    cr_assert(loaded.model, "%s", ag_report_text(loaded.report));
    const ag_transform middle = joint_at(0, 0.5F);
    expect_floats(middle.translation, FLOATS(1, 2, 3));
}

static void load_with_uri(const char *uri) {
    buffer json = built_json(MOVING, uri);
    load_text(json.bytes);
    buffer_free(&json);
}

static void put_data(const char *path) { put_file(path, built_data()->bytes, built_data()->size); }

static buffer data_uri(const char *start, const char *end) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const unsigned char *bytes = (const unsigned char *)built_data()->bytes;
    buffer uri = {0};
    buffer_printf(&uri, "%s", start);
    for (size_t bit = 0; bit < built_data()->size * 8; bit += 6)
        buffer_append(&uri, &digits[(bytes[bit / 8] << 8 | bytes[bit / 8 + 1]) >> (10 - bit % 8) & 63], 1);
    buffer_printf(&uri, "%s", end);
    return uri;
}

Test(files, base64_with_and_without_padding) {
    static const char *const forms[][2] = {{"data:application/octet-stream;base64,", "=="}, {"DATA:;BASE64,", ""}};
    for (size_t i = 0; i < COUNT(forms); i++) {
        buffer uri = data_uri(forms[i][0], forms[i][1]);
        load_with_uri(uri.bytes);
        buffer_free(&uri);
        expect_motion();
        cr_expect_str_empty(loaded.opened.bytes);
    }
}

Test(files, a_path_is_decoded_and_leads_from_the_model) {
    static const char *const paths[][2] = {{"a%20b%c3%A9%25.bin", "art/a bé%.bin"},
                                           {"100% é#1.bin", "art/100% é#1.bin"},
                                           {"..\\\\keys/a:b.bin", "art/../keys/a:b.bin"}};
    for (size_t i = 0; i < COUNT(paths); i++) {
        put_data(paths[i][1]);
        load_with_uri(paths[i][0]);
        expect_motion();
    }
}

Test(files, the_game_s_file_system_serves_the_model_too) {
    buffer json = built_json(MOVING, "keys.bin");
    put_file("pack/hero.gltf", json.bytes, json.size);
    put_data("pack/keys.bin");
    buffer_free(&json);
    const ag_model_options options = fixture_options();
    loaded.model = ag_model_load_file("pack/hero.gltf", &options, &loaded.report);
    expect_motion();
    cr_expect_str_eq(loaded.opened.bytes, "pack/hero.gltf pack/keys.bin ");
}

static void expect_listed(const ag_report *report, const char *expected) {
    size_t count;
    const char *const *files = ag_report_files(report, &count);
    buffer listed = {0};
    buffer_printf(&listed, "%zu:", count);
    for (size_t i = 0; i < count; i++) buffer_printf(&listed, " %s", files[i]);
    cr_expect_str_eq(listed.bytes, expected);
    buffer_free(&listed);
}

static void expect_rig_to_list(const char *expected, bool loads) {
    ag_report *report = NULL;
    ag_rig *rig = ag_rig_load_file("hero.json", &(ag_rig_options){.model_file = fixture_options()}, &report);
    cr_expect_eq(rig != NULL, loads, "%s", ag_report_text(report));
    expect_listed(report, expected);
    ag_report_destroy(report);
    ag_rig_destroy(rig);
}

Test(files, a_report_lists_each_file_that_was_tried) {
    static const char graph[] = "{ model: 'pack/hero.gltf', nodes: { a: {} } }";
    expect_listed(NULL, "0:");
    expect_rig_to_list("1: hero.json", false);
    put_file("hero.json", graph, strlen(graph));
    expect_rig_to_list("2: hero.json pack/hero.gltf", false);
    buffer json = built_json(MOVING, "keys.bin");
    put_file("pack/hero.gltf", json.bytes, json.size);
    buffer_free(&json);
    expect_rig_to_list("3: hero.json pack/hero.gltf pack/keys.bin", false);
    put_data("pack/keys.bin");
    expect_rig_to_list("3: hero.json pack/hero.gltf pack/keys.bin", true);
}

Test(files, what_only_meshes_and_textures_need_is_no_obstacle) {
    put_file("art/keys.bin", "\0\0\0\0\0\0\0\0\0\0\0\0", 12);
    cr_expect(load_text(
        "{asset: {version: '2.1', minVersion: '2.0'}, images: [{uri: 'gone.png'}], "
        "extensionsRequired: ['KHR_draco_mesh_compression', 'EXT_meshopt_compression', 'KHR_lights_punctual'], "
        "buffers: [{uri: 'gone.bin', byteLength: 9}, {uri: 'keys.bin', byteLength: 12}], "
        "bufferViews: [{buffer: 0, extensions: {EXT_meshopt_compression: {}}}, "
        "{buffer: 1, byteLength: 12, extensions: {ACME_optional: {}}}], "
        "accessors: [{bufferView: 1, componentType: 5126, type: 'SCALAR', count: 1}, "
        "{bufferView: 1, componentType: 5126, type: 'VEC3', count: 1}, {bufferView: 0}], "
        "meshes: [{primitives: [{attributes: {POSITION: 2}, extensions: {KHR_draco_mesh_compression: {}}}]}], "
        "nodes: [{mesh: 0, extensions: {KHR_lights_punctual: {}}}], " ANIMATION("{node: 0, path: 'scale'}", "") "}"));
    cr_expect_str_empty(ag_report_text(loaded.report));
    cr_expect_str_eq(loaded.opened.bytes, "art/keys.bin ");
}

Test(files, a_glb_may_have_other_chunks_and_nul_padding) {
    buffer json = built_json(MOVING, NULL);
    buffer_append(&json, "\0\0\0", 4 - json.size % 4);
    buffer whole = glb_of(&json, built_data());
    buffer_append(&whole, "\0\0\0\0ACME and bytes past the end", 20);
    load_bytes(whole.bytes, whole.size);
    expect_motion();
    buffer_free(&json);
    buffer_free(&whole);
}

Test(files, a_file_that_is_not_gltf_2_gets_one_error) {
#define BYTES(text) text, sizeof(text) - 1
    static const struct {
        const char *bytes;
        size_t size;
        const char *code, *says;
    } cases[] = {
        {BYTES(""), "syntax", "the file is empty"},
        {BYTES("Kaydara FBX Binary  \0\x1A\0"), "unknown-format", "this is not glTF: export the model as glTF 2.0"},
        {BYTES("\n password = secret"), "unknown-format", "this is not glTF"},
        {BYTES("version https://git-lfs.github.com/spec/v1\n"), "syntax", "git lfs pull"},
        {BYTES("{nodes: {idle: {}}}"), "unknown-format", "the file is JSON, but not glTF"},
        {BYTES("[]"), "unknown-format", "not glTF"},
        {BYTES("{buffers: {main: {}}}"), "unsupported-version", "the file is glTF 1.0"},
        {BYTES("glTF\1\0\0\0\x14\0\0\0"), "unsupported-version", "a .glb of glTF 1"},
        {BYTES("glTF\2\0"), "syntax", "cut short, within its header"},
        {BYTES("glTF\2\0\0\0\x64\0\0\0.."), "syntax", "cut short: it has 14 of its 100 bytes"},
        {BYTES("glTF\2\0\0\0\3\0\0\0\2\0\0\0JSON{}"), "syntax", "does not start with a JSON chunk"},
        {BYTES("glTF\2\0\0\0\x16\0\0\0\xFF\xFF\xFF\xFFJSON{}"), "syntax", "JSON chunk of 4294967295 bytes runs past"},
        {BYTES("glTF\2\0\0\0\x1E\0\0\0\2\0\0\0JSON{}\1\0\0\0BIN\0"), "syntax", "BIN chunk of 1 bytes runs past"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        load_bytes(cases[i].bytes, cases[i].size);
        expect_refusal(cases[i].code, cases[i].says);
    }
}

Test(files, a_model_is_told_from_a_graph_by_its_start) {
    static const char *const models[] = {"glTF", "\xEF\xBB\xBF {\"asset\": {",
                                         "{\"extras\": [\"\\\"]\", {}], \"accessors\": ["};
    static const char *const others[] = {"",
                                         "; FBX 7",
                                         "{\"meta\": {\"asset\": {}}}",
                                         "{\"description\": \"asset\"}",
                                         "{ // \"asset\"",
                                         "[\"asset\"]",
                                         "{a: ', \"asset\"'}",
                                         "{} \"asset\""};
    for (size_t i = 0; i < COUNT(models); i++) cr_expect(ag_looks_like_model(models[i], strlen(models[i])), "%zu", i);
    for (size_t i = 0; i < COUNT(others); i++) cr_expect(!ag_looks_like_model(others[i], strlen(others[i])), "%zu", i);
}

Test(files, bad_arguments) {
    cr_expect_null(ag_model_load_memory(NULL, 1, NULL, NULL));
    loaded.model = ag_model_load_file(NULL, NULL, &loaded.report);
    expect_refusal("bad-option", "NULL");
    ag_report_destroy(loaded.report);
    loaded.model = ag_model_load_file("tests", NULL, &loaded.report);
    expect_refusal("unreadable", "tests: error: cannot read the file: it is a folder");
    ag_report_destroy(loaded.report);
    ag_model_options options = fixture_options();
    options.allocator.release = NULL;
    loaded.model = ag_model_load_memory("{}", 2, &options, &loaded.report);
    expect_refusal("bad-option", "both its functions");
}
