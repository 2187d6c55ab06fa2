/* A machine's motions: repairing blend trees that the format would refuse, and writing them. */
#include "base/graph_limits.h"
#include "write.h"

/* This speed replaces one of 0. It is as slow as Unity's editor lets a clip in a tree be. */
#define SLOWEST 0.01
/* Two thresholds count as one within this share of their size, and are then moved apart by the second share. */
#define SAME_THRESHOLD(tree) ((tree)->algorithm == BLEND_1D ? 2e-7 : 1e-5)
#define THRESHOLD_STEP(tree) ((tree)->algorithm == BLEND_1D ? 1e-5 : 1e-3)
/* In radians. */
#define SAME_DIRECTION 1e-5

machine_motion *new_motion(origin of) {
    machine_motion *motion = JOB_NEW(job_at(of.at), machine_motion, 1);
    *motion = (machine_motion){.origin = of, .speed = 1};
    return motion;
}

bool check_tree_depth(origin of, uint32_t depth) {
    return depth < AG_MAX_TREE_DEPTH ||
           refuse(AG_CODE_LIMIT, of.at, "%s: the limit is %d blend trees inside each other", of.what,
                  AG_MAX_TREE_DEPTH);
}

static machine_clip *empty_clip(state_machine *machine, origin user) {
    machine_clip *clip = map_find(&machine->clips_by_id, "");
    if (clip) return clip;
    clip = add_machine_clip(machine, user, "", NULL, "empty");
    put_bool(clip->meta, "standIn", true);
    return clip;
}

bool is_empty_slot(const state_machine *machine, const machine_motion *motion) {
    return motion->clip && motion->clip == map_find(&machine->clips_by_id, "");
}

static void spend_on_motion(const machine_motion *motion) {
    if (!job_spend(motion->origin.at, STEPS_OF_A_VALUE)) return;
    FOR_EACH (machine_motion, child, motion->children) spend_on_motion(child);
}

machine_motion *copy_motion(const machine_motion *original) {
    machine_motion *copy = JOB_NEW(job_at(original->origin.at), machine_motion, 1);
    *copy = *original;
    copy->next = NULL;
    spend_on_motion(copy);
    return copy;
}

/* Except in a direct tree, an empty motion takes weight from its neighbours, so it is kept as a stand-in pose. */
static void repair_children(state_machine *machine, machine_motion *tree) {
    bool has_motion = false;
    FOR_EACH (machine_motion, child, tree->children) has_motion |= !is_empty(child);
    machine_motion *child = has_motion ? tree->children.first : NULL;
    LIST_CLEAR(tree->children);
    if (!has_motion) part_changed(tree->origin, "the blend tree has no motion, and counts as an empty motion");
    for (machine_motion *next; child; child = next) {
        next = child->next;
        child->next = NULL;
        if (is_empty(child) && tree->algorithm == BLEND_DIRECT && !child->weight) {
            part_changed(child->origin, "an empty motion of a direct tree is left out");
            continue;
        }
        if (is_empty(child)) {
            part_changed(child->origin, "an empty motion of a blend tree plays a stand-in pose, 'empty'");
            child->clip = empty_clip(machine, child->origin);
        }
        if (fabs(child->speed) < NEGLIGIBLE) {
            part_changed(child->origin, "a motion's speed cannot be 0, so it is %g", SLOWEST);
            child->speed = SLOWEST;
        }
        LIST_ADD(tree->children, child);
    }
}

static double length_of(const double point[2]) { return sqrt(point[0] * point[0] + point[1] * point[1]); }

static bool have_one_direction(const double a[2], const double b[2]) {
    return a[0] * b[0] + a[1] * b[1] > 0 &&
           fabs(a[0] * b[1] - a[1] * b[0]) <= SAME_DIRECTION * length_of(a) * length_of(b);
}

static bool matches_an_earlier(const machine_motion *tree, const machine_motion *child, bool by_direction) {
    const double *own = child->threshold, tolerance = SAME_THRESHOLD(tree);
    for (const machine_motion *other = tree->children.first; other != child; other = other->next) {
        const double apart[2] = {own[0] - other->threshold[0], own[1] - other->threshold[1]};
        if (by_direction ? have_one_direction(own, other->threshold)
                         : length_of(apart) <= tolerance * ag_max(length_of(own), 1))
            return true;
    }
    return false;
}

static void separate_thresholds(machine_motion *tree, machine_motion *child) {
    const double step = THRESHOLD_STEP(tree) * ag_max(length_of(child->threshold), 1);
    bool is_moved = false;
    while (job_spend(child->origin.at, tree->children.count / COMPARISONS_IN_A_STEP + is_moved) &&
           matches_an_earlier(tree, child, false)) {
        child->threshold[0] += step;
        is_moved = true;
    }
    if (is_moved)
        part_changed(child->origin, "two motions of a blend tree have one threshold, so the later one's %sis now %s",
                     tree->algorithm == BLEND_1D ? "" : "x ", ag_format_float((float)child->threshold[0]).text);
    if (tree->algorithm != BLEND_SIMPLE || !matches_an_earlier(tree, child, true)) return;
    part_changed(child->origin, "two motions of a simple directional tree have one direction, so it is now freeform");
    tree->algorithm = BLEND_DIRECTIONAL;
}

