/* Loads narrow whole numbers as the floats of wide.h, and spreads packed numbers out over lanes. All of it is exact. */
#ifndef AG_BASE_WIDE_PACKED_H
#define AG_BASE_WIDE_PACKED_H

#include "base/wide.h"

#include <string.h>

/* wide_load_field gives `word >> shift & mask`, where the mask is below 2^24.
 *
 * wide_expand replaces those lanes of `under` whose `bits` are set with the first floats of `packed`, in order. It may
 * read a whole vector before and after `packed`. wide_count_bits counts such `bits`. */
#if defined(AG_WIDE_AVX512)

AG_INLINE wide wide_load_bytes(const uint8_t *from) {
    return _mm512_cvtepi32_ps(_mm512_cvtepu8_epi32(_mm_loadu_si128((const void *)from)));
}
AG_INLINE wide wide_load_halves(const uint16_t *from) {
    return _mm512_cvtepi32_ps(_mm512_cvtepu16_epi32(_mm256_loadu_si256((const void *)from)));
}
AG_INLINE wide wide_load_field(const uint32_t *from, int shift, int mask) {
    const __m512i words = _mm512_srlv_epi32(_mm512_loadu_si512(from), _mm512_set1_epi32(shift));
    return _mm512_cvtepi32_ps(_mm512_and_si512(words, _mm512_set1_epi32(mask)));
}

AG_INLINE wide wide_expand(wide under, const float *packed, uint32_t bits) {
    return _mm512_mask_expand_ps(under, (__mmask16)bits, wide_load(packed));
}
AG_INLINE size_t wide_count_bits(uint32_t bits) { return (size_t)_mm_popcnt_u32(bits); }

#elif defined(AG_WIDE_AVX2)

AG_INLINE wide wide_load_bytes(const uint8_t *from) {
    return _mm256_cvtepi32_ps(_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)from)));
}
AG_INLINE wide wide_load_halves(const uint16_t *from) {
    return _mm256_cvtepi32_ps(_mm256_cvtepu16_epi32(_mm_loadu_si128((const void *)from)));
}
AG_INLINE wide wide_load_field(const uint32_t *from, int shift, int mask) {
    const __m256i words = _mm256_srli_epi32(_mm256_loadu_si256((const void *)from), shift);
    return _mm256_cvtepi32_ps(_mm256_and_si256(words, _mm256_set1_epi32(mask)));
}

/* The table has a byte for each lane: 0x80 if the lane's bit is set, plus the number of set bits before it. So the byte
 * says both whether to replace the lane, and with which packed float. SIGNS_OF makes the 0x80s. Shifted left, each
 * becomes a 1 in the next byte, and multiplying by EACH_BYTE sums those up. */
#define EACH_BYTE UINT64_C(0x0101010101010101)
#define SIGNS_OF(bits) ((((bits)*EACH_BYTE & UINT64_C(0x8040201008040201)) + 0x7F * EACH_BYTE) & 0x80 * EACH_BYTE)
#define EXPANSION(bits) ((SIGNS_OF(bits) << 1) * EACH_BYTE | SIGNS_OF(bits))
#define EXPANSIONS_4(bits) EXPANSION(bits), EXPANSION((bits) + 1), EXPANSION((bits) + 2), EXPANSION((bits) + 3)
#define EXPANSIONS_16(bits) \
    EXPANSIONS_4(bits), EXPANSIONS_4((bits) + 4), EXPANSIONS_4((bits) + 8), EXPANSIONS_4((bits) + 12)
#define EXPANSIONS_64(bits) \
    EXPANSIONS_16(bits), EXPANSIONS_16((bits) + 16), EXPANSIONS_16((bits) + 32), EXPANSIONS_16((bits) + 48)
AG_INLINE wide wide_expand(wide under, const float *packed, uint32_t bits) {
    static const uint64_t expansions[] = {EXPANSIONS_64(0U), EXPANSIONS_64(64U), EXPANSIONS_64(128U),
                                          EXPANSIONS_64(192U)};
    const __m256i sources = _mm256_cvtepi8_epi32(_mm_loadl_epi64((const void *)&expansions[bits]));
    return _mm256_blendv_ps(under, _mm256_permutevar8x32_ps(wide_load(packed), sources), _mm256_castsi256_ps(sources));
}
AG_INLINE size_t wide_count_bits(uint32_t bits) { return (size_t)_mm_popcnt_u32(bits); }

#elif defined(AG_WIDE_SSE2)

