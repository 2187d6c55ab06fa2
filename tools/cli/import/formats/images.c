/* Finds the images that an input names, and reads their sizes. */
#include "base/hints.h"
#include "spans.h"
#include "sprite_graph.h"

#include <string.h>

enum { PNG_WIDTH_AT = 16, PNG_HEIGHT_AT = 20, PNG_HEADER_SIZE = 24 };

static bool is_absolute(const char *path) {
    const bool has_drive = ag_lower_case(path[0]) >= 'a' && ag_lower_case(path[0]) <= 'z' && path[1] == ':';
    return strspn(has_drive ? path + strlen("C:") : path, "/\\") > 0;
}

const char *path_in(import_job *job, const import_source *source, const char *written) {
    const bool is_piped = job->options.is_piped && job->options.is_piped(source->path);
    const char *slash = is_piped ? NULL : strrchr(source->path, '/');
    const int folder_size = slash && !is_absolute(written) ? (int)(slash + 1 - source->path) : 0;
    char *path = job_printf(job, "%.*s%s", folder_size, source->path, written);
    for (char *at = path + folder_size; (at = strchr(at, '\\'));) *at = '/';
    return path;
}

static uint32_t big_endian(const char *bytes) {
    const unsigned char *at = (const unsigned char *)bytes;
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

static void read_png_size(const ag_text *contents, uint32_t size[2]) {
    const char *bytes = ag_text_string(contents);
    if (contents->bytes.count < PNG_HEADER_SIZE || memcmp(bytes, "\x89PNG\r\n\x1A\n\0\0\0\rIHDR", PNG_WIDTH_AT) != 0)
        return;
    const uint32_t width = big_endian(bytes + PNG_WIDTH_AT), height = big_endian(bytes + PNG_HEIGHT_AT);
    if (!width || !height || width > INT32_MAX || height > INT32_MAX) return;
    size[0] = width;
    size[1] = height;
}

sheet_image look_at_image(import_job *job, const char *path) {
    ag_text contents;
    sheet_image image = {path, {job->options.sheet_size[0], job->options.sheet_size[1]}, false, false};
    image.exists = job_peek(job, path, PNG_HEADER_SIZE, &contents);
    image.is_lfs_pointer = span_starts_with(span_of_text(&contents), AG_LFS_POINTER);
    read_png_size(&contents, image.size);
    ag_text_free(&contents);
    return image;
}

sheet_image find_image(import_job *job, place at, const char *written) {
    const sheet_image image = look_at_image(job, path_in(job, at.source, written));
    if (image.exists || !is_absolute(written)) return image;
    warn_changed(at, NULL, "there is no '%s' on this machine, so the graph expects '%s' beside this file", written,
                 file_name_of(written));
    return look_at_image(job, path_in(job, at.source, file_name_of(written)));
}
