/* Reads Unity's files, and follows the references between them. A file is a run of objects, each a YAML document under
 * a header of its own. libyaml would refuse the headers, so they are read here. */
#include "import/formats/formats.h"
#include "unity.h"

#include <string.h>

enum { MOST_CLIP_BYTES = 128 << 20 };

place place_of_value(unity_value value) {
    return (place){value.file->source, value.json ? ag_json_key_offset(value.json) : AG_NOWHERE};
}

static void refuse_type(unity_value value, const char *type) {
    value.file->is_damaged = true;
    if (!value.file->source) return;
    refuse(AG_CODE_WRONG_TYPE, place_of_value(value), "%s%.255s%s must be %s", value.json->string ? "'" : "",
           value.json->string ? value.json->string : "this item", value.json->string ? "'" : "", type);
}

static bool is_blank(const cJSON *value) {
    return !value || (cJSON_IsString(value) ? !*value->valuestring : !value->child);
}

/* The search is paid for, since some maps are searched again for each state or layer. */
unity_value field_of(unity_value map, const char *key) {
    if (!cJSON_IsObject(map.json) && !is_blank(map.json)) refuse_type(map, "a map");
    const place at = map.file->source ? place_of_value(map) : whole_of(job_source(map.file->job, 0));
    job_spend(at, ag_json_count(map.json) / LINKS_IN_A_STEP);
    return (unity_value){map.file, member_of(map.json, key)};
}

unity_value either_field(unity_value map, const char *key, const char *old_key) {
    const unity_value value = field_of(map, key);
    return value.json ? value : field_of(map, old_key);
}

const char *text_at(unity_value map, const char *key) {
    const unity_value value = field_of(map, key);
    if (!value.json) return "";
    if (cJSON_IsString(value.json)) return value.json->valuestring;
    refuse_type(value, "text");
    return "";
}

double number_at(unity_value map, const char *key, double fallback) {
    const char *text = text_at(map, key);
    double number;
    if (!*text) return fallback;
    if (span_to_number(span_of(text), &number)) return number;
    const unity_value value = field_of(map, key);
    if (strcmp(text + (*text == '-'), "Infinity") != 0 && strcmp(text, "NaN") != 0)
        refuse_type(value, "a number");
    else if (map.file->source)
        warn_changed(place_of_value(value), NULL, "'%s' is %s, and is taken as %g", key, text, fallback);
    return fallback;
}

bool flag_at(unity_value map, const char *key) { return number_at(map, key, 0) != 0; }

unsigned choice_at(unity_value map, const char *key, unsigned count) {
    const double number = number_at(map, key, 0);
    if (number >= 0 && number < count && number == floor(number)) return (unsigned)number;
    return refuse(AG_CODE_OUT_OF_RANGE, place_of_value(field_of(map, key)), "'%s' must be a whole number from 0 to %u",
                  key, count - 1);
}

/* Unity writes an empty list of pairs as {}. */
unity_value first_item(unity_value list) {
    if (!cJSON_IsArray(list.json) && !is_blank(list.json)) refuse_type(list, "a list");
    return (unity_value){list.file, cJSON_IsArray(list.json) ? list.json->child : NULL};
}

static text_span take_digits(text_span *rest) {
    text_span digits = {rest->start, rest->start + span_starts_with(*rest, "-")};
    while (digits.end < rest->end && ag_is_digit(*digits.end)) digits.end++;
    rest->start = digits.end;
    return digits;
}

static void report(unity_file *file, ag_code code, uint32_t offset, const char *problem) {
    file->is_damaged = true;
    if (file->source) refuse(code, (place){file->source, offset}, "%s", problem);
}

/* Keeps only the fields of a clip that are needed, since its curves may run to many megabytes. */
static text_span without_curves(import_job *job, text_span body) {
    ag_text kept = {&job->memory, {0}};
    bool is_wanted = true;
    for (text_span line; take_line(&body, &line);) {
        if (span_starts_with(line, "  m_"))
            is_wanted = span_starts_with(line, "  m_Name:") || span_starts_with(line, "  m_AnimationClipSettings:") ||
                        span_starts_with(line, "  m_Events:");
        if (is_wanted) ag_text_append(&kept, line.start, (size_t)(body.start - line.start));
    }
    return span_of_text(&kept);
}

/* A humanoid's curves move its muscles, which belong to the Animator, class 95. Other curves have paths. */
static bool has_generic_curves(text_span body) {
    bool has_curve = false;
    for (text_span line; take_line(&body, &line);) {
        line = trimmed(line);
        if (span_is(line, "classID: 95")) return false;
        has_curve |= span_starts_with(line, "path:");
    }
    return has_curve;
}

/* Other rigs have curves of class 95 too, but only a humanoid has a spine's muscle. */
static bool has_muscle_curves(text_span body) {
    for (text_span line; take_line(&body, &line);)
        if (span_is(trimmed(line), "attribute: Spine Front-Back")) return true;
    return false;
}

