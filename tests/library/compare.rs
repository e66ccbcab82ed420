//! Assertions about what scripts give.

use crate::field::{Field, value};

fn differ(found: &[f32], expected: &[f32], tolerance: f32) -> bool {
    found.len() != expected.len() || !found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance)
}

#[track_caller]
pub fn assert_near(script: &str, expected: &[f32], tolerance: f32) {
    let found = value(script);
    assert!(!differ(&found, expected, tolerance), "{script} gives {found:?}, not {expected:?}");
}

/// Both scripts give the same picture.
#[track_caller]
pub fn assert_same(script: &str, other: &str, tolerance: f32) {
    let [ours, theirs] = [script, other].map(|script| Field::of(script, 64));
    for (found, expected) in ours.values.chunks(ours.channels).zip(theirs.values.chunks(theirs.channels)) {
        assert!(!differ(found, expected, tolerance), "{script} gives {found:?} where {other} gives {expected:?}");
    }
}
