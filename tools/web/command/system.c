/* Implements system.h for Node.
 *
 * WASI reaches files only below folders that were opened for it, and knows no drives. So this file also replaces the
 * three calls of the C library that take a path, and passes each path to Node as it is. */
#define _GNU_SOURCE
#include "host.h"

#include "common/paths.h"
#include "common/system.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wchar.h>

/* The kinds of file in a mode of Node, on every system. */
enum { KIND_BITS = 0170000, KIND_FOLDER = 0040000, KIND_REGULAR = 0100000, KIND_LINK = 0120000 };

__attribute__((export_name("allocate"))) void *allocate_for_host(size_t size) { return malloc(size); }

/* Takes a result of the host, and sets errno if that is a failure. */
static bool has_failed(int result) {
    if (result < 0) errno = -result;
    return result < 0;
}

static FILE *stream_of(int descriptor, const char *mode) {
    if (has_failed(descriptor)) return NULL;
    FILE *stream = fdopen(descriptor, mode);
    if (!stream) close(descriptor);
    return stream;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
FILE *fopen(const char *path, const char *mode) { return stream_of(host_open(path, *mode), mode); }

int remove(const char *path) { return has_failed(host_remove(path)) ? -1 : 0; }

int stat(const char *path, struct stat *status) {
    const file_status file = describe_file(path);
    const mode_t kind = file.is_regular ? S_IFREG : file.is_folder ? S_IFDIR : S_IFCHR;
    *status = (struct stat){.st_mode = kind, .st_size = (off_t)file.size};
    return has_failed(-file.error) ? -1 : 0;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

/* A write is far dearer than in a native program, and the C library's own buffer is small. */
void prepare_streams(void) {
    static char buffer[1 << 16];
    setvbuf(stdout, buffer, host_is_terminal(STDOUT_FILENO) ? _IOLBF : _IOFBF, sizeof buffer);
}

bool has_met_closed_pipe(void) { return host_has_met_closed_pipe(); }

bool is_colour_terminal(FILE *stream) { return host_is_terminal(fileno(stream)); }

size_t character_width(uint32_t character) {
    const int width = character < 0x80 ? 1 : wcwidth((wchar_t)character);
    return width < 0 ? 1 : (size_t)width;
}

char *real_path(const char *path) {
    char *real;
    if (has_failed(host_real_path(path, &real))) return NULL;
    return host_is_windows() ? with_slashes(real) : real;
}

bool matches_pattern(const char *pattern, const char *path) {
    return !fnmatch(pattern, path, host_is_windows() ? FNM_CASEFOLD : 0);
}

file_status describe_file(const char *path) {
    host_file file;
    const int error = -host_describe(path, true, &file);
    if (error) return (file_status){.error = error};
    return (file_status){0, (file.mode & KIND_BITS) == KIND_REGULAR, (file.mode & KIND_BITS) == KIND_FOLDER, file.size};
}

file_identity identify_file(const char *path) {
    file_identity identity = {""};
    host_file file;
    if (!host_describe(path, true, &file))
        snprintf(identity.text, sizeof identity.text, "%jx:%jx", (uintmax_t)file.device, (uintmax_t)file.inode);
    return identity;
}

bool is_link(const char *path) {
    host_file file;
    return !host_describe(path, false, &file) && (file.mode & KIND_BITS) == KIND_LINK;
}

int list_folder(ag_arena *arena, const char *folder, ag_array *names) {
    char *list;
    const int error = -host_list_folder(folder, &list);
    if (error) return error;
    for (const char *name = list; *name; name += strlen(name) + 1)
        CONSOLE_PUSH(names, const char *, keep_text(arena, "%s", name));
    free(list);
    return 0;
}

void make_one_folder(const char *path) { host_make_folder(path); }

FILE *open_descriptor(const char *path, const char *mode) { return stream_of(host_open_descriptor(path, *mode), mode); }

FILE *create_replacement(char *name, const char *target) {
    return stream_of(host_create_replacement(name, target), "wb");
}

int move_file(const char *from, const char *to) { return -host_move(from, to); }
