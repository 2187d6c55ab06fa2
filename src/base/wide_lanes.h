/* More wide types, for kernels that have a character in each lane: doubles and 32-bit words, with as many lanes as the
 * floats of wide.h. Every operation is exact in IEEE 754 here too.
 *
 * A set of lanes is a plain integer with a bit for each. Comparisons return one, and each `choose` takes one. So sets
 * are combined with `&`, `|` and `~`, and bits beyond the last lane are ignored. */
#ifndef AG_BASE_WIDE_LANES_H
#define AG_BASE_WIDE_LANES_H

#include "base/wide.h"

#define WIDE_ALL_LANES ((1U << WIDE_LANES) - 1)

/* ---- What each instruction set does in its own way. A register of doubles holds half of the lanes. ---- */

#if defined(AG_WIDE_AVX512)

typedef __m512i words;
AG_INLINE words words_set(uint32_t value) { return _mm512_set1_epi32((int)value); }
AG_INLINE words words_load(const uint32_t *from) { return _mm512_loadu_si512(from); }
AG_INLINE words words_of(wide a) { return _mm512_castps_si512(a); }
AG_INLINE uint32_t words_differ(words a, words b) { return _mm512_cmpneq_epi32_mask(a, b); }
AG_INLINE uint32_t words_share_bits(words a, words b) { return _mm512_test_epi32_mask(a, b); }
AG_INLINE wide_mask wide_mask_of(uint32_t lanes) { return (wide_mask)lanes; }

typedef __m512d half;
#define HALF_X86(operation) _mm512_##operation##_pd
AG_INLINE uint32_t half_less(half a, half b) { return _mm512_cmp_pd_mask(a, b, _CMP_LT_OQ); }
AG_INLINE half half_choose(uint32_t lanes, half yes, half no) { return _mm512_mask_blend_pd((__mmask8)lanes, no, yes); }
AG_INLINE half half_load_floats(const float *from) { return _mm512_cvtps_pd(_mm256_loadu_ps(from)); }
AG_INLINE half half_load_ints(const int32_t *from) {
    return _mm512_cvtepi32_pd(_mm256_loadu_si256((const void *)from));
}
AG_INLINE half half_of_low(wide a) { return _mm512_cvtps_pd(_mm512_castps512_ps256(a)); }
AG_INLINE half half_of_high(wide a) { return _mm512_cvtps_pd(_mm512_extractf32x8_ps(a, 1)); }
AG_INLINE wide wide_of_halves(half low, half high) {
    return _mm512_insertf32x8(_mm512_castps256_ps512(_mm512_cvtpd_ps(low)), _mm512_cvtpd_ps(high), 1);
}

#elif defined(AG_WIDE_AVX2)

typedef __m256i words;
AG_INLINE words words_set(uint32_t value) { return _mm256_set1_epi32((int)value); }
AG_INLINE words words_load(const uint32_t *from) { return _mm256_loadu_si256((const void *)from); }
AG_INLINE words words_of(wide a) { return _mm256_castps_si256(a); }
AG_INLINE uint32_t words_differ(words a, words b) {
    return wide_bits(_mm256_castsi256_ps(_mm256_cmpeq_epi32(a, b))) ^ WIDE_ALL_LANES;
}
AG_INLINE uint32_t words_share_bits(words a, words b) { return words_differ(_mm256_and_si256(a, b), words_set(0)); }
AG_INLINE wide_mask wide_mask_of(uint32_t lanes) {
    const words bits = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
    return _mm256_castsi256_ps(_mm256_cmpeq_epi32(_mm256_and_si256(words_set(lanes), bits), bits));
}

