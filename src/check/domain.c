/* Interval arithmetic on the domain of one variable. */
#include "check/domain.h"

#include "base/maths.h"
#include "base/text.h"

#include <float.h>
#include <string.h>

/* It is a double, so that a host that flushes denormal floats to 0 cannot change it. */
#define FLOAT_AFTER_ZERO 0x1p-149

/* The smallest int or float that is at least `bound`, or with `strict` above it. */
static double smallest_from(const ag_domain *domain, double bound, bool strict) {
    if (domain->whole) return strict ? floor(bound) + 1 : -floor(-bound);
    const float nearest = (float)ag_clamp(bound, -FLT_MAX, FLT_MAX);
    if ((double)nearest > bound || (!strict && (double)nearest == bound)) return nearest;
    return nearest == 0 ? FLOAT_AFTER_ZERO : (double)nextafterf(nearest, INFINITY);
}

/* Narrows each of the two intervals by the other. Returns whether any value is left. */
static bool reconcile(ag_value_range *value, ag_value_range *magnitude) {
    value->low = ag_max(value->low, -magnitude->high);
    value->high = ag_min(value->high, magnitude->high);
    if (value->low > -magnitude->low) value->low = ag_max(value->low, magnitude->low);
    if (value->high < magnitude->low) value->high = ag_min(value->high, -magnitude->low);
    magnitude->low = ag_max(magnitude->low, ag_max(value->low, -value->high));
    magnitude->high = ag_min(magnitude->high, ag_max(-value->low, value->high));
    return value->low <= value->high && magnitude->low <= magnitude->high;
}

ag_domain ag_declared_domain(const ag_variable_def *variable) {
    ag_domain domain = {{ag_cell_number(variable, variable->min), ag_cell_number(variable, variable->max)},
                        {0, (double)INFINITY},
                        variable->type != AG_TYPE_FLOAT};
    reconcile(&domain.value, &domain.magnitude);
    return domain;
}

bool ag_narrow_domain(ag_domain *domain, bool absolute, unsigned outcomes, ag_value_range other) {
    ag_value_range *range = absolute ? &domain->magnitude : &domain->value;
    const bool strict = !(outcomes & AG_EQUAL);
    if (!(outcomes & AG_LESS) && other.low >= range->low) range->low = smallest_from(domain, other.low, strict);
    if (!(outcomes & AG_GREATER) && other.high <= range->high)
        range->high = -smallest_from(domain, -other.high, strict);
    return reconcile(&domain->value, &domain->magnitude);
}

static bool has_value(const ag_domain *domain, double value) {
    return value >= domain->value.low && value <= domain->value.high && fabs(value) >= domain->magnitude.low;
}

/* A float is picked well inside the interval, so that a message that quotes it does not suggest a rounding error. */
static double pick_positive(const ag_domain *domain, double low, double high) {
    if (domain->whole) return low;
    const double middle = (low + ag_min(high, ag_max(2 * low, low + 1))) / 2;
    for (int digits = 1; digits < FLT_DECIMAL_DIG; digits++) {
        const ag_number_text text = ag_format_digits(middle, digits);
        double value;
        ag_read_number(text.text, strlen(text.text), &value);
        value = (float)ag_min(value, FLT_MAX);
        if (value >= low && value <= high) return value;
    }
    return low;
}

double ag_pick_value(const ag_domain *domain, double preferred) {
    if (has_value(domain, preferred)) return preferred;
    if (has_value(domain, 0)) return 0;
    if (domain->value.high > 0) return pick_positive(domain, domain->magnitude.low, domain->value.high);
    return -pick_positive(domain, domain->magnitude.low, -domain->value.low);
}
