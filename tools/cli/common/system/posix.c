/* Implements system.h for POSIX. */
#define _XOPEN_SOURCE 700
#include "common/console.h"
#include "common/system.h"

#if !defined(_WIN32)

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wchar.h>

enum { NEW_FILE_MODE = 0666, PERMISSION_BITS = 0777 };

static volatile sig_atomic_t is_pipe_closed;

static void note_closed_pipe(int number) {
    is_pipe_closed = 1;
    signal(number, SIG_IGN);
}

void prepare_streams(void) {
    signal(SIGPIPE, note_closed_pipe);
    signal(SIGXFSZ, SIG_IGN);
}

bool has_met_closed_pipe(void) { return is_pipe_closed; }

bool is_colour_terminal(FILE *stream) { return isatty(fileno(stream)); }

/* Our output is UTF-8 whatever the user's locale, so widths come from a UTF-8 locale. Returns NULL if there is none. */
static locale_t unicode_locale(void) {
    static const char *const names[] = {"C.UTF-8", "en_US.UTF-8"};
    static locale_t found;
    static size_t tried;
    while (!found && tried < AG_COUNT(names)) found = newlocale(LC_CTYPE_MASK, names[tried++], (locale_t)0);
    return found;
}

size_t character_width(uint32_t character) {
    if (character < 0x80 || !unicode_locale()) return 1;
    locale_t before = uselocale(unicode_locale());
    const int width = wcwidth((wchar_t)character);
    uselocale(before);
    return width < 0 ? 1 : (size_t)width;
}

char *real_path(const char *path) { return realpath(path, NULL); }

bool matches_pattern(const char *pattern, const char *path) { return !fnmatch(pattern, path, 0); }

file_status describe_file(const char *path) {
    struct stat file;
    if (stat(path, &file)) return (file_status){.error = errno};
    return (file_status){0, S_ISREG(file.st_mode), S_ISDIR(file.st_mode), (uint64_t)file.st_size};
}

file_identity identify_file(const char *path) {
    file_identity identity = {""};
    struct stat file;
    if (!stat(path, &file))
        snprintf(identity.text, sizeof identity.text, "%jx:%jx", (uintmax_t)file.st_dev, (uintmax_t)file.st_ino);
    return identity;
}

bool is_link(const char *path) {
    struct stat file;
    return !lstat(path, &file) && S_ISLNK(file.st_mode);
}

int list_folder(ag_arena *arena, const char *folder, ag_array *names) {
    DIR *stream = opendir(folder);
    if (!stream) return errno;
    for (const struct dirent *entry; (errno = 0, entry = readdir(stream));)
        if (!ag_is_listed(entry->d_name, ".|.."))
            CONSOLE_PUSH(names, const char *, keep_text(arena, "%s", entry->d_name));
    const int error = errno;
    closedir(stream);
    return error;
}

void make_one_folder(const char *path) { mkdir(path, 0777); }

FILE *open_descriptor(const char *path, const char *mode) { return fopen(path, mode); }

static mode_t new_file_mode(void) {
    const mode_t mask = umask(0);
    umask(mask);
    return NEW_FILE_MODE & ~mask;
}

FILE *create_replacement(char *name, const char *target) {
    struct stat old;
    const bool exists = !stat(target, &old);
    const int descriptor = exists && access(target, W_OK) ? -1 : mkstemp(name);
    if (descriptor < 0) return NULL;
    /* A failure is ignored, as some file systems have no modes. */
    fchmod(descriptor, exists ? old.st_mode & PERMISSION_BITS : new_file_mode());
    FILE *file = fdopen(descriptor, "wb");
    if (file) return file;
    close(descriptor);
    remove(name);
    errno = ENOMEM;
    return NULL;
}

int move_file(const char *from, const char *to) { return rename(from, to) ? errno : 0; }

#endif
