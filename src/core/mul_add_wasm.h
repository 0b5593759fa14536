// The fused multiply-add of four floats, which WebAssembly does not promise. The kernels are
// compiled with each of these two, and web/src/load.ts picks the first only on an engine that is
// seen to fuse.
#pragma once

#include <wasm_simd128.h>

namespace deltalab {

#ifdef __wasm_relaxed_simd__

[[gnu::always_inline]] inline v128_t wasm_mul_add(v128_t a, v128_t b, v128_t c) {
  return wasm_f32x4_relaxed_madd(a, b, c);
}

#else

// Of the lower two floats, in doubles. The product is exact there. Rounding the sum to a double and
// then to a float could err, so an inexact sum becomes whichever neighbour is odd: that can never
// be a tie between floats (Boldo & Melquiond, 2008).
[[gnu::always_inline]] inline v128_t lower_mul_add(v128_t a, v128_t b, v128_t c) {
  const v128_t product =
      wasm_f64x2_mul(wasm_f64x2_promote_low_f32x4(a), wasm_f64x2_promote_low_f32x4(b));
  const v128_t addend = wasm_f64x2_promote_low_f32x4(c);
  const v128_t sum = wasm_f64x2_add(product, addend);
  // Knuth's two-sum: what rounding lost.
  const v128_t addend_kept = wasm_f64x2_sub(sum, product);
  const v128_t lost = wasm_f64x2_add(wasm_f64x2_sub(product, wasm_f64x2_sub(sum, addend_kept)),
                                     wasm_f64x2_sub(addend, addend_kept));
  // No product of these two underflows. Both comparisons are false if the sum is not finite.
  const v128_t direction = wasm_f64x2_mul(lost, sum);
  const v128_t overshot = wasm_f64x2_lt(direction, wasm_f64x2_splat(0));  // -1 where true
  const v128_t inexact = wasm_v128_or(overshot, wasm_f64x2_gt(direction, wasm_f64x2_splat(0)));
  const v128_t odd = wasm_v128_or(wasm_i64x2_add(sum, overshot), wasm_u64x2_shr(inexact, 63));
  return wasm_f32x4_demote_f64x2_zero(odd);
}

[[gnu::always_inline]] inline v128_t wasm_mul_add(v128_t a, v128_t b, v128_t c) {
  const auto upper = [](v128_t floats) { return wasm_i64x2_shuffle(floats, floats, 1, 1); };
  return wasm_i64x2_shuffle(lower_mul_add(a, b, c), lower_mul_add(upper(a), upper(b), upper(c)), 0,
                            2);
}

#endif

}  // namespace deltalab
