/* The layers that an export is split into, and the list `layers`. */
#include "aseprite.h"

#include <string.h>

enum { SPACE_NAMED, SPACE_NUMBERED };

static void add_layer(timeline *it, ag_names *names, const char *name) {
    if (ag_names_claim(&it->job->memory, names, SPACE_NUMBERED, name, it->layers.count))
        JOB_PUSH(it->job, &it->layers, const char *) = name;
}

/* Aseprite writes a tag's layers from the bottom up. */
static bool cels_follow_layers(const timeline *it) {
    for (const cel *each = it->cels + 1; each < it->cels + it->cel_count; each++)
        if (each->layer < each[-1].layer && each->label.tag == each[-1].label.tag &&
            !strcmp(each->label.title, each[-1].label.title))
            return false;
    return true;
}

bool number_layers(timeline *it) {
    ag_names names = {0};
    it->layers.count = 0;
    for (uint32_t i = 0; i < it->cel_count; i++)
        ag_names_claim(&it->job->memory, &names, SPACE_NAMED, it->cels[i].label.layer, 0);
    const cJSON *layers = typed_member(it->page->source, it->page->about, "layers", AG_JSON_LIST), *layer;
    cJSON_ArrayForEach (layer, layers)
        if (ag_names_find(&names, SPACE_NAMED, name_of(layer)) != AG_NONE) add_layer(it, &names, name_of(layer));
    const bool are_listed = it->layers.count > 0;
    for (uint32_t i = 0; i < it->cel_count; i++) {
        add_layer(it, &names, it->cels[i].label.layer);
        it->cels[i].layer = ag_names_find(&names, SPACE_NUMBERED, it->cels[i].label.layer);
    }
    ag_names_free(&it->job->memory, &names);
    if (are_listed || it->layers.count == 1 || (!it->page->is_sorted && cels_follow_layers(it))) return true;
    return refuse(it->job, AG_CODE_MISSING_KEY, it->cels->frame->at,
                  "the file does not tell which layer lies above which; export it as an Array, with Layers under Meta "
                  "(--format json-array --list-layers)");
}

/* Where the image has the layers merged, only what the user wrote on them is of use. */
void keep_layer_data(const timeline *it) {
    import_job *job = it->job;
    import_source *source = it->page->source;
    const cJSON *layers = typed_member(source, it->page->about, "layers", AG_JSON_LIST), *layer;
    cJSON *kept = new_list(job);
    cJSON_ArrayForEach (layer, layers) {
        const char *mode = cJSON_GetStringValue(member_of(layer, "blendMode"));
        const bool has_mode = it->layers.count > 1 && mode && strcmp(mode, "normal") != 0;
        const bool has_data = member_of(layer, "data") || member_of(layer, "cels") || member_of(layer, "properties");
        if (!has_mode && !has_data) continue;
        leave_out(job, place_of(source, layer), "", "the %s of the layer '%s' is kept in 'meta'",
                  has_data ? "user data" : "blend mode", name_of(layer));
        put(job, kept, NULL, new_copy(job, layer));
    }
    if (kept->child) put(job, it->page->meta, "layers", kept);
}
