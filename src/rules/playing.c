/* How a layer's current playback starts and moves in a run, and the timers that follow from it.
 *
 * A section lasts from its length at the highest rate to its length at the lowest. That is exact where the rate is
 * fixed, and covers every way in which the game can change one that is not. */
#include "rules/conditions.h"

#include "eval/playback.h"

#include <string.h>

static const ag_node_def *node_def_in(const ag_proof *proof, uint32_t layer) {
    return &ag_graph_nodes(proof->graph)[ag_node_in(proof, layer)];
}

static bool is_frozen(const ag_proof *proof) { return proof->state.header.mode == AG_INPUTS_FROZEN; }

/* ---- Rates ---- */

static ag_tempo tempo_in(const ag_proof *proof, uint32_t layer) {
    const ag_timeline *timeline = ag_timeline_in(proof, layer);
    return is_frozen(proof) ? timeline->tempos[proof->state.header.variant_number] : timeline->any_tempo;
}

bool ag_has_cycle(ag_proof *proof, uint32_t layer) {
    ag_proof_layer *state = &proof->state.layers[layer];
    const ag_truth possible = (ag_truth)(state->has_cycle & tempo_in(proof, layer).has_cycle);
    if (possible != AG_EITHER) return possible == AG_TRUE;
    state->has_cycle = ag_decide_truth(proof, AG_OPPONENT, AG_EITHER) ? AG_TRUE : AG_FALSE;
    proof->state.header.has_seen_motion = true;
    return state->has_cycle == AG_TRUE;
}

/* The facts hold for a whole section only if the inputs are frozen, and nothing is damped. */
static ag_value_range multiplier_in(const ag_proof *proof, uint32_t layer) {
    const uint32_t id = node_def_in(proof, layer)->multiplier;
    if (id == AG_NO_ID) return (ag_value_range){1, 1};
    const ag_variable_def *variable = ag_variable_at(proof->graph, id);
    return (is_frozen(proof) && variable->damping == 0 ? proof->solver.domains[id] : ag_declared_domain(variable))
        .magnitude;
}

ag_value_range ag_rate_in(const ag_proof *proof, uint32_t layer) {
    const ag_tempo tempo = tempo_in(proof, layer);
    const ag_truth decided = (ag_truth)proof->state.layers[layer].has_cycle;
    if (decided == AG_FALSE) return (ag_value_range){0, 0};
    const bool keeps_cycle =
        tempo.has_cycle == AG_TRUE || (decided == AG_TRUE && is_frozen(proof) && !proof->graph->damped.count);
    const ag_value_range factor = multiplier_in(proof, layer);
    return (ag_value_range){keeps_cycle ? tempo.rate.low * factor.low : 0, tempo.rate.high * factor.high};
}

/* Both ends are rounded as times from the node's start, so that the errors of its sections do not add up. */
static ag_ticks ticks_between(double from, double to, double rate) {
    if (to <= from) return 0;
    const ag_ticks end = rate > 0 ? ag_ticks_of(to / rate) : AG_ENDLESS;
    return end == AG_ENDLESS ? end : end - ag_ticks_of(from / rate);
}

/* How long it takes from the start of the layer's section to a played count within the range. */
static ag_tick_range ticks_into_section(const ag_proof *proof, uint32_t layer, ag_value_range played) {
    const double start = ag_timeline_in(proof, layer)->starts[proof->state.layers[layer].section];
    const ag_value_range rate = ag_rate_in(proof, layer);
    const ag_ticks least = ticks_between(start, played.low, rate.high),
                   most = ticks_between(start, played.high, rate.low);
    return (ag_tick_range){least < most ? least : most, most};
}

static ag_tick_range length_of_section(const ag_proof *proof, uint32_t layer) {
    const double end = ag_timeline_in(proof, layer)->starts[proof->state.layers[layer].section + 1];
    return ticks_into_section(proof, layer, (ag_value_range){end, end});
}

/* ---- Starting ---- */

/* Puts the playback anywhere in a range of played counts. */
static void place_playback(ag_proof *proof, uint32_t layer, ag_value_range played) {
    const ag_timeline *timeline = ag_timeline_in(proof, layer);
    uint32_t first = 0, last = 0;
    memset(ag_open_windows_in(proof, layer), 0, proof->graph->event_names.count);
    proof->run.move.moved_on |= ag_layer_bit(layer);
    for (uint32_t next = 1;
         next < timeline->section_count && timeline->starts[next] <= played.high + timeline->tolerance; next++) {
        first += timeline->starts[next] <= played.low + timeline->tolerance;
        last++;
    }
    proof->state.layers[layer].section = (uint16_t)(first + ag_decide(proof, AG_OPPONENT, last - first + 1));
    ag_tick_range elapsed = ticks_into_section(proof, layer, played);
    /* Rounding must not put it past the section's end, where no state can be. */
    if (elapsed.least == AG_ENDLESS || elapsed.least >= length_of_section(proof, layer).most)
        elapsed.least = elapsed.least && elapsed.least < AG_ENDLESS ? elapsed.least - 1 : 0;
    ag_set_clock(proof->state.zone, ag_section_clock(layer), elapsed);
}

