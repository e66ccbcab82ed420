//! Writes random scripts that are well typed.

use fastrand::Rng;

/// A type, by the letter that stands for it in a template.
type Letter = char;

const FLOAT: Letter = 'F';
const TYPES: [Letter; 9] = [FLOAT, FLOAT, FLOAT, 'V', 'W', 'U', 'B', 'C', 'M'];

/// Ways to write each type. `$F` is any float, `$V` a vec2, `$W` a vec3, `$U` a uint, `$B` a bool, `$C` a
/// colour and `$M` a mat2. `$T` is the type itself, and `$N` a number.
#[rustfmt::skip]
fn forms(ty: Letter) -> &'static [&'static str] {
    match ty {
        'F' => &[
            "($F + $F)", "($F - $F)", "($F * $F)", "($F / $F)", "($F % $N)", "(-$F)", "abs($F)", "sign($F)",
            "floor($F)", "ceil($F)", "round($F)", "trunc($F)", "fract($F)", "sqrt($F)", "sin($F)", "cos($F)",
            "exp(min($F, 3))", "log($F)", "pow($F, $N)", "pow(abs($F), sin($F))", "atan2($F, $F)", "asin($F)",
            "tanh($F)", "min($F, $F)", "max($F, $F)", "clamp($F, -1, $F)", "mix($F, $F, $F)", "step($F, $F)",
            "smoothstep($F, $F, $F)", "length($V)", "dot($W, $W)", "determinant($M)", "$V.y", "$W.z", "$C.g",
            "float($B)", "(float($U >> 20) / 4096)", "[$F, $F, $F][p.x * $N % 3]", "{a: $F, b: $V}.a", "hash($U)",
            "hash(floor($V * 3))", "perlin($V)", "perlin($W)", "perlin(p * $N, seed: $U)", "simplex($V)",
            "value_noise($V)", "worley($V)", "fbm($V, 2)", "reseed(value_noise(p * $N), $N)", "footprint(p * $F)",
        ],
        'V' => &[
            "vec2($F, $F)", "($V + $V)", "($V * $F)", "($V - $F)", "($M * $V)", "($V * $M)", "$V.yx", "$W.zx",
            "fract($V)", "abs($V)", "normalize($V)", "rotate2($V, $F)", "mix($V, $V, $V)", "hash2($U)",
        ],
        'W' => &["vec3($V, $F)", "($W * $W)", "($F - $W)", "cross($W, $W)", "sin($W)", "$C.rgb", "to_srgb($C)"],
        'U' => &[
            "($U + $U)", "($U - $U)", "($U * $U)", "($U / $U)", "($U % $U)", "($U & $U)", "($U | $U)", "($U ^ $U)",
            "($U << $U)", "($U >> $U)", "(~$U)", "min($U, $U)", "uint($F * 9)", "uint($B)",
        ],
        'B' => &["($F < $F)", "($F >= $F)", "($U < $U)", "($U % 2 == 0)", "($B && $B)", "($B || $B)", "(!$B)", "($B != $B)"],
        'C' => &[
            "color($W)", "color($C, fract($F))", "rgb(saturate($W))", "hsv($F, 0.5, 1)", "($C * $F)", "($C + $C)",
            "mix($C, $C, saturate($F))", "ramp($F, #7a3b2a, teal, white)",
        ],
        _ => &["mat2($V, $V)", "($M * $M)", "($M * $F)", "transpose($M)"],
    }
}

/// Ways to write any type.
const GENERIC_FORMS: [&str; 5] =
    ["($B ? $T : $T)", "(if $B { $T } else { $T })", "($T @ $V)", "shift($T, $V)", "(fn(hold k) = k @ $V)($T)"];

fn leaves(ty: Letter) -> &'static [&'static str] {
    match ty {
        'F' => &["p.x", "p.y", "uv.x", "(p.x * $N)", "(p.y - $N)", "time", "gain", "$N", "$N"],
        'V' => &["p", "uv", "(p * $N)", "vec2($N, p.x)"],
        'W' => &["vec3(p, $N)", "vec3(p.y, time, p.x)"],
        'U' => &["0u", "3u", "0x9e3779b9u", "uint(p.x * 16)", "floatBitsToUint(p.y)"],
        'B' => &["(p.x < 0.7)", "(p.y > p.x)", "flag"],
        'C' => &["#a8583c", "#20408080", "color(uv, 0.5)"],
        _ => &["mat2(1, $N, p.x, 1)", "mat2($N)"],
    }
}

/// Some are the numbers that the compiler has identities for.
const NUMBERS: [&str; 12] = ["0", "1", "2", "3", "0.5", "0.25", "0.3", "0.77", "1.9", "4.3", "(-1)", "(-2.6)"];

struct Generator {
    rng: Rng,
    /// What may be read and assigned here.
    variables: Vec<(String, Letter)>,
    /// Calls to the script's functions, as templates.
    calls: Vec<(String, Letter)>,
    names: usize,
    in_loop: bool,
    long_loops: LongLoops,
}

/// How to write a loop of more than 32 runs, which the compiler would keep rolled.
#[derive(Clone, Copy, PartialEq)]
pub enum LongLoops {
    Whole,
    /// As two halves, which it unrolls.
    Halved,
}

