/* Builds glTF files in memory, and serves them through a file system of its own. */
#include "fixture.h"

#include <math.h>
#include <stdarg.h>

enum { MOST_FILES = 16 };

loaded_model loaded;

static struct {
    const char *path;
    buffer contents;
} files[MOST_FILES];

static buffer data, views, accessors;
static unsigned view_count;

void put_file(const char *path, const void *bytes, size_t size) {
    size_t i = 0;
    while (i < MOST_FILES && files[i].path && strcmp(files[i].path, path) != 0) i++;
    REQUIRE(i < MOST_FILES);
    files[i].path = path;
    buffer_free(&files[i].contents);
    buffer_append(&files[i].contents, bytes, size);
}

/* In a block of its own size, so that ASan sees a read past the end. */
static void *copy_of(const void *bytes, size_t size) {
    void *copy = malloc(size ? size : 1);
    REQUIRE(copy);
    return memcpy(copy, bytes, size);
}

static bool open_file(const char *path, const void **bytes, size_t *size, void *user) {
    loaded_model *state = user;
    buffer_printf(&state->opened, "%s ", path);
    for (size_t i = 0; i < MOST_FILES && files[i].path; i++) {
        if (strcmp(files[i].path, path) != 0) continue;
        *size = files[i].contents.size;
        *bytes = copy_of(files[i].contents.bytes, *size);
        state->open_files++;
        return true;
    }
    return false;
}

static void close_file(const void *bytes, size_t size, void *user) {
    (void)size;
    void *block;
    memcpy(&block, &bytes, sizeof block);
    free(block);
    ((loaded_model *)user)->open_files--;
}

ag_model_options fixture_options(void) {
    return (ag_model_options){.allocator = ledger_allocator(&loaded.memory),
                              .files = {open_file, close_file, &loaded},
                              .file_name = "art/model.gltf",
                              .max_megabytes = loaded.max_megabytes,
                              .meshopt = loaded.meshopt};
}

static void unload(void) {
    ag_model_destroy(loaded.model);
    ag_report_destroy(loaded.report);
    buffer_free(&loaded.opened);
    cr_expect_eq(loaded.memory.live_blocks, 0);
    cr_expect_eq(loaded.open_files, 0);
}

bool load_bytes(const void *bytes, size_t size) {
    unload();
    buffer_extend(&loaded.opened, 0);
    const ag_model_options options = fixture_options();
    void *copy = copy_of(bytes, size);
    loaded.model = ag_model_load_memory(copy, size, &options, &loaded.report);
    free(copy);
    return loaded.model != NULL;
}

bool load_text(const char *json) { return load_bytes(json, strlen(json)); }

void forget_model(void) {
    unload();
    for (size_t i = 0; i < MOST_FILES; i++) buffer_free(&files[i].contents);
    buffer_free(&data);
    buffer_free(&views);
    buffer_free(&accessors);
}

/* Each starts one byte on from the last, so that hardly any number is aligned. */
unsigned add_view(const void *bytes, size_t size, unsigned stride) {
    buffer_append(&data, "\xEE", 1);
    buffer_printf(&views, "{buffer: 0, byteOffset: %zu, byteLength: %zu", data.size, size);
    if (stride) buffer_printf(&views, ", byteStride: %u", stride);
    buffer_printf(&views, "},");
    buffer_append(&data, bytes, size);
    return view_count++;
}

void add_accessor(const char *format, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    buffer_printf(&accessors, "{%s},", text);
}

void add_floats(const char *type, size_t width, const float *numbers, size_t count) {
    const unsigned view = add_view(numbers, count * sizeof *numbers, 0);
    add_accessor("bufferView: %u, componentType: 5126, type: '%s', count: %zu", view, type, count / width);
}

const buffer *built_data(void) { return &data; }

buffer built_json(const char *members, const char *uri) {
    buffer json = {0};
    buffer_printf(&json, "{asset: {version: '2.0'}, buffers: [{byteLength: %zu", data.size);
    if (uri) buffer_printf(&json, ", uri: '%s'", uri);
    buffer_printf(&json, "}], bufferViews: [%s], accessors: [%s], %s}", views.size ? views.bytes : "",
                  accessors.size ? accessors.bytes : "", members);
    return json;
}

static void add_word(buffer *to, size_t word) {
    for (int shift = 0; shift < 32; shift += 8) *buffer_extend(to, 1) = (char)(word >> shift);
}

static void add_chunk(buffer *to, const char *type, const buffer *contents, const char *padding) {
    const size_t spare = (4 - contents->size % 4) % 4;
    if (!contents->size) return;
    add_word(to, contents->size + spare);
    buffer_append(to, type, 4);
    buffer_append(to, contents->bytes, contents->size);
    buffer_append(to, padding, spare);
}

buffer glb_of(const buffer *json, const buffer *binary) {
    buffer chunks = {0}, whole = {0};
    add_chunk(&chunks, "JSON", json, "   ");
    add_chunk(&chunks, "BIN", binary, "\0\0");
    buffer_append(&whole, "glTF\2\0\0", 8);
    add_word(&whole, 12 + chunks.size);
    buffer_append(&whole, chunks.bytes, chunks.size);
    buffer_free(&chunks);
    return whole;
}

buffer built_glb(const char *members) {
    buffer json = built_json(members, NULL), whole = glb_of(&json, &data);
    buffer_free(&json);
    return whole;
}

void load_built(const char *members) {
    buffer whole = built_glb(members);
    load_bytes(whole.bytes, whole.size);
    buffer_free(&whole);
    cr_assert_str_empty(ag_report_text(loaded.report), "%s", ag_report_text(loaded.report));
    cr_assert(loaded.model);
}

ag_joint_info joint_info(ag_joint joint) {
    ag_joint_info info;
    cr_assert_eq(ag_describe_joint(loaded.model, joint, &info), AG_OK);
    return info;
}

ag_curve_info curve_info(const char *name) {
    ag_curve_info info;
    cr_assert_eq(ag_describe_curve(loaded.model, ag_find_curve(loaded.model, name), &info), AG_OK, "no %s", name);
    return info;
}

ag_transform joint_at(ag_joint joint, float time) {
    ag_pose *pose = ag_pose_create(loaded.model, NULL);
    ag_transform transform;
    cr_assert_eq(ag_pose_sample(pose, 0, time), AG_OK);
    cr_assert_eq(ag_pose_get_joint(pose, joint, &transform), AG_OK);
    ag_pose_destroy(pose);
    return transform;
}

/* Wide enough for what a model's keys lose when they are packed. */
void expect_floats(const float *found, const float *wanted, size_t count) {
    for (size_t i = 0; i < count; i++)
        cr_expect_float_eq(found[i], wanted[i], 5e-4, "number %zu is %g, not %g", i, found[i], wanted[i]);
}

void expect_curve(const char *name, float time, const float *wanted, size_t count) {
    float found[16];
    cr_assert_eq(curve_info(name).width, count);
    cr_assert_eq(ag_sample_curve(loaded.model, 0, ag_find_curve(loaded.model, name), time, found, COUNT(found)), AG_OK);
    for (size_t i = 0; i < count; i++)
        cr_expect_float_eq(found[i], wanted[i], 1e-6, "%s[%zu] is %g, not %g", name, i, found[i], wanted[i]);
}

void expect_refusal(const char *code, const char *says) {
    const char *text = ag_report_text(loaded.report);
    cr_expect_null(loaded.model, "%s", says);
    cr_expect_eq(count_code(loaded.report, code), 1, "expected %s in %s", code, text);
    cr_expect_not_null(strstr(text, says), "expected \"%s\" in %s", says, text);
}
