/* The ways in which a buffer holds numbers. They are seen through a curve, which keeps its keys as they are. */
#include "fixture.h"

#include <math.h>

TestSuite(accessors, .fini = forget_model);

static void load_as_curve(void) { load_built("nodes: [{name: 'a'}], " ANIMATION(POINTER("/nodes/0/b"), "")); }

static void add_key(const void *bytes, size_t size, const char *members) {
    SCALARS(0);
    add_accessor("bufferView: %u, count: 1, %s", add_view(bytes, size, 0), members);
    load_as_curve();
}

Test(accessors, normalized_bytes) {
    add_key("\x80\x81\x7F\x40", 4, "componentType: 5120, type: 'VEC4', normalized: true");
    expect_curve("a.b", 0, FLOATS(-1, -1, 1, 64 / 127.0F));
}

Test(accessors, normalized_unsigned_bytes) {
    add_key("\x00\x80\xFF", 3, "componentType: 5121, type: 'VEC3', normalized: true");
    expect_curve("a.b", 0, FLOATS(0, 128 / 255.0F, 1));
}

Test(accessors, normalized_shorts) {
    add_key("\x00\x80\xFF\x7F\x00\xC0", 6, "componentType: 5122, type: 'VEC3', normalized: true");
    expect_curve("a.b", 0, FLOATS(-1, 1, -16384 / 32767.0F));
}

Test(accessors, normalized_unsigned_shorts) {
    add_key("\xFF\xFF\x00\x80", 4, "componentType: 5123, type: 'VEC2', normalized: true");
    expect_curve("a.b", 0, FLOATS(1, 32768 / 65535.0F));
}

Test(accessors, whole_numbers) {
    add_key("\x00\x00\x00\x80\x01\x02\x00\x00", 8, "componentType: 5125, type: 'VEC2'");
    expect_curve("a.b", 0, FLOATS(0x1p31F, 513));
}

Test(accessors, columns_of_small_numbers_are_padded) {
    add_key("\x01\xFE..\x03\x04", 6, "componentType: 5120, type: 'MAT2'");
    expect_curve("a.b", 0, FLOATS(1, -2, 3, 4));
}

Test(accessors, times_and_values_may_be_interleaved) {
    const float rows[] = {0, 1, 2, NAN, 2, 3, 6};
    add_view(rows, sizeof rows, 16);
    add_accessor("bufferView: 0, componentType: 5126, type: 'SCALAR', count: 2");
    add_accessor("bufferView: 0, byteOffset: 4, componentType: 5126, type: 'VEC2', count: 2");
    load_as_curve();
    expect_curve("a.b", 1, FLOATS(2, 4));
}

static void check_sparse(const char *base, float rest, unsigned component, const char *indices, size_t size) {
    SCALARS(0, 1, 2, 3);
    add_view((const float[]){7, 7, 7, 7, 7, 7, 7, 7}, 32, 0);
    add_view(indices, size, 0);
    add_view((const float[]){NAN, 1, 2, 3, 4}, 20, 0);
    add_accessor("%s componentType: 5126, type: 'VEC2', count: 4, sparse: {count: 2, values: {bufferView: 3, "
                 "byteOffset: 4}, indices: {bufferView: 2, byteOffset: 1, componentType: %u}}",
                 base, component);
    load_as_curve();
    expect_curve("a.b", 0, FLOATS(rest, rest));
    expect_curve("a.b", 1, FLOATS(1, 2));
    expect_curve("a.b", 2, FLOATS(rest, rest));
    expect_curve("a.b", 3, FLOATS(3, 4));
}

Test(accessors, sparse_over_a_view) { check_sparse("bufferView: 1,", 7, 5121, ".\1\3", 3); }
Test(accessors, sparse_over_zeros) { check_sparse("", 0, 5123, ".\1\0\3\0", 5); }
Test(accessors, sparse_with_wide_indices) { check_sparse("", 0, 5125, ".\1\0\0\0\3\0\0\0", 9); }

Test(accessors, with_neither_view_nor_sparse_it_is_zeros) {
    SCALARS(0, 1);
    add_accessor("componentType: 5126, type: 'SCALAR', count: 2");
    load_as_curve();
    expect_curve("a.b", 1, FLOATS(0));
}
