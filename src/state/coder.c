#include "state/coder.h"

#include "base/maths.h"
#include "graph/variables.h"
#include "state/format.h"

unsigned ag_bit_width(uint64_t number) {
    unsigned width = 0;
    for (unsigned shift = 32; shift; shift /= 2) {
        const unsigned step = number >> shift ? shift : 0;
        number >>= step;
        width += step;
    }
    return width + (unsigned)number;
}

/* ---- Bits ---- */

static void write_bits(ag_coder *coder, uint64_t value, unsigned width) {
    for (unsigned done = 0; done < width;) {
        uint8_t *byte = &coder->output[(coder->bits + done) / 8];
        const unsigned used = (unsigned)((coder->bits + done) % 8);
        *byte = (uint8_t)((used ? *byte : 0U) | value >> done << used);
        done += 8 - used;
    }
}

static uint64_t read_bits(ag_coder *coder, unsigned width) {
    coder->failed |= coder->bits + width > coder->input_bits;
    uint64_t value = 0;
    for (unsigned done = 0; done < width && !coder->failed;) {
        const unsigned used = (unsigned)((coder->bits + done) % 8);
        value |= (uint64_t)(coder->input[(coder->bits + done) / 8] >> used) << done;
        done += 8 - used;
    }
    return value;
}

uint64_t ag_code_bits(ag_coder *coder, uint64_t value, unsigned width) {
    if (coder->job == AG_CODER_READS) value = read_bits(coder, width);
    if (width < 64) value &= ((uint64_t)1 << width) - 1;
    if (coder->job == AG_CODER_HASHES) coder->hash = ag_mix_hash(coder->hash, value);
    if (coder->output) write_bits(coder, value, width);
    coder->bits += width;
    return value;
}

/* ---- Whole numbers ---- */

/* Codes a number that is known to have this width, and so needs no bit for its highest 1. */
static uint64_t code_of_width(ag_coder *coder, uint64_t value, unsigned width) {
    return width ? (uint64_t)1 << (width - 1) | ag_code_bits(coder, value, width - 1) : 0;
}

/* Elias's delta code: the width of 1 more than the width in unary, then that, and then the number. */
uint64_t ag_code_number(ag_coder *coder, uint64_t value) {
    enum { WIDEST = 64, WIDTH_OF_WIDEST = 7 };
    const unsigned width = ag_bit_width(value), prefix = ag_bit_width(width + 1);
    unsigned coded_prefix = 1;
    while (coded_prefix < WIDTH_OF_WIDEST && ag_code_bits(coder, coded_prefix < prefix, 1)) coded_prefix++;
    const uint64_t coded_width = code_of_width(coder, width + 1, coded_prefix) - 1;
    coder->failed |= coded_width > WIDEST;
    return coder->failed ? 0 : code_of_width(coder, value, (unsigned)coded_width);
}

/* Numbers the differences 0, -1, 1, -2, 2 and so on from 0 up. They wrap round, as unsigned numbers do. */
static uint64_t zigzag(uint64_t difference) { return difference << 1 ^ (0 - (difference >> 63)); }
static uint64_t undo_zigzag(uint64_t number) { return number >> 1 ^ (0 - (number & 1)); }

static uint64_t code_near(ag_coder *coder, uint64_t value, uint64_t guess) {
    return guess + undo_zigzag(ag_code_number(coder, zigzag(value - guess)));
}

uint32_t ag_code_index(ag_coder *coder, uint32_t value, uint32_t before, uint32_t most) {
    if (!most || ag_code_bits(coder, value == before, 1)) return before;
    if (most == 1) return !before;
    value = (uint32_t)ag_code_bits(coder, value, ag_bit_width(most));
    coder->failed |= value > most;
    return coder->failed ? before : value;
}

uint32_t ag_code_counter(ag_coder *coder, uint32_t value, uint32_t before) {
    return ag_code_bits(coder, value == before, 1) ? before : (uint32_t)code_near(coder, value, before);
}

/* ---- Floats and doubles, as bits ---- */

/* How many of the `size` bytes are left without the lowest ones that are 0; at least 1. Round numbers have few. */
static unsigned count_high_bytes(uint64_t bits, unsigned size) {
    for (; size > 1 && !(bits & 0xFF); bits >>= 8) size--;
    return size;
}

