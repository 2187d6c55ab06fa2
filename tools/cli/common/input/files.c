/* Reads files within their size limits, and gives the loaders a file system that lists what they read. */
#include "files.h"

#include "common/paths.h"
#include "common/system.h"
#include "file_kind.h"
#include "load/format.h"
#include "source.h"
#include "json/gltf_container.h"

#include <animgraph/art.h>
#include <string.h>

#ifdef ANIMGRAPH_HAS_MESHOPT
#include <meshoptimizer.h>
const ag_meshopt_decoder meshopt_decoder = AG_MESHOPT_DECODER;
#else
const ag_meshopt_decoder meshopt_decoder = {0};
#endif

/* This much of a file shows whether it is a model, or an image's size. */
enum { START_BYTES = 1 << 20 };

bool peek_file(const char *path, size_t most, ag_text *contents) {
    FILE *file = describe_file(path).is_regular ? fopen(path, "rb") : NULL;
    if (!file) return false;
    ag_reporter discarded = ag_reporter_start(console_memory());
    const bool is_read = ag_read_stream(&discarded, file, most, contents);
    ag_reporter_finish(&discarded, path, "", 0, NULL);
    fclose(file);
    return is_read;
}

ag_text peek_text(const char *path, size_t most) {
    ag_text bytes = console_text();
    peek_file(path, most, &bytes);
    const ag_text text = decode_quietly(&bytes);
    ag_text_free(&bytes);
    return text;
}

static bool read_pipe(ag_reporter *reporter, FILE *pipe, ag_text *bytes) {
    const bool is_read = ag_read_stream(reporter, pipe, AG_MAX_FILE_BYTES, bytes);
    fclose(pipe);
    if (!is_read || bytes->bytes.count <= AG_MAX_FILE_BYTES) return is_read;
    ag_diagnose(reporter, AG_CODE_LIMIT, AG_NOWHERE, "a pipe may give %d MiB, and a larger model must be a file",
                AG_MAX_FILE_BYTES >> 20);
    return false;
}

static size_t size_limit(const char *path) {
    ag_text start = console_text();
    peek_file(path, START_BYTES, &start);
    const bool is_model = has_model_extension(path) || ag_looks_like_model(start.bytes.items, start.bytes.count);
    ag_text_free(&start);
    return is_model ? AG_MAX_MODEL_BYTES : AG_MAX_FILE_BYTES;
}

bool read_input(ag_reporter *reporter, const char *path, ag_text *bytes) {
    note_path_read(path);
    FILE *pipe = names_a_descriptor(path) ? open_descriptor(path, "rb") : NULL;
    return pipe ? read_pipe(reporter, pipe, bytes) : ag_read_file(reporter, path, size_limit(path), bytes);
}

bool read_quietly(const char *path, size_t most, ag_text *contents) {
    note_path_read(path);
    ag_reporter discarded = ag_reporter_start(console_memory());
    const bool is_read = ag_read_file(&discarded, path, most, contents);
    ag_reporter_finish(&discarded, path, "", 0, NULL);
    return is_read;
}

/* The state of the ag_file_system through which one load reads its files. */
typedef struct file_loader {
    const char *origin; /* the file that the paths are relative to */
    ag_text *read;      /* receives the paths */
    ag_array contents;  /* of ag_text, one for each file that was opened */
    bool has_failed;
} file_loader;

/* The library resolves paths beside the origin. For a pipe that is undone, as its paths lead from the current
 * folder. */
static const char *path_on_disk(const char *origin, const char *path) {
    const size_t folder = names_a_descriptor(origin) ? (size_t)folder_length(origin, (int)strlen(origin)) : 0;
    return strncmp(path, origin, folder) != 0 ? path : path + folder;
}

