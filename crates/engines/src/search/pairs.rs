//! Goes through the xors of two rows, for the Grundy values of splits.

use super::vector::vectorised;

const BLOCK: usize = 64;
/// So many are read before any is stamped, as a load may have to wait for the address of each store before it.
const GROUP: usize = 8;

/// About the first index at which the two numbers have this xor. It takes no store, so a block is compared at once.
pub fn find_xor(one: &[u32], other: &[u32], wanted: u32) -> Option<usize> {
    #[inline(always)]
    fn has(one: &[u32], other: &[u32], wanted: u32) -> bool {
        one.iter().zip(other).fold(u32::MAX, |least, (a, b)| least.min(a ^ b ^ wanted)) == 0
    }
    let ((blocks, tail), (other_blocks, other_tail)) = (one.as_chunks::<BLOCK>(), other.as_chunks::<BLOCK>());
    vectorised!({
        for (block, (one, other)) in blocks.iter().zip(other_blocks).enumerate() {
            if has(one, other, wanted) {
                return Some(block * BLOCK);
            }
        }
        has(tail, other_tail, wanted).then_some(one.len())
    })
}

/// Stamps the xor of each two numbers at one index. The length of `seen` is a power of two.
pub fn stamp_xors(one: &[u32], other: &[u32], seen: &mut [u32], stamp: u32) {
    let ((groups, tail), (other_groups, other_tail)) = (one.as_chunks::<GROUP>(), other.as_chunks::<GROUP>());
    for (one, other) in groups.iter().zip(other_groups) {
        stamp_all::<GROUP>(std::array::from_fn(|at| one[at] ^ other[at]), seen, stamp);
    }
    tail.iter().zip(other_tail).for_each(|(a, b)| stamp_all([a ^ b], seen, stamp));
}

/// The same for some sizes, each with its value, and the sizes that make them up to `rest`.
pub fn stamp_xors_at(some: &[(u32, u32)], rest: usize, values: &[u32], seen: &mut [u32], stamp: u32) {
    let xor = |&(size, value): &(u32, u32)| value ^ values[rest - size as usize];
    let (groups, tail) = some.as_chunks::<GROUP>();
    for group in groups {
        stamp_all::<GROUP>(std::array::from_fn(|at| xor(&group[at])), seen, stamp);
    }
    tail.iter().for_each(|heap| stamp_all([xor(heap)], seen, stamp));
}

#[inline(always)]
fn stamp_all<const COUNT: usize>(options: [u32; COUNT], seen: &mut [u32], stamp: u32) {
    let Some(mask) = seen.len().checked_sub(1) else { return };
    options.into_iter().for_each(|option| seen[option as usize & mask] = stamp);
}
