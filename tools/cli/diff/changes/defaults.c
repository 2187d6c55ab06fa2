/* Says what a key that is left out stands for. For most that is the `fallback` of the format's table. The others depend
 * on the object that they are in. Where the default is not known here, writing it out is listed as a change. */
#include "outline.h"

void note_inheritance(graph_outline *outline) {
    const cJSON *variant, *replacement, *sheet;
    const cJSON *variants = written_at(outline->document.root, &ag_root_keys, AG_ROOT_VARIANTS);
    const cJSON *sheets = written_at(outline->document.root, &ag_root_keys, AG_ROOT_SHEETS);
    cJSON_ArrayForEach (variant, variants)
        cJSON_ArrayForEach (replacement, variant)
            ag_names_claim(console_memory(), &outline->replacements, 0, replacement->valuestring, 0);
    cJSON_ArrayForEach (sheet, sheets) outline->has_atlas |= written_at(sheet, &ag_sheet_keys, AG_SHEET_ATLAS) != NULL;
}

/* Whether the object may take the key's value from elsewhere: a replacement from its original, a clip or a sheet from
 * an atlas, and equipment from the sheet that it follows. */
static bool is_inherited(const graph_outline *outline, const graph_part *object, const ag_key *key) {
    if (key == &ag_sheet_keys.keys[AG_SHEET_PIVOT])
        return written_at(object->written, &ag_sheet_keys, AG_SHEET_ATLAS) ||
               written_at(object->written, &ag_sheet_keys, AG_SHEET_FOLLOWS);
    if (object->table != &ag_clip_keys) return false;
    const bool may_be_tag = outline->has_atlas && !written_at(object->written, &ag_clip_keys, AG_CLIP_FRAMES);
    const bool is_replacement = ag_names_find(&outline->replacements, 0, object->name) != AG_NONE;
    return (may_be_tag && ag_is_listed(key->name, "loop|events|pingPong")) ||
           (is_replacement && ag_is_listed(key->name, "loop|events|markers"));
}

static const cJSON *truth(graph_outline *outline, bool value) { return literal(outline, value ? "true" : "false"); }

static const cJSON *default_of_clip(const graph_part *clip, const ag_key *key) {
    const ag_key *keys = ag_clip_keys.keys;
    const graph_part *frames = part_at(clip, keys[AG_CLIP_FRAMES].name);
    if (key == &keys[AG_CLIP_ANIMATION] || key == &keys[AG_CLIP_TAG]) return json_text_of(clip->name);
    if (key != &keys[AG_CLIP_STRIDE] || !frames) return NULL;
    FOR_PARTS (frame, frames)
        if (frame->kind != PART_VALUE) return NULL;
    return json_number_of(frames->count);
}

/* A clip's root motion has the graph's parts, and the graph's has travel and turn. */
static const cJSON *default_of_root_part(graph_outline *outline, const graph_part *object, unsigned key) {
    const cJSON *root = written_at(outline->document.root, &ag_root_keys, AG_ROOT_ROOT_MOTION);
    const cJSON *inherited = object->table == &ag_clip_root_keys ? written_at(root, object->table, key) : NULL;
    return inherited ? inherited : truth(outline, key != AG_ROOT_MOTION_VERTICAL);
}

const cJSON *default_of(graph_outline *outline, const graph_part *object, const ag_key *key) {
    if (is_inherited(outline, object, key)) return NULL;
    if (key->fallback) return literal(outline, key->fallback);
    if (object->table == &ag_clip_keys) return default_of_clip(object, key);
    if (key == &ag_transition_keys.keys[AG_TRANSITION_CANCELS])
        return truth(outline, written_at(object->written, &ag_transition_keys, AG_TRANSITION_WHEN) != NULL);
    if (key == &ag_tree_keys.keys[AG_TREE_ALGORITHM]) {
        const bool has_one = part_at(object, key_name(&ag_tree_keys, AG_TREE_ARGUMENT))->count == 1;
        return json_text_of(has_one ? "1d" : "freeform-directional");
    }
    if (key == &ag_variable_keys.keys[AG_VARIABLE_VALUE]) {
        const char *type = part_at(object, key_name(&ag_variable_keys, AG_VARIABLE_TYPE))->written->valuestring;
        if (!strcmp(type, ag_type_words[AG_TYPE_TRIGGER])) return NULL;
        return literal(outline, strcmp(type, ag_type_words[AG_TYPE_BOOL]) ? "0" : "false");
    }
    for (unsigned part = 0; part < ag_clip_root_keys.count; part++)
        if (key == &ag_root_motion_keys.keys[part]) return default_of_root_part(outline, object, part);
    return NULL;
}

bool may_be_empty(const graph_outline *outline, const graph_part *object, const ag_key *key) {
    return key->required || key->types == AG_JSON_ANYTHING || key == &ag_layer_keys.keys[AG_LAYER_MASK] ||
           is_inherited(outline, object, key);
}
