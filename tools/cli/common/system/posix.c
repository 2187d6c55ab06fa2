/* Implements system.h for POSIX. */
#define _XOPEN_SOURCE 700
#include "common/system.h"

#if !defined(_WIN32)

#include <errno.h>
#include <fnmatch.h>
#include <locale.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wchar.h>

void prepare_streams(void) {}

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

const char *typed_path(ag_arena *arena, const char *path) {
    (void)arena;
    return path;
}

char *real_path(const char *path) { return realpath(path, NULL); }

bool matches_pattern(const char *pattern, const char *path) { return !fnmatch(pattern, path, 0); }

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

FILE *open_descriptor(const char *path) { return fopen(path, "rb"); }

void make_one_folder(const char *path) { mkdir(path, 0777); }

void set_file_mode(int descriptor, unsigned mode) { fchmod(descriptor, (mode_t)mode); }

int move_file(const char *from, const char *to) { return rename(from, to) ? errno : 0; }

#endif
