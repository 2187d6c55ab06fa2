/* The files that a graph names, inside the page. */
#include "../json_writer.h"
#include "../paths.h"
#include "../reading/bytes.h"
#include "gltf/container.h"
#include "page.h"

#include <animgraph/sprite.h>
#include <string.h>

enum { MOST_IMAGE_BYTES = 64 << 20, MOST_GLTF_VALUES = 1 << 22 };

static const cJSON *member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static size_t whole_at(const cJSON *object, const char *key) {
    const double number = ag_number_or(member(object, key), 0);
    return number >= 0 && number <= AG_MAX_MODEL_BYTES ? (size_t)number : 0;
}

static void add_piece(ag_text *json, ag_bytes whole, size_t start, size_t size) {
    if (start > whole.size || size > whole.size - start) return;
    json_open_object(json, NULL);
    json_number(json, "at", (double)start);
    json_base64(json, "bytes", "", whole.at + start, size);
    json_close_object(json);
}

typedef struct usage {
    bool *accessors, *views;
    size_t accessor_count, view_count;
} usage;

static void mark(bool *used, size_t count, const cJSON *object, const char *key) {
    if (member(object, key) && whole_at(object, key) < count) used[whole_at(object, key)] = true;
}

static void mark_views(const usage *it, const cJSON *root) {
    const cJSON *part, *item;
    cJSON_ArrayForEach (part, member(root, "skins"))
        mark(it->accessors, it->accessor_count, part, "inverseBindMatrices");
    cJSON_ArrayForEach (part, member(root, "animations")) {
        cJSON_ArrayForEach (item, member(part, "samplers")) {
            mark(it->accessors, it->accessor_count, item, "input");
            mark(it->accessors, it->accessor_count, item, "output");
        }
    }
    const bool *is_used = it->accessors;
    cJSON_ArrayForEach (part, member(root, "accessors")) {
        if (!*is_used++) continue;
        mark(it->views, it->view_count, part, "bufferView");
        mark(it->views, it->view_count, member(member(part, "sparse"), "indices"), "bufferView");
        mark(it->views, it->view_count, member(member(part, "sparse"), "values"), "bufferView");
    }
}

/* Views that touch or overlap make one piece. */
static void add_views(ag_text *json, ag_document *document, ag_bytes whole, ag_bytes binary) {
    const cJSON *views = member(document->root, "bufferViews"), *view;
    usage it = {.accessor_count = ag_json_count(member(document->root, "accessors")),
                .view_count = ag_json_count(views)};
    it.accessors = AG_TAKE(console_memory(), &document->arena, bool, it.accessor_count + 1);
    it.views = AG_TAKE(console_memory(), &document->arena, bool, it.view_count + 1);
    char *kept = ag_arena_take(console_memory(), &document->arena, whole.size + 1);
    if (!it.accessors || !it.views || !kept) return;
    mark_views(&it, document->root);
    const size_t head = (size_t)(binary.at - whole.at);
    memset(kept, 1, head);
    cJSON_ArrayForEach (view, views) {
        const size_t start = whole_at(view, "byteOffset"), size = whole_at(view, "byteLength");
        if (*it.views++ && !whole_at(view, "buffer") && start + size <= binary.size)
            memset(kept + head + start, 1, size);
    }
    for (size_t at = 0; at < whole.size; at += strlen(kept + at) + 1)
        if (kept[at]) add_piece(json, whole, at, strlen(kept + at));
}

/* Most of a .glb is meshes and textures, which a skeleton does without. Its other bytes stay where they are. */
static void add_model_file(ag_text *json, ag_bytes whole) {
    ag_reporter unheard = ag_reporter_start(console_memory());
    ag_bytes binary = {0};
    const ag_bytes text = ag_bytes_start_with(whole, "glTF") ? ag_gltf_unpack(&unheard, whole, &binary) : binary;
    const ag_json_rules rules = {MOST_GLTF_VALUES, AG_MAX_JSON_DEPTH, "extras"};
    ag_document document =
        binary.at ? ag_json_parse_by(&unheard, (const char *)text.at, text.size, &rules) : (ag_document){0};
    json_open_object(json, NULL);
    json_number(json, "size", (double)whole.size);
    json_open_list(json, "pieces");
    if (document.root)
        add_views(json, &document, whole, binary);
    else
        add_piece(json, whole, 0, whole.size);
    json_close_list(json);
    json_close_object(json);
    ag_document_free(console_memory(), &document);
    ag_reporter_finish(&unheard, "", "", 0, NULL);
}

void add_model_files(ag_text *json, const input *file) {
    json_open_list(json, "modelFiles");
    for (const char *path = NULL; (path = next_file_read(&file->own_shelf, path));) {
        ag_text bytes = console_text();
        peek_file(path, AG_MAX_MODEL_BYTES, &bytes);
        add_model_file(json, (ag_bytes){(const unsigned char *)ag_text_string(&bytes), bytes.bytes.count});
        ag_text_free(&bytes);
    }
    json_close_list(json);
}

/* By its content, so that no other kind of file gets into a page. */
static const char *start_of_url(ag_bytes image) {
    static const char *const kinds[][2] = {{"\x89PNG", "data:image/png;base64,"},
                                           {"\xFF\xD8\xFF", "data:image/jpeg;base64,"},
                                           {"GIF8", "data:image/gif;base64,"}};
    for (size_t i = 0; i < AG_COUNT(kinds); i++)
        if (ag_bytes_start_with(image, kinds[i][0])) return kinds[i][1];
    return image.size > 12 && !memcmp(image.at + 8, "WEBP", 4) ? "data:image/webp;base64," : NULL;
}

static void add_image(ag_text *json, const char *path, const ag_sheet_info *sheet) {
    ag_text bytes = console_text();
    const bool is_read = peek_file(path, MOST_IMAGE_BYTES, &bytes) && bytes.bytes.count <= MOST_IMAGE_BYTES;
    const char *start = is_read ? start_of_url((ag_bytes){bytes.bytes.items, bytes.bytes.count}) : NULL;
    if (start) {
        json_base64(json, NULL, start, bytes.bytes.items, bytes.bytes.count);
    } else {
        json_null(json, NULL);
        ag_text warning = console_text();
        add_printable(&warning, "animgraph: warning: the sheet '%s' is shown by its frames' numbers, since '%s' is %s",
                      sheet->name, path,
                      is_read ? "no PNG, JPEG, GIF or WebP image" : "missing, or larger than 64 MiB");
        ag_text_add(&warning, "\n");
        console_write(stderr, &warning);
    }
    ag_text_free(&bytes);
}

/* For each sheet a URL, or the number of an earlier sheet with the same image, or null. */
void add_images(ag_text *json, const input *file) {
    ag_arena arena = {0};
    ag_names seen = {0};
    ag_sheet_info sheet;
    json_open_list(json, "images");
    for (ag_sheet id = 0; ag_describe_sheet(file->graph, id, &sheet) == AG_OK; id++) {
        const uint32_t first = sheet.image ? ag_names_intern(console_memory(), &seen, 0, sheet.image, id) : AG_NONE;
        if (first == AG_NONE)
            json_null(json, NULL);
        else if (first != id)
            json_number(json, NULL, first);
        else
            add_image(json, path_beside(&arena, file->graph_path, sheet.image), &sheet);
    }
    json_close_list(json);
    ag_names_free(console_memory(), &seen);
    ag_arena_free(console_memory(), &arena);
}
