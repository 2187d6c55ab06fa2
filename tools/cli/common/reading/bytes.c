#include "bytes.h"

#include "common/paths.h"
#include "common/system.h"
#include "json/gltf_container.h"

#include <sys/stat.h>

bool peek_file(const char *path, size_t most, ag_text *contents) {
    struct stat about;
    FILE *file = stat(path, &about) || !S_ISREG(about.st_mode) ? NULL : fopen(path, "rb");
    if (!file) return false;
    ag_reporter unheard = ag_reporter_start(console_memory());
    const bool is_read = ag_read_stream(&unheard, file, most, contents);
    ag_reporter_finish(&unheard, path, "", 0, NULL);
    fclose(file);
    return is_read;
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
    const bool is_model = ends_with(path, ".gltf") || ag_looks_like_model(start.bytes.items, start.bytes.count);
    ag_text_free(&start);
    return is_model ? AG_MAX_MODEL_BYTES : AG_MAX_FILE_BYTES;
}

bool read_input(ag_reporter *reporter, const char *path, ag_text *bytes) {
    FILE *pipe = names_a_descriptor(path) ? open_descriptor(path) : NULL;
    return pipe ? read_pipe(reporter, pipe, bytes) : ag_read_file(reporter, path, size_limit(path), bytes);
}
