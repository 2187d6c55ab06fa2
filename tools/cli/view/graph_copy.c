/* Puts the graph into the page as a text that needs no model, since a scenario that the page saves may hold it. So
 * the keys that make the model are taken out, and each clip gets its duration from the model. */
#include "common/json_writer.h"
#include "load/format.h"
#include "view.h"
#include "json/write.h"

static cJSON *find_or_add_member(cJSON *object, const char *key, int type) {
    cJSON *member = cJSON_GetObjectItemCaseSensitive(object, key);
    if (member || !object) return member;
    member = LASTING_ITEMS(cJSON, 1);
    char *name = member ? keep_copy(lasting_arena(), key) : NULL;
    if (!name) return NULL;
    *member = (cJSON){.type = type, .string = name};
    cJSON_AddItemToArray(object, member);
    return member;
}

static void add_durations(cJSON *root, const cached_graph *graph) {
    cJSON *clips = find_or_add_member(root, ag_root_keys.keys[AG_ROOT_CLIPS].name, cJSON_Object);
    ag_clip_info info;
    for (ag_clip id = 0; ag_describe_clip(graph->graph, id, &info) == AG_OK; id++) {
        if (ag_clip_animation(graph->rig, id) == AG_NONE) continue;
        cJSON *value = find_or_add_member(clips, info.name, cJSON_Number);
        if (cJSON_IsObject(value))
            value = find_or_add_member(value, ag_clip_keys.keys[AG_CLIP_DURATION].name, cJSON_Number);
        if (value) value->valuedouble = info.duration;
    }
}

static void move_member(cJSON *from, cJSON *to, const ag_key_table *table, unsigned key) {
    cJSON *member = cJSON_GetObjectItemCaseSensitive(from, table->keys[key].name);
    if (member && to) cJSON_AddItemToArray(to, cJSON_DetachItemViaPointer(from, member));
}

static void move_clip_parts(cJSON *clips, cJSON *to, const cached_graph *graph) {
    static const unsigned keys[] = {AG_CLIP_ANIMATION, AG_CLIP_START, AG_CLIP_END, AG_CLIP_PING_PONG};
    for (cJSON *clip = clips && to ? clips->child : NULL; clip; clip = clip->next) {
        if (ag_clip_animation(graph->rig, ag_find_clip(graph->graph, clip->string)) == AG_NONE) continue;
        cJSON *part = LASTING_ITEMS(cJSON, 1);
        if (!part) return;
        *part = (cJSON){.type = cJSON_Object, .string = clip->string};
        for (size_t i = 0; i < AG_COUNT(keys); i++) move_member(clip, part, &ag_clip_keys, keys[i]);
        if (part->child) cJSON_AddItemToArray(to, part);
    }
}

cJSON *take_model_keys(cJSON *root, const cached_graph *graph) {
    const char *clips = ag_root_keys.keys[AG_ROOT_CLIPS].name;
    cJSON *taken = root ? LASTING_ITEMS(cJSON, 1) : NULL;
    if (!taken) return NULL;
    taken->type = cJSON_Object;
    move_member(root, taken, &ag_root_keys, AG_ROOT_MODEL);
    move_member(root, taken, &ag_root_keys, AG_ROOT_ANIMATIONS);
    move_member(root, taken, &ag_root_keys, AG_ROOT_MAX_ERROR_MM);
    move_clip_parts(cJSON_GetObjectItemCaseSensitive(root, clips), find_or_add_member(taken, clips, cJSON_Object),
                    graph);
    find_or_add_member(taken, ag_root_keys.keys[AG_KEY_NODES].name, cJSON_Object);
    return taken;
}

void add_graph_copy(ag_text *json, const input *file) {
    const cached_graph *graph = file->cached;
    ag_document document = parse_quietly(graph->source.text, graph->source.size);
    if (ag_rig_model(graph->rig) && take_model_keys(document.root, graph)) add_durations(document.root, graph);
    ag_text text = console_text();
    if (document.root) add_tidy_json(&text, document.root);
    /* Indenting must not take the text, or a scenario that holds it, past the limit on a file's size. */
    if (text.bytes.count > AG_MAX_FILE_BYTES / 2) {
        ag_text_truncate(&text, 0);
        ag_json_write(&text, document.root);
    }
    add_atlases(json, file, &text);
    ag_text_free(&text);
    ag_document_free(console_memory(), &document);
}
