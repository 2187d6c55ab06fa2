/* Connects the library to its host in JavaScript: the files that a load opens, and the decoder for meshopt. */
#include "base/suggest.h"
#include "module.h"

#include <stdlib.h>

/* Returns the file's bytes in memory from malloc, or NULL. */
IMPORT("openFile") void *host_open_file(const char *path, size_t *size);
IMPORT("decodeAttributes") int host_decode_attributes(void *, size_t, size_t, const unsigned char *, size_t);
IMPORT("decodeIndices") int host_decode_indices(void *, size_t, size_t, const unsigned char *, size_t);

static bool open_file(const char *path, const void **bytes, size_t *size, void *user) {
    (void)user;
    *bytes = host_open_file(path, size);
    return *bytes != NULL;
}

static void close_file(const void *bytes, size_t size, void *user) {
    (void)size;
    (void)user;
    free((void *)(uintptr_t)bytes); /* NOLINT(performance-no-int-to-ptr): this drops the const */
}

/* Fills in the options that are functions, which JavaScript cannot write. */
EXPORT void js_use_host(ag_rig_options *options, bool has_meshopt) {
    options->graph.files = options->model_file.files = (ag_file_system){open_file, close_file, NULL};
    if (has_meshopt) options->model_file.meshopt = (ag_meshopt_decoder){host_decode_attributes, host_decode_indices};
}

/* `names` holds `count` texts, one after the other. Returns "; did you mean ...?" or "", until the next call. */
EXPORT const char *js_suggest(const char *wanted, const char *names, uint32_t count) {
    static ag_suggestion suggestion;
    suggestion = (ag_suggestion){.wanted = wanted};
    for (; count; count--, names += strlen(names) + 1) ag_suggest(&suggestion, names);
    return suggestion.text;
}
