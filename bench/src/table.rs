//! Markdown tables, printed a row at a time.

/// Starts a table. `note` says what its numbers are.
pub fn heading(title: &str, note: &str, columns: &[&str]) {
    println!("\n### {title}\n\n{note}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

pub fn row(cells: &[&str]) {
    let cells: Vec<String> = cells.iter().map(|cell| cell.replace('|', "\\|")).collect();
    println!("| {} |", cells.join(" | "));
}

/// A positive number to three significant digits, or whole if it has more.
pub fn figure(number: f64) -> String {
    format!("{number:.*}", (2.0 - number.log10().floor()).clamp(0.0, 3.0) as usize)
}

pub fn milliseconds(seconds: f64) -> String {
    format!("{} ms", figure(seconds * 1e3))
}

pub fn ratio(ratio: f64) -> String {
    format!("{ratio:.2}")
}
