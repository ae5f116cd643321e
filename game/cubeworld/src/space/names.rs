//! The names of bodies.

const STARTS: [&str; 16] = [
    "Al", "Bel", "Cor", "Dor", "El", "Fen", "Gal", "Hes", "Is", "Kel", "Lum", "Mir", "Nov", "Or",
    "Tal", "Ves",
];
const MIDDLES: [&str; 8] = ["ad", "em", "ik", "on", "ur", "ant", "esh", "ov"];
const ENDS: [&str; 8] = ["a", "e", "is", "o", "us", "ar", "en", "ia"];
const NUMERALS: [&str; 8] = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII"];

/// An odd stride visits all 1,024 names before it repeats one.
pub(super) fn star(galaxy_bits: u64, system: usize) -> String {
    let number = (galaxy_bits % 1024) as usize + system * 411;
    [STARTS[number % 16], MIDDLES[number / 16 % 8], ENDS[number / 128 % 8]].concat()
}

pub(super) fn planet(star: &str, orbit: usize) -> String {
    format!("{star} {}", NUMERALS[orbit])
}

pub(super) fn moon(planet: &str, orbit: usize) -> String {
    format!("{planet} {}", ["a", "b", "c"][orbit])
}