static void warn_of_repeats(const unity_object *object) {
    import_job *job = object->fields.file->job;
    ag_names seen = {0};
    for (const cJSON *field = object->fields.json->child; field && object->at.source; field = field->next)
        if (!ag_names_claim(&job->memory, &seen, 0, field->string, 0))
            warn_lost(place_of(object->at.source, field), NULL, "'%.255s' is given twice, and only the first counts",
                      field->string);
    ag_names_free(&job->memory, &seen);
}

/* A file that is cut off at the end of a line is still valid YAML. But the editor starts each object with
 * m_ObjectHideFlags, and always writes one of these fields near the object's end. */
static void check_ending(unity_file *file) {
    static const struct {
        uint32_t class_id;
        const char *key, *old_key;
    } endings[] = {{CLASS_MACHINE, "m_DefaultState", "m_DefaultState"},
                   {CLASS_STATE, "m_Motion", "m_Motions"},
                   {CLASS_STATE_TRANSITION, "m_HasExitTime", "m_Atomic"},
                   {CLASS_TRANSITION, "m_IsExit", "m_IsExit"},
                   {CLASS_TREE, "m_BlendType", "m_BlendType"}};
    const unity_object *last = AG_ITEMS(file->objects.values, void *)[file->objects.values.count - 1];
    for (size_t i = 0; i < AG_COUNT(endings) && field_of(last->fields, "m_ObjectHideFlags").json; i++)
        if (last->class_id == endings[i].class_id &&
            !either_field(last->fields, endings[i].key, endings[i].old_key).json)
            report(file, AG_CODE_SYNTAX, last->at.offset,
                   job_printf(file->job, "the last object lacks '%s': the file is cut short", endings[i].key));
}

static void read_body(unity_reader *reader, unity_object *object, text_span body, uint32_t start) {
    unity_file *file = object->fields.file;
    const bool skips_curves = object->class_id == CLASS_CLIP && !file->source;
    object->is_generic_clip = object->class_id == CLASS_CLIP && has_generic_curves(body);
    object->has_muscles = object->class_id == CLASS_CLIP && has_muscle_curves(body);
    if (skips_curves) body = without_curves(reader->job, body);
    const yaml_result parsed = parse_document(reader->job, &reader->arena, body, start, "");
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
        if (*text_at(object->fields, "m_Name")) object->at = place_of_value(field_of(object->fields, "m_Name"));
    }
}

static void read_object(unity_reader *reader, unity_file *file, const char *text, text_span header, text_span body) {
    const uint32_t offset = (uint32_t)(header.start - text);
    header.start += strlen("--- !u!");
    int32_t class_id = 0;
    const bool has_class = span_to_int(take_digits(&header), &class_id) && span_starts_with(header, " &");
    header.start += has_class ? 2 : 0;
    const text_span id = take_digits(&header);
    if (!has_class || !span_size(id)) {
        report(file, AG_CODE_SYNTAX, offset, "an object starts with '--- !u!CLASS &ID'");
        return;
    }
    void **slot = map_slot(reader->job, &file->objects, span_copy(reader->job, id));
    if (*slot) {
        report(file, AG_CODE_DUPLICATE_KEY, offset, "an earlier object has this id: the file may be merged wrongly");
        return;
    }
    unity_object *object = *slot = JOB_NEW(reader->job, unity_object, 1);
    *object = (unity_object){
        .fields.file = file, .class_name = "", .at = {file->source, offset}, .class_id = (uint32_t)class_id};
    read_body(reader, object, body, (uint32_t)(body.start - text));
}

static unity_file *read_objects(unity_reader *reader, import_source *source, text_span text) {
    unity_file *file = JOB_NEW(reader->job, unity_file, 1);
    *file = (unity_file){.job = reader->job, .source = source, .guid = ""};
    text_span rest = text, header = {0}, line;
    for (const char *body = NULL; !file->is_damaged;) {
        const bool has_line = take_line(&rest, &line);
        if (has_line && !span_starts_with(line, "--- !u!")) continue;
        if (body) read_object(reader, file, text.start, header, (text_span){body, has_line ? line.start : text.end});
        if (!has_line) break;
        header = line;
        body = rest.start;
    }
    if (file->objects.values.count && !file->is_damaged) check_ending(file);
    return file;
}

unity_file *read_unity_file(unity_reader *reader, import_source *source) {
    return read_objects(reader, source, (text_span){source->text, source->text + source->size});
}

unity_asset *find_asset(unity_reader *reader, const char *guid) {
    void **slot = map_slot(reader->job, &reader->assets, guid);
    if (*slot) return *slot;
    unity_asset *added = JOB_NEW(reader->job, unity_asset, 1);
    added->path = find_asset_path(reader->input, guid);
    return *slot = added;
}