static unsigned high_bytes_cost(uint64_t bits, unsigned size) {
    return ag_bit_width(size - 1) + 8 * count_high_bytes(bits, size);
}

static uint64_t code_high_bytes(ag_coder *coder, uint64_t bits, unsigned size) {
    const unsigned count = (unsigned)ag_code_bits(coder, count_high_bytes(bits, size) - 1, ag_bit_width(size - 1)) + 1;
    return ag_code_bits(coder, bits >> 8 * (size - count), 8 * count) << 8 * (size - count);
}

/* A change that is probably large is coded with its width in a field of fixed size. `size` is the number's, in bytes.
 */
static uint64_t large_change(uint64_t bits, uint64_t before, unsigned size) {
    const unsigned unused = 64 - 8 * size;
    return zigzag((bits - before) << unused) >> unused;
}

static unsigned large_change_cost(uint64_t bits, uint64_t before, unsigned size) {
    return ag_bit_width(8 * size - 1) + ag_bit_width(large_change(bits, before, size)) - 1;
}

static uint64_t code_large_change(ag_coder *coder, uint64_t bits, uint64_t before, unsigned size) {
    const uint64_t change = large_change(bits, before, size);
    const unsigned width = (unsigned)ag_code_bits(coder, ag_bit_width(change) - 1, ag_bit_width(8 * size - 1)) + 1;
    return before + undo_zigzag(code_of_width(coder, change, width));
}

float ag_code_float(ag_coder *coder, float value, float before) {
    const uint64_t bits = ag_bits_of(value), old = ag_bits_of(before);
    if (ag_code_bits(coder, bits == old, 1)) return before;
    const bool is_round = high_bytes_cost(bits, sizeof value) < large_change_cost(bits, old, sizeof value);
    const uint64_t coded = ag_code_bits(coder, is_round, 1) ? code_high_bytes(coder, bits, sizeof value)
                                                            : code_large_change(coder, bits, old, sizeof value);
    return (ag_cell){.bits = (uint32_t)coded}.number;
}

/* ---- Spans of time ----
 *
 * At a steady frame rate, most spans are within rounding of a simple fraction of a second. At an uneven one, they are
 * sums of floats, and so whole numbers of a tiny power of two. */

typedef struct time_span {
    uint64_t ticks, ticks_per_second;
} time_span;

#define USUAL_TICKS 60
#define FLOAT_TICKS ((uint64_t)1 << 32)
/* A fraction with a larger denominator saves nothing. */
#define MOST_TICKS_PER_SECOND 1e6
/* These keep every count of ticks exact in a double. */
#define LONGEST_SPAN_SECONDS 1e6
#define MOST_TICKS ((uint64_t)1 << 53)
/* How far rounding may have put a span from its fraction. */
#define SPAN_TOLERANCE_SECONDS 1e-13

static time_span count_ticks(double seconds, uint64_t per_second) {
    return (time_span){(uint64_t)(seconds * (double)per_second + 0.5), per_second};
}

static double seconds_of(time_span span) { return (double)span.ticks / (double)span.ticks_per_second; }

static bool stands_for(time_span span, double seconds, double tolerance) {
    return fabs(seconds_of(span) - seconds) <= tolerance;
}

/* Tries the denominators of the continued fraction, unless a usual one will do. `size` is that of the numbers whose
 * difference gave `seconds`. */
static time_span find_span(double seconds, double size) {
    if (!(seconds > 0 && seconds < LONGEST_SPAN_SECONDS)) return (time_span){0, USUAL_TICKS};
    const double tolerance = SPAN_TOLERANCE_SECONDS * ag_max(size, 1);
    const time_span usual = count_ticks(seconds, USUAL_TICKS);
    if (stands_for(usual, seconds, tolerance)) return usual;
    double rest = seconds, earlier = 0, denominator = 1;
    while (denominator < MOST_TICKS_PER_SECOND) {
        const time_span span = count_ticks(seconds, (uint64_t)denominator);
        if (stands_for(span, seconds, tolerance)) return span;
        rest = 1 / ag_fraction(rest);
        const double next = floor(rest) * denominator + earlier;
        earlier = denominator;
        denominator = next;
    }
    return count_ticks(seconds, FLOAT_TICKS);
}

