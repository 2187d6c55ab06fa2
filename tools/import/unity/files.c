/* A file is a run of objects, each a YAML document under a header of its own; and references lead to objects in it or
 * in other assets. libyaml would refuse the headers, so they are read here. */
#include "../formats.h"
#include "document.h"
#include "unity.h"

#include <string.h>

enum { BYTES_OF_A_STEP = 256, MOST_CLIP_BYTES = 128 << 20 };

static bool starts_with(span text, const char *start) {
    return span_size(text) >= strlen(start) && !memcmp(text.start, start, strlen(start));
}

static span take_digits(span *rest) {
    span digits = {rest->start, rest->start + starts_with(*rest, "-")};
    while (digits.end < rest->end && is_digit(*digits.end)) digits.end++;
    rest->start = digits.end;
    return digits;
}

static void report(unity_file *file, ag_code code, uint32_t offset, const char *problem) {
    file->is_damaged = true;
    if (file->source) refuse(file->job, code, (place){file->source, offset}, "%s", problem);
}

/* Its curves may run to many megabytes. */
static span without_curves(import_job *job, span body) {
    ag_text kept = {&job->memory, {0}};
    bool is_wanted = true;
    for (span line; take_line(&body, &line);) {
        if (starts_with(line, "  m_"))
            is_wanted = starts_with(line, "  m_Name:") || starts_with(line, "  m_AnimationClipSettings:") ||
                        starts_with(line, "  m_Events:");
        if (is_wanted) ag_text_append(&kept, line.start, (size_t)(body.start - line.start));
    }
    return span_of(ag_text_string(&kept));
}

/* A humanoid's curves move its muscles, which belong to the Animator: the class 95. Others have paths of their own. */
static bool has_generic_curves(span body) {
    bool has_curve = false;
    for (span line; take_line(&body, &line);) {
        line = trimmed(line);
        if (span_is(line, "classID: 95")) return false;
        has_curve |= starts_with(line, "path:");
    }
    return has_curve;
}

static void warn_of_repeats(const unity_object *object) {
    import_job *job = object->fields.file->job;
    ag_names seen = {0};
    for (const cJSON *field = object->fields.json->child; field && object->at.source; field = field->next)
        if (!ag_names_claim(&job->memory, &seen, 0, field->string, 0))
            leave_out(job, place_of(object->at.source, field), NULL,
                      "'%.255s' is given twice, and only the first counts", field->string);
    ag_names_free(&job->memory, &seen);
}

/* What is left of a file that is cut at a line is still YAML. But the editor starts each object with the same field,
 * and always writes one of these near its end. */
static void check_ending(unity_file *file) {
    static const struct {
        uint32_t class_id;
        const char *key, *old_key;
    } endings[] = {{CLASS_MACHINE, "m_DefaultState", "m_DefaultState"},
                   {CLASS_STATE, "m_Motion", "m_Motions"},
                   {CLASS_STATE_TRANSITION, "m_HasExitTime", "m_Atomic"},
                   {CLASS_TRANSITION, "m_IsExit", "m_IsExit"},
                   {CLASS_TREE, "m_BlendType", "m_BlendType"}};
    const unity_object *last = AG_ITEMS(file->objects, unity_object *)[file->objects.count - 1];
    for (size_t i = 0; i < AG_COUNT(endings) && field_of(last->fields, "m_ObjectHideFlags").json; i++)
        if (last->class_id == endings[i].class_id &&
            !either_field(last->fields, endings[i].key, endings[i].old_key).json)
            report(file, AG_CODE_SYNTAX, last->at.offset,
                   job_printf(file->job, "the last object lacks '%s': the file is cut short", endings[i].key));
}

