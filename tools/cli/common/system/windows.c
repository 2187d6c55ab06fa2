/* Implements system.h for Windows. windows.manifest makes UTF-8 the program's code page, so the arguments and the
 * narrow calls need no conversion. */
#include "common/console.h"
#include "common/system.h"

#if defined(_WIN32)

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <shlwapi.h>
#include <stdlib.h>
#include <string.h>

static UINT users_code_page;

/* The console outlives this process, so it gets its code page back. */
static void restore_console(void) {
    fflush(stdout);
    SetConsoleOutputCP(users_code_page);
}

void prepare_streams(void) {
    FILE *streams[] = {stdin, stdout, stderr};
    for (size_t i = 0; i < AG_COUNT(streams); i++) _setmode(_fileno(streams[i]), _O_BINARY);
    users_code_page = GetConsoleOutputCP();
    if (users_code_page && SetConsoleOutputCP(CP_UTF8)) atexit(restore_console);
}

bool is_colour_terminal(FILE *stream) {
    HANDLE console = GetStdHandle(stream == stderr ? STD_ERROR_HANDLE : STD_OUTPUT_HANDLE);
    DWORD mode;
    return GetConsoleMode(console, &mode) && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

/* Windows has no wcwidth. Each row is a first character, a last one and their width. They cover the main blocks of
 * combining accents, East Asian scripts and emoji. */
size_t character_width(uint32_t character) {
    static const uint32_t blocks[][3] = {
        {0x300, 0x36F, 0},   {0x200B, 0x200F, 0}, {0xFE00, 0xFE0F, 0}, {0x1100, 0x115F, 2},   {0x2E80, 0xA4CF, 2},
        {0xAC00, 0xD7A3, 2}, {0xF900, 0xFAFF, 2}, {0xFF01, 0xFF60, 2}, {0x1F300, 0x1FAFF, 2}, {0x20000, 0x3FFFD, 2}};
    for (size_t i = 0; i < AG_COUNT(blocks); i++)
        if (character >= blocks[i][0] && character <= blocks[i][1]) return blocks[i][2];
    return 1;
}

static char *with_slashes(char *path) {
    for (char *at = path; (at = strchr(at, '\\'));) *at = '/';
    return path;
}

const char *typed_path(ag_arena *arena, const char *path) {
    char *copy = keep_copy(arena, path);
    return copy ? with_slashes(copy) : path;
}

/* Opens a file or a folder with no access, which is enough to query it. */
static HANDLE open_handle(const char *path) {
    return CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

/* Returns the real path without the prefix of the forms \\?\C:\folder and \\?\UNC\server\folder. */
static char *final_path(HANDLE file) {
    const DWORD size = GetFinalPathNameByHandleA(file, NULL, 0, 0) + 1;
    char *path = calloc(size, 1);
    if (!path || GetFinalPathNameByHandleA(file, path, size, 0) < strlen("//?/C:")) {
        free(path);
        return NULL;
    }
    size_t start = strlen("//?/");
    if (!strncmp(path + start, "UNC\\", 4)) path[start += 2] = '\\';
    return memmove(path, path + start, size - start);
}

char *real_path(const char *path) {
    HANDLE file = open_handle(path);
    if (file == INVALID_HANDLE_VALUE) {
        errno = ENOENT;
        return NULL;
    }
    char *real = final_path(file);
    CloseHandle(file);
    if (!real) real = _fullpath(NULL, path, 0); /* some drives cannot resolve links */
    return real ? with_slashes(real) : NULL;
}

bool matches_pattern(const char *pattern, const char *path) { return PathMatchSpecA(path, pattern); }

/* On Windows, stat gives every file the inode 0. */
file_identity identify_file(const char *path) {
    file_identity identity = {""};
    HANDLE file = open_handle(path);
    if (file == INVALID_HANDLE_VALUE) return identity;
    BY_HANDLE_FILE_INFORMATION about;
    if (GetFileInformationByHandle(file, &about))
        snprintf(identity.text, sizeof identity.text, "%lx:%lx:%lx", about.dwVolumeSerialNumber, about.nFileIndexHigh,
                 about.nFileIndexLow);
    CloseHandle(file);
    return identity;
}

bool is_link(const char *path) {
    const DWORD attributes = GetFileAttributesA(path);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT;
}

/* Standard input is the only descriptor that has a path on Windows. */
FILE *open_descriptor(const char *path) {
    return strcmp(path, "/dev/stdin") ? NULL : _fdopen(_dup(_fileno(stdin)), "rb");
}

void make_one_folder(const char *path) { _mkdir(path); }

/* A new file takes its permissions from its folder. */
void set_file_mode(int descriptor, unsigned mode) { (void)descriptor, (void)mode; }

int move_file(const char *from, const char *to) {
    if (MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING)) return 0;
    const DWORD error = GetLastError();
    return error == ERROR_ACCESS_DENIED || error == ERROR_SHARING_VIOLATION ? EACCES
           : error == ERROR_INVALID_NAME                                    ? EINVAL
                                                                            : EIO;
}

#endif