AG_INLINE wide wide_load_bytes(const uint8_t *from) {
    int32_t bytes;
    memcpy(&bytes, from, sizeof bytes);
    const __m128i zero = _mm_setzero_si128();
    return _mm_cvtepi32_ps(_mm_unpacklo_epi16(_mm_unpacklo_epi8(_mm_cvtsi32_si128(bytes), zero), zero));
}
AG_INLINE wide wide_load_halves(const uint16_t *from) {
    return _mm_cvtepi32_ps(_mm_unpacklo_epi16(_mm_loadl_epi64((const void *)from), _mm_setzero_si128()));
}
AG_INLINE wide wide_load_field(const uint32_t *from, int shift, int mask) {
    return _mm_cvtepi32_ps(
        _mm_and_si128(_mm_srli_epi32(_mm_loadu_si128((const void *)from), shift), _mm_set1_epi32(mask)));
}

#elif defined(AG_WIDE_NEON)

AG_INLINE wide wide_load_bytes(const uint8_t *from) {
    return vcvtq_f32_u32(vmovl_u16(vget_low_u16(vmovl_u8(vld1_u8(from)))));
}
AG_INLINE wide wide_load_halves(const uint16_t *from) { return vcvtq_f32_u32(vmovl_u16(vld1_u16(from))); }
AG_INLINE wide wide_load_field(const uint32_t *from, int shift, int mask) {
    return vcvtq_f32_u32(vandq_u32(vshlq_u32(vld1q_u32(from), vdupq_n_s32(-shift)), vdupq_n_u32((uint32_t)mask)));
}

#elif defined(AG_WIDE_SIMD128)

AG_INLINE wide wide_load_bytes(const uint8_t *from) {
    return wasm_f32x4_convert_i32x4(
        wasm_u32x4_extend_low_u16x8(wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(from))));
}
AG_INLINE wide wide_load_halves(const uint16_t *from) { return wasm_f32x4_convert_i32x4(wasm_u32x4_load16x4(from)); }
AG_INLINE wide wide_load_field(const uint32_t *from, int shift, int mask) {
    return wasm_f32x4_convert_i32x4(
        wasm_v128_and(wasm_u32x4_shr(wasm_v128_load(from), (uint32_t)shift), wasm_i32x4_splat(mask)));
}

#else

AG_INLINE wide wide_load_bytes(const uint8_t *from) { return *from; }
AG_INLINE wide wide_load_halves(const uint16_t *from) { return *from; }
AG_INLINE wide wide_load_field(const uint32_t *from, int shift, int mask) {
    return (float)(*from >> shift & (uint32_t)mask);
}
AG_INLINE wide wide_expand(wide under, const float *packed, uint32_t bits) { return bits ? *packed : under; }
AG_INLINE size_t wide_count_bits(uint32_t bits) { return bits; }

#endif

#if defined(AG_WIDE_SSE2) || defined(AG_WIDE_NEON) || defined(AG_WIDE_SIMD128)

/* Four bits form at most two runs of set bits, and each run takes one load. `runs` says which run a lane is in. The
 * other tables say how far before `packed` a run's load must start, to bring its floats into its lanes. */
AG_INLINE wide wide_expand(wide under, const float *packed, uint32_t bits) {
    static const float runs[16][4] = {
        {0, 0, 0, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}, {1, 1, 0, 0}, {0, 0, 1, 0}, {1, 0, 2, 0}, {0, 1, 1, 0}, {1, 1, 1, 0},
        {0, 0, 0, 1}, {1, 0, 0, 2}, {0, 1, 0, 2}, {1, 1, 0, 2}, {0, 0, 1, 1}, {1, 0, 2, 2}, {0, 1, 1, 1}, {1, 1, 1, 1}};
    static const uint8_t first_back[16] = {0, 0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2, 0, 1, 0},
                         second_back[16] = {0, 0, 0, 0, 0, 1, 0, 0, 0, 2, 2, 1, 0, 1, 0, 0};
    const wide run = wide_load(runs[bits]);
    const wide values = wide_select(wide_less(wide_set(1), run), wide_load(packed - second_back[bits]),
                                    wide_load(packed - first_back[bits]));
    return wide_select(wide_less(wide_set(0), run), values, under);
}
AG_INLINE size_t wide_count_bits(uint32_t bits) {
    static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    return counts[bits];
}

#endif

/* The first `count` lanes. That is at most 16, and may be more than there are. */
AG_INLINE wide_mask wide_first_lanes(size_t count) {
    static const float window[32] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    return wide_less(wide_set(0), wide_load(window + 16 - count));
}

#endif