static void read_body(unity_reader *reader, unity_object *object, span body, uint32_t start) {
    unity_file *file = object->fields.file;
    const bool is_cut = object->class_id == CLASS_CLIP && !file->source;
    object->is_generic_clip = object->class_id == CLASS_CLIP && has_generic_curves(body);
    if (is_cut) body = without_curves(reader->job, body);
    const yaml_result parsed = parse_document(reader->job, &reader->arena, body, start, NULL);
    const cJSON *fields = cJSON_IsObject(parsed.root) ? parsed.root->child : NULL;
    if (parsed.problem) {
        report(file, parsed.code, parsed.offset, parsed.problem);
    } else if (!fields || !cJSON_IsObject(fields)) {
        report(file, AG_CODE_SYNTAX, object->at.offset,
               "this object lacks its class and fields: the file may be cut short");
    } else {
        object->fields.json = fields;
        object->class_name = fields->string;
        object->size = (uint32_t)span_size(body);
        warn_of_repeats(object);
        const unity_value name = field_of(object->fields, "m_Name");
        if (*text_at(object->fields, "m_Name")) object->at = place_of_value(name);
    }
}

static void read_object(unity_reader *reader, unity_file *file, const char *text, span header, span body) {
    const uint32_t offset = (uint32_t)(header.start - text);
    header.start += strlen("--- !u!");
    int32_t class_id = 0;
    const bool has_class = span_whole(take_digits(&header), &class_id) && starts_with(header, " &");
    header.start += has_class ? 2 : 0;
    const span id = take_digits(&header);
    if (!has_class || !span_size(id)) {
        report(file, AG_CODE_SYNTAX, offset, "an object starts with '--- !u!CLASS &ID'");
        return;
    }
    if (!ag_names_claim(&reader->job->memory, &file->ids, 0, span_copy(reader->job, id), file->objects.count)) {
        report(file, AG_CODE_DUPLICATE_KEY, offset, "an earlier object has this id: the file may be merged wrongly");
        return;
    }
    unity_object *object = JOB_NEW(reader->job, unity_object, 1);
    *object = (unity_object){
        .fields.file = file, .class_name = "", .at = {file->source, offset}, .class_id = (uint32_t)class_id};
    JOB_PUSH(reader->job, &file->objects, unity_object *) = object;
    read_body(reader, object, body, (uint32_t)(body.start - text));
}

static unity_file *read_objects(unity_reader *reader, import_source *source, const char *path, span text) {
    unity_file *file = JOB_NEW(reader->job, unity_file, 1);
    *file = (unity_file){.job = reader->job, .source = source, .path = path, .guid = ""};
    span rest = text, header = {0}, line;
    for (const char *body = NULL; !file->is_damaged;) {
        const bool has_line = take_line(&rest, &line);
        if (has_line && !starts_with(line, "--- !u!")) continue;
        if (body) read_object(reader, file, text.start, header, (span){body, has_line ? line.start : text.end});
        if (!has_line) break;
        header = line;
        body = rest.start;
    }
    if (file->objects.count && !file->is_damaged) check_ending(file);
    return file;
}

unity_file *read_unity_file(unity_reader *reader, import_source *source) {
    return read_objects(reader, source, source->path, (span){source->text, source->text + source->text_size});
}

unity_asset *find_asset(unity_reader *reader, const char *guid) {
    const uint32_t index = ag_names_intern(&reader->job->memory, &reader->guids, 0, guid, reader->assets.count);
    if (index == reader->assets.count) {
        unity_asset *added = JOB_NEW(reader->job, unity_asset, 1);
        added->path = job_find_asset(reader->job, reader->input, guid);
        JOB_PUSH(reader->job, &reader->assets, unity_asset *) = added;
    }
    return AG_ITEMS(reader->assets, unity_asset *)[index];
}

/* As UTF-8. It is empty unless the file is text, and lasts as long as `bytes`. */
static span peek_text(import_job *job, const char *path, ag_text *bytes) {
    ag_document decoded = {0};
    ag_reporter unheard = ag_reporter_start(&job->memory);
    const bool is_text = job_peek(job, path, MOST_CLIP_BYTES, bytes) && bytes->bytes.count <= MOST_CLIP_BYTES &&
                         ag_json_decode_any_size(&unheard, &decoded, ag_text_string(bytes), bytes->bytes.count);
    return is_text ? (span){decoded.text, decoded.text + decoded.size} : span_of("");
}