/* Any seed may be given, so the player picks the option. But `repeat: false` may bar the one that is wanted. */
static uint32_t decide_option(ag_proof *proof, uint32_t requested) {
    const ag_choice_def *choices = ag_graph_choices(proof->graph);
    const ag_node_def *node = &ag_graph_nodes(proof->graph)[choices[requested].node];
    if (!node->is_random || requested != node->choices.first) return requested;
    const bool is_free = node->last_option_cell == AG_NO_ID && !node->may_loop;
    const uint32_t option = requested + ag_decide(proof, is_free ? AG_PLAYER : AG_OPPONENT, node->choices.count);
    proof->run.has_ended |= choices[option].weight == 0;
    return option;
}

/* A layer's `luck` says how the random waits of this visit turn out: in any way, all at their longest, or one at its
 * shortest and the others at their longest. That one's index is added to the last value. */
enum { ANY_WAITS, LONGEST_WAITS, ONE_SHORTEST_WAIT };

static const ag_transition_def *wait_at(const ag_proof *proof, const ag_timeline *timeline, uint32_t index) {
    return &ag_graph_transitions(proof->graph)[timeline->waits[index]];
}

/* The player may count on luck where a random wait races with another timer. */
static uint32_t decide_luck(ag_proof *proof, const ag_timeline *timeline) {
    if (!ag_is_contest(proof) || timeline->wait_count + timeline->section_count <= 2) return ANY_WAITS;
    uint32_t lucks[ONE_SHORTEST_WAIT + AG_MAX_WAITS] = {ANY_WAITS, LONGEST_WAITS}, count = ONE_SHORTEST_WAIT;
    for (uint32_t i = 0; i < timeline->wait_count; i++) {
        const double *after = wait_at(proof, timeline, i)->after;
        if (after[0] < after[1]) lucks[count++] = ONE_SHORTEST_WAIT + i;
    }
    return count > ONE_SHORTEST_WAIT ? lucks[ag_decide(proof, AG_PLAYER, count)] : ANY_WAITS;
}

static ag_tick_range length_of_wait(const ag_proof *proof, uint32_t layer, uint32_t index) {
    const ag_timeline *timeline = ag_timeline_in(proof, layer);
    const ag_transition_def *wait = wait_at(proof, timeline, index);
    const ag_ticks least = ag_ticks_of(wait->after[0]), most = ag_ticks_of(wait->after[1]);
    const uint32_t luck = proof->state.layers[layer].luck;
    if (luck == ANY_WAITS) return (ag_tick_range){least, most};
    const bool is_shortest =
        luck != LONGEST_WAITS && wait_at(proof, timeline, luck - ONE_SHORTEST_WAIT)->draw_key == wait->draw_key;
    return is_shortest ? (ag_tick_range){least, least} : (ag_tick_range){most, most};
}

void ag_start_playing(ag_proof *proof, uint32_t layer, uint32_t requested, const ag_transition_def *how,
                      bool may_resume) {
    const uint32_t choice = decide_option(proof, requested);
    if (proof->run.has_ended) return;
    const ag_timeline **timeline = &proof->timelines[choice];
    if (!*timeline) *timeline = ag_make_timeline(&proof->subject, choice, &proof->memory, &proof->arena);
    if (!*timeline) {
        ag_stop_proof(proof, AG_PROOF_TOO_LARGE);
        return;
    }
    /* The variables decide where `sync` starts a playback if they drive its source, or set its direction. */
    const bool is_steered = node_def_in(proof, layer)->driver != AG_NO_ID || (*timeline)->is_backward == AG_EITHER;
    proof->state.header.has_seen_motion |= how->sync && is_steered && (*timeline)->section_count > 1;
    ag_proof_layer *state = &proof->state.layers[layer];
    *state = (ag_proof_layer){.choice = (uint16_t)choice,
                              .request = state->request,
                              .luck = (uint16_t)decide_luck(proof, *timeline),
                              .interruptible = AG_INTERRUPTED_BY_ALL,
                              .has_cycle = AG_EITHER};
    ag_set_clock(proof->state.zone, ag_entry_clock(layer), (ag_tick_range){0, 0});
    const double below_one = 1 - 2 * (*timeline)->tolerance;
    ag_value_range played = {how->offset, how->offset};
    if (how->sync) played = (ag_value_range){0, (*timeline)->may_end ? 1 : below_one};
    if (may_resume && (*timeline)->may_be_resumed) played = (ag_value_range){0, below_one};
    place_playback(proof, layer, played);
}

