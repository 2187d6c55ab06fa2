/* Reads the files of an atlas, page by page, and names its tags. */
#include "atlas/reader.h"
#include "base/file.h"

#include <string.h>

typedef struct file_reader {
    ag_atlas *atlas;
    ag_array files;    /* of ag_atlas_file *: those that were given, and then those that they name */
    ag_array untagged; /* of ag_atlas_page *: those whose animations are found once all pages are known */
} file_reader;

bool ag_is_atlas(const cJSON *root) {
    const cJSON *textures = ag_member_of(root, "textures"), *frames = ag_member_of(root, "frames");
    if (cJSON_IsArray(textures) && ag_member_of(textures->child, "frames")) return true;
    return frames && (ag_member_of(root, "meta") || ag_member_of(frames->child, "frame"));
}

static bool has_timeline(const cJSON *root, const cJSON *info, const cJSON *frames) {
    return !ag_member_of(root, "animations") &&
           (ag_member_of(info, "frameTags") || (frames && ag_member_of(frames->child, "duration")));
}

bool ag_is_from_aseprite(const cJSON *root) {
    return has_timeline(root, ag_member_of(root, "meta"), ag_member_of(root, "frames"));
}

/* A backslash counts as a slash. */
static const char *path_beside(ag_atlas *atlas, const ag_atlas_file *file, const char *written) {
    char *relative = ag_atlas_copy(atlas, written, strlen(written));
    if (!relative) return NULL;
    for (char *at = relative; (at = strchr(at, '\\'));) *at = '/';
    ag_text path = {atlas->memory, {0}};
    ag_add_path_beside(&path, file->path, relative);
    const char *copy = ag_atlas_copy(atlas, ag_text_string(&path), path.bytes.count);
    ag_text_free(&path);
    return copy;
}

/* Exporters write absolute paths, which lead nowhere on another machine. */
static const char *portable(const char *path) {
    const char *after_drive = ag_is_letter(path[0]) && path[1] == ':' ? path + strlen("C:") : path;
    return *after_drive == '/' || *after_drive == '\\' ? ag_without_folder(path) : path;
}

static void read_image(ag_atlas *atlas, ag_atlas_page *page) {
    ag_atlas_file *file = page->at.file;
    const cJSON *name = ag_typed_member(file, page->info, "image", AG_JSON_TEXT);
    if (name && *name->valuestring) page->image = path_beside(atlas, file, portable(name->valuestring));
    page->has_size = ag_read_letters(file, page->info, "size", "wh", AG_COUNTING, page->size) && page->size[0] > 0 &&
                     page->size[1] > 0;
    if (!page->has_size) page->size[0] = page->size[1] = 1;
    for (uint32_t i = 0; i < page->exported; i++) {
        const ag_atlas_frame *frame = ag_frame_at(page, i);
        const double reach[] = {frame->corner[0] + frame->size[0], frame->corner[1] + frame->size[1]};
        if (page->has_size && (reach[0] > page->size[0] || reach[1] > page->size[1]))
            ag_atlas_refuse(atlas, AG_CODE_OUT_OF_RANGE, frame->at,
                            "this frame reaches to (%.0f, %.0f), but the image is %.0fx%.0f", reach[0], reach[1],
                            page->size[0], page->size[1]);
        for (unsigned axis = 0; axis < 2 && !page->has_size; axis++)
            if (reach[axis] > page->size[axis]) page->size[axis] = reach[axis];
    }
}

static void add_page(file_reader *reader, ag_atlas_file *file, const cJSON *holder, const cJSON *info) {
    ag_atlas *atlas = reader->atlas;
    /* Each page searches the root's keys. */
    if (!ag_atlas_spend(atlas, ag_place_in(file, holder), ag_json_count(file->root))) return;
    const cJSON *frames = ag_typed_member(file, holder, "frames", AG_JSON_LIST | AG_JSON_OBJECT);
    if (!frames && !file->reporter->errors)
        ag_atlas_refuse(atlas, AG_CODE_MISSING_KEY, ag_place_in(file, holder), "an atlas needs 'frames'");
    ag_atlas_page *page = frames ? AG_ATLAS_NEW(atlas, ag_atlas_page, 1) : NULL;
    if (!page || !ag_array_extend(atlas->memory, &atlas->pages, (const void *)&page, sizeof(ag_atlas_page *), 1))
        return;
    *page = (ag_atlas_page){.at = ag_place_in(file, info ? info : holder), .info = info};
    if (!ag_read_atlas_frames(atlas, page, frames)) return;
    read_image(atlas, page);
    if (has_timeline(file->root, info, frames))
        ag_read_aseprite(atlas, page);
    else
        ag_array_extend(atlas->memory, &reader->untagged, (const void *)&page, sizeof(ag_atlas_page *), 1);
}

