/* Reads an avatar mask, which switches transforms for a generic rig, and parts of the body for a humanoid one. */
#include "unity.h"

#include <string.h>

/* The field m_Mask has this many hexadecimal digits for each part of the body. All are 0 if the part is off. */
enum { DIGITS_OF_A_PART = 8 };

#define ARM(side) "Hips/Spine/" side "Shoulder"
#define FINGER(part, side, finger) \
    { part, ARM(side) "/" side finger "Proximal" }
#define FINGERS(part, side)                                                                 \
    FINGER(part, side, "Thumb"), FINGER(part, side, "Index"), FINGER(part, side, "Middle"), \
        FINGER(part, side, "Ring"), FINGER(part, side, "Little")

/* The bone at which each part starts, by Unity's own names for them. The remaining parts are IK goals. */
static const struct {
    size_t part;
    const char *path;
} bones[] = {
    {0, "Hips"},      {1, "Hips/Spine"}, {2, "Hips/Spine/Neck"}, {3, "Hips/LeftUpperLeg"}, {4, "Hips/RightUpperLeg"},
    {5, ARM("Left")}, {6, ARM("Right")}, FINGERS(7, "Left"),     FINGERS(8, "Right")};

static bool read_body(const char *digits, masked_path *paths) {
    bool has_off = false;
    for (size_t i = 0; i < AG_COUNT(bones); i++) {
        const size_t start = bones[i].part * DIGITS_OF_A_PART;
        paths[i] =
            (masked_path){bones[i].path, strlen(digits) <= start || strspn(digits + start, "0") < DIGITS_OF_A_PART};
        has_off |= !paths[i].is_on;
    }
    return has_off;
}

void read_mask(unity_reader *reader, unity_value reference, machine_layer *layer) {
    const state_machine *machine = reader->machine;
    const origin of = {place_of_value(reference), layer->origin.what};
    const unity_object *mask = follow_to(reader, reference, CLASS_MASK);
    if (!mask && !is_null(reference)) note_missing_mask(layer, of, reference_key(reference));
    if (!mask) return;
    ag_array transforms = {0};
    bool has_off = false;
    FOR_ITEMS (element, field_of(mask->fields, "m_Elements")) {
        const masked_path path = {text_at(element, "m_Path"), number_at(element, "m_Weight", 1) > 0.5};
        JOB_PUSH(machine->job, &transforms, masked_path) = path;
        has_off |= *path.path && !path.is_on;
    }
    masked_path body[AG_COUNT(bones)];
    const bool has_part_off = read_body(text_at(mask->fields, "m_Mask"), body);
    if (has_off) {
        set_mask(layer, of, transforms.items, transforms.count);
        if (has_part_off)
            part_lost(of, "its mask switches off both transforms and humanoid parts, and only the transforms count");
    } else if (has_part_off) {
        set_mask(layer, of, body, AG_COUNT(bones));
        part_changed(of,
                     "its mask is for a humanoid, so it names Unity's bones, such as 'Spine', and not your skeleton's");
    }
}
