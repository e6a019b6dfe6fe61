//! Moves chosen lanes to the front of a vector: the step that every list is made and split by.

use fearless_simd::prelude::*;

/// Two vectors: one starts with the `chosen` lanes, and the other with the rest. What follows them is junk.
#[inline(always)]
pub(super) fn compress<S: Simd>(words: S::u32s, chosen: S::mask32s) -> [S::u32s; 2] {
    #[cfg(target_arch = "x86_64")]
    if let simd = words.token()
        && let fearless_simd::Level::Avx2(token) = simd.level()
    {
        let words = fearless_simd::u32x8::from_slice(token, words.as_slice());
        let [first, second] = avx2::compress(token, words, avx2::ORDERS[chosen.to_bitmask() as usize % 256]);
        return [S::u32s::from_slice(simd, first.as_slice()), S::u32s::from_slice(simd, second.as_slice())];
    }
    // On AMD's AVX-512, plain `compress` waits for its last result and takes twice as long.
    if S::u32s::LEN == 16 {
        [words.compress_merge(chosen, words), words.compress_merge(!chosen, words)]
    } else {
        [words.compress(chosen), words.compress(!chosen)]
    }
}

/// The portable `compress` also clears the junk, and its table takes a quarter of the first cache.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use fearless_simd::{prelude::*, u32x8};
    use std::arch::x86_64::*;

    /// For each set of lanes, a lane in each hexadecimal digit: the set's from the low end, the rest from the high.
    pub(super) static ORDERS: [u32; 256] = {
        let (mut orders, mut at) = ([0; 256], 0);
        while at < 256 * 8 {
            let (set, lane) = (at as u32 / 8, at as u32 % 8);
            let chosen_before = (set % (1 << lane)).count_ones();
            let place = if set >> lane & 1 == 1 { chosen_before } else { 7 - (lane - chosen_before) };
            orders[at / 8] |= lane << (4 * place);
            at += 1;
        }
        orders
    };

    fearless_simd::kernel!(
        #[inline(always)]
        pub(super) fn compress(
            token: Avx2,
            words: u32x8<fearless_simd::Avx2>,
            order: u32,
        ) -> [u32x8<fearless_simd::Avx2>; 2] {
            let order = _mm256_set1_epi32(order.cast_signed());
            let upward = _mm256_srlv_epi32(order, _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
            let downward = _mm256_srlv_epi32(order, _mm256_set_epi32(0, 4, 8, 12, 16, 20, 24, 28));
            [
                _mm256_permutevar8x32_epi32(words.into(), upward).simd_into(token),
                _mm256_permutevar8x32_epi32(words.into(), downward).simd_into(token),
            ]
        }
    );
}