pub fn script(seed: u64, long_loops: LongLoops) -> String {
    let (variables, calls) = Default::default();
    let mut generator = Generator { rng: Rng::with_seed(seed), variables, calls, names: 0, in_loop: false, long_loops };
    let mut lines = vec!["param gain = 0.6".to_string(), "param flag = true".to_string()];
    lines.extend((0..8).map(|_| generator.statement(2)));
    let pictures = generator.variables.iter().filter(|variable| variable.1 != 'M');
    lines.extend(pictures.map(|(name, _)| format!("out {name}")));
    lines.push(format!("out last = {}", generator.expression(FLOAT, 3)));
    lines.join("\n")
}

impl Generator {
    fn name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    fn any_type(&mut self) -> Letter {
        self.rng.choice(TYPES).unwrap()
    }

    fn pick(rng: &mut Rng, among: &[(String, Letter)], ty: Letter) -> Option<String> {
        rng.choice(among.iter().filter(|item| item.1 == ty).collect::<Vec<_>>()).map(|item| item.0.clone())
    }

    fn expression(&mut self, ty: Letter, depth: u32) -> String {
        let rng = &mut self.rng;
        let template = match if depth == 0 { rng.u32(0..2) } else { rng.u32(0..12) } {
            0 => Self::pick(rng, &self.variables, ty),
            1 => None,
            2 | 3 => Self::pick(rng, &self.calls, ty).or_else(|| rng.choice(forms(ty)).map(|form| form.to_string())),
            4 | 5 => rng.choice(GENERIC_FORMS).map(String::from),
            _ => rng.choice(forms(ty)).map(|form| form.to_string()),
        };
        let template = template.unwrap_or_else(|| rng.choice(leaves(ty)).unwrap().to_string());
        // A loop that rewrites what it carries doubles its graph at each run, and soon passes the limit.
        let may_rewrite = ["@", "shift", "reseed", "footprint"].iter().any(|word| template.contains(word))
            || self.calls.iter().any(|call| call.0 == template);
        // With opaque literals, each run of a loop makes a noise of its own, and a footprint can tell.
        let hides_variables = self.in_loop || template.contains("footprint");
        let mut pieces = template.split('$');
        let mut text = pieces.next().unwrap().to_string();
        for piece in pieces {
            text += &match piece.chars().next().unwrap() {
                'N' => self.rng.choice(NUMBERS).unwrap().to_string(),
                letter => {
                    let is_field = may_rewrite && !text.ends_with("@ ") && !text.ends_with(", ");
                    let hidden = (hides_variables && is_field).then(|| std::mem::take(&mut self.variables));
                    let operand = self.expression(if letter == 'T' { ty } else { letter }, depth - 1);
                    self.variables.extend(hidden.into_iter().flatten());
                    operand
                }
            };
            text += &piece[1..];
        }
        text
    }

    /// `nesting` is how many more blocks may open.
    fn statement(&mut self, nesting: u32) -> String {
        let has_variables = !self.variables.is_empty();
        match self.rng.u32(0..10) {
            0 if nesting == 2 => self.function(),
            1 if nesting > 0 && has_variables => {
                format!("if {} {} else {}", self.expression('B', 1), self.block(nesting), self.block(nesting))
            }
            2 | 3 if nesting > 0 && has_variables => self.repetition(nesting),
            4 if has_variables => self.update(),
            _ => {
                let (name, ty) = (self.name("v"), self.any_type());
                let line = format!("{name} = {}", self.expression(ty, nesting + 1));
                self.variables.push((name, ty));
                line
            }
        }
    }

    fn block(&mut self, nesting: u32) -> String {
        let outer = self.variables.len();
        let first = self.statement(nesting - 1);
        let text = format!("{{\n{first}\n{}\n}}", self.update());
        self.variables.truncate(outer);
        text
    }

    /// Mostly keeps the old value, so that a long loop neither overflows nor loses all precision.
    fn update(&mut self) -> String {
        let (name, ty) = self.rng.choice(&self.variables).unwrap().clone();
        let new = self.expression(ty, 1);
        match ty {
            'U' => format!("{name} = {name} * 3 + {new}"),
            'B' => format!("{name} = {name} != {new}"),
            _ => format!("{name} = {name} * 0.75 + {new} * 0.125"),
        }
    }

    fn function(&mut self) -> String {
        let (name, argument) = (self.name("f"), self.name("a"));
        let (from, to) = (self.any_type(), self.any_type());
        let hold = if self.rng.bool() { "hold " } else { "" };
        self.variables.push((argument.clone(), from));
        let text = format!("fn {name}({hold}{argument}) = {}", self.expression(to, 2));
        self.variables.pop();
        self.calls.push((format!("{name}(${from})"), to));
        text
    }

    fn repetition(&mut self, nesting: u32) -> String {
        let (counter, scaled) = (self.name("i"), self.name("v"));
        let count = if nesting == 2 && self.rng.bool() { self.rng.u32(33..40) } else { self.rng.u32(0..4) };
        let outer = self.variables.len();
        let was_in_loop = std::mem::replace(&mut self.in_loop, true);
        let target = self.update();
        self.variables.push((scaled.clone(), FLOAT));
        let body = [self.statement(nesting - 1), self.update(), target].join("\n");
        self.variables.truncate(outer);
        self.in_loop = was_in_loop;
        let runs =
            |start: u32, end: u32| format!("for {counter} in {start}..{end} {{\n{scaled} = {counter} / 16\n{body}\n}}");
        match self.long_loops {
            LongLoops::Halved => format!("{}\n{}", runs(0, count / 2), runs(count / 2, count)),
            LongLoops::Whole => runs(0, count),
        }
    }
}