/* Notes a file as read, and returns whether it is new. The pages of a multi-pack name each other, so a file counts as
 * read if one of its name was, in any folder. */
static bool claim_file(ag_atlas *atlas, const char *path) {
    return ag_names_claim(atlas->memory, &atlas->names, AG_ATLAS_FILES, ag_without_folder(path), 0);
}

static void follow_packs(file_reader *reader, ag_atlas_file *file, const cJSON *meta) {
    ag_atlas *atlas = reader->atlas;
    const cJSON *names = ag_typed_member(file, meta, "related_multi_packs", AG_JSON_LIST), *name;
    cJSON_ArrayForEach (name, names) {
        if (ag_atlas_stopped(atlas) || !ag_check_type(file->reporter, name, AG_JSON_TEXT, "a page's file")) return;
        const char *path = path_beside(atlas, file, name->valuestring);
        if (!path || !claim_file(atlas, path)) continue;
        ag_atlas_file *other = atlas->open_file(ag_place_in(file, name), path);
        atlas->failed |= !other;
        if (other) ag_array_extend(atlas->memory, &reader->files, (const void *)&other, sizeof(ag_atlas_file *), 1);
    }
}

static void read_file(file_reader *reader, ag_atlas_file *file) {
    const cJSON *meta = ag_typed_member(file, file->root, "meta", AG_JSON_OBJECT), *texture;
    const cJSON *textures = ag_typed_member(file, file->root, "textures", AG_JSON_LIST);
    if (ag_member_of(file->root, "frames")) add_page(reader, file, file->root, meta);
    cJSON_ArrayForEach (texture, textures)
        if (!file->reporter->errors && ag_check_type(file->reporter, texture, AG_JSON_OBJECT, "a texture"))
            add_page(reader, file, texture, texture);
    follow_packs(reader, file, meta);
    reader->atlas->failed |= file->reporter->errors > 0;
}

static void name_tags(ag_atlas *atlas) {
    ag_atlas_tag *tags = atlas->tags.items;
    if (!atlas->tags.count) return;
    for (uint32_t i = 0; i < atlas->tags.count; i++) tags[i].name = *tags[i].exported ? tags[i].exported : "unnamed";
    ag_number_repeats(atlas, &tags->name, sizeof *tags, atlas->tags.count);
    for (uint32_t i = 0; i < atlas->tags.count; i++)
        ag_names_claim(atlas->memory, &atlas->names, AG_ATLAS_TAGS, tags[i].name, i);
}

bool ag_read_atlas(ag_atlas *atlas, ag_atlas_file *const *files, uint32_t count) {
    file_reader reader = {.atlas = atlas};
    for (uint32_t i = 0; i < count; i++) claim_file(atlas, files[i]->path);
    ag_array_extend(atlas->memory, &reader.files, (const void *)files, sizeof(ag_atlas_file *), count);
    for (uint32_t i = 0; i < reader.files.count && !ag_atlas_stopped(atlas); i++)
        read_file(&reader, AG_ITEMS(reader.files, ag_atlas_file *)[i]);
    if (!ag_atlas_stopped(atlas))
        ag_read_untagged(atlas, AG_ITEMS(reader.untagged, ag_atlas_page *), reader.untagged.count);
    for (uint32_t i = 0; i < reader.files.count; i++)
        atlas->failed |= AG_ITEMS(reader.files, ag_atlas_file *)[i]->reporter->errors > 0;
    if (!ag_atlas_stopped(atlas)) name_tags(atlas);
    ag_array_free(atlas->memory, &reader.files);
    ag_array_free(atlas->memory, &reader.untagged);
    return !ag_atlas_stopped(atlas);
}

void ag_free_atlas(ag_atlas *atlas) {
    for (uint32_t i = 0; i < atlas->pages.count; i++) {
        ag_atlas_page *page = ag_page_at(atlas, i);
        ag_array_free(atlas->memory, &page->frames);
        ag_array_free(atlas->memory, &page->layers);
        ag_array_free(atlas->memory, &page->slices);
    }
    ag_array_free(atlas->memory, &atlas->pages);
    ag_array_free(atlas->memory, &atlas->tags);
    ag_array_free(atlas->memory, &atlas->warnings);
    ag_names_free(atlas->memory, &atlas->names);
    ag_arena_free(atlas->memory, &atlas->arena);
}

const ag_atlas_tag *ag_find_atlas_tag(const ag_atlas *atlas, const char *name) {
    const uint32_t index = ag_names_find(&atlas->names, AG_ATLAS_TAGS, name);
    return index == AG_NONE ? NULL : &AG_ITEMS(atlas->tags, ag_atlas_tag)[index];
}
