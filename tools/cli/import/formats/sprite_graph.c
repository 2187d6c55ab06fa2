#include "sprite_graph.h"

#include "base/utf8.h"

typedef struct animation {
    const char *name;
    place at;
    cJSON *clip;
    ag_array upper_clips; /* of cJSON *: for the first layers above the base */
} animation;

flipbook start_flipbook(import_job *job) {
    return (flipbook){
        .job = job, .sheets = new_object(job), .meta = new_object(job), .sheet_names.kind = NAME_OF_OTHER};
}

cJSON *add_sheet(flipbook *book, const char *name) {
    const char *reason; /* the name is our own choice, so a change is no loss */
    return put(book->job, book->sheets, take_name(book->job, &book->sheet_names, name, &reason), new_object(book->job));
}

cJSON *add_clip(flipbook *book, const char *name, place at) {
    cJSON *clip = new_object(book->job);
    JOB_PUSH(book->job, &book->animations, animation) = (animation){name, at, clip, {0}};
    return clip;
}

cJSON *add_upper_clip(flipbook *book, const char *layer_name) {
    animation *last = &AG_ITEMS(book->animations, animation)[book->animations.count - 1];
    if (last->upper_clips.count == book->layers.count) JOB_PUSH(book->job, &book->layers, const char *) = layer_name;
    cJSON *clip = new_object(book->job);
    JOB_PUSH(book->job, &last->upper_clips, cJSON *) = clip;
    return clip;
}

void put_image(flipbook *book, cJSON *sheet, const char *path) {
    JOB_PUSH(book->job, &book->paths, cJSON *) = put(book->job, sheet, "image", new_text(book->job, path));
}

/* `names` holds those of all clips. */
static void put_base_layer(const flipbook *book, namer *names, cJSON *root) {
    import_job *job = book->job;
    const animation *all = book->animations.items;
    cJSON *clips = part_of(job, root, "clips"), *nodes = part_of(job, root, "nodes");
    for (uint32_t i = 0; i < book->animations.count; i++) reserve_name(job, names, all[i].name);
    for (uint32_t i = 0; i < book->animations.count; i++) {
        const char *reason, *name = take_name(job, names, all[i].name, &reason);
        if (reason) adjust(job, all[i].at, NULL, "'%.300s' is called '%s', since %s", all[i].name, name, reason);
        put(job, clips, name, all[i].clip);
        put(job, put(job, nodes, name, new_object(job)), "motion", new_text(job, name));
    }
    put_entry(job, root);
}

/* Each has the base layer's nodes. One whose animation does not reach it shows nothing. */
static void put_upper_layers(const flipbook *book, namer *names, cJSON *root) {
    import_job *job = book->job;
    const animation *all = book->animations.items;
    cJSON *clips = part_of(job, root, "clips"), *layers = put(job, root, "layers", new_list(job));
    namer layer_names = {.kind = NAME_OF_OTHER};
    const char *reason; /* these names are our own choice, so a change is no loss */
    take_name(job, &layer_names, "base", &reason);
    for (uint32_t index = 0; index < book->layers.count && job_spend(job, all->at, book->animations.count); index++) {
        const char *name = take_name(job, &layer_names, AG_ITEMS(book->layers, const char *)[index], &reason);
        cJSON *layer = put(job, layers, NULL, new_object(job));
        put(job, layer, "name", new_text(job, name));
        const cJSON *base_node = member_of(root, "nodes")->child;
        for (const animation *each = all; base_node; each++, base_node = base_node->next) {
            cJSON *node = put(job, part_of(job, layer, "nodes"), base_node->string, new_object(job));
            if (index >= each->upper_clips.count) continue;
            const char *clip = take_name(job, names, job_printf(job, "%s (%s)", base_node->string, name), &reason);
            put(job, clips, clip, AG_ITEMS(each->upper_clips, cJSON *)[index]);
            put(job, node, "motion", new_text(job, clip));
        }
        put_entry(job, layer);
    }
}

static void check_images(const flipbook *book) {
    for (const cJSON *sheet = book->sheets->child; sheet; sheet = sheet->next) {
        const char *path = cJSON_GetStringValue(member_of(sheet, "image"));
        if (path && ag_has_control_character(path))
            refuse(book->job, AG_CODE_OUT_OF_RANGE, whole_of(job_source(book->job, 0)),
                   "the path '%.300s' holds a control character", path);
    }
}

void finish_flipbook(flipbook *book, const char *file_name) {
    import_job *job = book->job;
    check_images(book);
    cJSON *root = new_object(job);
    if (book->has_facings) put_number(job, part_of(job, root, "variables"), "facing", 0);
    if (book->sheets->child) put(job, root, "sheets", book->sheets);
    namer names = {.kind = NAME_OF_NODE};
    put_base_layer(book, &names, root);
    if (book->layers.count) put_upper_layers(book, &names, root);
    ag_names_free(&job->memory, &names.names);
    if (book->meta->child) put(job, root, "meta", book->meta);
    JOB_PUSH(job, &job->result.graphs, imported_graph) = (imported_graph){file_name, root, book->paths, NULL, false};
    ag_names_free(&job->memory, &book->sheet_names.names);
}