void repair_tree(state_machine *machine, machine_motion *tree) {
    repair_children(machine, tree);
    if (tree->algorithm == BLEND_DIRECT) return;
    FOR_EACH (machine_motion, child, tree->children)
        if (!machine->job->exhausted) separate_thresholds(tree, child);
}

static void add_up(motion_summary *sum, const machine_motion *motion, double speed) {
    FOR_EACH (machine_motion, child, motion->children) add_up(sum, child, speed * motion->speed);
    if (!motion->clip) return;
    const double cycle = motion->clip->duration / ag_max(fabs(speed * motion->speed * motion->clip->speed), FLT_MIN);
    sum->shortest = sum->clips ? ag_min(sum->shortest, cycle) : cycle;
    sum->longest = ag_max(sum->longest, cycle);
    sum->mean += (cycle - sum->mean) / ++sum->clips;
    sum->with_events += motion->clip->event_count > 0;
    sum->loops |= motion->clip->loop;
}

void set_motion(machine_node *node, machine_motion *motion) {
    node->motion = is_empty(motion) ? NULL : motion;
    if (node->motion) add_up(&node->clips, motion, 1);
}

/* The speed, offset and mirror of the trees above a motion. The format has these only on clips. */
typedef struct clip_settings {
    double speed, offset;
    bool mirror;
} clip_settings;

static cJSON *write_clip(import_job *job, const machine_clip *clip, clip_settings settings) {
    const double speed = settings.speed * clip->speed;
    const double offset = clip->loop ? ag_fraction(settings.offset + clip->offset) : 0;
    const bool has_offset = offset > NEGLIGIBLE && offset < 1 - NEGLIGIBLE,
               mirror = settings.mirror != clip->mirror && !clip->ignores_mirror;
    if (speed == 1 && !has_offset && !mirror) return new_text(job, clip->name);
    cJSON *keys = new_object(job);
    put_text(keys, "clip", clip->name);
    if (speed != 1) put_float(keys, "speed", speed);
    if (has_offset) put_float(keys, "cycleOffset", offset);
    if (mirror) put_bool(keys, "mirror", true);
    return keys;
}

static void write_arguments(import_job *job, cJSON *keys, const machine_motion *tree) {
    if (tree->algorithm == BLEND_1D) {
        put_text(keys, "argument", tree->arguments[0]->name);
        return;
    }
    static const char *const words[] = {
        [BLEND_CARTESIAN] = "freeform-cartesian", [BLEND_SIMPLE] = "simple-directional", [BLEND_DIRECT] = "direct"};
    if (words[tree->algorithm]) put_text(keys, "algorithm", words[tree->algorithm]);
    cJSON *names = put_list(keys, "argument");
    for (size_t i = 0; i < 2 && tree->algorithm != BLEND_DIRECT; i++) put_text(names, NULL, tree->arguments[i]->name);
    if (tree->algorithm != BLEND_DIRECT) return;
    FOR_EACH (machine_motion, child, tree->children) put_text(names, NULL, child->weight->name);
    put(keys, "normalize", tree->normalize ? new_bool(job, true) : new_text(job, "never"));
}

static cJSON *write_with(const state_machine *machine, const machine_motion *motion, clip_settings settings) {
    import_job *job = machine->job;
    settings = (clip_settings){settings.speed * motion->speed, settings.offset + motion->offset,
                               settings.mirror != motion->mirror};
    if (motion->clip) return with_origin(write_clip(job, motion->clip, settings), &motion->origin);
    cJSON *keys = with_origin(new_object(job), &motion->origin);
    write_arguments(job, keys, motion);
    if (motion->algorithm == BLEND_DIRECTIONAL && machine->angle_scale != 1)
        put_number(keys, "angleScale", machine->angle_scale);
    cJSON *thresholds = motion->algorithm == BLEND_DIRECT ? NULL : put_list(keys, "thresholds");
    cJSON *motions = put_list(keys, "motions");
    FOR_EACH (machine_motion, child, motion->children) {
        put(motions, NULL, write_with(machine, child, settings));
        if (!thresholds) continue;
        cJSON *into = motion->algorithm == BLEND_1D ? thresholds : put_list(thresholds, NULL);
        for (size_t i = 0; i < (into == thresholds ? 1 : 2); i++) put_float(into, NULL, child->threshold[i]);
    }
    return keys;
}

cJSON *write_motion(const state_machine *machine, const machine_motion *motion) {
    return write_with(machine, motion, (clip_settings){1, 0, false});
}