static time_span code_span(ag_coder *coder, time_span span) {
    if (ag_code_bits(coder, span.ticks_per_second == USUAL_TICKS, 1))
        span.ticks_per_second = USUAL_TICKS;
    else if (ag_code_bits(coder, span.ticks_per_second == FLOAT_TICKS, 1))
        span.ticks_per_second = FLOAT_TICKS;
    else
        span.ticks_per_second = ag_code_number(coder, span.ticks_per_second);
    span.ticks = ag_code_number(coder, span.ticks);
    coder->failed |= span.ticks > MOST_TICKS || span.ticks_per_second > MOST_TICKS;
    return span;
}

/* ---- Doubles ---- */

/* The ways to code a double that has changed. `NEAR` is a guess, and the last places by which that is off. */
typedef enum double_method {
    LARGE_CHANGE,
    HIGH_BYTES,
    NEAR_SPAN_SINCE_BEFORE,
    NEAR_SPAN_SINCE_ZERO,
    NEAR_LIKELY /* takes one bit to name, and the others three */
} double_method;

static uint64_t bits_of_double(double number) { return (ag_double_bits){.number = number}.bits; }

/* Platforms give a NaN different bits, so a guess is never one. */
static uint64_t code_near_guess(ag_coder *coder, double value, double guess) {
    return code_near(coder, bits_of_double(value), isfinite(guess) ? bits_of_double(guess) : 0);
}

static uint64_t code_by_span(ag_coder *coder, double value, double origin, double per_second) {
    const time_span span = code_span(coder, find_span((value - origin) / per_second, fabs(value / per_second)));
    return code_near_guess(coder, value, origin + seconds_of(span) * per_second);
}

static uint64_t code_by(ag_coder *coder, double_method method, double value, const ag_forecast *forecast) {
    if (ag_code_bits(coder, method == NEAR_LIKELY, 1)) return code_near_guess(coder, value, forecast->likely);
    switch (ag_code_bits(coder, method, 2)) {
    case LARGE_CHANGE:
        return code_large_change(coder, bits_of_double(value), bits_of_double(forecast->before), sizeof value);
    case HIGH_BYTES: return code_high_bytes(coder, bits_of_double(value), sizeof value);
    case NEAR_SPAN_SINCE_BEFORE: return code_by_span(coder, value, forecast->before, forecast->per_second);
    default: return code_by_span(coder, value, 0, forecast->per_second);
    }
}

/* Tries each method on a writer that only counts, the likeliest first. */
static double_method find_shortest_method(double value, const ag_forecast *forecast) {
    enum { SHORT_ENOUGH_BITS = 14 }; /* no other method would save more than a few */
    static const double_method methods[] = {NEAR_LIKELY, NEAR_SPAN_SINCE_BEFORE, NEAR_SPAN_SINCE_ZERO, HIGH_BYTES,
                                            LARGE_CHANGE};
    double_method best = NEAR_LIKELY;
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; i < AG_COUNT(methods) && least > SHORT_ENOUGH_BITS; i++) {
        ag_coder counter = {.job = AG_CODER_WRITES};
        code_by(&counter, methods[i], value, forecast);
        if (counter.bits >= least) continue;
        best = methods[i];
        least = counter.bits;
    }
    return best;
}

double ag_code_double(ag_coder *coder, double value, ag_forecast forecast) {
    const uint64_t bits = bits_of_double(value);
    if (coder->job == AG_CODER_HASHES) return (ag_double_bits){.bits = ag_code_bits(coder, bits, 64)}.number;
    if (ag_code_bits(coder, bits == bits_of_double(forecast.before), 1)) return forecast.before;
    const double_method method = coder->job == AG_CODER_WRITES ? find_shortest_method(value, &forecast) : NEAR_LIKELY;
    return (ag_double_bits){.bits = code_by(coder, method, value, &forecast)}.number;
}

double ag_code_clock(ag_coder *coder, double value, double before, double per_second) {
    value = ag_code_double(coder, value, (ag_forecast){before, before + coder->seconds * per_second, per_second});
    const double seconds = (value - before) / per_second;
    if (seconds > 0 && isfinite(seconds)) coder->seconds = seconds;
    return value;
}
