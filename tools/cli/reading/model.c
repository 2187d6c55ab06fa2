#include "model.h"

#include "../paths.h"
#include "../system.h"
#include "gltf/container.h"
#include "source.h"

#include <string.h>

bool read_input_or_model(ag_reporter *reporter, const char *path, ag_text *bytes) {
    if (!read_input(reporter, path, AG_MAX_FILE_BYTES, bytes)) return false;
    if (bytes->bytes.count <= AG_MAX_FILE_BYTES || !ag_looks_like_model(bytes->bytes.items, bytes->bytes.count))
        return true;
    ag_text_truncate(bytes, 0);
    if (!names_a_descriptor(path) && peek_file(path, AG_MAX_MODEL_BYTES, bytes)) return true;
    ag_diagnose(reporter, AG_CODE_LIMIT, AG_NOWHERE, "a model of more than %d MiB must be a file, and not a pipe",
                AG_MAX_FILE_BYTES >> 20);
    return false;
}

typedef struct lender {
    const char *origin; /* the file that the paths lead from */
    ag_text *read;
    ag_array lent; /* of ag_text */
    bool has_failed;
} lender;

/* The library looks beside the origin, but a pipe's paths lead from the current folder. */
static bool lend(const char *path, const void **bytes, size_t *size, void *user) {
    lender *it = user;
    const size_t folder =
        names_a_descriptor(it->origin) ? (size_t)folder_length(it->origin, (int)strlen(it->origin)) : 0;
    if (!strncmp(path, it->origin, folder)) path += folder;
    ag_text *contents = AG_APPEND(console_memory(), &it->lent, ag_text, 1);
    if (contents) *contents = console_text();
    it->has_failed = !contents || !peek_file(path, AG_MAX_MODEL_BYTES, contents);
    if (it->has_failed) return false;
    ag_text_append(it->read, path, strlen(path) + 1);
    *bytes = ag_text_string(contents);
    *size = contents->bytes.count;
    return true;
}

/* A file system cannot say why it lacks a file. Returns true if the load is to be done again, from the disk, for that.
 */
static bool finish_lending(lender *it, ag_report *report) {
    for (uint32_t i = 0; i < it->lent.count; i++) ag_text_free(&AG_ITEMS(it->lent, ag_text)[i]);
    ag_array_free(console_memory(), &it->lent);
    if (it->has_failed) ag_report_destroy(report);
    return it->has_failed;
}

ag_rig *load_rig(const char *path, const ag_text *bytes, ag_rig_options options, ag_text *read, ag_report **report) {
    lender files = {.origin = path, .read = read};
    options.graph.file_name = path;
    options.optional_model = true;
    ag_rig_options lending = options;
    lending.model_file.files = (ag_file_system){lend, NULL, &files};
    ag_rig *rig = ag_rig_load_memory(ag_text_string(bytes), bytes->bytes.count, &lending, report);
    if (!finish_lending(&files, *report)) return rig;
    return ag_rig_load_memory(ag_text_string(bytes), bytes->bytes.count, &options, report);
}

bool check_model(const char *path, const ag_text *bytes, ag_text *read, ag_report **report) {
    lender files = {.origin = path, .read = read};
    const ag_model_options lending = {.files = {lend, NULL, &files}, .file_name = path}, plain = {.file_name = path};
    ag_model *model = ag_model_load_memory(ag_text_string(bytes), bytes->bytes.count, &lending, report);
    if (finish_lending(&files, *report))
        model = ag_model_load_memory(ag_text_string(bytes), bytes->bytes.count, &plain, report);
    const bool is_sound = model != NULL;
    ag_model_destroy(model);
    return is_sound;
}
