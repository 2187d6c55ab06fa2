/* Works out how a choice plays from the clips of its motions: its rate, its sampler, its sync points and its events. */
#include "base/maths.h"
#include "blend/prepare.h"
#include "load/choices.h"

/* Seconds. This must be above AG_LEAST_CYCLE, below which the blend kernels count a cycle as 0. */
#define VANISHING_CYCLE 1e-17F

static void add_opacity_fades(ag_loader *loader, ag_choice_def *choice, const ag_flipbook *flipbook, bool loops) {
    choice->fade_in = ag_max_float(choice->fade_in, flipbook->fade_in);
    if (loops) choice->fade_out = ag_max_float(choice->fade_out, flipbook->fade_out);
    loader->header.has_opacity_timers |= choice->fade_in > 0 || choice->fade_out > 0;
}

static void time_clip_motion(ag_loader *loader, ag_choice_def *choice, uint32_t index) {
    const ag_node_def *node = &ag_loaded_nodes(loader)[choice->node];
    ag_motion_def *motion = &ag_loaded_motions(loader)[choice->motions.first + index];
    const ag_motion_detail *detail = &ag_loaded_motion_details(loader)[choice->motions.first + index];
    ag_clip_def *clip = &ag_loaded_clips(loader)[motion->sample.clip];
    const bool loops = ag_motion_loops(loader, motion), reversed = detail->speed < 0 && clip->duration > 0;
    const double duration = clip->duration, cycle = duration / fabs(detail->speed);
    clip->flipbook.needs_playback |= ag_is_driven(choice);
    choice->has_paces |= clip->flipbook.has_paces && !ag_is_driven(choice) && node->cycle == 0;
    add_opacity_fades(loader, choice, &clip->flipbook, loops);
    motion->sample.time = reversed ? (float)duration : 0;
    motion->sample.node = choice->node;
    motion->sample.layer = node->layer;
    motion->per_unit[1] = motion->per_unit[2] = (float)(reversed ? -duration : fabs(duration));
    motion->per_unit[3] = 1;
    motion->cycle = node->cycle > 0 ? 1 : (float)ag_min(cycle, AG_LARGEST_MEASURE);
    motion->offset = loops && !detail->markers.count ? detail->cycle_offset : 0;
    motion->sync_phases = AG_NO_SYNC_PHASES;

    /* A lone clip's cycle never changes, so it goes into the rate, which is a double. */
    if (index == 0 && cycle > AG_SHORTEST_CYCLE && node->cycle == 0) {
        choice->rate /= cycle;
        choice->frequency = 1;
    }
}

static void summarize_tree(ag_tree_def *tree, const ag_motion_def *motions) {
    tree->clip_mask = 0;
    tree->centre_cycle = 0;
    for (uint32_t i = 0; i < tree->motions.count; i++) {
        tree->clip_mask |= (uint32_t)motions[tree->motions.first + i].bit;
        tree->centre_cycle += ag_centre_share(tree, i) * motions[tree->motions.first + i].cycle;
    }
}

/* Sets the fields of a choice that follow from all its motions together. */
static void summarize(const ag_loader *loader, ag_choice_def *choice) {
    ag_motion_def *motions = ag_loaded_motions(loader) + choice->motions.first;
    const bool has_mask = choice->motions.count <= AG_MASK_MOTIONS;
    bool any_once = false, any_offset = false;
    choice->may_lack_cycle = false;
    for (uint32_t i = 0; i < choice->motions.count; i++) {
        if (motions[i].kind != AG_MOTION_CLIP) continue;
        const bool loops = ag_motion_loops(loader, &motions[i]);
        choice->loops |= loops;
        any_once |= !loops;
        any_offset |= motions[i].offset != 0;
        choice->may_lack_cycle |= motions[i].cycle < VANISHING_CYCLE;
        if (has_mask) motions[i].bit = (float)(1U << i);
        choice->clip_mask |= (uint32_t)motions[i].bit;
    }
    for (uint32_t i = 0; i < choice->trees.count; i++) {
        ag_tree_def *tree = &ag_loaded_trees(loader)[choice->trees.first + i];
        summarize_tree(tree, motions);
        choice->may_lack_cycle |= tree->algorithm == AG_BLEND_DIRECT;
    }
    if (choice->trees.count) choice->frequency = 1;
    const bool is_in_phase = has_mask && !(choice->loops && any_once) && !any_offset;
    choice->sampler = is_in_phase ? AG_SAMPLER_IN_PHASE : AG_SAMPLER_GENERAL;
    if (!choice->loops) return;
    choice->least = -(double)INFINITY;
    choice->most = (double)INFINITY;
    choice->wraps = 1;
    choice->last_phase = AG_LAST_LOOP_PHASE;
}

/* The most samples that a choice gives at once. Inner trees come after their parents, so this starts from the last. */
static uint32_t count_samples(ag_loader *loader, const ag_choice_def *choice) {
    if (!choice->trees.count) return choice->motions.count;
    ag_array counts = {0};
    uint32_t *extra = AG_APPEND(loader->memory, &counts, uint32_t, choice->motions.count); /* samples beyond one */
    for (uint32_t t = choice->trees.count; extra && t-- > 0;) {
        const ag_tree_def *tree = &ag_loaded_trees(loader)[choice->trees.first + t];
        uint32_t sum = 0, best_pair = 0, previous = 0;
        for (uint32_t i = 0; i < tree->motions.count; i++) {
            const uint32_t own = extra[tree->motions.first + i] + 1;
            sum += own;
            if (previous + own > best_pair) best_pair = previous + own;
            previous = own;
        }
        extra[tree->motion] = (tree->algorithm == AG_BLEND_1D ? best_pair : sum) - 1;
    }
    const uint32_t most = extra ? extra[0] + 1 : 0;
    ag_array_free(loader->memory, &counts);
    return most;
}

static void make_room_in_layer(ag_loader *loader, ag_choice_def *choice, ag_layer_def *layer) {
    const uint32_t samples = count_samples(loader, choice);
    choice->many_samples = samples > 2;
    if (samples > layer->most_samples) layer->most_samples = samples;
    if (choice->motions.count > layer->most_motions) layer->most_motions = choice->motions.count;
}

void ag_time_choice(ag_loader *loader, uint32_t id) {
    if (loader->reporter->errors || ag_stopped(loader)) return;
    ag_choice_def *choice = &ag_loaded_choices(loader)[id];
    ag_node_def *node = &ag_loaded_nodes(loader)[choice->node];
    if (choice->motions.count) {
        for (uint32_t i = 0; i < choice->motions.count; i++)
            if (ag_loaded_motions(loader)[choice->motions.first + i].kind == AG_MOTION_CLIP)
                time_clip_motion(loader, choice, i);
        summarize(loader, choice);
        ag_gather_sync_points(loader, choice);
        if (!ag_stopped(loader)) ag_gather_node_events(loader, choice);
    }
    if (ag_can_be_current(node)) make_room_in_layer(loader, choice, &ag_loaded_layers(loader)[node->layer]);
    node->may_play_clips |= choice->motions.count > 0;
    node->may_loop |= choice->loops;
    node->may_have_cycle |= choice->frequency > 0;
    node->may_lack_cycle |= choice->may_lack_cycle;
}
