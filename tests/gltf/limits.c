/* Each limit of the reader, just under and just over. The fuzz target's test cuts files and fails allocations. */
#include "fixture.h"

#include "json/gltf_container.h"

TestSuite(limits, .fini = forget_model);

static bool load_repeated(const char *start, const char *item, size_t count, const char *end) {
    buffer json = {0};
    buffer_printf(&json, "{asset: {version: '2.0'}, %s", start);
    buffer_repeat(&json, item, count);
    buffer_printf(&json, "%s}", end);
    load_text(json.bytes);
    buffer_free(&json);
    return loaded.model != NULL;
}

Test(limits, a_model_may_be_larger_than_a_graph) {
    cr_expect(load_repeated("images: [{uri: '", "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA", 17 << 15, "'}]"));
}

Test(limits, json_values_outside_extras) {
    loaded.max_megabytes = 1;
    cr_expect(load_repeated("other: [", "0,", 16384 - 4, "]"));
    load_repeated("other: [", "0,", 16384 - 3, "]");
    expect_refusal("limit", "the limit of 16384 JSON values");
    cr_expect(load_repeated("extras: [", "0,", 100000, "0]"));
}

/* Its matrices take 64 bytes each, and nothing in the file. */
static bool load_skins(size_t matrices, size_t skins) {
    char start[200];
    snprintf(start, sizeof start, "nodes: [{}], accessors: [{componentType: 5126, type: 'MAT4', count: %zu}], skins: [",
             matrices);
    return load_repeated(start, "{joints: [0], inverseBindMatrices: 0},", skins, "]");
}

Test(limits, an_accessor_counts_once_and_before_it_is_allocated) {
    loaded.max_megabytes = 1;
    loaded.memory.most_bytes = 8 << 20;
    cr_expect(load_skins(16000, 100), "%s", ag_report_text(loaded.report));
    load_skins(16384, 1);
    expect_refusal("limit", "accessors[0] takes the model past the limit of 1 MiB");
    load_skins(UINT32_MAX, 1);
    expect_refusal("limit", "accessors[0]");
}

static bool lend_zeros(const char *path, const void **bytes, size_t *size, void *user) {
    *bytes = user;
    *size = strtoul(path, NULL, 10);
    return true;
}

/* The pages of the block are never touched. */
Test(limits, sizes_of_files) {
    void *zeros = calloc(1, AG_MAX_MODEL_BYTES + 1);
    const ag_model_options options = {.files = {lend_zeros, NULL, zeros}};
    loaded.model = ag_model_load_file("536870913", &options, &loaded.report);
    expect_refusal("limit", "larger than the limit of 512 MiB");
    for (int over = 0; over < 2; over++) {
        char json[600];
        snprintf(json, sizeof json,
                 "{asset: {version: '2.0'}, buffers: [{uri: '536870900', byteLength: 4}, {uri: '%d', byteLength: 12}], "
                 "bufferViews: [{buffer: 0, byteLength: 4}, {buffer: 1, byteLength: 12}], nodes: [{}], "
                 "accessors: [{bufferView: 0, componentType: 5126, type: 'SCALAR', count: 1}, "
                 "{bufferView: 1, componentType: 5126, type: 'VEC3', count: 1}], " ANIMATION("{node: 0, path: 'scale'}",
                                                                                             "") "}",
                 12 + over);
        ag_report_destroy(loaded.report);
        ag_model_destroy(loaded.model);
        loaded.model = ag_model_load_memory(json, strlen(json), &options, &loaded.report);
        cr_expect_eq(!loaded.model, over);
    }
    expect_refusal("limit", "buffers[1].uri takes the buffers' files past their limit of 512 MiB");
    free(zeros);
}

#define BEFORE_KEY                                                                                                    \
    "nodes: [{}], accessors: [{componentType: 5126, type: 'SCALAR', count: 1}], animations: [{samplers: [{input: 0, " \
    "output: 0}], channels: [{sampler: 0, target: {extensions: {KHR_animation_pointer: {pointer: '/nodes/0/"

Test(limits, length_of_a_pointer) {
    cr_expect(load_repeated(BEFORE_KEY, "a", 255 - 9, "'}}}}]}]"));
    load_repeated(BEFORE_KEY, "a", 256 - 9, "'}}}}]}]");
    expect_refusal("limit", "longer than the limit of 255 bytes");
}

Test(limits, a_long_object_that_is_often_used_does_not_take_quadratic_time) {
    buffer start = {0};
    buffer_printf(&start, "accessors: [{");
    buffer_repeat(&start, "a: 0,", 3000);
    buffer_printf(&start, "componentType: 5126, type: 'MAT4', count: 1}], skins: [");
    cr_expect(load_repeated(start.bytes, "{joints: [], inverseBindMatrices: 0},", 100, "]"));
    load_repeated(start.bytes, "{joints: [], inverseBindMatrices: 0},", 3000, "]");
    expect_refusal("limit", "accessors[0] is searched so often");
    buffer_free(&start);
}