typedef __m256d half;
#define HALF_X86(operation) _mm256_##operation##_pd
AG_INLINE uint32_t half_less(half a, half b) { return (uint32_t)_mm256_movemask_pd(_mm256_cmp_pd(a, b, _CMP_LT_OQ)); }
AG_INLINE half half_choose(uint32_t lanes, half yes, half no) {
    const words in_signs = _mm256_sllv_epi64(words_set(lanes), _mm256_setr_epi64x(63, 62, 61, 60));
    return _mm256_blendv_pd(no, yes, _mm256_castsi256_pd(in_signs));
}
AG_INLINE half half_load_floats(const float *from) { return _mm256_cvtps_pd(_mm_loadu_ps(from)); }
AG_INLINE half half_load_ints(const int32_t *from) { return _mm256_cvtepi32_pd(_mm_loadu_si128((const void *)from)); }
AG_INLINE half half_of_low(wide a) { return _mm256_cvtps_pd(_mm256_castps256_ps128(a)); }
AG_INLINE half half_of_high(wide a) { return _mm256_cvtps_pd(_mm256_extractf128_ps(a, 1)); }
AG_INLINE wide wide_of_halves(half low, half high) {
    return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm256_cvtpd_ps(low)), _mm256_cvtpd_ps(high), 1);
}

#elif defined(AG_WIDE_SSE2)

typedef __m128i words;
AG_INLINE words words_set(uint32_t value) { return _mm_set1_epi32((int)value); }
AG_INLINE words words_load(const uint32_t *from) { return _mm_loadu_si128((const void *)from); }
AG_INLINE words words_of(wide a) { return _mm_castps_si128(a); }
AG_INLINE uint32_t words_differ(words a, words b) {
    return wide_bits(_mm_castsi128_ps(_mm_cmpeq_epi32(a, b))) ^ WIDE_ALL_LANES;
}
AG_INLINE uint32_t words_share_bits(words a, words b) { return words_differ(_mm_and_si128(a, b), words_set(0)); }
AG_INLINE words words_with(uint32_t lanes, words bits) {
    return _mm_cmpeq_epi32(_mm_and_si128(words_set(lanes), bits), bits);
}
AG_INLINE wide_mask wide_mask_of(uint32_t lanes) {
    return _mm_castsi128_ps(words_with(lanes, _mm_setr_epi32(1, 2, 4, 8)));
}

typedef __m128d half;
#define HALF_X86(operation) _mm_##operation##_pd
AG_INLINE uint32_t half_less(half a, half b) { return (uint32_t)_mm_movemask_pd(_mm_cmplt_pd(a, b)); }
AG_INLINE half half_choose(uint32_t lanes, half yes, half no) {
    const half mask = _mm_castsi128_pd(words_with(lanes, _mm_setr_epi32(1, 1, 2, 2)));
    return _mm_or_pd(_mm_and_pd(mask, yes), _mm_andnot_pd(mask, no));
}
AG_INLINE half half_load_floats(const float *from) {
    return _mm_cvtps_pd(_mm_castsi128_ps(_mm_loadl_epi64((const void *)from)));
}
AG_INLINE half half_load_ints(const int32_t *from) { return _mm_cvtepi32_pd(_mm_loadl_epi64((const void *)from)); }
AG_INLINE half half_of_low(wide a) { return _mm_cvtps_pd(a); }
AG_INLINE half half_of_high(wide a) { return _mm_cvtps_pd(_mm_movehl_ps(a, a)); }
AG_INLINE wide wide_of_halves(half low, half high) { return _mm_movelh_ps(_mm_cvtpd_ps(low), _mm_cvtpd_ps(high)); }

#elif defined(AG_WIDE_NEON)

typedef uint32x4_t words;
AG_INLINE words words_set(uint32_t value) { return vdupq_n_u32(value); }
AG_INLINE words words_load(const uint32_t *from) { return vld1q_u32(from); }
AG_INLINE words words_of(wide a) { return vreinterpretq_u32_f32(a); }
AG_INLINE uint32_t words_differ(words a, words b) { return wide_bits(vmvnq_u32(vceqq_u32(a, b))); }
AG_INLINE uint32_t words_share_bits(words a, words b) { return wide_bits(vtstq_u32(a, b)); }
AG_INLINE wide_mask wide_mask_of(uint32_t lanes) {
    static const uint32_t bits[4] = {1, 2, 4, 8};
    return vtstq_u32(words_set(lanes), vld1q_u32(bits));
}

