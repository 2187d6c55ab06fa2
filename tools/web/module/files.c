/* Holds the files that the graph names, as the file system through which it is loaded. */
#include "base/names.h"
#include "module.h"

#include <stdlib.h>
#include <string.h>

static ag_names paths;    /* each maps to an index in `contents` */
static ag_array contents; /* of ag_text */

/* Returns an empty text. */
EXPORT const char *view_add_file(const char *path, const char *bytes, size_t size) {
    ag_text copy = console_text();
    ag_text_append(&copy, bytes, size);
    ag_names_claim(console_memory(), &paths, 0, path, contents.count);
    if (!AG_PUSH(console_memory(), &contents, copy) || console_memory()->failed) abort();
    return "";
}

bool open_page_file(const char *path, const void **bytes, size_t *size, void *user) {
    (void)user;
    const uint32_t index = ag_names_find(&paths, 0, path);
    if (index == AG_NONE) return false;
    *bytes = ag_text_string(&AG_ITEMS(contents, ag_text)[index]);
    *size = AG_ITEMS(contents, ag_text)[index].bytes.count;
    return true;
}
