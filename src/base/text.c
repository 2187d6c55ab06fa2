/* Builds strings, and writes and reads numbers. */
#include "base/text.h"

#include "base/float_mode.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *extend(ag_text *text, size_t size) {
    char *room = AG_APPEND(text->memory, &text->bytes, char, size + 1);
    if (room) text->bytes.count--;
    return room;
}

void ag_text_append(ag_text *text, const char *bytes, size_t size) {
    char *room = extend(text, size);
    if (room) memcpy(room, bytes, size);
}

void ag_text_add(ag_text *text, const char *string) { ag_text_append(text, string, strlen(string)); }

void ag_text_vprintf(ag_text *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    const int size = vsnprintf(NULL, 0, format, again);
    va_end(again);
    char *room = size > 0 ? extend(text, (size_t)size) : NULL;
    if (room) vsnprintf(room, (size_t)size + 1, format, arguments);
}

void ag_text_printf(ag_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    ag_text_vprintf(text, format, arguments);
    va_end(arguments);
}

void ag_text_add_printable(ag_text *text, const char *string) {
    const unsigned char *plain = (const unsigned char *)string, *at = plain;
    for (; *at; at++) {
        const bool two_bytes = at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0; /* U+0080 to U+009F are controls too */
        if (*at >= ' ' && *at != 0x7F && !two_bytes) continue;
        ag_text_append(text, (const char *)plain, (size_t)(at - plain));
        at += two_bytes;
        if (*at == '\n' || *at == '\t')
            ag_text_add(text, *at == '\n' ? "\\n" : "\\t");
        else
            ag_text_printf(text, "\\u%04x", *at);
        plain = at + 1;
    }
    ag_text_append(text, (const char *)plain, (size_t)(at - plain));
}

void ag_text_truncate(ag_text *text, uint32_t size) {
    if (size >= text->bytes.count) return;
    text->bytes.count = size;
    AG_ITEMS(text->bytes, char)[size] = '\0';
}

const char *ag_text_string(const ag_text *text) { return text->bytes.items ? text->bytes.items : ""; }

void ag_text_free(ag_text *text) { ag_array_free(text->memory, &text->bytes); }

bool ag_starts_with(const char *text, size_t size, const char *start) {
    const size_t length = strlen(start);
    return size >= length && !memcmp(text, start, length);
}

bool ag_is_listed(const char *name, const char *list) {
    const size_t length = strcspn(name, "|");
    if (!length || name[length]) return false;
    for (const char *at = strstr(list, name); at; at = strstr(at + 1, name))
        if ((at == list || at[-1] == '|') && (!at[length] || at[length] == '|')) return true;
    return false;
}

/* printf writes the locale's decimal separator, which may have several bytes. This turns it into a point. */
ag_number_text ag_format_digits(double number, int significant_digits) {
    char local[48];
    const uint16_t host = ag_enter_x87_mode();
    snprintf(local, sizeof local, "%.*g", significant_digits, number);
    ag_leave_x87_mode(host);
    ag_number_text result = {{0}};
    size_t size = 0;
    for (const char *at = local; *at; at++) {
        const bool separator = !ag_is_digit(*at) && !strchr("+-einfa", *at);
        if (!separator)
            result.text[size++] = *at;
        else if (size && result.text[size - 1] != '.')
            result.text[size++] = '.';
    }
    return result;
}

static ag_number_text shortest(double number, int digits, int most_digits, bool as_float) {
    for (; digits < most_digits; digits++) {
        const ag_number_text candidate = ag_format_digits(number, digits);
        double again = 0;
        ag_read_number(candidate.text, strlen(candidate.text), &again);
        if ((as_float ? (double)(float)again : again) == number) return candidate;
    }
    return ag_format_digits(number, most_digits);
}

/* Writes the digits of `whole`, with a point before the last `decimals` of them. */
static ag_number_text format_decimal(bool is_negative, uint32_t whole, size_t decimals) {
    ag_number_text result = {{is_negative ? '-' : 0}};
    size_t digits = 1;
    for (uint32_t left = whole; left >= 10 || digits <= decimals; left /= 10) digits++;
    char *at = result.text + is_negative + digits + (decimals > 0);
    for (size_t i = 0; i < digits; i++, whole /= 10) {
        if (i && i == decimals) *--at = '.';
        *--at = (char)('0' + whole % 10);
    }
    return result;
}

#define FITS_32_BITS 4e9

/* A file can hold millions of short numbers and printf is slow, so those take a fast path. */
ag_number_text ag_format_double(double number) {
    static const double scales[] = {1, 10, 100, 1000, 10000};
    for (size_t decimals = 0; decimals < AG_COUNT(scales) && fabs(number) * scales[decimals] < FITS_32_BITS;
         decimals++) {
        const uint32_t whole = (uint32_t)(fabs(number) * scales[decimals] + 0.5);
        if (whole / scales[decimals] == fabs(number)) return format_decimal(signbit(number), whole, decimals);
    }
    return shortest(number, DBL_DIG, DBL_DECIMAL_DIG, false);
}

ag_number_text ag_format_float(float number) { return shortest((double)number, FLT_DIG, FLT_DECIMAL_DIG, true); }

/* Further significant digits are dropped, and an exponent stops growing before it can overflow. */
enum { KEPT_DIGITS = 40, EXPONENT_CAP = 100000000 };

static size_t read_exponent(const char *text, size_t size, size_t at, long *exponent) {
    if (at >= size || (text[at] != 'e' && text[at] != 'E')) return at;
    size_t end = at + 1;
    const bool negative = end < size && text[end] == '-';
    if (end < size && (negative || text[end] == '+')) end++;
    if (end >= size || !ag_is_digit(text[end])) return at;
    long value = 0;
    for (; end < size && ag_is_digit(text[end]); end++)
        if (value < EXPONENT_CAP) value = value * 10 + (text[end] - '0');
    *exponent += negative ? -value : value;
    return end;
}

/* strtod rounds correctly but wants the locale's decimal point, so it gets whole digits and an exponent. */
static double scale_digits(char *digits, size_t count, size_t room, long exponent) {
    static const double powers[] = {1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12};
    if (count <= DBL_DIG && labs(exponent) < (long)AG_COUNT(powers)) {
        double whole = 0; /* This and the power are both exact, so the one operation rounds correctly. */
        for (size_t i = 0; i < count; i++) whole = whole * 10 + (digits[i] - '0');
        return exponent < 0 ? whole / powers[-exponent] : whole * powers[exponent];
    }
    snprintf(digits + count, room - count, "e%ld", exponent);
    const uint16_t host = ag_enter_x87_mode();
    const double number = count ? strtod(digits, NULL) : 0;
    ag_leave_x87_mode(host);
    return number;
}

size_t ag_read_number(const char *text, size_t size, double *number) {
    char digits[KEPT_DIGITS + 24];
    size_t count = 0, at = size && (text[0] == '-' || text[0] == '+');
    long exponent = 0;
    bool point = false, any = false;
    for (; at < size && (ag_is_digit(text[at]) || (text[at] == '.' && !point)); at++) {
        if (text[at] == '.') {
            point = true;
            continue;
        }
        any = true;
        exponent += (count == KEPT_DIGITS) - point;
        if (count < KEPT_DIGITS && (count || text[at] != '0')) digits[count++] = text[at];
    }
    if (!any) return 0;
    at = read_exponent(text, size, at, &exponent);
    const double magnitude = scale_digits(digits, count, sizeof digits, exponent);
    *number = text[0] == '-' ? -magnitude : magnitude;
    return at;
}
