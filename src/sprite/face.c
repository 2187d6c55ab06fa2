/* Turns a direction of movement into a facing's angle. The code works on the bits of floats and avoids branches, since
 * a processor cannot predict which characters of a crowd move, or which way. */
#include "base/float_mode.h"
#include "base/maths.h"
#include "eval/variables.h"

#include <float.h>

/* If the bits of two lengths differ by this, one is 2^24 times the other. The slope then counts as 0, so that its
 * powers cannot be denormal. */
enum { NEGLIGIBLE = 24 << (FLT_MANT_DIG - 1) };

/* The arc tangent in degrees, for t from 0 to 1: a minimax fit that is within 0.0001. The one in base/maths.h is finer,
 * and slower. */
AG_INLINE float arc_tangent(float t) {
    const float s = t * t, s2 = s * s;
    const float high = (11.089047F - 6.6707461F * s) + s2 * (3.0164711F - 0.67145705F * s);
    return t * ((57.294474F - 19.057884F * s) + s2 * high);
}

/* The angle is rounded to 1/1024 of a degree, which removes the fit's error, so that a diagonal is exactly 45 degrees.
 * `slope` is the shorter of x and y over the longer. */
AG_INLINE float degrees_of(unsigned octant, float slope) {
    static const float axes[] = {0, 90, 180, 90, 360, 270, 180, 270}, senses[] = {1, -1, -1, 1, -1, 1, 1, -1};
    const float coarse = 0x1p13F; /* floats of this size are 1/1024 apart, so adding it rounds */
    return (axes[octant] + coarse) + senses[octant] * arc_tangent(slope) - coarse;
}

static void store_if(bool wanted, ag_instance *instance, const ag_variable_def *variable, uint32_t cell,
                     ag_cell value) {
    const uint32_t kept = instance->cells[cell].bits;
    ag_store_cell(instance, variable, cell, (ag_cell){.bits = kept ^ ((kept ^ value.bits) & (0U - wanted))});
}

/* `x` and `y` are the bits of floats. Without the sign bit, they compare as the floats' magnitudes do. */
AG_INLINE ag_status face(ag_instance *instance, const ag_variable_def *def, uint32_t x, uint32_t y) {
    const uint32_t across = x & INT32_MAX, up = y & INT32_MAX;
    ag_cell shorter = {.bits = across < up ? across : up}, longer = {.bits = across > up ? across : up};
    const bool moves = longer.bits != 0;
    shorter.bits &= 0U - (longer.bits - shorter.bits < NEGLIGIBLE);
    longer.bits |= (uint32_t)!moves << 30; /* avoids 0 / 0 */
    const unsigned octant = (unsigned)(across < up) + 2U * (x > ag_bits_of(-0.0F)) + 4U * (y > ag_bits_of(-0.0F));
    const float degrees = degrees_of(octant, ag_pin(shorter.number) / longer.number);
    const ag_cell value = {.number = ag_clamp_float(degrees, def->min.number, def->max.number)};
    store_if(moves, instance, def, def->set_cell, value);
    if (def->cell != def->set_cell) store_if(moves, instance, def, def->cell, value);
    return AG_OK;
}

AG_NOINLINE static ag_status face_in_default_mode(ag_instance *instance, const ag_variable_def *def, uint32_t x,
                                                  uint32_t y) {
    const ag_float_mode host = ag_enter_float_mode();
    const ag_status status = face(instance, def, x, y);
    ag_leave_float_mode(host);
    return status;
}

ag_status ag_face(ag_instance *instance, ag_variable facing, float x, float y) {
    const ag_variable_def *def;
    const ag_status status = ag_check_variable(instance, facing, AG_TYPE_FLOAT, AG_TYPE_FLOAT, &def);
    if (status) return status;
    const uint32_t across = ag_bits_of(x) & INT32_MAX, up = ag_bits_of(y) & INT32_MAX;
    const uint32_t longer = across > up ? across : up;
    if (AG_UNLIKELY(!ag_is_finite(longer))) return AG_ERROR_BAD_VALUE;
    const bool is_tiny = longer - 1 < ag_bits_of(FLT_MIN) + NEGLIGIBLE;
    if (AG_UNLIKELY(is_tiny || def->has_denormal_limit || !ag_rounds_to_nearest()))
        return face_in_default_mode(instance, def, ag_bits_of(x), ag_bits_of(y));
    return face(instance, def, ag_bits_of(x), ag_bits_of(y));
}