typedef float64x2_t half;
AG_INLINE uint64x2_t half_lane_bits(void) { return vcombine_u64(vdup_n_u64(1), vdup_n_u64(2)); }
AG_INLINE uint32_t half_less(half a, half b) {
    return (uint32_t)vaddvq_u64(vandq_u64(vcltq_f64(a, b), half_lane_bits()));
}
AG_INLINE half half_choose(uint32_t lanes, half yes, half no) {
    return vbslq_f64(vtstq_u64(vdupq_n_u64(lanes), half_lane_bits()), yes, no);
}
AG_INLINE half half_load_floats(const float *from) { return vcvt_f64_f32(vld1_f32(from)); }
AG_INLINE half half_load_ints(const int32_t *from) { return vcvtq_f64_s64(vmovl_s32(vld1_s32(from))); }
AG_INLINE half half_of_low(wide a) { return vcvt_f64_f32(vget_low_f32(a)); }
AG_INLINE half half_of_high(wide a) { return vcvt_high_f64_f32(a); }
AG_INLINE wide wide_of_halves(half low, half high) { return vcvt_high_f32_f64(vcvt_f32_f64(low), high); }
AG_INLINE half half_set(double value) { return vdupq_n_f64(value); }
AG_INLINE half half_load(const double *from) { return vld1q_f64(from); }
AG_INLINE void half_store(double *to, half a) { vst1q_f64(to, a); }
AG_INLINE half half_add(half a, half b) { return vaddq_f64(a, b); }
AG_INLINE half half_sub(half a, half b) { return vsubq_f64(a, b); }
AG_INLINE half half_mul(half a, half b) { return vmulq_f64(a, b); }
AG_INLINE half half_div(half a, half b) { return vdivq_f64(a, b); }
AG_INLINE half half_min(half a, half b) { return vbslq_f64(vcltq_f64(a, b), a, b); }
AG_INLINE half half_max(half a, half b) { return vbslq_f64(vcgtq_f64(a, b), a, b); }
AG_INLINE half half_sqrt(half a) { return vsqrtq_f64(a); }
AG_INLINE half half_abs(half a) { return vabsq_f64(a); }

#elif defined(AG_WIDE_SIMD128)

typedef v128_t words;
AG_INLINE words words_set(uint32_t value) { return wasm_i32x4_splat((int32_t)value); }
AG_INLINE words words_load(const uint32_t *from) { return wasm_v128_load(from); }
AG_INLINE words words_of(wide a) { return a; }
AG_INLINE uint32_t words_differ(words a, words b) { return wide_bits(wasm_i32x4_ne(a, b)); }
AG_INLINE uint32_t words_share_bits(words a, words b) { return words_differ(wasm_v128_and(a, b), words_set(0)); }
AG_INLINE words words_with(uint32_t lanes, words bits) {
    return wasm_i32x4_eq(wasm_v128_and(words_set(lanes), bits), bits);
}
AG_INLINE wide_mask wide_mask_of(uint32_t lanes) { return words_with(lanes, wasm_i32x4_make(1, 2, 4, 8)); }

