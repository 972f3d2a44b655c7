//! The hash by which sprites, commands and screen cells are known again in the next frame.

/// An odd number with well-mixed bits: 2 to the 64th, divided by the golden ratio.
pub(super) const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

/// Hashes two words into one, by folding their 128-bit product. The constants, digits of pi and
/// e, keep either factor from being small.
#[inline(always)]
pub(super) fn hash_pair(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0xb7e1_5162_8aed_2a6b);
    product as u64 ^ (product >> 64) as u64
}

/// Hashes some words in order.
#[inline]
pub(super) fn hash_all(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(0, hash_pair)
}

/// Two numbers as one word.
#[inline(always)]
pub(super) fn word<T: bytemuck::Pod>(pair: [T; 2]) -> u64 {
    bytemuck::cast(pair)
}
