#include "search/waits.h"

#include "eval/candidates.h"
#include "eval/draws.h"
#include "eval/layer_update.h"
#include "eval/transition_scan.h"

/* Seconds. This is safely outside what an update counts as the same instant. */
#define JUST_BESIDE (10 * AG_LATE_END_SECONDS)
/* A longer update would cost much, and pass more events than an output holds. */
#define LONGEST_WAIT 1e6
#define MOST_CYCLES 1000
/* After so many half-lives, a damped variable has arrived from 100,000 times as far as its target is from 0. */
#define HALF_LIVES_TO_ARRIVE 30

typedef struct wait_finder {
    ag_wait_list *list;
    ag_wait_detail detail;
    const ag_instance *instance;
    const ag_graph *graph;
    const ag_layer_instance *layer;
    const ag_playback *playback; /* the layer's current one */
    const ag_choice_def *choice;
    double speed; /* its cycles per second, without the sign */
    uint64_t steps;
} wait_finder;

static void add_wait(wait_finder *finder, double seconds) {
    ag_wait_list *list = finder->list;
    finder->steps += 2;
    if (!(seconds > AG_LATE_END_SECONDS && seconds <= LONGEST_WAIT)) return;
    const float wait = (float)seconds;
    uint32_t at = list->count;
    while (at && list->seconds[at - 1] > wait) at--;
    if (at == AG_MOST_WAITS || (at && list->seconds[at - 1] == wait)) return;
    list->count += list->count < AG_MOST_WAITS;
    memmove(&list->seconds[at + 1], &list->seconds[at], (list->count - 1 - at) * sizeof wait);
    list->seconds[at] = wait;
}

/* Something may start or stop holding in so many seconds. */
static void add_instant(wait_finder *finder, double seconds) {
    if (seconds < 0) return;
    add_wait(finder, seconds);
    if (finder->detail != AG_WAIT_AROUND_INSTANTS) return;
    add_wait(finder, seconds - JUST_BESIDE);
    add_wait(finder, seconds + JUST_BESIDE);
}

static void add_played(wait_finder *finder, double played) {
    const double cycles = played - finder->playback->played;
    if (finder->speed > 0 && cycles <= MOST_CYCLES) add_instant(finder, cycles / finder->speed);
}

/* The next time at which the playback is at this phase of its cycle. */
static void add_phase(wait_finder *finder, double phase) {
    const ag_playback *playback = finder->playback;
    const double ahead =
        playback->flags & AG_PLAYBACK_BACKWARD ? playback->position - phase : phase - playback->position;
    add_played(finder, playback->played + (finder->choice->loops ? ag_fraction(ahead) : ahead));
}

static void add_of_candidates(wait_finder *finder) {
    const double waited = ag_read_counters(finder->graph, finder->layer).waited;
    ag_candidate_iterator candidates = {finder->graph, &ag_graph_nodes(finder->graph)[finder->choice->node], 0};
    for (const ag_transition_def *transition; (transition = ag_next_candidate(&candidates)); finder->steps++) {
        if (transition->every_loop)
            add_played(finder, ag_next_loop_exit_time(transition, finder->playback->played + AG_ROUNDING_CYCLES));
        else if (transition->exit_time >= 0)
            add_played(finder, transition->exit_time);
        if (transition->until < AG_NEVER) add_played(finder, transition->until);
        if (transition->after[0] >= 0)
            add_instant(finder, ag_draw_wait(finder->instance, finder->layer, transition) - waited);
    }
}

static void add_of_windows(wait_finder *finder) {
    for (uint32_t i = 0; i < finder->choice->windows.count; i++) {
        const ag_window_def *window = &ag_graph_windows(finder->graph)[finder->choice->windows.first + i];
        add_phase(finder, window->from);
        add_phase(finder, window->to);
    }
}

static void add_of_sprites(wait_finder *finder) {
    const ag_graph *graph = finder->graph;
    for (uint32_t i = 0; i < finder->choice->motions.count; i++) {
        const ag_motion_def *motion = &ag_graph_motions(graph)[finder->choice->motions.first + i];
        if (motion->kind != AG_MOTION_CLIP) continue;
        const ag_flipbook *flipbook = &ag_graph_clips(graph)[motion->sample.clip].flipbook;
        for (uint32_t step = 0; step < flipbook->steps; step++)
            add_phase(finder, ag_graph_bounds(graph)[flipbook->starts + step]);
    }
}

static void add_of_layer(wait_finder *finder, uint32_t layer, ag_output *output) {
    const ag_cell *cells = finder->instance->cells;
    finder->layer = ag_read_layer(finder->instance, layer);
    finder->playback = &finder->layer->playbacks[finder->layer->current];
    finder->choice = &ag_graph_choices(finder->graph)[finder->playback->choice];
    const ag_blend blend =
        ag_blend_node(output, finder->choice, cells, output->layer_updates[layer].playbacks->weights);
    finder->speed = fabs(ag_rate_of(finder->choice, cells, blend.frequency));

    const double fade_left = finder->layer->duration - finder->layer->elapsed;
    if (finder->speed > 0) add_wait(finder, 1.25 / finder->speed);
    if (finder->detail == AG_WAIT_FOR_SAMPLES) {
        add_wait(finder, fade_left / 3); /* halfway, both curves give the same weights */
        add_of_sprites(finder);
        return;
    }
    if (fade_left > 0) add_instant(finder, fade_left);
    add_of_candidates(finder);
    if (ag_graph_layers(finder->graph)[layer].reads_windows) add_of_windows(finder);
}

static void add_of_variables(wait_finder *finder) {
    const ag_graph *graph = finder->graph;
    const ag_cell *cells = finder->instance->cells;
    for (uint32_t i = 0; i < graph->damped.count; i++, finder->steps++) {
        const ag_variable_def *def = ag_variable_at(graph, ag_graph_indices(graph)[graph->damped.first + i]);
        if (cells[def->cell].bits == cells[def->set_cell].bits) continue;
        add_wait(finder, def->damping);
        add_wait(finder, def->damping * 4);
        add_wait(finder, def->damping * HALF_LIVES_TO_ARRIVE);
    }
    for (uint32_t i = 0; finder->instance->has_triggers && i < graph->triggers.count; i++, finder->steps++) {
        const ag_variable_def *def = ag_variable_at(graph, ag_graph_indices(graph)[graph->triggers.first + i]);
        if (cells[def->cell].bits != AG_TRIGGER_IDLE) add_instant(finder, ag_trigger_left(finder->instance, def));
    }
}

void ag_list_waits(ag_game *game, const bool *is_searched, ag_wait_detail detail, ag_wait_list *list) {
    wait_finder finder = {.list = list, .detail = detail};
    list->count = 0;
    if (detail != AG_WAIT_TO_INSTANTS) add_wait(&finder, AG_FRAME_SECONDS);
    for (uint32_t i = 0; i < game->graph_count; i++) {
        finder.instance = game->instances[i];
        finder.graph = finder.instance->of.graph;
        add_of_variables(&finder);
        for (uint32_t layer = 0; layer < finder.graph->layers.count; layer++)
            if (is_searched[layer]) add_of_layer(&finder, layer, game->outputs[i]);
    }
    game->steps += finder.steps;
}