/* Returns a file as UTF-8, or an empty span if it is not text. The span lasts as long as `bytes`. */
static text_span peek_text(import_job *job, const char *path, ag_text *bytes) {
    ag_document decoded = {0};
    ag_reporter silent = ag_reporter_start(&job->memory);
    const bool is_text = job_peek(job, path, MOST_CLIP_BYTES, bytes) && bytes->bytes.count <= MOST_CLIP_BYTES &&
                         ag_json_decode_any_size(&silent, &decoded, ag_text_string(bytes), bytes->bytes.count);
    return is_text ? (text_span){decoded.text, decoded.text + decoded.size} : span_of("");
}

/* Whether it has a CLASS_CLIP, and no CLASS_CONTROLLER or CLASS_TREE, which may have clips of their own. */
static bool is_clip_file(text_span text) {
    bool has_clip = false;
    for (text_span line; take_line(&text, &line);) {
        has_clip |= span_starts_with(line, "--- !u!74 ");
        if (span_starts_with(line, "--- !u!91 ") || span_starts_with(line, "--- !u!206 ")) return false;
    }
    return has_clip;
}

static unity_file *file_of(unity_reader *reader, const char *guid) {
    import_job *job = reader->job;
    unity_asset *asset = find_asset(reader, guid);
    if (asset->has_tried_file || !asset->path) return asset->file;
    asset->has_tried_file = true;
    ag_text bytes;
    const text_span text = peek_text(job, asset->path, &bytes);
    if (is_clip_file(text)) {
        asset->file = read_objects(reader, NULL, text);
    } else if (span_starts_with(text, "%YAML") && bytes.bytes.count <= AG_MAX_FILE_BYTES) {
        import_source *source = add_source(job, asset->path, ag_text_string(&bytes), bytes.bytes.count);
        if (source->is_text) asset->file = read_unity_file(reader, source);
    }
    if (asset->file) asset->file->guid = guid;
    ag_text_free(&bytes);
    return asset->file;
}

/* The one line that is needed of `humanDescription`, which is too long to parse. */
static const char *find_root_node(unity_reader *reader, unity_file *file, text_span text) {
    for (text_span line; take_line(&text, &line);) {
        if (!span_starts_with(trimmed(line), "rootMotionBoneName:")) continue;
        const cJSON *fields = parse_document(reader->job, &reader->arena, trimmed(line), 0, "").root;
        return text_at((unity_value){file, fields}, "rootMotionBoneName");
    }
    return "";
}

unity_value meta_of(unity_reader *reader, unity_asset *asset) {
    if (asset->meta.file) return asset->meta;
    asset->meta.file = JOB_NEW(reader->job, unity_file, 1);
    asset->meta.file->job = reader->job;
    ag_text bytes;
    const text_span text = peek_text(reader->job, job_printf(reader->job, "%s.meta", asset->path), &bytes);
    const char *bulk = "transformMask|humanDescription|curves"; /* these have lines for each joint */
    asset->meta.json = parse_document(reader->job, &reader->arena, text, 0, bulk).root;
    asset->root_node = find_root_node(reader, asset->meta.file, text);
    asset->meta_size = bytes.bytes.count;
    ag_text_free(&bytes);
    return asset->meta;
}

bool is_null(unity_value reference) {
    const char *id = text_at(reference, "fileID");
    return !*id || !strcmp(id, "0");
}

const char *reference_key(unity_value reference) {
    const char *guid = text_at(reference, "guid");
    return job_printf(reference.file->job, "%.64s:%.32s", *guid ? guid : reference.file->guid,
                      text_at(reference, "fileID"));
}

unity_object *follow(unity_reader *reader, unity_value reference) {
    if (is_null(reference)) return NULL;
    const char *guid = text_at(reference, "guid");
    const unity_file *file = *guid ? file_of(reader, guid) : reference.file;
    unity_object *object = file && !file->is_damaged ? map_find(&file->objects, text_at(reference, "fileID")) : NULL;
    /* Any object but a clip can get a diagnostic, for which its file needs a source. */
    if (!object || (!file->source && object->class_id != CLASS_CLIP)) return NULL;
    const place at = reference.file->source ? place_of_value(reference) : whole_of(reader->input);
    return job_spend(at, 1 + object->size / SEARCHED_BYTES_IN_A_STEP) ? object : NULL;
}

unity_object *follow_to(unity_reader *reader, unity_value reference, uint32_t class_id) {
    unity_object *object = follow(reader, reference);
    if (!object) return NULL;
    const bool is_related = (class_id == CLASS_MASK && object->class_id == CLASS_OLD_MASK) ||
                            (class_id == CLASS_TRANSITION && object->class_id == CLASS_STATE_TRANSITION);
    if (object->class_id == class_id || is_related) return object;
    if (reference.file->source)
        refuse(AG_CODE_BAD_REFERENCE, place_of_value(reference),
               "this refers to an object of the class %.255s, which does not belong here", object->class_name);
    return NULL;
}

bool open_object(unity_value reference, unity_object *object) {
    if (!object->is_open) return object->is_open = true;
    return refuse(AG_CODE_BAD_REFERENCE, place_of_value(reference),
                  "the %.255s '%.255s' contains itself, by a cycle of references that ends here", object->class_name,
                  text_at(object->fields, "m_Name"));
}
