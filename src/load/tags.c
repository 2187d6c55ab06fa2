/* The `tags` of a node or a sub-graph. */
#include "load/loader.h"

static uint32_t use_tag(ag_loader *loader, const cJSON *name) {
    if (!ag_check_type(loader->reporter, name, AG_JSON_TEXT, "a tag") ||
        !ag_check_name(loader, ag_json_offset(name), name->valuestring))
        return AG_NONE;
    const uint32_t known = ag_names_find(&loader->names, AG_SPACE_TAGS, name->valuestring),
                   id = loader->tag_names.count;
    if (known != AG_NONE || !ag_within_limit(loader, ag_json_offset(name), id + 1, AG_MAX_TAGS, "tags")) return known;
    uint32_t *text = ag_add_tag_names(loader, 1);
    if (text) *text = ag_names_add(loader->memory, &loader->names, AG_SPACE_TAGS, name->valuestring, id);
    return id;
}

ag_span ag_load_tags(ag_loader *loader, const cJSON *tags) {
    const uint32_t first = loader->indices.count;
    if (!tags) return (ag_span){first, 0};
    ag_within_limit(loader, ag_json_offset(tags), ag_json_count(tags), AG_MAX_NODE_TAGS, "tags on a node");
    for (const cJSON *name = ag_first_of(tags); name && !ag_stopped(loader); name = ag_next_of(tags, name)) {
        const uint32_t id = use_tag(loader, name);
        uint32_t at = first;
        while (at < loader->indices.count && ag_loaded_indices(loader)[at] != id) at++;
        if (at < loader->indices.count)
            ag_complain(loader, AG_CODE_NO_EFFECT, name, "the tag '%s' is listed already", name->valuestring);
        else if (id != AG_NONE)
            ag_add_index(loader, id);
    }
    return (ag_span){first, loader->indices.count - first};
}
