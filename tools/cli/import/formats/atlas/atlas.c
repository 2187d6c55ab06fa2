/* From atlas files to one graph. */
#include "atlas.h"

#include "import/formats/formats.h"
#include "import/formats/images.h"

typedef struct builder {
    flipbook book;
    ag_array untimed; /* of atlas_page: those whose clips follow from names, once all pages are known */
    ag_names files;   /* the names of the sources */
} builder;

static bool is_atlas(const import_source *source) {
    const cJSON *textures = member_of(source->json, "textures"), *frames = member_of(source->json, "frames");
    if (cJSON_IsArray(textures) && member_of(textures->child, "frames")) return true;
    return frames && (member_of(source->json, "meta") || member_of(frames->child, "frame"));
}

static bool is_from_aseprite(const atlas_page *page) {
    return !member_of(page->source->json, "animations") &&
           (member_of(page->about, "frameTags") || page->frames->seconds > 0);
}

static void keep_extras(import_job *job, const atlas_page *page) {
    static const char *const known[] = {"layers", "slices", "frameTags", "app",   "version",     "image",
                                        "format", "size",   "frames",    "scale", "smartupdate", "related_multi_packs",
                                        NULL};
    enum { KEYS_OF_ASEPRITE = 3 }; /* they come first */
    keep_unknown(job, page->source, page->about, is_from_aseprite(page) ? known : known + KEYS_OF_ASEPRITE, page->meta);
    const cJSON *scale = member_of(page->about, "scale");
    double factor = ag_number_or(scale, 1);
    if (cJSON_IsString(scale)) span_number(span_of(scale->valuestring), &factor);
    if (factor == 1) return;
    leave_out(job, place_of(page->source, scale), NULL,
              "sizes stay in the image's pixels, and 'scale' is kept in 'meta'");
    put_number(job, page->meta, "scale", factor);
}

static void add_page(builder *it, import_source *source, const cJSON *holder, const cJSON *about) {
    import_job *job = it->book.job;
    /* Each page searches the root's keys. */
    if (job->exhausted || !job_spend(job, place_of(source, holder), ag_json_count(source->json))) return;
    const char *image_name = cJSON_GetStringValue(member_of(about, "image"));
    const cJSON *frames = typed_member(source, holder, "frames", AG_JSON_LIST | AG_JSON_OBJECT);
    atlas_page page = {.source = source, .about = about, .meta = new_object(job)};
    page.sheet = add_sheet(&it->book, image_name && *image_name ? stem_of(job, image_name) : title_of(job, source));
    if (!frames && !source->reporter.errors)
        refuse(job, AG_CODE_MISSING_KEY, place_of(source, holder), "an atlas needs 'frames'");
    if (!frames || !read_frames(job, &page, frames)) return;
    keep_extras(job, &page);
    if (is_from_aseprite(&page))
        add_tagged_clips(&it->book, &page);
    else
        JOB_PUSH(job, &it->untimed, atlas_page) = page;
    fill_sheet(&it->book, &page);
}

/* The pages of a multi-pack name each other, so a file is told by its name alone. */
static bool is_new_file(builder *it, const char *path) {
    return ag_names_claim(&it->book.job->memory, &it->files, 0, file_name_of(path), 0);
}

static void follow_packs(builder *it, import_source *source, const cJSON *meta) {
    import_job *job = it->book.job;
    const cJSON *names = typed_member(source, meta, "related_multi_packs", AG_JSON_LIST), *name;
    cJSON_ArrayForEach (name, names) {
        if (!ag_check_type(&source->reporter, name, AG_JSON_TEXT, "a page's file")) continue;
        const char *path = path_in(job, source, name->valuestring);
        ag_text bytes;
        if (!is_new_file(it, path)) continue;
        if (job_peek(job, path, AG_MAX_FILE_BYTES, &bytes)) {
            add_source(job, path, ag_text_string(&bytes), bytes.bytes.count);
            /* The name may lead to any file on this machine, so the error quotes none of it. */
            if (!is_atlas(job_source(job, job->sources.count - 1)))
                refuse(job, AG_CODE_UNKNOWN_FORMAT, place_of(source, name),
                       "the page '%s' is damaged, or is no atlas: import it by its own name to see why",
                       name->valuestring);
        } else {
            leave_out(job, place_of(source, name), NULL, "the page '%s' cannot be read, so its frames are left out",
                      name->valuestring);
        }
    }
}

static void add_file(builder *it, import_source *source) {
    static const char *const known[] = {"frames", "textures", "animations", "meta", NULL};
    const cJSON *root = source->json, *meta = typed_member(source, root, "meta", AG_JSON_OBJECT), *texture;
    const cJSON *textures = typed_member(source, root, "textures", AG_JSON_LIST);
    if (member_of(root, "frames")) add_page(it, source, root, meta);
    cJSON_ArrayForEach (texture, textures)
        if (ag_check_type(&source->reporter, texture, AG_JSON_OBJECT, "a texture"))
            add_page(it, source, texture, texture);
    keep_unknown(it->book.job, source, root, known, it->book.meta);
    follow_packs(it, source, meta);
}

static void read_files(import_job *job) {
    builder it = {.book = start_flipbook(job)};
    for (uint32_t i = 0; i < job->sources.count; i++) is_new_file(&it, job_source(job, i)->path);
    for (uint32_t i = 0; i < job->sources.count; i++)
        if (is_atlas(job_source(job, i))) add_file(&it, job_source(job, i));
    add_named_clips(&it.book, it.untimed.items, it.untimed.count);
    it.book.meta = new_copy(job, it.book.meta);
    finish_flipbook(&it.book, title_of(job, job_source(job, 0)));
}

const import_format atlas_format = {
    .name = "Aseprite or TexturePacker JSON",
    .recognise = is_atlas,
    .read = read_files,
    .uses = USES_SHEET_SIZE | USES_FPS,
};
