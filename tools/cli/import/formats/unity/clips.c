/* Reads clips. A controller only refers to them: their details are in .anim files, and in the .meta files of models. */
#include "base/graph_limits.h"
#include "import/formats/naming.h"
#include "unity.h"

#include <string.h>

/* An FBX file has its settings within its first FBX_SETTINGS_BYTES. */
enum { DEFAULT_FPS = 30, FBX_SETTINGS_BYTES = 1 << 18, RIG_HUMANOID = 3, META_BYTES_IN_A_STEP = 1024 };

/* Returns the position after the pattern, if at least `room` bytes follow it; or else NULL. */
static const char *find_after(text_span bytes, const char *pattern, size_t size, size_t room) {
    for (const char *at = bytes.start; (size_t)(bytes.end - at) >= size + room; at++)
        if (*at == *pattern && !memcmp(at, pattern, size)) return at + size;
    return NULL;
}

/* Reads the setting TimeMode of a binary or a text FBX file. Returns 0 if it is absent or names a custom rate. */
static double fbx_frames_per_second(text_span bytes) {
    static const double rates[] = {30, 120, 100,  60,     50, 48, 30, 30,    29.97, 29.97,
                                   25, 24,  1000, 23.976, 0,  96, 72, 59.94, 119.88};
    static const char binary[] = "TimeModeS\4\0\0\0enumS\0\0\0\0S\0\0\0\0I",
                      text[] = "\"TimeMode\", \"enum\", \"\", \"\",";
    int32_t mode = -1;
    const char *at = find_after(bytes, binary, sizeof binary - 1, sizeof mode);
    if (at) {
        mode = (unsigned char)*at;
    } else if ((at = find_after(bytes, text, sizeof text - 1, 1))) {
        text_span line;
        take_line(&(text_span){at, bytes.end}, &line);
        span_to_int(trimmed(line), &mode);
    }
    return mode >= 0 && mode < (int32_t)AG_COUNT(rates) ? rates[mode] : 0;
}

static void read_events(const state_machine *machine, machine_clip *clip, unity_value events, double seconds_per_unit) {
    FOR_ITEMS (event, events) {
        const char *name = text_at(event, "functionName");
        const double real = number_at(event, "floatParameter", 0), whole = number_at(event, "intParameter", 0);
        if (!job_spend(clip->origin.at, STEPS_OF_A_VALUE)) return;
        add_event(clip, name, number_at(event, "time", 0) * seconds_per_unit, real != 0 ? real : whole,
                  text_at(event, "data"));
        const unity_value object = field_of(event, "objectReferenceParameter");
        if ((real == 0 || whole == 0) && is_null(object)) continue;
        cJSON *arguments = new_object(machine->job);
        if (*text_at(event, "data")) put_text(arguments, "string", text_at(event, "data"));
        if (whole != 0) put_number(arguments, "int", whole);
        if (!is_null(object)) put_text(arguments, "object", reference_key(object));
        keep_arguments(clip, name, arguments);
    }
}

/* The names that a kind of file has for a clip's three "Bake Into Pose" boxes, and for basing its height on the feet.
 */
typedef struct bake_keys {
    const char *travel, *turn, *vertical, *height_from_feet;
} bake_keys;

static const bake_keys anim_bake_keys = {"m_LoopBlendPositionXZ", "m_LoopBlendOrientation", "m_LoopBlendPositionY",
                                         "m_HeightFromFeet"};
static const bake_keys take_bake_keys = {"loopBlendPositionXZ", "loopBlendOrientation", "loopBlendPositionY",
                                         "heightFromFeet"};
static const char humanoid_root[] = "@root";

/* `joint` may be NULL. A height that follows the feet is not the joint's, so that one stays in the pose. */
static void read_root_motion(machine_clip *clip, const char *joint, unity_value settings, const bake_keys *keys) {
    if (!field_of(settings, keys->travel).json) return;
    clip->root_joint = joint;
    clip->root =
        (ag_root_parts){.travel = !flag_at(settings, keys->travel),
                        .turn = !flag_at(settings, keys->turn),
                        .vertical = !flag_at(settings, keys->vertical) && !flag_at(settings, keys->height_from_feet)};
}

