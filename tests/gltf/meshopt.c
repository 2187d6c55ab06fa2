/* Views that meshopt has compressed. Most cases use a stand-in codec that stores the bytes as they are, so that the
 * filters and the checks are tested in a build without meshoptimizer too. */
#include "fixture.h"

#include "gltf/meshopt_filters.h"
#include "gltf/reader.h"
#include "support/dice.h"

#include <math.h>

#ifdef ANIMGRAPH_HAS_MESHOPT
#include <meshoptimizer.h>
#endif

#define VIEW(mode, stride, count, more) "mode: '" mode "', byteStride: " #stride ", count: " #count ", " more
#define TWO_FLOAT_VECTORS "componentType: 5126, type: 'VEC3', count: 2"
#define TWO_SHORT_VECTORS "componentType: 5122, normalized: true, type: 'VEC4', count: 2"

static const float plain_keys[] = {0, 0, 0, 2, 4, 6};

static int copy_bytes(void *destination, size_t count, size_t stride, const unsigned char *bytes, size_t size) {
    if (size != count * stride) return bytes[0] == 0xA1 ? -1 : -2;
    memcpy(destination, bytes, size);
    return 0;
}

static void use_stand_in(void) { loaded.meshopt = (ag_meshopt_decoder){copy_bytes, copy_bytes}; }

TestSuite(meshopt, .init = use_stand_in, .fini = forget_model);

/* One track of two keys, whose values are in a compressed view. A zeroed member has a default. */
typedef struct packed_file {
    const void *bytes;
    size_t size, decoded_size;
    const char *view;     /* the extension's members, other than its range */
    const char *accessor; /* the members of the values' accessor, with its view */
    const char *target, *extension;
    const char *fallback; /* further members of the view's own buffer */
} packed_file;

static const char *or_else(const char *text, const char *fallback) { return text ? text : fallback; }

static bool load_packed(packed_file file) {
    const char *extension = or_else(file.extension, "EXT_meshopt_compression");
    put_file("art/times.bin", (const float[]){0, 1}, 2 * sizeof(float));
    put_file("art/packed.bin", file.bytes, file.size);
    buffer json = {0};
    buffer_printf(&json, "{asset: {version: '2.0'}, extensionsRequired: ['%s'], nodes: [{}], materials: [{}], ",
                  extension);
    buffer_printf(&json, "buffers: [{uri: 'times.bin', byteLength: 8}, {uri: 'packed.bin', byteLength: %zu}, ",
                  file.size);
    buffer_printf(&json, "{byteLength: %zu, extensions: {%s: {fallback: true}}, %s}], ", file.decoded_size, extension,
                  or_else(file.fallback, ""));
    buffer_printf(&json, "bufferViews: [{buffer: 0, byteLength: 8}, {buffer: 2, byteLength: %zu, ", file.decoded_size);
    buffer_printf(&json, "extensions: {%s: {buffer: 1, byteLength: %zu, %s}}}], ", extension, file.size, file.view);
    buffer_printf(&json, "accessors: [{bufferView: 0, componentType: 5126, type: 'SCALAR', count: 2}, {%s}], ",
                  or_else(file.accessor, "bufferView: 1, " TWO_FLOAT_VECTORS));
    buffer_printf(&json, ANIMATION("%s", "") "}", or_else(file.target, "{node: 0, path: 'translation'}"));
    const bool loads = load_text(json.bytes);
    buffer_free(&json);
    return loads;
}

static packed_file plain_file(void) {
    return (packed_file){plain_keys, sizeof plain_keys, sizeof plain_keys, .view = VIEW("ATTRIBUTES", 12, 2, "")};
}

static void expect_translation(float time, const float *wanted, size_t count) {
    cr_assert(loaded.model, "%s", ag_report_text(loaded.report));
    const ag_transform found = joint_at(0, time);
    expect_floats(found.translation, wanted, count);
}

Test(meshopt, both_extensions_are_read) {
    packed_file file = plain_file();
    load_packed(file);
    expect_translation(0.5F, FLOATS(1, 2, 3));
    file.extension = "KHR_meshopt_compression";
    load_packed(file);
    expect_translation(0.5F, FLOATS(1, 2, 3));
}

Test(meshopt, the_exponential_filter_gives_floats) {
    const uint32_t keys[] = {0, 0x80000001, 0x01000003, 0xFE000005, 0xFFFFFFFD, 0x00FFFFFF};
    load_packed((packed_file){keys, 24, 24, .view = VIEW("ATTRIBUTES", 12, 2, "filter: 'EXPONENTIAL'")});
    expect_translation(0, FLOATS(0, 0, 6));
    expect_translation(1, FLOATS(1.25F, -1.5F, -1));
}

