#include "pose_printer.h"

#include "base/maths.h"
#include "common/console.h"
#include "common/json_writer.h"

bool poser_start(poser *it, player *source, const ag_rig *rig, bool has_root) {
    source->moving = has_root ? rig : NULL;
    const ag_model *model = ag_rig_model(rig);
    *it = (poser){rig, model, ag_pose_create(model, NULL), ag_inertia_create(model), .has_root = has_root};
    uint32_t widest = 0;
    ag_curve_info curve;
    for (ag_curve id = 0; ag_describe_curve(model, id, &curve) == AG_OK; id++)
        if (curve.width > widest) widest = curve.width;
    AG_APPEND(console_memory(), &it->matrices, ag_matrix, ag_joint_count(model));
    AG_APPEND(console_memory(), &it->values, float, widest);
    if (!it->pose || !it->inertia) console_memory()->failed = true;
    return !console_memory()->failed;
}

void poser_free(poser *it) {
    ag_pose_destroy(it->pose);
    ag_inertia_destroy(it->inertia);
    ag_array_free(console_memory(), &it->matrices);
    ag_array_free(console_memory(), &it->values);
}

void poser_update(poser *it, const player *source) {
    if (!it->rig) return;
    ag_pose_inertialize(it->pose, it->rig, source->output, 0, (float)source->step->dt, it->inertia);
    ag_pose_matrices(it->pose, it->matrices.items, it->matrices.count);
    it->motion = source->motion;
}

static const float *place_of(const poser *it, ag_joint joint) {
    return AG_ITEMS(it->matrices, ag_matrix)[joint].m + 12;
}

static const float *values_of(const poser *it, ag_curve curve) {
    ag_pose_curve(it->pose, curve, it->values.items, it->values.count);
    return it->values.items;
}

/* Adding 0 turns -0 into 0. */
static void add_list(ag_text *json, const char *key, const float *numbers, uint32_t count) {
    json_open_list(json, key);
    for (uint32_t i = 0; i < count; i++) json_float(json, NULL, numbers[i] + 0.0F);
    json_close_list(json);
}

static void add_json_curves(ag_text *json, const poser *it) {
    json_open_object(json, "curves");
    ag_curve_info curve;
    for (ag_curve id = 0; ag_describe_curve(it->model, id, &curve) == AG_OK; id++)
        add_list(json, curve.name, values_of(it, id), curve.width);
    json_close_object(json);
}

void add_json_pose(ag_text *json, const poser *it) {
    if (!it->rig) return;
    json_open_object(json, "joints");
    ag_joint_info joint;
    for (ag_joint id = 0; ag_describe_joint(it->model, id, &joint) == AG_OK; id++)
        add_list(json, joint.name, place_of(it, id), 3);
    json_close_object(json);
    if (ag_curve_count(it->model)) add_json_curves(json, it);
    if (!it->has_root) return;
    json_open_object(json, "root");
    add_list(json, "translation", it->motion.translation, 3);
    json_float(json, "turn", it->motion.turn + 0.0F);
    json_close_object(json);
}

/* The numbers come first, so that they line up whatever the names are. */
static void start_numbers(ag_text *text, const table *layout, char sign, const float *numbers, uint32_t count) {
    start_row(text, layout, NO_TIME, AG_NONE);
    ag_text_append(text, &sign, 1);
    for (uint32_t i = 0; i < count; i++) ag_text_printf(text, " %8.3f", fabsf(numbers[i]) < 0.0005F ? 0 : numbers[i]);
}

static void end_with_name(ag_text *text, const char *name) {
    add_printable(text, "  %s", name);
    ag_text_add(text, "\n");
}

void write_table_pose(const table *layout, const poser *it) {
    ag_text text = console_text();
    ag_joint_info joint;
    for (ag_joint id = 0; ag_describe_joint(it->model, id, &joint) == AG_OK; id++) {
        start_numbers(&text, layout, '@', place_of(it, id), 3);
        end_with_name(&text, joint.name);
    }
    ag_curve_info curve;
    for (ag_curve id = 0; ag_describe_curve(it->model, id, &curve) == AG_OK; id++) {
        start_numbers(&text, layout, '~', values_of(it, id), curve.width);
        end_with_name(&text, curve.name);
    }
    if (it->has_root) {
        start_numbers(&text, layout, '+', it->motion.translation, 3);
        ag_text_printf(&text, "  root motion, and a turn of %.1f degrees\n", it->motion.turn * 180 / AG_PI + 0.0);
    }
    console_write(stdout, &text);
}