/* A model's Root Motion Node, or else a generic rig's Root Node, or NULL. Either may be a path. */
static const char *root_joint_of(const unity_asset *model, unity_value importer) {
    const char *path = text_at(field_of(importer, "animations"), "motionNodeName");
    if (*path == '<') return NULL; /* "<Root Transform>" is the model's own object, which is no joint */
    if (!*path && number_at(importer, "animationType", 0) == RIG_HUMANOID) return humanoid_root;
    if (!*path) path = model->root_node;
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    return *name && strlen(name) <= AG_MAX_NAME_BYTES ? name : NULL;
}

/* Returns why the file is of no use, or NULL. */
static const char *read_anim(const state_machine *machine, machine_clip *clip, const unity_object *object) {
    const unity_value settings = field_of(object->fields, "m_AnimationClipSettings");
    const double duration = number_at(settings, "m_StopTime", -1) - number_at(settings, "m_StartTime", 0);
    if (*text_at(object->fields, "m_Name")) {
        clip->engine_name = text_at(object->fields, "m_Name");
        clip->is_unnamed = false;
    }
    if (duration < 0 || !field_of(settings, "m_StopTime").json) return "it does not give its length";
    if (field_of(settings, "serializedVersion").json && !field_of(object->fields, "m_Events").json)
        return "it is cut short";
    clip->duration = duration;
    clip->loop = flag_at(settings, "m_LoopTime");
    clip->mirror = flag_at(settings, "m_Mirror");
    clip->ignores_mirror = object->is_generic_clip;
    clip->offset = number_at(settings, "m_CycleOffset", 0);
    read_root_motion(clip, object->has_muscles ? humanoid_root : NULL, settings, &anim_bake_keys);
    const unity_value reference = field_of(settings, "m_AdditiveReferencePoseClip");
    if (flag_at(settings, "m_HasAdditiveReferencePose") && !is_null(reference)) {
        clip->reference_id = reference.json;
        clip->reference_time = ag_max(number_at(settings, "m_AdditiveReferencePoseTime", 0), 0);
    }
    read_events(machine, clip, field_of(object->fields, "m_Events"), 1);
    return NULL;
}

/* A model's .meta file lists its clips as takes, by name, and has a table from ids to names. "74" is CLASS_CLIP. */
static const char *name_in_tables(unity_value importer, const char *id) {
    FOR_ITEMS (pair, field_of(importer, "internalIDToNameTable"))
        if (!strcmp(text_at(field_of(pair, "first"), "74"), id)) return text_at(pair, "second");
    return text_at(field_of(importer, "fileIDToRecycleName"), id);
}

static bool has_an_id(unity_value importer, unity_value take) {
    const char *name = text_at(take, "name");
    FOR_ITEMS (pair, field_of(importer, "internalIDToNameTable"))
        if (field_of(field_of(pair, "first"), "74").json && !strcmp(text_at(pair, "second"), name)) return true;
    const cJSON *table = field_of(importer, "fileIDToRecycleName").json;
    for (const cJSON *pair = cJSON_IsObject(table) ? table->child : NULL; pair; pair = pair->next)
        if (!strncmp(pair->string, "74", 2) && cJSON_IsString(pair) && !strcmp(pair->valuestring, name)) return true;
    return number_at(take, "internalID", 0) != 0;
}

/* If no take matches and the model has only one, that one is meant, unless it is known by another id. */
static unity_value find_take(unity_value importer, const char *id, const char *name) {
    const unity_value takes = field_of(field_of(importer, "animations"), "clipAnimations"), first = first_item(takes);
    FOR_ITEMS (take, takes)
        if (*name ? !strcmp(text_at(take, "name"), name) : !strcmp(text_at(take, "internalID"), id)) return take;
    return (unity_value){importer.file,
                         !*name && first.json && !first.json->next && !has_an_id(importer, first) ? first.json : NULL};
}

static double frame_rate_of(const unity_reader *reader, unity_asset *model, const machine_clip *clip) {
    import_job *job = reader->job;
    ag_text bytes;
    if (model->frames_per_second == 0 && job_peek(job, model->path, FBX_SETTINGS_BYTES, &bytes)) {
        const double rate = fbx_frames_per_second(span_of_text(&bytes));
        model->frames_per_second = rate > 0 ? rate : -1;
        ag_text_free(&bytes);
    }
    if (model->frames_per_second > 0) return model->frames_per_second;
    if (job->options.frames_per_second > 0) return job->options.frames_per_second;
    warn_changed(
        clip->origin.at, "",
        "%s: the clip '%.255s' is taken to have %d frames a second, since no FBX file tells; '--fps N' sets that",
        clip->origin.what, clip->engine_name, DEFAULT_FPS);
    return DEFAULT_FPS;
}