Test(meshopt, the_quaternion_filter_restores_the_largest_component) {
    /* In 12 bits: x is the largest and y is 0.6; then w is the largest and z is -0.6. */
    const int16_t keys[] = {1737, 0, 0, 2044 | 0, 0, 0, -1737, 2044 | 3};
    cr_assert(load_packed((packed_file){keys, 16, 16, VIEW("ATTRIBUTES", 8, 2, "filter: 'QUATERNION'"),
                                        "bufferView: 1, " TWO_SHORT_VECTORS, .target = "{node: 0, path: 'rotation'}"}));
    const ag_transform first = joint_at(0, 0), last = joint_at(0, 1);
    cr_expect_float_eq(first.rotation[0] * first.rotation[1], 0.48, 1e-3);
    cr_expect_float_eq(last.rotation[2] * last.rotation[3], -0.48, 1e-3);
}

Test(meshopt, the_octahedral_filter_gives_unit_vectors) {
    int8_t keys[] = {127, 0, 127, 5, 127, -127, 127, -6, 0, 0, 0, 0};
    ag_undo_meshopt_filter(AG_FILTER_OCTAHEDRAL, (unsigned char *)keys, 3, 4);
    cr_expect_arr_eq(keys, ((const int8_t[]){127, 0, 0, 5, 0, 0, -127, -6, 0, 0, 0, 0}), sizeof keys);
}

Test(meshopt, the_color_filter_gives_red_green_blue_and_alpha) {
    /* The second colour has 4 bits. */
    unsigned char keys[] = {100, 20, 256 - 10, 0xFF, 5, 2, 1, 0x8 | 2};
    ag_undo_meshopt_filter(AG_FILTER_COLOR, keys, 2, 4);
    cr_expect_arr_eq(keys, ((const unsigned char[]){130, 90, 90, 255, 6 * 17, 6 * 17, 2 * 17, 4 * 17}), sizeof keys);
}

Test(meshopt, without_a_decoder_the_error_says_how_to_get_one) {
    loaded.meshopt = (ag_meshopt_decoder){0};
    load_packed(plain_file());
    expect_refusal("unsupported-extension", "set the model option 'meshopt' to AG_MESHOPT_DECODER");
}

Test(meshopt, a_fallback_is_opened_only_if_it_is_needed) {
    packed_file file = plain_file();
    file.fallback = "uri: 'fallback.bin'";
    put_file("art/fallback.bin", (const float[]){0, 0, 0, 7, 8, 9}, sizeof plain_keys);
    load_packed(file);
    expect_translation(1, FLOATS(2, 4, 6));
    cr_expect_str_eq(loaded.opened.bytes, "art/times.bin art/packed.bin ");
    loaded.meshopt = (ag_meshopt_decoder){0};
    load_packed(file);
    expect_translation(1, FLOATS(7, 8, 9));
}

Test(meshopt, a_later_codec_needs_a_fallback_or_a_later_decoder) {
    packed_file file = plain_file();
    file.bytes = "\xA1";
    file.size = 1;
    load_packed(file);
    expect_refusal("unsupported-extension", "not '-cz', or build with meshoptimizer 0.23 or later");
    file.fallback = "uri: 'fallback.bin'";
    put_file("art/fallback.bin", plain_keys, sizeof plain_keys);
    load_packed(file);
    expect_translation(1, FLOATS(2, 4, 6));
}