typedef v128_t half;
AG_INLINE uint32_t half_less(half a, half b) { return (uint32_t)wasm_i64x2_bitmask(wasm_f64x2_lt(a, b)); }
AG_INLINE half half_choose(uint32_t lanes, half yes, half no) {
    return wasm_v128_bitselect(yes, no, words_with(lanes, wasm_i32x4_make(1, 1, 2, 2)));
}
AG_INLINE half half_load_floats(const float *from) { return wasm_f64x2_promote_low_f32x4(wasm_v128_load64_zero(from)); }
AG_INLINE half half_load_ints(const int32_t *from) { return wasm_f64x2_convert_low_i32x4(wasm_v128_load64_zero(from)); }
AG_INLINE half half_of_low(wide a) { return wasm_f64x2_promote_low_f32x4(a); }
AG_INLINE half half_of_high(wide a) { return half_of_low(wasm_i64x2_shuffle(a, a, 1, 1)); }
AG_INLINE wide wide_of_halves(half low, half high) {
    return wasm_i64x2_shuffle(wasm_f32x4_demote_f64x2_zero(low), wasm_f32x4_demote_f64x2_zero(high), 0, 2);
}
AG_INLINE half half_set(double value) { return wasm_f64x2_splat(value); }
AG_INLINE half half_load(const double *from) { return wasm_v128_load(from); }
AG_INLINE void half_store(double *to, half a) { wasm_v128_store(to, a); }
AG_INLINE half half_add(half a, half b) { return wasm_f64x2_add(a, b); }
AG_INLINE half half_sub(half a, half b) { return wasm_f64x2_sub(a, b); }
AG_INLINE half half_mul(half a, half b) { return wasm_f64x2_mul(a, b); }
AG_INLINE half half_div(half a, half b) { return wasm_f64x2_div(a, b); }
AG_INLINE half half_min(half a, half b) { return wasm_f64x2_pmin(b, a); }
AG_INLINE half half_max(half a, half b) { return wasm_f64x2_pmax(b, a); }
AG_INLINE half half_sqrt(half a) { return wasm_f64x2_sqrt(a); }
AG_INLINE half half_abs(half a) { return wasm_f64x2_abs(a); }

#else
#define WIDE_HAS_ONE_LANE
#endif

#if defined(HALF_X86)
AG_INLINE half half_set(double value) { return HALF_X86(set1)(value); }
AG_INLINE half half_load(const double *from) { return HALF_X86(loadu)(from); }
AG_INLINE void half_store(double *to, half a) { HALF_X86(storeu)(to, a); }
AG_INLINE half half_add(half a, half b) { return HALF_X86(add)(a, b); }
AG_INLINE half half_sub(half a, half b) { return HALF_X86(sub)(a, b); }
AG_INLINE half half_mul(half a, half b) { return HALF_X86(mul)(a, b); }
AG_INLINE half half_div(half a, half b) { return HALF_X86(div)(a, b); }
AG_INLINE half half_min(half a, half b) { return HALF_X86(min)(a, b); }
AG_INLINE half half_max(half a, half b) { return HALF_X86(max)(a, b); }
AG_INLINE half half_sqrt(half a) { return HALF_X86(sqrt)(a); }
AG_INLINE half half_abs(half a) { return HALF_X86(andnot)(half_set(-0.0), a); }
#endif

/* ---- Doubles ---- */

#if defined(WIDE_HAS_ONE_LANE)

typedef uint32_t words;
AG_INLINE words words_set(uint32_t value) { return value; }
AG_INLINE words words_load(const uint32_t *from) { return *from; }
AG_INLINE words words_of(wide a) { return ag_bits_of(a); }
AG_INLINE uint32_t words_differ(words a, words b) { return a != b; }
AG_INLINE uint32_t words_share_bits(words a, words b) { return (a & b) != 0; }
AG_INLINE wide_mask wide_mask_of(uint32_t lanes) { return lanes & 1; }

typedef double doubles;
AG_INLINE doubles doubles_set(double value) { return value; }
AG_INLINE doubles doubles_load(const double *from) { return *from; }
AG_INLINE doubles doubles_load_floats(const float *from) { return *from; }
AG_INLINE doubles doubles_load_ints(const int32_t *from) { return *from; }
AG_INLINE void doubles_store(double *to, doubles a) { *to = a; }
AG_INLINE doubles doubles_of(wide a) { return a; }
AG_INLINE wide wide_of(doubles a) { return (float)a; }
AG_INLINE uint32_t doubles_less(doubles a, doubles b) { return a < b; }
AG_INLINE doubles doubles_choose(uint32_t lanes, doubles yes, doubles no) { return lanes & 1 ? yes : no; }
AG_INLINE doubles doubles_add(doubles a, doubles b) { return a + b; }
AG_INLINE doubles doubles_sub(doubles a, doubles b) { return a - b; }
AG_INLINE doubles doubles_mul(doubles a, doubles b) { return a * b; }
AG_INLINE doubles doubles_div(doubles a, doubles b) { return a / b; }
AG_INLINE doubles doubles_min(doubles a, doubles b) { return ag_min(a, b); }
AG_INLINE doubles doubles_max(doubles a, doubles b) { return ag_max(a, b); }
AG_INLINE doubles doubles_sqrt(doubles a) { return sqrt(a); }
AG_INLINE doubles doubles_abs(doubles a) { return fabs(a); }

