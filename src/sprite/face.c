/* From a direction of movement to a facing's angle. */
#include "blend/polar.h"

#include <animgraph/sprite.h>

/* Rounds away the arc tangent's error, so that a diagonal is exactly 45 degrees, and a tie. */
enum { PARTS_OF_A_DEGREE = 1024 };

ag_status ag_face(ag_instance *instance, ag_variable facing, float x, float y) {
    float degrees;
    const ag_status status = ag_get_float(instance, facing, &degrees);
    if (status) return status;
    if (!isfinite(x) || !isfinite(y)) return AG_ERROR_BAD_VALUE;
    const float length = ag_max_float(fabsf(x), fabsf(y));
    if (length == 0) return AG_OK;
    const double parts = ag_nearest((double)polar_angle(x / length, y / length) * (180 * PARTS_OF_A_DEGREE / AG_PI));
    degrees = (float)(parts / PARTS_OF_A_DEGREE);
    return ag_snap_float(instance, facing, degrees < 0 ? degrees + 360 : degrees);
}
