#include "flipbook.h"

#include "base/utf8.h"

typedef struct animation {
    const char *name;
    place at;
    cJSON *clip;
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
    JOB_PUSH(book->job, &book->animations, animation) = (animation){name, at, clip};
    return clip;
}

void put_image(flipbook *book, cJSON *sheet, const char *path) {
    JOB_PUSH(book->job, &book->paths, cJSON *) = put(book->job, sheet, "image", new_text(book->job, path));
}

static void put_animations(const flipbook *book, cJSON *clips, cJSON *nodes) {
    import_job *job = book->job;
    const animation *all = book->animations.items;
    namer names = {.kind = NAME_OF_NODE};
    for (uint32_t i = 0; i < book->animations.count; i++) reserve_name(job, &names, all[i].name);
    for (uint32_t i = 0; i < book->animations.count; i++) {
        const char *reason, *name = take_name(job, &names, all[i].name, &reason);
        if (reason) adjust(job, all[i].at, NULL, "'%.300s' is called '%s', since %s", all[i].name, name, reason);
        put(job, clips, name, all[i].clip);
        put(job, put(job, nodes, name, new_object(job)), "motion", new_text(job, name));
    }
    ag_names_free(&job->memory, &names.names);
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
    cJSON *clips = part_of(job, root, "clips");
    put_animations(book, clips, part_of(job, root, "nodes"));
    put_entry(job, root);
    if (book->meta->child) put(job, root, "meta", book->meta);
    JOB_PUSH(job, &job->result.graphs, imported_graph) = (imported_graph){file_name, root, book->paths, NULL, false};
    ag_names_free(&job->memory, &book->sheet_names.names);
}
