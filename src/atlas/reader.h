/* What the parts of the atlas reader share. A function that returns false or NULL has reported an error or run out of
 * memory, unless it says otherwise. */
#ifndef AG_ATLAS_READER_H
#define AG_ATLAS_READER_H

#include "atlas/atlas.h"
#include "json/keys.h"

/* The name spaces of an atlas's `names`. */
enum {
    AG_ATLAS_TAGS, /* a tag: its index */
    AG_ATLAS_FILES /* the name of a file that has been read, without its folder */
};

/* How much one step of work buys of comparing, of walking along a list, and of searching text. */
enum { AG_COMPARISONS_IN_A_STEP = 16, AG_LINKS_IN_A_STEP = 64, AG_SEARCHED_BYTES_IN_A_STEP = 256 };

/* ---- reader.c ---- */

#define AG_ATLAS_NEW(atlas, type, count) AG_TAKE((atlas)->memory, &(atlas)->arena, type, count)
char *ag_atlas_copy(ag_atlas *atlas, const char *text, size_t size);

static inline bool ag_atlas_stopped(const ag_atlas *atlas) { return atlas->failed || atlas->memory->failed; }
/* Reports an error, and returns false. */
bool ag_atlas_refuse(ag_atlas *atlas, ag_code code, ag_atlas_place at, const char *format, ...) AG_PRINTF(4, 5);
void ag_atlas_warn(ag_atlas *atlas, ag_code code, ag_atlas_place at, const char *format, ...) AG_PRINTF(4, 5);
/* Counts and repeats let a small file ask for any amount of work, so work is counted. A step is about one frame. This
 * returns false once the reader has stopped, for any reason. */
bool ag_atlas_spend(ag_atlas *atlas, ag_atlas_place at, uint64_t steps);

static inline ag_atlas_place ag_place_in(ag_atlas_file *file, const cJSON *value) {
    return (ag_atlas_place){file, ag_json_key_offset(value)};
}
/* Returns NULL if `object` is NULL, is no object, or lacks the key. */
static inline const cJSON *ag_member_of(const cJSON *object, const char *key) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}
/* Returns the member's text, or "". */
static inline const char *ag_text_of(const cJSON *object, const char *key) {
    const cJSON *member = ag_member_of(object, key);
    return cJSON_IsString(member) ? member->valuestring : "";
}
/* Returns NULL if the member is absent or null, or after an error if it has another type. */
const cJSON *ag_typed_member(ag_atlas_file *file, const cJSON *object, const char *key, int types);
/* Reads a number for each of the letters, such as "xywh", from the object under `key`. It also returns false if that
 * is absent. */
bool ag_read_letters(ag_atlas_file *file, const cJSON *owner, const char *key, const char *letters, ag_range range,
                     double *numbers);

/* Whether a text, in any letter case, is in a list such as "png|jpg". */
bool ag_is_listed_in_any_case(const char *text, const char *list);
/* The length of a name without the extension of an image, so "walk.1" and "hero.walk" stay whole. */
size_t ag_length_without_extension(const char *name);
const char *ag_without_folder(const char *path);
/* Makes the names distinct, by numbering those that repeat: "fall", "fall_2". They lie `stride` bytes apart. */
void ag_number_repeats(ag_atlas *atlas, const char **first, size_t stride, uint32_t count);

/* ---- frames.c ---- */
bool ag_read_atlas_frames(ag_atlas *atlas, ag_atlas_page *page, const cJSON *frames);

/* ---- aseprite.c. Adds the page's tags, layers and slices. ---- */
void ag_read_aseprite(ag_atlas *atlas, ag_atlas_page *page);

/* ---- untagged.c. Adds the lists of `animations`, and what the numbered names of the other frames imply. ---- */
void ag_read_untagged(ag_atlas *atlas, ag_atlas_page *const *pages, uint32_t count);

#endif