#else

enum { HALF_LANES = WIDE_LANES / 2 };
typedef struct doubles {
    half low, high;
} doubles;

AG_INLINE doubles doubles_set(double value) { return (doubles){half_set(value), half_set(value)}; }
AG_INLINE doubles doubles_load(const double *from) { return (doubles){half_load(from), half_load(from + HALF_LANES)}; }
AG_INLINE doubles doubles_load_floats(const float *from) {
    return (doubles){half_load_floats(from), half_load_floats(from + HALF_LANES)};
}
AG_INLINE doubles doubles_load_ints(const int32_t *from) {
    return (doubles){half_load_ints(from), half_load_ints(from + HALF_LANES)};
}
AG_INLINE void doubles_store(double *to, doubles a) {
    half_store(to, a.low);
    half_store(to + HALF_LANES, a.high);
}
AG_INLINE doubles doubles_of(wide a) { return (doubles){half_of_low(a), half_of_high(a)}; }
AG_INLINE wide wide_of(doubles a) { return wide_of_halves(a.low, a.high); }
AG_INLINE uint32_t doubles_less(doubles a, doubles b) {
    return half_less(a.low, b.low) | half_less(a.high, b.high) << HALF_LANES;
}
AG_INLINE doubles doubles_choose(uint32_t lanes, doubles yes, doubles no) {
    return (doubles){half_choose(lanes, yes.low, no.low), half_choose(lanes >> HALF_LANES, yes.high, no.high)};
}

#define ON_BOTH_HALVES(operation, a, b) ((doubles){operation((a).low, (b).low), operation((a).high, (b).high)})
AG_INLINE doubles doubles_add(doubles a, doubles b) { return ON_BOTH_HALVES(half_add, a, b); }
AG_INLINE doubles doubles_sub(doubles a, doubles b) { return ON_BOTH_HALVES(half_sub, a, b); }
AG_INLINE doubles doubles_mul(doubles a, doubles b) { return ON_BOTH_HALVES(half_mul, a, b); }
AG_INLINE doubles doubles_div(doubles a, doubles b) { return ON_BOTH_HALVES(half_div, a, b); }
AG_INLINE doubles doubles_min(doubles a, doubles b) { return ON_BOTH_HALVES(half_min, a, b); }
AG_INLINE doubles doubles_max(doubles a, doubles b) { return ON_BOTH_HALVES(half_max, a, b); }
AG_INLINE doubles doubles_sqrt(doubles a) { return (doubles){half_sqrt(a.low), half_sqrt(a.high)}; }
AG_INLINE doubles doubles_abs(doubles a) { return (doubles){half_abs(a.low), half_abs(a.high)}; }

#endif

/* ---- Built on those ---- */

AG_INLINE wide wide_choose(uint32_t lanes, wide yes, wide no) { return wide_select(wide_mask_of(lanes), yes, no); }
AG_INLINE uint32_t words_have(words a, uint32_t flags) { return words_share_bits(a, words_set(flags)); }

AG_INLINE doubles doubles_clamp(doubles a, double low, double high) {
    return doubles_min(doubles_max(a, doubles_set(low)), doubles_set(high));
}

/* Stores only these lanes' values. It still reads and writes the memory of all. */
AG_INLINE void doubles_store_in(uint32_t lanes, double *to, doubles a) {
    doubles_store(to, doubles_choose(lanes, a, doubles_load(to)));
}

#endif
