#define _XOPEN_SOURCE 700
#include "output.h"

#include "paths.h"
#include "system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* These return 0, or an errno. */
static int write_and_close(FILE *file, const ag_text *text) {
    if (!file) return errno;
    const int error = fwrite(ag_text_string(text), 1, text->bytes.count, file) == text->bytes.count ? 0 : errno;
    return fclose(file) && !error ? errno : error;
}

static int replace(const char *path, unsigned mode, const ag_text *text) {
    ag_text name = console_text();
    const char *slash = strrchr(path, '/');
    ag_text_append(&name, path, slash ? (size_t)(slash + 1 - path) : 0);
    ag_text_add(&name, ".animgraph-XXXXXX");
    const int descriptor = console_memory()->failed ? -1 : mkstemp(name.bytes.items);
    int error = descriptor < 0 ? errno : 0;
    if (!error) {
        set_file_mode(descriptor, mode); /* some file systems have no modes */
        error = write_and_close(fdopen(descriptor, "wb"), text);
        if (!error) error = move_file(ag_text_string(&name), path);
        if (error) remove(ag_text_string(&name));
    }
    ag_text_free(&name);
    return error;
}

/* A link keeps pointing where it did, and a device or a pipe is written in place. */
static int write_file(const char *path, const ag_text *text) {
    struct stat old;
    if (stat(path, &old)) {
        const mode_t mask = (mode_t)umask(0);
        umask(mask);
        return replace(path, 0666 & ~(unsigned)mask, text);
    }
    if (!S_ISREG(old.st_mode)) return write_and_close(fopen(path, "wb"), text);
    if (access(path, W_OK)) return errno;
    char *target = real_path(path);
    const int error = target ? replace(target, old.st_mode & 0777, text) : errno;
    free(target);
    return error;
}

bool names_a_stream(const char *path) {
    return !strcmp(path, "-") || !strcmp(path, "/dev/stdout") || !strcmp(path, "/dev/stderr") ||
           names_a_descriptor(path);
}

exit_status write_output(const char *path, ag_text *text) {
    if (console_memory()->failed) {
        ag_text_free(text);
        return STATUS_TROUBLE;
    }
    if (!path || !strcmp(path, "-") || !strcmp(path, "/dev/stdout")) {
        console_write(stdout, text);
        return STATUS_FINE;
    }
    /* The shell may have opened a stream on a log, which keeps what it has. */
    const int error = names_a_stream(path) ? write_and_close(fopen(path, "ab"), text) : write_file(path, text);
    ag_text_free(text);
    if (!error) return STATUS_FINE;
    add_printable(text, "animgraph: cannot write '%s': %s", path, strerror(error));
    ag_text_add(text, "\n");
    console_write(stderr, text);
    return STATUS_TROUBLE;
}

bool is_same_file(const char *a, const char *b) {
    if (!a || !b) return false;
    const file_identity first = identify_file(a), second = identify_file(b);
    return *first.text && !strcmp(first.text, second.text);
}
