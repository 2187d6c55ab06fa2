/* Reads the project's other files. A graph knows a clip only by its uuid, which is "MODEL@PART" for one in a model. */
#include "cocos.h"
#include "import/formats/formats.h"
#include "import/formats/naming.h"
#include "import/formats/spans.h"
#include "json/keys.h"

#include <string.h>

/* The bits of a clip's `wrapMode`. */
enum { WRAP_LOOP = 2, WRAP_PING_PONG = 16, WRAP_REVERSE = 32 };
/* How much of a file one step parses, or searches for a clip. */
enum { PARSED_BYTES_IN_A_STEP = 64, CLIP_BYTES_IN_A_STEP = 4096 };
/* A larger number in a clip counts as absent. */
#define LARGEST_NUMBER 1e9

cocos_object open_asset(cocos_reader *reader, const char *uuid) {
    const char *path = find_asset_path(reader->input, uuid);
    import_source *source = path ? add_named_file(reader->job, path) : NULL;
    if (!source || !job_spend(whole_of(reader->input), source->size / PARSED_BYTES_IN_A_STEP)) return (cocos_object){0};
    /* A link may lead to any file on this machine, which no diagnostic should quote. */
    return cocos_format.recognise(source) ? first_object(source) : (cocos_object){0};
}

const cJSON *peek_json(cocos_reader *reader, const char *path) {
    import_job *job = reader->job;
    ag_document *document = map_find(&reader->documents, path);
    if (document) return document->root;
    *map_slot(job, &reader->documents, path) = document = JOB_NEW(job, ag_document, 1);
    ag_text bytes;
    ag_reporter silent = ag_reporter_start(&job->memory);
    if (job_peek(job, path, AG_MAX_FILE_BYTES, &bytes))
        *document = ag_json_parse_with_repeats(&silent, ag_text_string(&bytes), bytes.bytes.count, AG_MAX_JSON_DEPTH);
    return document->root;
}

static double number_or(const cJSON *object, const char *key, double fallback) {
    const cJSON *value = member_of(object, key);
    return cJSON_IsNumber(value) && fabs(value->valuedouble) < LARGEST_NUMBER ? value->valuedouble : fallback;
}

/* The editor saves every argument as a string, even a number. */
static bool read_number(const cJSON *argument, double *number) {
    if (cJSON_IsNumber(argument)) *number = argument->valuedouble;
    return cJSON_IsNumber(argument) ||
           (cJSON_IsString(argument) && span_to_number(span_of(argument->valuestring), number));
}

/* The first argument that is a number becomes the value, and the first other string the text. */
static void read_event(const state_machine *machine, machine_clip *clip, const cJSON *event) {
    const char *name = cJSON_GetStringValue(member_of(event, "func")), *text = NULL;
    const cJSON *params = member_of(event, "params"), *first = cJSON_IsArray(params) ? params->child : NULL;
    double value = 0;
    bool has_value = false, has_others = false;
    for (const cJSON *item = first; item; item = item->next) {
        double number;
        const bool is_number = read_number(item, &number);
        if (is_number && !has_value) {
            value = number;
            has_value = true;
        } else if (!is_number && !text && cJSON_IsString(item)) {
            text = item->valuestring;
        } else {
            has_others = true;
        }
    }
    if (!name) name = "";
    add_event(clip, name, number_or(event, "frame", 0), value, text ? text : "");
    if (!has_others) return;
    cJSON *arguments = new_list(machine->job);
    for (const cJSON *item = first; item; item = item->next)
        if (!item->child && isfinite(item->valuedouble)) put(arguments, NULL, new_copy(machine->job, item));
    keep_arguments(clip, name, arguments);
}

static void read_playback(const state_machine *machine, machine_clip *clip, const cJSON *details,
                          const char *events_key) {
    const unsigned wrap = (unsigned)fabs(number_or(details, "wrapMode", 0));
    clip->loop = wrap & WRAP_LOOP;
    clip->speed = number_or(details, "speed", 1) * (wrap & WRAP_REVERSE ? -1 : 1);
    if (fabs(clip->speed) < NEGLIGIBLE) {
        part_changed(clip->origin, "the clip '%.255s' has a speed of 0, so it is a pose", clip->engine_name);
        clip->speed = 1;
        clip->duration = 0;
    }
    if (wrap & WRAP_PING_PONG) {
        part_lost(clip->origin, "the clip '%.255s' goes there and back, but here it only loops", clip->engine_name);
        put_bool(clip->meta, "pingPong", true);
    }
    const cJSON *events = member_of(details, events_key);
    for (const cJSON *event = cJSON_IsArray(events) ? events->child : NULL; event; event = event->next)
        if (job_spend(clip->origin.at, STEPS_OF_A_VALUE)) read_event(machine, clip, event);
}

