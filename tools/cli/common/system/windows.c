/* Implements system.h for Windows. windows.manifest makes UTF-8 the program's code page, so the arguments and the
 * narrow calls need no conversion. */
#include "common/paths.h"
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
#include <sys/stat.h>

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

bool has_met_closed_pipe(void) {
    HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
    return ferror(stdout) && GetFileType(output) == FILE_TYPE_PIPE;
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

/* Returns the errno that is nearest to the last error of Windows. */
static int last_errno(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME: return ENOENT;
    case ERROR_DIRECTORY: return ENOTDIR;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION: return EACCES;
    case ERROR_INVALID_NAME: return EINVAL;
    default: return EIO;
    }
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
        errno = last_errno();
        return NULL;
    }
    char *real = final_path(file);
    CloseHandle(file);
    if (!real) real = _fullpath(NULL, path, 0); /* some drives cannot resolve links */
    return real ? with_slashes(real) : NULL;
}

bool matches_pattern(const char *pattern, const char *path) { return PathMatchSpecA(path, pattern); }

file_status describe_file(const char *path) {
    HANDLE file = open_handle(path);
    if (file == INVALID_HANDLE_VALUE) return (file_status){.error = last_errno()};
    file_status status = {0};
    BY_HANDLE_FILE_INFORMATION about;
    if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &about)) {
        status.is_folder = (about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
        status.is_regular = !status.is_folder;
        status.size = (uint64_t)about.nFileSizeHigh << 32 | about.nFileSizeLow;
    }
    CloseHandle(file);
    return status;
}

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

/* The narrow call has no room for a long name in UTF-8, where a character of Windows may take three bytes. */
static HANDLE find_first(const char *pattern, WIN32_FIND_DATAW *entry) {
    const int units = MultiByteToWideChar(CP_UTF8, 0, pattern, -1, NULL, 0);
    wchar_t *wide = LASTING_ITEMS(wchar_t, (size_t)units);
    const bool is_converted = wide && MultiByteToWideChar(CP_UTF8, 0, pattern, -1, wide, units);
    return is_converted ? FindFirstFileW(wide, entry) : INVALID_HANDLE_VALUE;
}

int list_folder(ag_arena *arena, const char *folder, ag_array *names) {
    const char *separator = ends_with(folder, "/") || ends_with(folder, ":") ? "" : "/";
    WIN32_FIND_DATAW entry;
    HANDLE search = find_first(keep_text(arena, "%s%s*", folder, separator), &entry);
    /* An empty drive does not even list "." */
    if (search == INVALID_HANDLE_VALUE) return GetLastError() == ERROR_FILE_NOT_FOUND ? 0 : last_errno();
    do {
        char name[3 * MAX_PATH];
        const bool is_converted = WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, name, sizeof name, NULL, NULL);
        if (is_converted && !ag_is_listed(name, ".|.."))
            CONSOLE_PUSH(names, const char *, keep_text(arena, "%s", name));
    } while (FindNextFileW(search, &entry));
    const int error = GetLastError() == ERROR_NO_MORE_FILES ? 0 : last_errno();
    FindClose(search);
    return error;
}

void make_one_folder(const char *path) { _mkdir(path); }

/* Only the standard streams have such paths on Windows. */
FILE *open_descriptor(const char *path, const char *mode) {
    FILE *stream = !strcmp(path, "/dev/stdin") ? stdin : !strcmp(path, "/dev/stderr") ? stderr : NULL;
    if (stream) return _fdopen(_dup(_fileno(stream)), mode);
    errno = ENOENT;
    return NULL;
}

/* Returns the descriptor of a new file, or -1. Its permissions come from its folder. */
static int create_unique(char *name) {
    enum { DIGITS = 6, MOST_TRIES = 100 };
    char *digits = name + strlen(name) - DIGITS;
    for (unsigned long i = 0; i < MOST_TRIES; i++) {
        snprintf(digits, DIGITS + 1, "%06lx", (GetCurrentProcessId() * MOST_TRIES + i) & 0xFFFFFF);
        const int descriptor = _open(name, _O_CREAT | _O_EXCL | _O_WRONLY | _O_BINARY, _S_IREAD | _S_IWRITE);
        if (descriptor >= 0 || errno != EEXIST) return descriptor;
    }
    return -1;
}

FILE *create_replacement(char *name, const char *target) {
    enum { MAY_WRITE = 2 };
    if (_access(target, MAY_WRITE) && errno == EACCES) return NULL;
    const int descriptor = create_unique(name);
    if (descriptor < 0) return NULL;
    FILE *file = _fdopen(descriptor, "wb");
    if (file) return file;
    _close(descriptor);
    remove(name);
    errno = ENOMEM;
    return NULL;
}

int move_file(const char *from, const char *to) {
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING) ? 0 : last_errno();
}

#endif
