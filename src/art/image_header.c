/* Finds an image's size in its first bytes. */
#include "art/images.h"

#include <string.h>

typedef struct image_bytes {
    const uint8_t *at;
    size_t size;
} image_bytes;

typedef enum byte_order { LOW_BYTE_FIRST, HIGH_BYTE_FIRST } byte_order;

/* The formats whose width and height stand at fixed offsets. */
static const struct plain_format {
    const char *magic;
    uint8_t width_at, height_at, bytes_each;
    byte_order order;
} plain_formats[] = {
    {"\x89PNG\r\n\x1A\n", 16, 20, 4, HIGH_BYTE_FIRST},
    {"GIF8", 6, 8, 2, LOW_BYTE_FIRST},
    {"qoif", 4, 8, 4, HIGH_BYTE_FIRST},
    {"DDS ", 16, 12, 4, LOW_BYTE_FIRST},
    {"\xABKTX 11\xBB\r\n\x1A\n\x01\x02\x03\x04", 36, 40, 4, LOW_BYTE_FIRST},
    {"\xABKTX 20\xBB\r\n\x1A\n", 20, 24, 4, LOW_BYTE_FIRST},
};

static bool has_text_at(image_bytes image, size_t offset, const char *text) {
    return offset + strlen(text) <= image.size && !memcmp(image.at + offset, text, strlen(text));
}

/* 0 past the end. */
static uint32_t number_at(image_bytes image, size_t offset, unsigned bytes, byte_order order) {
    uint32_t number = 0;
    for (unsigned i = 0; i < bytes && offset + bytes <= image.size; i++)
        number = number << 8 | image.at[offset + (order == HIGH_BYTE_FIRST ? i : bytes - 1 - i)];
    return number;
}

/* A JPEG file is a list of segments, each with a marker and a length. The size is in the one that starts the frame. */
static ag_image_header read_jpeg(image_bytes image) {
    enum { MARK = 0xFF, FIRST_FRAME = 0xC0, LAST_FRAME = 0xCF, HUFFMAN = 0xC4, RESERVED = 0xC8, ARITHMETIC = 0xCC };
    enum { LENGTH_AT = 2, HEIGHT_AT = 5, WIDTH_AT = 7 };
    for (size_t at = 2; at + 1 < image.size && image.at[at] == MARK;) {
        const uint8_t kind = image.at[at + 1];
        if (kind >= FIRST_FRAME && kind <= LAST_FRAME && kind != HUFFMAN && kind != RESERVED && kind != ARITHMETIC)
            return (ag_image_header){true, number_at(image, at + WIDTH_AT, 2, HIGH_BYTE_FIRST),
                                     number_at(image, at + HEIGHT_AT, 2, HIGH_BYTE_FIRST)};
        at += kind == MARK ? 1 : LENGTH_AT + number_at(image, at + LENGTH_AT, 2, HIGH_BYTE_FIRST);
    }
    return (ag_image_header){.is_known = true};
}

/* The first chunk is that of a lossy image, a lossless one, or one with extensions. */
static ag_image_header read_webp(image_bytes image) {
    enum { CHUNK_AT = 12, LOSSLESS_AT = 21, EXTENDED_AT = 24, LOSSY_AT = 26, BITS = 14, MASK = (1 << BITS) - 1 };
    if (has_text_at(image, CHUNK_AT, "VP8 "))
        return (ag_image_header){true, number_at(image, LOSSY_AT, 2, LOW_BYTE_FIRST) & MASK,
                                 number_at(image, LOSSY_AT + 2, 2, LOW_BYTE_FIRST) & MASK};
    if (has_text_at(image, CHUNK_AT, "VP8L") && image.size >= LOSSLESS_AT + 4) {
        const uint32_t both = number_at(image, LOSSLESS_AT, 4, LOW_BYTE_FIRST);
        return (ag_image_header){true, (both & MASK) + 1, (both >> BITS & MASK) + 1};
    }
    if (has_text_at(image, CHUNK_AT, "VP8X") && image.size >= EXTENDED_AT + 6)
        return (ag_image_header){true, number_at(image, EXTENDED_AT, 3, LOW_BYTE_FIRST) + 1,
                                 number_at(image, EXTENDED_AT + 3, 3, LOW_BYTE_FIRST) + 1};
    return (ag_image_header){.is_known = true};
}

/* The oldest header has 16-bit numbers. In the others, a negative height says that the top row comes first. */
static ag_image_header read_bmp(image_bytes image) {
    enum { HEADER_SIZE_AT = 14, OLDEST_HEADER_SIZE = 12, WIDTH_AT = 18 };
    const unsigned bytes = number_at(image, HEADER_SIZE_AT, 4, LOW_BYTE_FIRST) == OLDEST_HEADER_SIZE ? 2 : 4;
    const uint32_t height = number_at(image, WIDTH_AT + bytes, bytes, LOW_BYTE_FIRST);
    return (ag_image_header){true, number_at(image, WIDTH_AT, bytes, LOW_BYTE_FIRST),
                             height > INT32_MAX ? 0 - height : height};
}

ag_image_header ag_read_image_header(const uint8_t *bytes, size_t size) {
    enum { RIFF_KIND_AT = 8, PNG_CHUNK_AT = 12 };
    const image_bytes image = {bytes, size};
    if (has_text_at(image, 0, "\xFF\xD8\xFF")) return read_jpeg(image);
    if (has_text_at(image, 0, "RIFF") && has_text_at(image, RIFF_KIND_AT, "WEBP")) return read_webp(image);
    if (has_text_at(image, 0, "BM")) return read_bmp(image);
    /* Xcode puts a chunk of its own before a PNG's header. */
    if (has_text_at(image, PNG_CHUNK_AT, "CgBI")) return (ag_image_header){.is_known = true};
    for (const struct plain_format *format = plain_formats; format < plain_formats + AG_COUNT(plain_formats); format++)
        if (has_text_at(image, 0, format->magic))
            return (ag_image_header){true, number_at(image, format->width_at, format->bytes_each, format->order),
                                     number_at(image, format->height_at, format->bytes_each, format->order)};
    return (ag_image_header){0};
}
