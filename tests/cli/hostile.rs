//! Scripts that blow up. The benchmark includes this file, to time their refusal.

pub struct Hostile {
    pub name: &'static str,
    pub script: String,
    /// Part of the error.
    pub message: &'static str,
}

/// One for each way of using much time or memory.
pub fn scripts() -> Vec<Hostile> {
    let doubled = |times| "f = (f @ (p * 3)) + (f @ (p + 1))\n".repeat(times);
    let numbered = |count, line: fn(usize) -> String| (0..count).map(line).collect::<String>();
    let (nodes, steps) = ("expands to more than 1000000 operations", "steps to compile");
    [
        ("doubling through `@`", format!("f = fbm(p * 3)\n{}f", doubled(30)), nodes),
        ("doubling through calls", format!("fn f(x) = x\n{}f(p.x)", "fn f(x) = f(f(x))\n".repeat(60)), steps),
        ("doubling through lists", format!("a = [1]\n{}1", "a = [a, a]\n".repeat(60)), "at most 65536 numbers"),
        ("a function of itself", "fn w(f) = f(f)\nw(w)".into(), "calls nest more than 256 deep"),
        ("deep nesting", format!("{}1{}", "(".repeat(99_999), ")".repeat(99_999)), "nested more than 256 deep"),
        ("a long chain", format!("p.x{}", " + p.y".repeat(100_000)), "more than 4096 operators"),
        ("nested loops", format!("{}{}\n1", "for i in 0..30 { ".repeat(12), " }".repeat(12)), steps),
        ("4 MB of statements", "1;".repeat(2_000_000), "at most 1000000 tokens"),
        (
            "misspelt names among many",
            numbered(100_000, |n| format!("name{n} = 1\n")) + &numbered(100, |n| format!("x = nmae{n}\n")),
            "unknown name",
        ),
        ("many assertions", numbered(9999, |n| format!("assert p.x < {n}.5\n")) + "1", "at most 256 assertions"),
        ("large patterns", format!("f = voronoi(p * 3, phase: 0.1).edge\n{}f", doubled(11)), "once its patterns"),
        ("600 filters", "f = p.x\nfor i in 0..600 { f = blur(f * 2, 0.1) }\nf".into(), "more than 1024 channels"),
        ("a huge size", "render size: 32768\nwarp(warp(warp(fbm(p * 3))))".into(), "more work than the limit"),
        ("many frames", "render frames: 100000\nfbm(vec3(p, time))".into(), "more work than the limit"),
    ]
    .map(|(name, script, message)| Hostile { name, script, message })
    .into()
}
