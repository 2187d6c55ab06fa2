/* Decodes accessors to floats. Bytes are read one by one, so neither alignment nor the host's byte order matters. */
#include "gltf/reader.h"

#include "base/maths.h"

#include <string.h>

/* The values of `componentType`. */
enum { GLTF_BYTE = 5120, GLTF_UNSIGNED_BYTE, GLTF_SHORT, GLTF_UNSIGNED_SHORT, GLTF_UNSIGNED_INT = 5125, GLTF_FLOAT };

typedef struct element_layout {
    uint32_t component, component_size; /* the type, and its bytes */
    uint32_t rows, columns;
    uint32_t column_size; /* bytes, padded to a multiple of 4 in a matrix */
    bool normalized;
} element_layout;

typedef struct elements {
    const unsigned char *first; /* NULL after an error */
    size_t stride;              /* bytes */
} elements;

static element_layout read_component(ag_gltf *file, const cJSON *object) {
    const cJSON *value = ag_gltf_require(file, object, "componentType", AG_JSON_NUMBER);
    const uint32_t type = ag_gltf_uint(file, value, 0), size = type < GLTF_SHORT             ? 1
                                                               : type <= GLTF_UNSIGNED_SHORT ? 2
                                                                                             : 4;
    if (value && (type < GLTF_BYTE || type > GLTF_FLOAT || type == GLTF_UNSIGNED_INT - 1))
        ag_gltf_report(file, AG_CODE_OUT_OF_RANGE, value, " cannot be %u", (unsigned)type);
    return (element_layout){type, size, 1, 1, size, false};
}

static element_layout read_layout(ag_gltf *file, const cJSON *accessor, const cJSON *type) {
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4", NULL};
    element_layout layout = read_component(file, accessor);
    const cJSON *normalized = ag_gltf_get(file, accessor, "normalized", AG_JSON_BOOL);
    layout.normalized = cJSON_IsTrue(normalized);
    if (layout.normalized && layout.component == GLTF_UNSIGNED_INT)
        ag_gltf_report(file, AG_CODE_OUT_OF_RANGE, normalized, " cannot be true for 32-bit integers");
    const uint32_t shape = ag_gltf_enum(file, type, types);
    if (shape == AG_NONE) return layout;
    const bool is_matrix = types[shape][0] == 'M';
    layout.rows = is_matrix ? shape - 2 : shape + 1;
    layout.columns = is_matrix ? layout.rows : 1;
    layout.column_size = (uint32_t)ag_round_up(layout.rows * layout.component_size, is_matrix ? 4 : 1);
    return layout;
}

static float decode_number(const element_layout *layout, const unsigned char *at) {
    const uint32_t bits = ag_little_endian(at, layout->component_size);
    if (layout->component == GLTF_UNSIGNED_INT) return (float)bits;
    if (layout->component == GLTF_FLOAT) {
        float number;
        memcpy(&number, &bits, sizeof number);
        return number;
    }
    const int32_t range = layout->component_size == 1 ? 0x100 : 0x10000;
    const int32_t largest = (layout->component == GLTF_BYTE || layout->component == GLTF_SHORT ? range / 2 : range) - 1;
    const float whole = (float)((int32_t)bits > largest ? (int32_t)bits - range : (int32_t)bits);
    return layout->normalized ? ag_max_float(whole / (float)largest, -1) : whole;
}

static void decode_element(const element_layout *layout, const unsigned char *at, float *values) {
    for (uint32_t column = 0; column < layout->columns; column++, at += layout->column_size)
        for (uint32_t row = 0; row < layout->rows; row++)
            *values++ = decode_number(layout, at + row * layout->component_size);
}

/* `object` has the view and the offset: it is an accessor, or a part of a sparse one. */
static elements locate(ag_gltf *file, const cJSON *object, const element_layout *layout, uint32_t count) {
    if (!ag_gltf_check_extensions(file, object)) return (elements){0};
    uint32_t stride = 0;
    const cJSON *index = ag_gltf_require(file, object, "bufferView", AG_JSON_NUMBER);
    const ag_bytes view = ag_gltf_read_view(file, index, &stride);
    const uint32_t offset = ag_gltf_uint(file, ag_gltf_get(file, object, "byteOffset", AG_JSON_NUMBER), 0);
    const uint32_t size = layout->columns * layout->column_size;
    if (!view.at) return (elements){0};
    if (!stride) stride = size;
    if (stride < size)
        ag_gltf_report(file, AG_CODE_OUT_OF_RANGE, object, " has elements of %u bytes, but its view's byteStride is %u",
                       (unsigned)size, (unsigned)stride);
    /* The last column's padding may be left off. */
    const uint64_t end =
        offset + (uint64_t)stride * (count - 1) + size - layout->column_size + layout->rows * layout->component_size;
    if (end > view.size)
        ag_gltf_report(file, AG_CODE_OUT_OF_RANGE, object, " ends at byte %llu, but bufferViews[%u] has %zu",
                       (unsigned long long)end, (unsigned)index->valuedouble, view.size);
    return ag_gltf_failed(file) ? (elements){0} : (elements){view.at + offset, stride};
}

