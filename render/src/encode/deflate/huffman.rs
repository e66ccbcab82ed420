//! Huffman codes of limited length, as deflate wants them.

/// The length of each symbol's code, and 0 for a symbol that never occurs.
pub fn lengths<const SYMBOLS: usize>(counts: &[u32; SYMBOLS], longest: u8) -> [u8; SYMBOLS] {
    let mut leaves: Vec<(u32, usize)> = counts.iter().copied().zip(0..).filter(|leaf| leaf.0 > 0).collect();
    // Some decoders refuse a code that has fewer than two symbols.
    let spare = (0..SYMBOLS).filter(|&symbol| counts[symbol] == 0).map(|symbol| (1, symbol));
    leaves.extend(spare.take(2usize.saturating_sub(leaves.len())));
    leaves.sort_unstable();
    // Treating the rarest symbols as less rare makes the tree shallower, and costs next to nothing.
    let mut least = leaves.iter().map(|leaf| leaf.0).sum::<u32>() >> (longest + 1);
    loop {
        let depths = depths(leaves.iter().map(|leaf| leaf.0.max(least)).collect());
        if depths.iter().all(|&depth| depth <= longest) {
            let mut lengths = [0; SYMBOLS];
            leaves.iter().zip(depths).for_each(|(leaf, depth)| lengths[leaf.1] = depth);
            return lengths;
        }
        least = 2 * least + 1;
    }
}

/// The depth of each leaf of a Huffman tree. The weights ascend.
fn depths(mut weights: Vec<u32>) -> Vec<u8> {
    let leaves = weights.len();
    let mut parents = vec![0; 2 * leaves - 1];
    // Branches are made in ascending order too, so the lightest node heads one of two queues.
    let (mut leaf, mut branch) = (0, leaves);
    for parent in leaves..parents.len() {
        let mut weight = 0;
        for _ in 0..2 {
            let takes_leaf = leaf < leaves && (branch == parent || weights[leaf] <= weights[branch]);
            let lightest = if takes_leaf { &mut leaf } else { &mut branch };
            parents[*lightest] = parent;
            weight += weights[*lightest];
            *lightest += 1;
        }
        weights.push(weight);
    }
    let mut depths = vec![0; parents.len()];
    (0..parents.len() - 1).rev().for_each(|node| depths[node] = depths[parents[node]] + 1);
    depths.truncate(leaves);
    depths
}

/// Some bits, the first in the lowest place.
#[derive(Clone, Copy, Default)]
pub struct Bits {
    pub value: u64,
    pub count: u32,
}

impl Bits {
    pub fn new(value: usize, count: u32) -> Bits {
        Bits { value: value as u64, count }
    }

    pub fn then(self, next: Bits) -> Bits {
        Bits { value: self.value | next.value << self.count, count: self.count + next.count }
    }
}

/// The canonical codes with these lengths.
pub fn codes<const SYMBOLS: usize>(lengths: &[u8; SYMBOLS]) -> [Bits; SYMBOLS] {
    let mut next = [0u32; 17];
    lengths.iter().filter(|&&length| length > 0).for_each(|&length| next[usize::from(length) + 1] += 1);
    (1..next.len()).for_each(|length| next[length] = (next[length] + next[length - 1]) << 1);
    lengths.map(|length| {
        let code = next[usize::from(length)];
        next[usize::from(length)] += 1;
        Bits { value: u64::from(code.reverse_bits()) >> (32 - length), count: length.into() }
    })
}
