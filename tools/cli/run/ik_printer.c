/* Prints what `run --pose --explain` says about each item of the graph's `ik`. */
#include "common/json_writer.h"
#include "load/format.h"
#include "run.h"

typedef struct ik_result {
    ag_ik_info info;
    ag_ik_state state;
    const char *type, *joint; /* the joint is the pelvis, or else the last */
} ik_result;

/* Returns false past the last item. */
static bool find_result(scenario_player *player, uint32_t ik, ik_result *result) {
    if (!player->explains || ag_describe_ik(player->graph, ik, &result->info) != AG_OK) return false;
    result->type = ag_aim_keys.keys[AG_IK_TYPE].words[result->info.type];
    result->joint = ag_ik_joint(player->graph, ik, result->info.type == AG_IK_FEET ? 0 : result->info.joint_count - 1);
    return ag_get_ik(posed_frame(player)->pose, ag_character_rig(player->character), player->instance, ik,
                     &result->state) == AG_OK;
}

void add_json_ik(ag_text *json, scenario_player *player) {
    if (!player->explains || !ag_ik_count(player->graph)) return;
    json_open_list(json, "ik");
    ik_result result;
    for (uint32_t ik = 0; find_result(player, ik, &result); ik++) {
        json_open_object(json, NULL);
        json_string(json, "type", result.type);
        json_string(json, "joint", result.joint);
        json_float(json, "weight", result.state.weight);
        switch (result.info.type) {
        case AG_IK_TWO_BONE: json_float(json, "distance", (float)result.state.distance); break;
        case AG_IK_AIM: json_float(json, "degrees", (float)result.state.degrees); break;
        case AG_IK_FEET: json_float(json, "drop", (float)result.state.drop); break;
        }
        json_close_object(json);
    }
    json_close_list(json);
}

static void add_outcome(ag_text *text, const scenario_player *player, const ik_result *result) {
    const ag_ik_state *state = &result->state;
    float limit = result->info.limit.number;
    ag_get_float(player->instance, result->info.limit.variable, &limit);
    switch (result->info.type) {
    case AG_IK_TWO_BONE: ag_text_printf(text, "is %.3f from its target", state->distance); break;
    case AG_IK_AIM: ag_text_printf(text, "points %.1f degrees from its target", state->degrees); break;
    case AG_IK_FEET: ag_text_printf(text, "is lowered by %.3f", state->drop); break;
    }
    if (result->info.type == AG_IK_AIM && limit < 180) ag_text_printf(text, ", with a limit of %g", (double)limit);
    if (state->weight < 1) ag_text_printf(text, ", at a weight of %g", (double)state->weight);
    if (state->weight < 1 && result->info.weight.variable != AG_NONE)
        add_printable(text, " (%s)", ag_variable_name(player->graph, result->info.weight.variable));
}

void add_ik_rows(ag_text *text, const table *layout, scenario_player *player) {
    ik_result result;
    for (uint32_t ik = 0; find_result(player, ik, &result); ik++) {
        start_row(text, layout, NO_TIME, AG_NONE);
        add_printable(text, "? %s: %s ", result.type, result.joint);
        add_outcome(text, player, &result);
        ag_text_add(text, "\n");
    }
}
