/* Opens and closes files, and resolves the paths that they name. */
#include "gltf/files.h"

#include "base/file.h"

#include <string.h>

ag_file_bytes ag_open_file(ag_reporter *reporter, const ag_file_system *files, const char *path, size_t most) {
    ag_file_bytes file = {.contents.memory = reporter->memory};
    if (!files || !files->open) {
        if (ag_read_file(reporter, path, most, &file.contents))
            return (ag_file_bytes){ag_text_string(&file.contents), file.contents.bytes.count, NULL, file.contents};
        ag_text_free(&file.contents);
    } else if (files->open(path, &file.bytes, &file.size, files->user) && (file.bytes || !file.size)) {
        if (file.bytes) file.files = files;
        if (!file.bytes) file.bytes = "";
        return file;
    } else {
        ag_diagnose(reporter, AG_CODE_UNREADABLE, AG_NOWHERE, "cannot read the file: there is no such file");
    }
    return (ag_file_bytes){.contents.memory = reporter->memory};
}

void ag_close_file(ag_file_bytes *file) {
    if (file->files && file->files->close) file->files->close(file->bytes, file->size, file->files->user);
    if (file->contents.memory) ag_text_free(&file->contents);
    *file = (ag_file_bytes){0};
}

static bool is_separator(char character) {
#if defined(_WIN32)
    if (character == '\\' || character == ':') return true;
#endif
    return character == '/';
}

void ag_add_path_beside(ag_text *path, const char *file, const char *relative) {
    const bool is_absolute = is_separator(relative[0]) || (relative[0] && relative[1] == ':' && is_separator(':'));
    size_t folder = file && !is_absolute ? strlen(file) : 0;
    while (folder && !is_separator(file[folder - 1])) folder--;
    if (folder) ag_text_append(path, file, folder);
    ag_text_add(path, relative);
}
