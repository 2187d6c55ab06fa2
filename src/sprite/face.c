/* From a direction of movement to a facing's angle. Who in a crowd moves, and which way, is too hard to predict for a
 * branch. */
#include "base/float_mode.h"
#include "base/maths.h"
#include "eval/variables.h"

#include <float.h>

/* In degrees, on [0, 1]: a minimax fit that is within 0.0001. The blends' is finer, and slower. */
AG_INLINE float arc_tangent(float t) {
    const float s = t * t, s2 = s * s;
    const float high = (11.089047F - 6.6707461F * s) + s2 * (3.0164711F - 0.67145705F * s);
    return t * ((57.294474F - 19.057884F * s) + s2 * high);
}

/* Rounded to 1/1024 of a degree, which takes away the fit's error: a diagonal is exactly 45, and a tie. `slope` is the
 * shorter of x and y over the longer. */
AG_INLINE float degrees_of(float x, float y, float slope) {
    static const float axes[] = {0, 90, 180, 90, 360, 270, 180, 270}, senses[] = {1, -1, -1, 1, -1, 1, 1, -1};
    const float coarse = 0x1p13F; /* the floats above it are that far apart */
    const unsigned octant = (unsigned)(fabsf(x) < fabsf(y)) + 2U * (x < 0) + 4U * (y < 0);
    return (axes[octant] + coarse) + senses[octant] * arc_tangent(slope) - coarse;
}

static void store_if(bool wanted, ag_instance *instance, const ag_variable_def *variable, uint32_t slot,
                     ag_slot value) {
    const uint32_t kept = instance->slots[slot].bits;
    ag_store_slot(instance, variable, slot, (ag_slot){.bits = kept ^ ((kept ^ value.bits) & (0U - wanted))});
}

AG_INLINE ag_status face(ag_instance *instance, const ag_variable_def *it, float x, float y) {
    /* The bits of lengths are in the order of their sizes, with those of NaN last. */
    const ag_slot across = {.number = fabsf(x)}, up = {.number = fabsf(y)};
    ag_slot longer = {.bits = across.bits > up.bits ? across.bits : up.bits};
    if (AG_UNLIKELY(longer.bits > (ag_slot){.number = FLT_MAX}.bits)) return AG_ERROR_BAD_VALUE;
    const bool moves = longer.bits != 0;
    longer.bits |= (uint32_t)!moves << 30; /* anything but 0 / 0 */
    const float degrees = degrees_of(x, y, ag_min_float(across.number, up.number) / longer.number);
    const ag_slot value = {.number = ag_clamp_float(degrees, it->min.number, it->max.number)};
    store_if(moves, instance, it, it->set_slot, value);
    if (it->slot != it->set_slot) store_if(moves, instance, it, it->slot, value);
    return AG_OK;
}

ag_status ag_face(ag_instance *instance, ag_variable facing, float x, float y) {
    const ag_variable_def *it;
    ag_status status = ag_check_variable(instance, facing, AG_TYPE_FLOAT, AG_TYPE_FLOAT, &it);
    if (status) return status;
    const ag_float_mode host = ag_enter_float_mode();
    status = face(instance, it, ag_pin(x), ag_pin(y));
    ag_leave_float_mode(host);
    return status;
}