Test(meshopt, a_wrong_layout_never_reaches_the_decoder) {
    static const char *const cases[][3] = {
        {VIEW("ATTRIBUTES", 6, 4, ""), "out-of-range", "byteStride of 6, which must be a multiple of 4"},
        {VIEW("ATTRIBUTES", 260, 1, ""), "out-of-range", "up to 256"},
        {VIEW("ATTRIBUTES", 0, 1, ""), "out-of-range", "byteStride"},
        {VIEW("ATTRIBUTES", 12, 3, ""), "out-of-range", "3 elements of 12 bytes, but its view's byteLength is 24"},
        {VIEW("ATTRIBUTES", 12, 2, "filter: 'QUATERNION'"), "out-of-range", "which must be 8"},
        {VIEW("ATTRIBUTES", 12, 2, "filter: 'OCTAHEDRAL'"), "out-of-range", "which must be 4 or 8"},
        {VIEW("ATTRIBUTES", 12, 2, "filter: 'COLOR'"), "out-of-range", "which must be 4 or 8"},
        {VIEW("ATTRIBUTES", 12, 2, "filter: 'WAVELET'"), "out-of-range", "WAVELET"},
        {VIEW("ATTRIBUTES", 12, 2, "byteOffset: 4"), "out-of-range", "ends at byte 28, but buffers[1] has 24"},
        {VIEW("INDICES", 12, 2, ""), "out-of-range", "which must be 2 or 4"},
        {VIEW("INDICES", 4, 6, "filter: 'EXPONENTIAL'"), "out-of-range", "only ATTRIBUTES"},
        {VIEW("TRIANGLES", 4, 6, ""), "wrong-type", "only a mesh"},
        {"byteStride: 12, count: 2", "missing-key", "mode"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        packed_file file = plain_file();
        file.view = cases[i][0];
        load_packed(file);
        expect_refusal(cases[i][1], cases[i][2]);
    }
}

Test(meshopt, a_huge_count_meets_the_limit) {
    load_packed((packed_file){plain_keys, 24, 3600000000U, .view = VIEW("ATTRIBUTES", 12, 300000000, "")});
    expect_refusal("limit", "MiB");
}

#ifdef ANIMGRAPH_HAS_MESHOPT

static packed_file encode_keys(unsigned char *bytes, size_t room) {
    loaded.meshopt = (ag_meshopt_decoder)AG_MESHOPT_DECODER;
    packed_file file = plain_file();
    file.bytes = bytes;
    file.size = meshopt_encodeVertexBuffer(bytes, room, plain_keys, 2, 12);
    cr_assert(file.size);
    return file;
}

Test(meshopt, meshoptimizer_decodes_attributes) {
    unsigned char bytes[1024];
    load_packed(encode_keys(bytes, sizeof bytes));
    expect_translation(0.5F, FLOATS(1, 2, 3));
}

Test(meshopt, meshoptimizer_decodes_the_indices_of_a_sparse_accessor) {
    loaded.meshopt = (ag_meshopt_decoder)AG_MESHOPT_DECODER;
    unsigned char bytes[64];
    const size_t size = meshopt_encodeIndexSequence(bytes, sizeof bytes, (const unsigned[]){1}, 1);
    /* Only the second key changes. Its value is the bytes of the times, which as shorts are 0, 0, 0 and a half. */
    load_packed((packed_file){bytes, size, 2, VIEW("INDICES", 2, 1, ""),
                              TWO_SHORT_VECTORS ", sparse: {count: 1, indices: {bufferView: 1, componentType: 5123}, "
                                                "values: {bufferView: 0}}",
                              .target = POINTER("/materials/0/pbrMetallicRoughness/baseColorFactor")});
    cr_assert(loaded.model, "%s", ag_report_text(loaded.report));
    float found[4];
    cr_assert_eq(ag_sample_curve(loaded.model, 0, 0, 0.5F, found, 4), AG_OK);
    expect_floats(found, FLOATS(0, 0, 0, 0.248F));
}

Test(meshopt, data_that_is_cut_short_is_refused) {
    unsigned char bytes[1024];
    packed_file file = encode_keys(bytes, sizeof bytes);
    while (--file.size) {
        load_packed(file);
        expect_refusal("syntax", "has damaged data");
    }
}

Test(meshopt, the_filters_agree_with_meshoptimizer_to_the_last_digit) {
    dice random = {1};
    for (int round = 0; round < 2000; round++) {
        float vector[4], length = 0;
        for (int i = 0; i < 4; i++) vector[i] = (float)roll_between(&random, -1, 1);
        for (int i = 0; i < 4 - round % 2; i++) length += vector[i] * vector[i];
        for (int i = 0; i < 4 - round % 2; i++) vector[i] /= sqrtf(length);
        int16_t ours[4], theirs[4];
        (round % 2 ? meshopt_encodeFilterOct : meshopt_encodeFilterQuat)(ours, 1, 8, 4 + round % 13, vector);
        memcpy(theirs, ours, sizeof ours);
        (round % 2 ? meshopt_decodeFilterOct : meshopt_decodeFilterQuat)(theirs, 1, 8);
        ag_undo_meshopt_filter(round % 2 ? AG_FILTER_OCTAHEDRAL : AG_FILTER_QUATERNION, (unsigned char *)ours, 1, 8);
        for (int i = 0; i < 4; i++) cr_assert_leq(abs(ours[i] - theirs[i]), 1, "round %d", round);
    }
}

#endif