static bool load_file(const char *path, const void **bytes, size_t *size, void *user) {
    file_loader *loader = user;
    path = path_on_disk(loader->origin, path);
    ag_text *contents = AG_APPEND(console_memory(), &loader->contents, ag_text, 1);
    if (contents) *contents = console_text();
    const bool is_read = contents && read_quietly(path, AG_MAX_MODEL_BYTES, contents);
    loader->has_failed |= !is_read;
    if (!is_read) return false;
    ag_text_append(loader->read, path, strlen(path) + 1);
    *bytes = ag_text_string(contents);
    *size = contents->bytes.count;
    return true;
}

static void close_file(const void *bytes, size_t size, void *user) {
    (void)size;
    const file_loader *loader = user;
    uint32_t index = loader->contents.count;
    while (index && AG_ITEMS(loader->contents, ag_text)[index - 1].bytes.items != bytes) index--;
    if (index) ag_text_free(&AG_ITEMS(loader->contents, ag_text)[index - 1]);
}

/* An ag_file_system cannot say why a file is unreadable. So after such a failure this drops the report and returns
 * true, and the caller loads again straight from the disk to get the reason. */
static bool release_files(file_loader *loader, ag_report *report) {
    for (uint32_t i = 0; i < loader->contents.count; i++) ag_text_free(&AG_ITEMS(loader->contents, ag_text)[i]);
    ag_array_free(console_memory(), &loader->contents);
    if (loader->has_failed) ag_report_destroy(report);
    return loader->has_failed;
}

/* The state of the ag_file_system through which one load looks at its images, one at a time. */
typedef struct image_loader {
    const char *origin;
    ag_text *paths; /* receives them, also those of the images that are missing */
    ag_text start;  /* of the last image */
} image_loader;

static bool load_image_start(const char *path, const void **bytes, size_t *size, void *user) {
    image_loader *loader = user;
    path = path_on_disk(loader->origin, path);
    note_path_read(path);
    ag_text_append(loader->paths, path, strlen(path) + 1);
    ag_text_truncate(&loader->start, 0);
    if (!peek_file(path, START_BYTES, &loader->start)) return false;
    *bytes = ag_text_string(&loader->start);
    *size = loader->start.bytes.count;
    return true;
}

ag_rig *load_and_check_rig(const char *path, const ag_text *bytes, ag_rig_options options, ag_text *read,
                           ag_text *images, ag_report **report) {
    file_loader files = {.origin = path, .read = read};
    image_loader pictures = {path, images, console_text()};
    options.graph.file_name = path;
    options.optional_model = true;
    options.model_file.meshopt = meshopt_decoder;
    const ag_art_options plain = {options, {load_image_start, NULL, &pictures}};
    ag_art_options tracked = plain;
    tracked.rig.model_file.files = (ag_file_system){load_file, close_file, &files};
    ag_rig *rig = ag_check_art_memory(ag_text_string(bytes), bytes->bytes.count, &tracked, report);
    if (release_files(&files, *report))
        rig = ag_check_art_memory(ag_text_string(bytes), bytes->bytes.count, &plain, report);
    ag_text_free(&pictures.start);
    return rig;
}

ag_rig *load_rig(const char *path, const ag_text *bytes, ag_rig_options options, ag_text *read, ag_report **report) {
    options.graph.skip_checks = true;
    return load_and_check_rig(path, bytes, options, read, NULL, report);
}

ag_model *load_model(const char *path, const ag_text *bytes, ag_text *read, ag_report **report) {
    file_loader files = {.origin = path, .read = read};
    const ag_model_options tracked = {.files = {load_file, close_file, &files},
                                      .file_name = path,
                                      .meshopt = meshopt_decoder},
                           plain = {.file_name = path, .meshopt = meshopt_decoder};
    ag_model *model = ag_model_load_memory(ag_text_string(bytes), bytes->bytes.count, &tracked, report);
    if (!release_files(&files, *report)) return model;
    return ag_model_load_memory(ag_text_string(bytes), bytes->bytes.count, &plain, report);
}

cJSON *animation_file_path(cJSON *item) {
    if (cJSON_IsString(item)) return item;
    return cJSON_GetObjectItemCaseSensitive(item, ag_animation_file_keys.keys[AG_ANIMATION_FILE_FILE].name);
}