static bool holds_a_clip(span text) {
    for (span line; take_line(&text, &line);)
        if (starts_with(line, "--- !u!")) return starts_with(line, "--- !u!74 ");
    return false;
}

static unity_file *file_of(unity_reader *reader, const char *guid) {
    import_job *job = reader->job;
    unity_asset *asset = find_asset(reader, guid);
    if (asset->has_tried_file || !asset->path) return asset->file;
    asset->has_tried_file = true;
    ag_text bytes;
    const span text = peek_text(job, asset->path, &bytes);
    if (holds_a_clip(text)) {
        asset->file = read_objects(reader, NULL, asset->path, text);
    } else if (starts_with(text, "%YAML") && bytes.bytes.count <= AG_MAX_FILE_BYTES) {
        add_source(job, asset->path, ag_text_string(&bytes), bytes.bytes.count);
        import_source *source = job_source(job, job->sources.count - 1);
        if (source->text) asset->file = read_unity_file(reader, source);
    }
    if (asset->file) asset->file->guid = guid;
    ag_text_free(&bytes);
    return asset->file;
}

unity_value meta_of(unity_reader *reader, unity_asset *asset) {
    if (asset->has_tried_meta) return asset->meta;
    asset->has_tried_meta = true;
    asset->meta.file = JOB_NEW(reader->job, unity_file, 1);
    asset->meta.file->job = reader->job;
    if (!asset->path) return asset->meta;
    ag_text bytes;
    const span text = peek_text(reader->job, job_printf(reader->job, "%s.meta", asset->path), &bytes);
    static const char *const bulk[] = {"transformMask", "humanDescription", "curves", NULL}; /* a line for each joint */
    asset->meta.json = parse_document(reader->job, &reader->arena, text, 0, bulk).root;
    asset->meta_size = bytes.bytes.count;
    ag_text_free(&bytes);
    return asset->meta;
}

bool is_null(unity_value reference) {
    const char *id = text_at(reference, "fileID");
    return !*id || !strcmp(id, "0");
}

const char *key_of(unity_value reference) {
    const char *guid = text_at(reference, "guid");
    return job_printf(reference.file->job, "%.64s:%.32s", *guid ? guid : reference.file->guid,
                      text_at(reference, "fileID"));
}

unity_object *follow(unity_reader *reader, unity_value reference) {
    if (is_null(reference)) return NULL;
    const char *guid = text_at(reference, "guid");
    const unity_file *file = *guid ? file_of(reader, guid) : reference.file;
    const uint32_t index = file ? ag_names_find(&file->ids, 0, text_at(reference, "fileID")) : AG_NONE;
    if (!file || index >= file->objects.count || file->is_damaged) return NULL;
    unity_object *object = AG_ITEMS(file->objects, unity_object *)[index];
    const place at = reference.file->source ? place_of_value(reference) : whole_of(reader->input);
    return job_spend(reader->job, at, 1 + object->size / BYTES_OF_A_STEP) ? object : NULL;
}

static bool refuse_class(unity_value reference, const unity_object *found) {
    if (!reference.file->source) return false;
    return refuse(reference.file->job, AG_CODE_BAD_REFERENCE, place_of_value(reference),
                  "this refers to an object of the class %.255s, which does not belong here", found->class_name);
}

unity_object *follow_to(unity_reader *reader, unity_value reference, uint32_t class_id) {
    unity_object *object = follow(reader, reference);
    if (!object) return NULL;
    const bool is_akin = (class_id == CLASS_MASK && object->class_id == CLASS_OLD_MASK) ||
                         (class_id == CLASS_TRANSITION && object->class_id == CLASS_STATE_TRANSITION);
    return object->class_id == class_id || is_akin || refuse_class(reference, object) ? object : NULL;
}

bool open_object(unity_value reference, unity_object *object) {
    if (!object->is_open) return object->is_open = true;
    return refuse(reference.file->job, AG_CODE_BAD_REFERENCE, place_of_value(reference),
                  "the %.255s '%.255s' contains itself, by a cycle of references that ends here", object->class_name,
                  text_at(object->fields, "m_Name"));
}