static void apply_sparse(ag_gltf *file, const cJSON *sparse, const element_layout *layout, float *values,
                         uint32_t total) {
    const uint32_t count = ag_gltf_uint(file, ag_gltf_require(file, sparse, "count", AG_JSON_NUMBER), 1);
    const cJSON *indices = ag_gltf_require(file, sparse, "indices", AG_JSON_OBJECT);
    const element_layout index = read_component(file, indices);
    if (!indices || !ag_gltf_check_extensions(file, sparse)) return;
    if (index.component == GLTF_BYTE || index.component == GLTF_SHORT || index.component == GLTF_FLOAT)
        ag_gltf_report(file, AG_CODE_WRONG_TYPE, indices, " must be unsigned integers");
    const elements positions = locate(file, indices, &index, count);
    const elements changes = locate(file, ag_gltf_require(file, sparse, "values", AG_JSON_OBJECT), layout, count);
    for (uint32_t i = 0, min_position = 0; positions.first && changes.first && i < count; i++) {
        const uint32_t position = ag_little_endian(positions.first + i * positions.stride, index.component_size);
        if (position < min_position || position >= total) {
            ag_gltf_report(file, AG_CODE_OUT_OF_RANGE, indices, " must rise and stay below %u, but item %u does not",
                           (unsigned)total, (unsigned)i);
            return;
        }
        decode_element(layout, changes.first + i * changes.stride,
                       values + (size_t)position * layout->rows * layout->columns);
        min_position = position + 1;
    }
}

static void check_finite(ag_gltf *file, const cJSON *accessor, const float *values, size_t count, uint32_t width) {
    size_t at = 0;
    while (at < count * width && ag_is_finite(ag_bits_of(values[at]))) at++;
    if (at < count * width)
        ag_gltf_report(file, AG_CODE_OUT_OF_RANGE, accessor, " has a number that is not finite, in element %zu",
                       at / width);
}

/* An accessor without a view starts as zeros. */
static ag_gltf_accessor decode(ag_gltf *file, const cJSON *accessor, const element_layout *layout) {
    const uint32_t count = ag_gltf_uint(file, ag_gltf_require(file, accessor, "count", AG_JSON_NUMBER), 1);
    const uint32_t width = layout->rows * layout->columns;
    if (!ag_gltf_check_extensions(file, accessor)) return (ag_gltf_accessor){0};
    const elements dense =
        ag_gltf_peek(file, accessor, "bufferView") ? locate(file, accessor, layout, count) : (elements){0};
    float *values = AG_GLTF_TAKE(file, accessor, float, (uint64_t)count *width);
    if (!values) return (ag_gltf_accessor){0};
    for (size_t i = 0; dense.first && i < count; i++)
        decode_element(layout, dense.first + i * dense.stride, values + i * width);
    apply_sparse(file, ag_gltf_get(file, accessor, "sparse", AG_JSON_OBJECT), layout, values, count);
    check_finite(file, accessor, values, count, width);
    return (ag_gltf_accessor){values, count, width};
}

const ag_gltf_accessor *ag_gltf_read_accessor(ag_gltf *file, const cJSON *index, const char *type,
                                              ag_gltf_numbers numbers) {
    const uint32_t id = ag_gltf_index(file, index, &file->accessors);
    if (id == AG_NONE) return NULL;
    const cJSON *accessor = file->accessors.items[id],
                *own_type = ag_gltf_require(file, accessor, "type", AG_JSON_TEXT);
    const element_layout layout = read_layout(file, accessor, own_type);
    if (own_type && type && strcmp(own_type->valuestring, type) != 0)
        ag_gltf_report(file, AG_CODE_WRONG_TYPE, index, " must be of type %s, but accessors[%u] is %s", type,
                       (unsigned)id, own_type->valuestring);
    if (layout.component != GLTF_FLOAT &&
        numbers < (layout.normalized ? AG_GLTF_FLOATS_OR_NORMALIZED : AG_GLTF_ANY_NUMBERS))
        ag_gltf_report(file, AG_CODE_WRONG_TYPE, index, " must hold floats%s, which accessors[%u] does not",
                       numbers == AG_GLTF_FLOATS ? "" : " or normalized integers", (unsigned)id);
    ag_gltf_accessor *read = (ag_gltf_accessor *)file->accessors.records + id;
    if (!read->values) *read = decode(file, accessor, &layout);
    return ag_gltf_failed(file) ? NULL : read;
}
