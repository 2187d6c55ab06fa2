/* The helpers that the parts of the atlas reader share: diagnostics, the bound on work, members and names. */
#include "atlas/reader.h"

#include <math.h>
#include <string.h>

enum { MOST_STEPS = 1 << 22, STEPS_OF_A_WARNING = 16 };

/* Smaller numbers count as 0, and those above INT32_MAX are errors, so that no sum or ratio leaves a float's range. */
#define SMALLEST_NUMBER 1e-20

char *ag_atlas_copy(ag_atlas *atlas, const char *text, size_t size) {
    char *copy = AG_ATLAS_NEW(atlas, char, size + 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

bool ag_atlas_refuse(ag_atlas *atlas, ag_code code, ag_atlas_place at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    ag_vdiagnose(at.file->reporter, code, at.offset, format, arguments);
    va_end(arguments);
    atlas->failed = true;
    return false;
}

void ag_atlas_warn(ag_atlas *atlas, ag_code code, ag_atlas_place at, const char *format, ...) {
    if (!ag_atlas_spend(atlas, at, STEPS_OF_A_WARNING)) return;
    ag_text text = {atlas->memory, {0}};
    va_list arguments;
    va_start(arguments, format);
    ag_text_vprintf(&text, format, arguments);
    va_end(arguments);
    const char *message = ag_atlas_copy(atlas, ag_text_string(&text), text.bytes.count);
    if (message) AG_PUSH(atlas->memory, &atlas->warnings, (ag_atlas_warning){code, at, format, message});
    ag_text_free(&text);
}

bool ag_atlas_spend(ag_atlas *atlas, ag_atlas_place at, uint64_t steps) {
    if (ag_atlas_stopped(atlas)) return false;
    if (steps > MOST_STEPS - *atlas->steps)
        return ag_atlas_refuse(atlas, AG_CODE_LIMIT, at,
                               "here the input grows past the limit of %d frames, keys and warnings", MOST_STEPS);
    *atlas->steps += steps;
    return true;
}

const cJSON *ag_typed_member(ag_atlas_file *file, const cJSON *object, const char *key, int types) {
    const cJSON *member = ag_member_of(object, key);
    if (!member || cJSON_IsNull(member)) return NULL;
    return ag_check_type(file->reporter, member, types, key) ? member : NULL;
}

bool ag_read_letters(ag_atlas_file *file, const cJSON *owner, const char *key, const char *letters, ag_range range,
                     double *numbers) {
    const cJSON *object = ag_typed_member(file, owner, key, AG_JSON_OBJECT);
    for (; object && *letters; letters++) {
        const char letter[] = {*letters, '\0'}, quoted[] = {'\'', *letters, '\'', '\0'};
        const cJSON *member = ag_member_of(object, letter);
        if (!member)
            return ag_diagnose(file->reporter, AG_CODE_MISSING_KEY, ag_json_offset(object), "'%s' needs %s", key,
                               quoted);
        if (!ag_check_number(file->reporter, member, range, quoted)) return false;
        const double size = fabs(member->valuedouble);
        if (size > INT32_MAX)
            return ag_diagnose(file->reporter, AG_CODE_OUT_OF_RANGE, ag_json_offset(member),
                               "%s is too large for an image", quoted);
        *numbers++ = size < SMALLEST_NUMBER ? 0 : member->valuedouble;
    }
    return object != NULL;
}

bool ag_is_listed_in_any_case(const char *text, const char *list) {
    char lower[16] = {0}; /* longer than any word of a list */
    for (size_t i = 0; text[i]; i++) {
        if (i + 1 == sizeof lower) return false;
        lower[i] = (char)ag_lower_case(text[i]);
    }
    return ag_is_listed(lower, list);
}

size_t ag_length_without_extension(const char *name) {
    const char *extensions = "png|jpg|jpeg|gif|bmp|tga|webp|psd|svg|tif|tiff|swf|ase|aseprite";
    const char *point = strrchr(name, '.');
    return point && ag_is_listed_in_any_case(point + 1, extensions) ? (size_t)(point - name) : strlen(name);
}

const char *ag_without_folder(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') name--;
    return name;
}

const char *ag_default_tag_name(ag_atlas *atlas, const ag_atlas_file *file) {
    const char *name = ag_without_folder(file->path), *point = strrchr(name, '.');
    char *stem = ag_atlas_copy(atlas, name, point && point != name ? (size_t)(point - name) : strlen(name));
    if (!stem) return "";
    stem[ag_length_without_extension(stem)] = '\0';
    return stem;
}

/* `last` is the last number that the name was given. The result is none of the `taken` names, and joins them. */
static const char *with_next_number(ag_atlas *atlas, ag_names *taken, const char *name, uint32_t *last) {
    ag_text text = {atlas->memory, {0}};
    do {
        ag_text_truncate(&text, 0);
        ag_text_printf(&text, "%s_%u", name, (unsigned)++*last);
    } while (!atlas->memory->failed && !ag_names_claim(atlas->memory, taken, 0, ag_text_string(&text), 0));
    const char *numbered = ag_atlas_copy(atlas, ag_text_string(&text), text.bytes.count);
    ag_text_free(&text);
    return numbered ? numbered : name;
}

static const char **name_at(const char **first, size_t stride, uint32_t index) {
    return (const char **)(void *)((char *)first + stride * index);
}

void ag_number_repeats(ag_atlas *atlas, const char **first, size_t stride, uint32_t count) {
    uint32_t *last = AG_ATLAS_NEW(atlas, uint32_t, count); /* by the index of the first with each name */
    ag_names taken = {0};
    for (uint32_t i = 0; i < count; i++) ag_names_claim(atlas->memory, &taken, 0, *name_at(first, stride, i), i);
    for (uint32_t i = 0; i < count && !atlas->memory->failed; i++) {
        const char **name = name_at(first, stride, i);
        const uint32_t original = ag_names_find(&taken, 0, *name);
        if (original == i)
            last[i] = 1;
        else
            *name = with_next_number(atlas, &taken, *name, &last[original]);
    }
    ag_names_free(atlas->memory, &taken);
}