static void take_own_name(import_job *job, machine_clip *clip, const cJSON *name) {
    static const char ending[] = ".animation";
    if (!cJSON_IsString(name) || !*name->valuestring) return;
    const size_t size = strlen(name->valuestring), cut = strlen(ending);
    const bool has_ending = size > cut && !strcmp(name->valuestring + size - cut, ending);
    clip->engine_name = job_copy(job, name->valuestring, has_ending ? size - cut : size);
    clip->is_unnamed = false;
}

/* Finds the additive reference clip. A .meta file has its uuid in place, and an .anim file in an object of its own. */
static const cJSON *find_reference_uuid(const cJSON *root, const cJSON *details) {
    const cJSON *uuid = member_of(member_of(details, "additive"), "refClip");
    if (uuid) return uuid;
    const cJSON *settings = member_of(details, "_additiveSettings");
    const double index = number_or(settings, "__id__", -1);
    if (index >= 0) settings = cJSON_GetArrayItem(root, (int)index);
    return member_of(member_of(settings, "refClip"), "__uuid__");
}

/* `part` is NULL for an .anim file. Returns whether the clip's length is known. */
static bool read_details(cocos_reader *reader, machine_clip *clip, const char *path, const char *part) {
    const cJSON *root = peek_json(reader, part ? job_printf(reader->job, "%s.meta", path) : path);
    if (!root || !job_spend(clip->origin.at, ag_json_end(root) / CLIP_BYTES_IN_A_STEP)) return false;
    const cJSON *own = part ? member_of(member_of(root, "subMetas"), part) : ag_first_of(root);
    const cJSON *details = part ? member_of(own, "userData") : own, *range = member_of(details, "span");
    take_own_name(reader->job, clip, member_of(own, part ? "name" : "_name"));
    clip->duration =
        part ? number_or(range, "to", -LARGEST_NUMBER) - number_or(range, "from", 0) : number_or(own, "_duration", -1);
    clip->reference_id = find_reference_uuid(root, details);
    if (clip->duration >= 0) read_playback(reader->machine, clip, details, part ? "events" : "_events");
    return clip->duration >= 0;
}

static machine_clip *find_clip(cocos_reader *reader, const char *uuid, origin user, const char *stand_in) {
    machine_clip *clip = map_find(&reader->machine->clips_by_id, uuid);
    if (clip) return clip;
    const char *at = strchr(uuid, '@');
    const char *path = find_asset_path(reader->input, job_copy(reader->job, uuid, strcspn(uuid, "@")));
    clip = add_machine_clip(reader->machine, user, uuid, path, stand_in);
    if (path && read_details(reader, clip, path, at ? at + 1 : NULL)) return clip;
    make_stand_in(clip, uuid);
    if (path)
        part_changed(user, "the clip '%.255s' is a stand-in that loops in 1 s, since '%s%s' does not give its length",
                     clip->engine_name, file_name_of(path), at ? ".meta" : "");
    else
        warn_of_missing_asset(user, "uuid", uuid);
    return clip;
}

machine_clip *find_cocos_clip(void *reader, const clip_reference *reference, origin user, const char *stand_in) {
    return find_clip(reader, reference->id, user, stand_in);
}

machine_clip *use_cocos_clip(cocos_reader *reader, const char *uuid, origin user, const char *stand_in) {
    const clip_reference original = {.id = uuid, .at = user.at};
    machine_clip *clip = find_clip(reader, reference_to_play(reader->machine, &original)->id, user, stand_in);
    note_use(reader->machine, &original, clip);
    machine_layer *layer = reader->machine->layers.last;
    if (!layer->additive) return clip;
    const char *other = cJSON_GetStringValue(clip->reference_id);
    note_reference(layer, clip, other && *other ? find_clip(reader, other, user, "reference") : clip);
    return clip;
}