/* Whether the inputs can keep the node going in its direction, whatever conditions they must meet. */
static bool is_rate_in_hand(const ag_proof *proof, uint32_t layer) {
    const uint32_t multiplier = node_def_in(proof, layer)->multiplier;
    return multiplier != AG_NO_ID && !proof->subject.variables[multiplier].is_tested;
}

/* Once the inputs are frozen, only a damped variable can turn a node round: as its multiplier, or by giving its blend a
 * cycle. */
static bool may_rewind(const ag_proof *proof, uint32_t layer, bool has_new_inputs) {
    const ag_timeline *timeline = ag_timeline_in(proof, layer);
    const uint32_t multiplier = node_def_in(proof, layer)->multiplier;
    const bool is_damped = multiplier != AG_NO_ID && ag_variable_at(proof->graph, multiplier)->damping > 0;
    const bool may_change = has_new_inputs || is_damped || timeline->any_tempo.has_cycle == AG_EITHER;
    return timeline->may_rewind && timeline->section_count > 1 && may_change;
}

/* Whether the node is set back depends on its multiplier and on the variant. So the player may not choose those after
 * seeing the outcome. */
static void commit_to_direction(ag_proof *proof, uint32_t layer) {
    const uint32_t multiplier = node_def_in(proof, layer)->multiplier;
    if (multiplier != AG_NO_ID && !is_rate_in_hand(proof, layer)) ag_decide_tests_of(proof, multiplier);
    if (ag_timeline_in(proof, layer)->may_loop) ag_decide_variant(proof);
}

void ag_maybe_rewind(ag_proof *proof, uint32_t layer, bool has_new_inputs) {
    const ag_timeline *timeline = ag_timeline_in(proof, layer);
    if (!may_rewind(proof, layer, has_new_inputs)) return;
    if (ag_is_contest(proof)) commit_to_direction(proof, layer);
    const bool is_avoidable =
        is_rate_in_hand(proof, layer) && !timeline->may_loop && node_def_in(proof, layer)->rate > 0;
    if (!ag_decide_truth(proof, is_avoidable ? AG_PLAYER : AG_OPPONENT, AG_EITHER)) return;
    proof->run.move.is_unsure |= is_avoidable;
    place_playback(proof, layer, (ag_value_range){0, 1});
}

/* ---- Timers ---- */

/* A timer's kind is one of these, or else the index of a wait. */
enum { SECTION_ENDS = AG_MAX_WAITS, FADE_ENDS, MOST_TIMERS };

typedef struct layer_timer {
    uint32_t kind, clock;
    ag_tick_range due; /* what its clock may read when it comes. It comes by `most` at the latest */
} layer_timer;

static uint32_t add_timer(layer_timer *timers, uint32_t count, layer_timer added) {
    if (added.due.least == AG_ENDLESS) return count;
    if (added.due.most == 0) added.due.most = 1; /* so that there is a time before it */
    timers[count] = added;
    return count + 1;
}

static uint32_t list_timers(const ag_proof *proof, uint32_t layer, layer_timer timers[MOST_TIMERS]) {
    const ag_proof_layer *state = &proof->state.layers[layer];
    const ag_timeline *timeline = ag_timeline_in(proof, layer);
    uint32_t count =
        add_timer(timers, 0, (layer_timer){SECTION_ENDS, ag_section_clock(layer), length_of_section(proof, layer)});
    if (state->interruptible != AG_INTERRUPTED_BY_ALL)
        count = add_timer(timers, count, (layer_timer){FADE_ENDS, ag_entry_clock(layer), state->fade});
    for (uint32_t i = 0; i < timeline->wait_count; i++) {
        if (state->waits_over >> i & 1) continue;
        count = add_timer(timers, count, (layer_timer){i, ag_entry_clock(layer), length_of_wait(proof, layer, i)});
    }
    return count;
}

bool ag_has_timers(const ag_proof *proof) {
    layer_timer timers[MOST_TIMERS];
    for (uint32_t layer = 0; layer < proof->subject.layer_count; layer++)
        if (list_timers(proof, layer, timers)) return true;
    return false;
}

/* Lets the clocks run for as long as no timer is overdue. `relation` says whether they may reach a timer's `most`. */
static void run_clocks(ag_proof *proof, unsigned relation) {
    const ag_zone zone = proof->state.zone;
    ag_run_clocks(zone);
    for (uint32_t layer = 0; layer < proof->subject.layer_count; layer++) {
        layer_timer timers[MOST_TIMERS];
        for (uint32_t i = list_timers(proof, layer, timers); i-- > 0;) {
            proof->run.has_ended |=
                !ag_narrow_zone(zone, (ag_clock_limit){timers[i].clock, relation, timers[i].due.most});
            proof->solver.steps += zone.clocks * zone.clocks / 4;
        }
    }
}

