/* Plays long games with random inputs. That finds some of what the features of novelty.c cannot tell apart, such as
 * the effect of three fades on top of each other. Every other game starts at one of the states that were kept. */
#include "search/searcher.h"

enum { UPDATES_PER_GAME = 60, MOST_CHANGES_PER_UPDATE = 3 };
/* One update in so many has such an input. */
enum { VARIANT_ODDS = 12, REQUEST_ODDS = 8 };

typedef struct random_player {
    ag_searcher *searcher;
    uint64_t rolls;
} random_player;

static uint32_t roll(random_player *player, uint32_t sides) {
    return (uint32_t)(ag_mix_hash(ag_mix_hash(0, player->rolls++), sides) >> 32) % sides;
}

static double roll_share(random_player *player) { return roll(player, 1000) / 1000.0; }

static double roll_value(random_player *player, uint32_t variable) {
    const ag_variable_def *def = ag_variable_at(player->searcher->merged.graph, variable);
    if (!ag_is_numeric(def->type)) return player->searcher->values[variable] == 0;
    const ag_landmarks landmarks = player->searcher->landmarks[variable];
    const double value = ag_value_in_bin(landmarks, roll(player, ag_bin_count(landmarks)));
    switch (roll(player, 8)) {
    case 0: return ag_neighbour_of(def, value, roll(player, 2));
    case 1: return ag_fit_value(def, 720 * roll_share(player) - 360); /* as an angle might be */
    case 2:
    case 3: return ag_fit_value(def, value + roll_share(player) - 0.5);
    default: return ag_fit_value(def, value);
    }
}

static float roll_dt(random_player *player) {
    static const float lengths[] = {0, AG_FRAME_SECONDS, AG_FRAME_SECONDS, 0.05F, 0.1F, 0.25F, 0.5F, 1};
    ag_wait_list waits = {.count = 0};
    if (!roll(player, 3))
        ag_list_waits(&player->searcher->game, player->searcher->is_searched, AG_WAIT_AROUND_INSTANTS, &waits);
    return waits.count ? waits.seconds[roll(player, waits.count)] : lengths[roll(player, (uint32_t)AG_COUNT(lengths))];
}

static void roll_request(random_player *player, uint32_t source) {
    const ag_graph *graph = player->searcher->options->graphs[source];
    const ag_node node = roll(player, graph->nodes.count);
    const bool has_clip = ag_graph_nodes(graph)[node].is_slot && graph->clips.count && roll(player, 4);
    const ag_clip clip = has_clip ? roll(player, graph->clips.count) : AG_NONE;
    const ag_play_options how = {.force = roll(player, 2) && player->searcher->options->forces};
    ag_add_request(player->searcher, source, node, clip, how);
}

static void roll_move(random_player *player) {
    ag_searcher *searcher = player->searcher;
    const uint32_t source = roll(player, searcher->game.graph_count), input_count = searcher->merged.input_count;
    const uint32_t variant_count = searcher->options->graphs[source]->variants.count;
    ag_read_values(searcher);
    for (uint32_t left = input_count ? roll(player, MOST_CHANGES_PER_UPDATE + 1) : 0; left; left--) {
        const uint32_t variable = roll(player, input_count);
        searcher->values[variable] = roll_value(player, variable);
    }
    ag_begin_move(searcher);
    if (variant_count && !roll(player, VARIANT_ODDS)) {
        const ag_variant variant = roll(player, variant_count + 1);
        ag_add_variant(searcher, source, variant < variant_count ? variant : AG_NO_VARIANT);
    }
    if (searcher->options->plays && !roll(player, REQUEST_ODDS)) roll_request(player, source);
    const ag_input update = ag_update_input(roll_dt(player));
    AG_PUSH(searcher->memory, &searcher->move, update);
}

static void start_random_game(random_player *player) {
    ag_searcher *searcher = player->searcher;
    if (roll(player, 2)) {
        const ag_search_state *state =
            AG_ITEMS(searcher->states, const ag_search_state *)[roll(player, searcher->states.count)];
        ag_recall_path(searcher, state);
        ag_restore_game(&searcher->game, state->snapshot);
    } else {
        searcher->path.count = 0;
        searcher->seed = roll(player, 1000);
        ag_restart_game(&searcher->game, searcher->seed);
    }
}

void ag_play_at_random(ag_searcher *searcher) {
    random_player player = {searcher, 0};
    const ag_array *move = &searcher->move;
    for (uint32_t updates = 0; !ag_is_search_over(searcher); updates++) {
        if (updates % UPDATES_PER_GAME == 0) start_random_game(&player);
        roll_move(&player);
        searcher->is_found =
            ag_array_extend(searcher->memory, &searcher->path, move->items, sizeof(ag_input), move->count) &&
            ag_play_to_goal(&searcher->game, move->items, move->count);
    }
}
