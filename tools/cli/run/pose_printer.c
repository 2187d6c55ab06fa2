/* Prints what `run --pose` adds to each update: the joints' positions, the curves and root motion. */
#include "base/maths.h"
#include "common/json_writer.h"
#include "run.h"

/* A smaller number is shown as 0.000, and never as -0.000. */
#define SMALLEST_SHOWN 0.0005F

bool pose_printer_start(pose_printer *printer, scenario_player *source, const input *file) {
    *printer = (pose_printer){.player = source, .motion = file->has_root_joint ? &source->frame.root_motion : NULL};
    return poser_start(&printer->poser, source, file->rig, true, file->has_root_joint);
}

/* Adding 0 turns -0 into 0. */
static void add_list(ag_text *json, const char *key, const float *numbers, uint32_t count) {
    json_open_list(json, key);
    for (uint32_t i = 0; i < count; i++) json_float(json, NULL, numbers[i] + 0.0F);
    json_close_list(json);
}

static void add_json_curves(ag_text *json, const pose_printer *printer) {
    json_open_object(json, "curves");
    ag_curve_info curve;
    for (ag_curve id = 0; ag_describe_curve(printer->poser.model, id, &curve) == AG_OK; id++)
        add_list(json, curve.name, posed_frame(printer->player)->curves[id], curve.width);
    json_close_object(json);
}

void add_json_pose(ag_text *json, pose_printer *printer) {
    if (!printer->player) return;
    json_open_object(json, "joints");
    ag_joint_info joint;
    for (ag_joint id = 0; ag_describe_joint(printer->poser.model, id, &joint) == AG_OK; id++)
        add_list(json, joint.name, joint_position(printer->player, id), 3);
    json_close_object(json);
    if (ag_curve_count(printer->poser.model)) add_json_curves(json, printer);
    add_json_ik(json, printer->player);
    if (!printer->motion) return;
    json_open_object(json, "root");
    add_list(json, "translation", printer->motion->translation, 3);
    json_float(json, "turn", printer->motion->turn + 0.0F);
    json_close_object(json);
}

/* The numbers come first, so that they line up whatever the names are. */
static void add_pose_row(ag_text *text, const table *layout, char sign, const float *numbers, uint32_t count,
                         const char *label) {
    start_row(text, layout, NO_TIME, AG_NONE);
    ag_text_append(text, &sign, 1);
    for (uint32_t i = 0; i < count; i++)
        ag_text_printf(text, " %8.3f", fabsf(numbers[i]) < SMALLEST_SHOWN ? 0 : numbers[i]);
    add_printable(text, "  %s", label);
    ag_text_add(text, "\n");
}

void write_table_pose(const table *layout, pose_printer *printer) {
    ag_text text = console_text();
    ag_joint_info joint;
    for (ag_joint id = 0; ag_describe_joint(printer->poser.model, id, &joint) == AG_OK; id++)
        add_pose_row(&text, layout, '@', joint_position(printer->player, id), 3, joint.name);
    ag_curve_info curve;
    for (ag_curve id = 0; ag_describe_curve(printer->poser.model, id, &curve) == AG_OK; id++)
        add_pose_row(&text, layout, '~', posed_frame(printer->player)->curves[id], curve.width, curve.name);
    if (printer->motion) {
        char label[128];
        snprintf(label, sizeof label, "root motion, and a turn of %.1f degrees",
                 printer->motion->turn * 180 / AG_PI + 0.0);
        add_pose_row(&text, layout, '+', printer->motion->translation, 3, label);
    }
    if (printer->player) add_ik_rows(&text, layout, printer->player);
    console_write(stdout, &text);
}
