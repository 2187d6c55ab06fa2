/* meshoptimizer has these filters too, but there the rounding depends on the instruction set and the release. These
 * give the same bits everywhere. */
#include "gltf/meshopt_filters.h"

#include "base/maths.h"
#include "json/gltf_container.h"

#define SQRT_OF_HALF 0.70710678118654752

/* An element of four integers, each of 1 or 2 bytes. */
typedef struct element {
    unsigned char *at;
    uint32_t size; /* bytes of one integer */
} element;

static double largest_signed(element of) { return of.size == 1 ? INT8_MAX : INT16_MAX; }

static uint32_t get_unsigned(element of, uint32_t index) { return ag_little_endian(of.at + index * of.size, of.size); }

static double get_signed(element of, uint32_t index) {
    const double number = get_unsigned(of, index);
    return number > largest_signed(of) ? number - 2 * (largest_signed(of) + 1) : number;
}

static void store(unsigned char *at, uint32_t size, uint32_t bits) {
    for (uint32_t i = 0; i < size; i++) at[i] = (unsigned char)(bits >> 8 * i);
}

/* These two store a normalized number. Damaged data may lie outside the range, and is clamped. */
static void set_signed(element of, uint32_t index, double number) {
    const int32_t whole = (int32_t)ag_nearest(ag_clamp(number, -1, 1) * largest_signed(of));
    store(of.at + index * of.size, of.size, (uint32_t)whole);
}

static void set_unsigned(element of, uint32_t index, double number) {
    store(of.at + index * of.size, of.size,
          (uint32_t)ag_nearest(ag_clamp(number, 0, 1) * (2 * largest_signed(of) + 1)));
}

/* A unit vector, as a point on an unfolded octahedron. The third integer says what stands for 1. */
static void undo_octahedral(element of) {
    double x = get_signed(of, 0), y = get_signed(of, 1);
    const double z = get_signed(of, 2) - fabs(x) - fabs(y), fold = ag_max(-z, 0);
    x -= x >= 0 ? fold : -fold;
    y -= y >= 0 ? fold : -fold;
    const double length = sqrt(x * x + y * y + z * z), vector[] = {x, y, z};
    for (uint32_t i = 0; i < 3; i++) set_signed(of, i, length > 0 ? vector[i] / length : 0);
}

/* A unit quaternion without its largest component. The last integer has that one's index in its two lowest bits, and
 * with those set it stands for the square root of a half. */
static void undo_quaternion(element of) {
    const uint32_t last = get_unsigned(of, 3), largest = last & 3;
    const double unit = SQRT_OF_HALF / (last | 3);
    const double x = get_signed(of, 0) * unit, y = get_signed(of, 1) * unit, z = get_signed(of, 2) * unit;
    const double components[] = {sqrt(ag_max(1 - x * x - y * y - z * z, 0)), x, y, z};
    for (uint32_t i = 0; i < 4; i++) set_signed(of, (largest + i) % 4, components[i]);
}

/* A colour as YCoCg. The highest set bit of alpha tells the precision, and its lowest bit counts twice. */
static void undo_color(element of) {
    const uint32_t alpha = get_unsigned(of, 3);
    uint32_t one = 1;
    while (one < alpha) one = one << 1 | 1;
    const double luma = get_unsigned(of, 0), orange = get_signed(of, 1), green = get_signed(of, 2);
    const double channels[] = {luma + orange - green, luma + green, luma - orange - green,
                               (alpha << 1 & one) | (alpha & 1)};
    for (uint32_t i = 0; i < 4; i++) set_unsigned(of, i, channels[i] / one);
}

/* A float, as a signed mantissa of 24 bits and then a signed exponent of 8. The extension allows no exponent that is
 * too small for a normal float, so such a one gives 0. */
static void undo_exponential(unsigned char *at) {
    enum { MANTISSA_SIGN = 1 << 23, EXPONENT_BIAS = 127, FRACTION_BITS = 23 };
    const int32_t mantissa = (int32_t)(ag_little_endian(at, 3) ^ MANTISSA_SIGN) - MANTISSA_SIGN;
    const int32_t biased = (int32_t)get_signed((element){at, 1}, 3) + EXPONENT_BIAS;
    const uint32_t bits = biased > 0 ? (uint32_t)biased << FRACTION_BITS : 0;
    float power;
    memcpy(&power, &bits, sizeof power);
    store(at, sizeof(float), ag_bits_of(power * (float)mantissa));
}

void ag_undo_meshopt_filter(ag_meshopt_filter filter, unsigned char *bytes, uint32_t count, uint32_t stride) {
    const unsigned char *end = bytes + (size_t)count * stride;
    for (unsigned char *at = bytes; at < end; at += filter == AG_FILTER_EXPONENTIAL ? sizeof(float) : stride) {
        switch (filter) {
        case AG_FILTER_NONE: return;
        case AG_FILTER_OCTAHEDRAL: undo_octahedral((element){at, stride / 4}); break;
        case AG_FILTER_QUATERNION: undo_quaternion((element){at, stride / 4}); break;
        case AG_FILTER_EXPONENTIAL: undo_exponential(at); break;
        case AG_FILTER_COLOR: undo_color((element){at, stride / 4}); break;
        }
    }
}