/* Returns why the model's .meta file is of no use, or NULL. */
static const char *read_take(unity_reader *reader, machine_clip *clip, unity_asset *model, const char *id) {
    const unity_value importer = field_of(meta_of(reader, model), "ModelImporter");
    if (!importer.json) return "its .meta is not that of a model";
    if (!job_spend(clip->origin.at, model->meta_size / META_BYTES_IN_A_STEP)) return "";
    const char *name = name_in_tables(importer, id);
    const unity_value take = find_take(importer, id, name);
    if (take.json) name = text_at(take, "name");
    if (*name) clip->engine_name = name;
    clip->is_unnamed = !*name;
    const double frames = number_at(take, "lastFrame", -1) - number_at(take, "firstFrame", 0);
    if (frames < 0 || !field_of(take, "lastFrame").json) return "its .meta does not give its length";
    const double frame_rate = frame_rate_of(reader, model, clip);
    clip->duration = frames / frame_rate;
    clip->loop = flag_at(take, "loopTime");
    clip->mirror = flag_at(take, "mirror");
    clip->ignores_mirror = number_at(importer, "animationType", RIG_HUMANOID) != RIG_HUMANOID;
    clip->offset = number_at(take, "cycleOffset", 0);
    read_root_motion(clip, root_joint_of(model, importer), take, &take_bake_keys);
    if (flag_at(take, "hasAdditiveReferencePose")) {
        const double frame = number_at(take, "additiveReferencePoseFrame", 0) - number_at(take, "firstFrame", 0);
        clip->reference_time = frame <= frames ? frame / frame_rate : -1;
    }
    read_events(reader->machine, clip, field_of(take, "events"), clip->duration);
    return NULL;
}

static const char *read_details(unity_reader *reader, machine_clip *clip, unity_value reference, unity_asset *asset) {
    if (asset && !asset->path) return "";
    if (asset && number_at(reference, "type", 0) == REFERENCE_INTO_MODEL)
        return read_take(reader, clip, asset, text_at(reference, "fileID"));
    const unity_object *object = follow_to(reader, reference, CLASS_CLIP);
    return object ? read_anim(reader->machine, clip, object) : "it is missing, damaged or not saved as text";
}

static machine_clip *find_clip(unity_reader *reader, unity_value reference, origin user, const char *stand_in) {
    const char *key = reference_key(reference), *guid = text_at(reference, "guid");
    machine_clip *clip = map_find(&reader->machine->clips_by_id, key);
    if (clip) return clip;
    unity_asset *asset = *guid ? find_asset(reader, guid) : NULL;
    const char *path = asset ? asset->path : NULL;
    clip = add_machine_clip(reader->machine, user, key, path, stand_in);
    const char *problem = read_details(reader, clip, reference, asset);
    if (!problem) return clip;
    make_stand_in(clip, key);
    if (path)
        part_changed(user, "the clip '%.255s' is a stand-in that loops in 1 s: it is in '%s', but %s",
                     clip->engine_name, file_name_of(path), problem);
    else if (asset)
        warn_of_missing_asset(user, "guid", guid);
    else
        part_changed(user, "a stand-in that loops in 1 s replaces its motion, since %s", problem);
    return clip;
}

clip_reference reference_to_clip(unity_value value) {
    unity_value *kept = JOB_NEW(value.file->job, unity_value, 1);
    *kept = value;
    return (clip_reference){reference_key(value), place_of_value(value), kept};
}

machine_clip *find_unity_clip(void *reader, const clip_reference *reference, origin user, const char *stand_in) {
    return find_clip(reader, *(const unity_value *)reference->value, user, stand_in);
}

machine_clip *use_clip(unity_reader *reader, unity_value reference, origin user, const char *stand_in) {
    const clip_reference original = reference_to_clip(reference);
    reference = *(const unity_value *)reference_to_play(reader->machine, &original)->value;
    machine_clip *clip = find_clip(reader, reference, user, stand_in);
    note_use(reader->machine, &original, clip);
    machine_layer *layer = reader->machine->layers.last;
    if (!layer->additive) return clip;
    const unity_object *object = clip->reference_id ? follow_to(reader, reference, CLASS_CLIP) : NULL;
    const machine_clip *other =
        object ? find_clip(reader, (unity_value){object->fields.file, clip->reference_id}, user, "reference") : clip;
    note_reference(layer, clip, other);
    return clip;
}