/* Whether the timer must come, unless the node's multiplier is 0. */
static bool comes_if_multiplied(const ag_proof *proof, uint32_t layer, const layer_timer *timer) {
    const ag_tempo tempo = tempo_in(proof, layer);
    const bool has_cycle = tempo.has_cycle == AG_TRUE || proof->state.layers[layer].has_cycle == AG_TRUE;
    return timer->kind == SECTION_ENDS && has_cycle && tempo.rate.low > 0;
}

/* Notes what the player can count on. Returns whether the inputs can make the timer come, whatever conditions they must
 * meet. */
static bool note_timer(ag_proof *proof, uint32_t layer, const layer_timer *timer) {
    if (timer->due.most < AG_ENDLESS) {
        proof->run.move.awaited |= ag_layer_bit(layer);
        return true;
    }
    if (!comes_if_multiplied(proof, layer, timer)) return false;
    if (multiplier_in(proof, layer).low > 0 || is_rate_in_hand(proof, layer)) return true;
    proof->run.needed_multiplier = node_def_in(proof, layer)->multiplier;
    return false;
}

static bool decide_timer(ag_proof *proof, const layer_timer *timer) {
    return ag_narrow_either_way(proof, (ag_clock_limit){timer->clock, AG_GREATER | AG_EQUAL, timer->due.least},
                                (ag_clock_limit){timer->clock, AG_LESS, timer->due.most});
}

static void fire_timer(ag_proof *proof, uint32_t layer, uint32_t kind) {
    ag_proof_layer *state = &proof->state.layers[layer];
    const ag_timeline *timeline = ag_timeline_in(proof, layer);
    proof->run.move.moved_on |= ag_layer_bit(layer);
    if (kind == SECTION_ENDS) {
        state->section =
            (uint16_t)(state->section + 1U < timeline->section_count ? state->section + 1U : timeline->repeats_from);
        ag_set_clock(proof->state.zone, ag_section_clock(layer), (ag_tick_range){0, 0});
        state->fired.section = true;
    } else if (kind == FADE_ENDS) {
        state->interruptible = AG_INTERRUPTED_BY_ALL;
        state->fade = (ag_tick_range){0, 0};
        state->fired.fade = true;
    } else {
        state->waits_over |= 1U << kind;
        state->fired.waits |= 1U << kind;
    }
}

bool ag_fire_timers(ag_proof *proof) {
    bool has_fired = false, has_sure_timer = false;
    run_clocks(proof, AG_LESS | AG_EQUAL);
    for (uint32_t layer = 0; layer < proof->subject.layer_count; layer++) {
        layer_timer timers[MOST_TIMERS];
        for (uint32_t i = list_timers(proof, layer, timers); i-- > 0 && !proof->run.has_ended;) {
            has_sure_timer |= note_timer(proof, layer, &timers[i]);
            if (!decide_timer(proof, &timers[i])) continue;
            fire_timer(proof, layer, timers[i].kind);
            has_fired = true;
        }
    }
    if (has_sure_timer) proof->run.needed_multiplier = AG_NONE;
    proof->run.move.is_unsure |= !has_sure_timer && proof->run.needed_multiplier == AG_NONE;
    return has_fired;
}

/* A clock's horizon is the most that any of its timers compares it with. One that has none is forgotten. */
static void find_horizons(ag_proof *proof, uint32_t layer) {
    const uint32_t clocks[] = {ag_entry_clock(layer), ag_section_clock(layer)};
    layer_timer timers[MOST_TIMERS];
    const uint32_t count = list_timers(proof, layer, timers);
    for (size_t k = 0; k < AG_COUNT(clocks); k++) {
        ag_ticks horizon = -1;
        for (uint32_t i = 0; i < count; i++) {
            const ag_ticks last = timers[i].due.most < AG_ENDLESS ? timers[i].due.most : timers[i].due.least;
            if (timers[i].clock == clocks[k] && last > horizon) horizon = last;
        }
        if (horizon < 0) ag_forget_clock(proof->state.zone, clocks[k]);
        proof->horizons[clocks[k]] = horizon < 0 ? 0 : horizon;
    }
}

void ag_forget_idle_clocks(ag_proof *proof) {
    const ag_zone zone = proof->state.zone;
    for (uint32_t layer = 0; layer < proof->subject.layer_count; layer++) find_horizons(proof, layer);
    if (!is_frozen(proof)) ag_forget_clock(zone, AG_DEADLINE_CLOCK);
    ag_widen_zone(zone, proof->horizons, proof->clock_groups);
    proof->solver.steps += zone.clocks * zone.clocks * (zone.clocks + 4) / 8;
}

void ag_let_time_pass(ag_proof *proof) {
    run_clocks(proof, AG_LESS);
    ag_forget_idle_clocks(proof);
}
