/* Puts the images of a graph's sprite sheets into the page. */
#include "common/input/files.h"
#include "common/json_writer.h"
#include "common/paths.h"
#include "view.h"
#include "json/gltf_container.h"

#include <string.h>

enum { MOST_IMAGE_BYTES = 64 << 20, WEBP_TAG_OFFSET = 8, WEBP_HEADER_BYTES = 12 };

static void note_image(const input *file, ag_sheet id, const char **paths) {
    ag_sheet_info sheet;
    if (ag_describe_sheet(file->graph, id, &sheet) == AG_OK && sheet.image && !paths[id])
        paths[id] = path_beside(file->graph_path, sheet.image);
}

/* Notes the images of the sheets that the clips' frames are on, or that a piece of equipment has for those. */
static void note_images(const input *file, ag_sheet equipment, const char **paths) {
    ag_sprite frame;
    for (ag_clip clip = 0; clip < ag_clip_count(file->graph); clip++)
        for (uint32_t i = 0; ag_describe_frame(file->graph, clip, i, &frame) == AG_OK; i++)
            if (equipment == AG_NONE || ag_get_equipment(file->graph, &frame, equipment, &frame))
                note_image(file, frame.sheet, paths);
}

const char **list_images(const input *file) {
    const char **paths = LASTING_ITEMS(const char *, ag_sheet_count(file->graph));
    if (!paths) return NULL;
    note_images(file, AG_NONE, paths);
    ag_sheet_info sheet;
    for (ag_sheet id = 0; ag_describe_sheet(file->graph, id, &sheet) == AG_OK; id++)
        if (sheet.follows != AG_NONE) note_images(file, id, paths);
    return paths;
}

/* The file's name is ignored, so no other kind of file gets into a page as an image. */
const char *image_url_prefix(const ag_text *bytes) {
    const ag_bytes image = {bytes->bytes.items, bytes->bytes.count};
    static const char *const kinds[][2] = {{"\x89PNG", "data:image/png;base64,"},
                                           {"\xFF\xD8\xFF", "data:image/jpeg;base64,"},
                                           {"GIF8", "data:image/gif;base64,"}};
    for (size_t i = 0; i < AG_COUNT(kinds); i++)
        if (ag_bytes_start_with(image, kinds[i][0])) return kinds[i][1];
    const bool is_webp = image.size > WEBP_HEADER_BYTES && !memcmp(image.at + WEBP_TAG_OFFSET, "WEBP", strlen("WEBP"));
    return is_webp ? "data:image/webp;base64," : NULL;
}

static void add_image(ag_text *json, const char *path, const char *sheet_name) {
    ag_text bytes = console_text();
    const bool is_read = read_quietly(path, MOST_IMAGE_BYTES, &bytes);
    const char *start = is_read ? image_url_prefix(&bytes) : NULL;
    if (start) {
        json_base64(json, "url", start, bytes.bytes.items, bytes.bytes.count);
    } else {
        console_error(
            "animgraph: warning: the sheet '%s' is shown by its frames' numbers, since '%s' is %s", sheet_name, path,
            is_read ? "no PNG, JPEG, GIF or WebP image" : "missing, not a regular file, or larger than 64 MiB");
    }
    ag_text_free(&bytes);
}

/* Each image gets a URL, or the path under which the same file is listed earlier, or neither. */
void add_images(ag_text *json, const input *file) {
    ag_names seen = {0};
    const char **paths = list_images(file);
    ag_sheet_info sheet;
    json_open_list(json, "images");
    for (ag_sheet id = 0; paths && ag_describe_sheet(file->graph, id, &sheet) == AG_OK; id++) {
        const char *path = paths[id];
        if (!path) continue;
        const file_identity identity = identify_file(path);
        const char *key = *identity.text ? identity.text : path; /* A missing file is known by its path. */
        const ag_sheet first = ag_names_intern(console_memory(), &seen, !*identity.text, key, id);
        json_open_object(json, NULL);
        json_string(json, "path", sheet.image);
        if (first == id)
            add_image(json, path, sheet.name);
        else if (ag_describe_sheet(file->graph, first, &sheet) == AG_OK)
            json_string(json, "sameAs", sheet.image);
        json_close_object(json);
    }
    json_close_list(json);
    ag_names_free(console_memory(), &seen);
}
